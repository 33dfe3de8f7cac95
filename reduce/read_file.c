#include "reduce/read_file.h"

#include <inttypes.h>
#include <sys/stat.h>

#include "common/interrupt.h"
#include "reduce/collect/hosts.h"
#include "reduce/format/format.h"

static bool is_regular(const char *path, uint64_t *size)
{
    struct stat status;
    if ((input_is_stdin(path) ? fstat(0, &status) : stat(path, &status)) != 0)
        return false;
    *size = (uint64_t)status.st_size;
    return S_ISREG(status.st_mode);
}

bool files_total_size(const InputFileList *files, uint64_t *bytes)
{
    *bytes = 0;
    for (size_t i = 0; i < files->count; i++) {
        uint64_t size;
        if (!is_regular(files->items[i].path, &size))
            return false;
        *bytes += size;
    }
    return true;
}

static bool judge_skipped(const Reading *reading, FileResult *result, Error *error)
{
    const Findings *findings = &reading->findings;
    const SkipLimit limit = reading->settings->skip_limit;
    const uint64_t malformed = findings_malformed(findings);
    for (size_t i = 0; i < findings->example_count; i++) {
        const SkipExample *example = &findings->examples[i];
        file_result_remark(result, NULL,
                           memory_printf("%s:%" PRIu64 ": skipped: %s", reading->name,
                                         example->line, example->cause));
    }
    if (malformed > limit.rows && (unsigned __int128)malformed * 1000000 >
                                      (unsigned __int128)findings->rows * limit.parts_per_million)
        return error_set(error,
                         "%s: %" PRIu64 " of %" PRIu64
                         " rows are malformed, so the file is probably being misread; "
                         "if it is not, allow them with --max-skipped %" PRIu64,
                         reading->name, malformed, findings->rows, malformed);
    if (malformed > findings->example_count)
        file_result_remark(result, NULL,
                           memory_printf("%s: skipped %" PRIu64 " malformed rows in all",
                                         reading->name, malformed));
    return true;
}

static void harvest_input(Reading *reading, FileResult *result)
{
    Harvest *harvest = &result->harvest;
    const Findings *findings = &reading->findings;
    WorkerList workers = {0};
    resolve_workers(&reading->pieces, reading->settings->interval_us, &workers);
    if (input_is_member(reading->input))
        footprints_add(&harvest->members, reading->name, &workers);
    workers_move(&harvest->workers, &workers);
    SummaryTrailer trailer = {.is_incomplete =
                                  reading->was_salvaged ||
                                  findings->replays_finished < findings->replays_begun};
    memcpy(trailer.skipped, findings->skipped, sizeof trailer.skipped);
    summary_trailer_add(&harvest->trailer, &trailer);
    harvest->filtered_rows += findings->filtered;
    harvest->result_inputs++;
}

static bool read_input(Reading *reading, FileResult *result, Error *error)
{
    if (!input_peek(reading->input, CSV_HEAD_SIZE, &reading->head, error))
        return false;
    reading->is_short = reading->head.size < CSV_HEAD_SIZE;
    Recognition found;
    format_recognise(reading, &found);
    if (found.content != CONTENT_RESULTS) {
        if (found.content == CONTENT_UNREADABLE ||
            (found.content == CONTENT_OTHER && !input_is_member(reading->input)))
            return error_set(error, "%s: %s%s", reading->name, found.what, found.way_out);
        file_result_remark(result, reading->name, memory_copy_string(found.what));
        return true;
    }
    result->is_listed = true;
    if (reading->settings->only_lists)
        return true;
    const bool is_good = found.format->read(reading, &found, error);
    reading_take_from(reading, reading->collector);
    harvest_input(reading, result);
    return is_good && judge_skipped(reading, result, error);
}

static bool read_inputs(const Reading *common, Source *source, FileResult *result, Error *error)
{
    uint64_t bytes_shown = 0;
    for (;;) {
        Reading reading = *common;
        reading.source = source;
        reading.source_bytes_shown = &bytes_shown;
        reading.lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
        if (!source_next(source, &reading.input, error))
            return false;
        if (!reading.input || reading_should_stop(&reading))
            return true;
        reading.name = input_name(reading.input);
        result->harvest.was_piped |= input_is_piped(reading.input);
        if (!read_input(&reading, result, error))
            return false;
        reading_advance(&reading, true, 0);
        if (result->is_listed && common->settings->only_lists)
            return true;
    }
}

bool read_file(const Reading *common, const InputFile *file, FileResult *result)
{
    Source *source;
    Error error;
    const bool is_good = source_open(&source, file, &common->settings->input, &error) &&
                         read_inputs(common, source, result, &error);
    result->harvest.trailer.is_incomplete |= is_good && source_was_salvaged(source);
    source_close(source);
    /* A list names what would be refused too, and leaves the refusing to whoever reads it. */
    result->is_listed |= !is_good;
    if (is_good || (common->settings->only_lists && file->is_member))
        return true;
    file_result_fail(result, &error);
    return false;
}
