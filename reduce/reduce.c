#include "reduce/reduce.h"

#include <inttypes.h>
#include <unistd.h>

#include "common/interrupt.h"
#include "common/output.h"
#include "reduce/read_file.h"

/* The rest of --memory is for the threads' own tables, and for merging at the end. */
#define STORE_SHARE(settings) ((settings)->memory_limit / 2)

typedef struct {
    const ReduceSettings *settings;
    InputFileList files;
    FileResult *results; /* one for each file, and one more for failures that belong to none */
    Progress progress;
    atomic_flag has_flush_error;
} Reduction;

static bool read_one(void *context, Crew *crew, Collector *collector, size_t index)
{
    Reduction *reduction = context;
    const Reading common = {.settings = reduction->settings,
                            .crew = crew,
                            .collector = collector,
                            .progress = &reduction->progress};
    return read_file(&common, &reduction->files.items[index], &reduction->results[index]);
}

static void note_flush_error(void *context, const Error *error)
{
    Reduction *reduction = context;
    if (!atomic_flag_test_and_set(&reduction->has_flush_error))
        file_result_fail(&reduction->results[reduction->files.count], error);
}

static void read_all(Reduction *reduction, WindowStore *store)
{
    LabelTable *labels = label_table_new();
    RowPool *pool = row_pool_new(labels, thread_memory_share(reduction->settings));
    uint64_t total_bytes;
    if (files_total_size(&reduction->files, &total_bytes))
        progress_start(&reduction->progress, total_bytes);
    crew_run(&(CrewPlan){
        .threads = reduction->settings->threads,
        .file_count = reduction->files.count,
        .shared = {reduction->settings, labels, pool, store},
        .read_file = read_one,
        .fail = note_flush_error,
        .context = reduction,
    });
    progress_finish(&reduction->progress);
    row_pool_free(pool);
    label_table_free(labels);
}

static bool write_summary(const ReduceSettings *settings, Harvest *harvest, WindowStore *store,
                          Output *output, Error *error)
{
    /* What came down a pipe cannot be read again, so it is kept if that harms no older file. */
    if (interrupt_requested() && output->target &&
        (!harvest->was_piped || access(output->target, F_OK) == 0)) {
        error_format(error, STATUS_INTERRUPTED, "interrupted; %s was not written", output->name);
        return false;
    }
    if (settings->same_worker)
        workers_join_pieces(&harvest->workers, settings->interval_us);
    workers_sort(&harvest->workers);
    const SummaryHeader header = {settings->interval_us, settings->metric,
                                  .workers = harvest->workers};
    SummaryWriter writer;
    const bool is_good =
        summary_write_header(&writer, output->stream, output->name, &header, error) &&
        window_store_write(store, settings->threads, &writer, error) &&
        summary_write_trailer(&writer, &harvest->trailer, error);
    summary_writer_free(&writer);
    return is_good;
}

static bool write_list(const Reduction *reduction, Output *output, Error *error)
{
    for (size_t i = 0; i < reduction->files.count; i++) {
        const char *path = reduction->files.items[i].path;
        if (!reduction->results[i].is_listed)
            continue;
        if (strchr(path, '\n'))
            return error_set(
                error, "%s: a name with a line break cannot be listed; rename the file", path);
        fprintf(output->stream, "%s\n", path);
    }
    return !interrupt_requested() ||
           (error_format(error, STATUS_INTERRUPTED, "interrupted"), false);
}

static bool refuse_own_output(const Reduction *reduction, const Output *output, Error *error)
{
    for (size_t i = 0; output->target && i < reduction->files.count; i++) {
        const InputFile *file = &reduction->files.items[i];
        char *path = file->is_member ? NULL : realpath(file->path, NULL);
        const bool is_same = path && strcmp(path, output->target) == 0;
        free(path);
        if (is_same)
            return error_usage(error, "%s is an input too; the summary would replace it",
                               output->name);
    }
    return true;
}

bool reduce(const ReduceSettings *settings, const StringList *operands, Error *error)
{
    Reduction reduction = {.settings = settings, .has_flush_error = ATOMIC_FLAG_INIT};
    WindowStore *store = window_store_new(settings->interval_us, STORE_SHARE(settings));
    Harvest harvest = {0};
    Output output = {0};
    bool is_good = (settings->only_lists ? output_open
                                         : output_open_binary)(&output, settings->output, error) &&
                   input_list(operands, &settings->input, &reduction.files, error) &&
                   refuse_own_output(&reduction, &output, error);
    if (is_good) {
        const size_t count = reduction.files.count + 1;
        reduction.results = memory_new(count, sizeof *reduction.results);
        read_all(&reduction, store);
        is_good =
            harvest_results(&harvest, reduction.results, count, error) &&
            (settings->only_lists ? write_list(&reduction, &output, error)
                                  : harvest_check(&harvest, operands, error) &&
                                        write_summary(settings, &harvest, store, &output, error)) &&
            output_commit(&output, error);
        file_results_free(reduction.results, count);
    }
    output_close(&output);
    harvest_free(&harvest);
    window_store_free(store);
    input_list_free(&reduction.files);
    return is_good;
}
