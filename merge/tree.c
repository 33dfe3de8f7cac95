#include "merge/tree.h"

#include "common/interrupt.h"
#include "common/parallel.h"
#include "common/progress.h"
#include "common/summary/writer.h"

/* Below this, a second thread saves less than the temporary summaries cost. */
#define LEAST_SHARED_SIZE MIB
enum { LEAST_GROUP = 3 };

#define TEMPORARY_NAME "a temporary file (set TMPDIR to move it)"

typedef struct {
    const MergePlan *plan;
    MergeLimits limits;
    bool may_stop;
    Progress progress;
    FILE **temporaries; /* by thread */

    /* The level that is being merged. */
    const PartList *parts;
    bool is_lowest;
    PartList merged;
} Tree;

static bool copy_windows(Tree *tree, const MergeInput *inputs, size_t count, SummaryWriter *writer,
                         bool *has_stopped, Error *error)
{
    SummaryMerge *merge =
        summary_merge_new(inputs, count, tree->plan->header.interval_us, tree->plan->keep);
    const Window *window;
    uint64_t reported = 0;
    bool is_good;
    while ((is_good = summary_merge_next(merge, &window, error)) && window &&
           (is_good = summary_write_window(writer, window, error))) {
        if (tree->is_lowest && tree->progress.is_shown) {
            progress_add(&tree->progress, summary_merge_position(merge) - reported);
            reported = summary_merge_position(merge);
        }
        if (tree->is_lowest && tree->may_stop && interrupt_requested()) {
            *has_stopped = true;
            break;
        }
    }
    if (count == tree->parts->count)
        progress_finish(&tree->progress); /* before the trailer lets the next stage print */
    summary_merge_free(merge);
    return is_good;
}

/* Writes all of a summary but its header. */
static bool merge_parts(Tree *tree, const Part *parts, size_t count, SummaryWriter *writer,
                        Error *error)
{
    const bool has_idle_cores =
        count == tree->parts->count && count < 2 * LEAST_GROUP && tree->limits.threads > 1;
    SummaryFile *files = memory_new(count, sizeof *files);
    MergeInput *inputs = memory_new(count, sizeof *inputs);
    bool is_good = true;
    for (size_t i = 0; is_good && i < count; i++) {
        is_good = part_open(&parts[i], &files[i], &inputs[i], error);
        inputs[i].reads_ahead = has_idle_cores;
    }
    SummaryTrailer trailer = {0};
    is_good = is_good && copy_windows(tree, inputs, count, writer, &trailer.is_incomplete, error);
    const bool has_trailers = !trailer.is_incomplete;
    for (size_t i = 0; i < count; i++) {
        is_good = is_good && part_is_unchanged(&parts[i], &files[i], error);
        if (is_good && has_trailers)
            summary_trailer_add(&trailer, summary_reader_trailer(inputs[i].reader));
        part_close(&files[i], &inputs[i]);
    }
    free(files);
    free(inputs);
    return is_good && summary_write_trailer(writer, &trailer, error);
}

static bool open_temporary(FILE **stream, Error *error)
{
    int fd;
    if (!file_open_temporary(&fd, error))
        return false;
    *stream = fdopen(fd, "w");
    if (!*stream)
        memory_exhausted();
    return true;
}

/* The workers go straight into the plan, so these summaries have none. */
static bool merge_group(void *context, size_t group, size_t thread, Error *error)
{
    Tree *tree = context;
    FILE **stream = &tree->temporaries[thread];
    if (!*stream && !open_temporary(stream, error))
        return false;
    const size_t first = group * tree->parts->count / tree->merged.count;
    const size_t end = (group + 1) * tree->parts->count / tree->merged.count;
    tree->merged.items[group] = (Part){.name = memory_copy_string(TEMPORARY_NAME),
                                       .fd = fileno(*stream),
                                       .offset = ftello(*stream)};
    const SummaryHeader header = {.interval_us = tree->plan->header.interval_us};
    SummaryWriter writer;
    const bool is_done = summary_write_header(&writer, *stream, TEMPORARY_NAME, &header, error) &&
                         merge_parts(tree, tree->parts->items + first, end - first, &writer, error);
    summary_writer_free(&writer);
    return is_done;
}

static uint64_t total_size(const PartList *parts)
{
    uint64_t size = 0;
    for (size_t i = 0; i < parts->count; i++)
        size += parts->items[i].size;
    return size;
}

/* 0 if the level is best merged as it is. Temporary summaries share their threads' files. */
static size_t count_groups(const Tree *tree)
{
    const size_t count = tree->parts->count, threads = tree->limits.threads;
    const size_t fan_in = MIN((size_t)FAN_IN, tree->is_lowest ? tree->limits.open_files : SIZE_MAX);
    if (count > fan_in) {
        const size_t least = (count + fan_in - 1) / fan_in;
        const size_t even = (least + threads - 1) / threads * threads;
        return MAX(least, MIN(even, count / 2));
    }
    const size_t groups = MIN(threads, count / LEAST_GROUP);
    return groups > 1 && total_size(tree->parts) >= LEAST_SHARED_SIZE ? groups : 0;
}

static bool write_result(Tree *tree, FILE *out, const char *out_name, Error *error)
{
    SummaryWriter writer;
    const bool is_done = summary_write_header(&writer, out, out_name, &tree->plan->header, error) &&
                         merge_parts(tree, tree->parts->items, tree->parts->count, &writer, error);
    summary_writer_free(&writer);
    return is_done;
}

bool tree_merge(const PartList *parts, const MergePlan *plan, MergeLimits limits, bool may_stop,
                FILE *out, const char *out_name, Error *error)
{
    Tree tree = {plan,           limits,
                 may_stop,       .temporaries = memory_new(limits.threads, sizeof(FILE *)),
                 .parts = parts, .is_lowest = true};
    PartList level = {0};
    bool is_good = true;
    progress_start(&tree.progress, total_size(parts));
    for (size_t groups; is_good && (groups = count_groups(&tree)); tree.is_lowest = false) {
        tree.merged = (PartList){memory_new(groups, sizeof(Part)), groups, groups};
        is_good = parallel_run(groups, limits.threads, merge_group, &tree, error);
        parts_free(&level);
        level = tree.merged;
        tree.parts = &level;
    }
    is_good = is_good && write_result(&tree, out, out_name, error);
    progress_finish(&tree.progress);
    parts_free(&level);
    for (size_t i = 0; i < limits.threads; i++) {
        if (tree.temporaries[i])
            fclose(tree.temporaries[i]);
    }
    free(tree.temporaries);
    return is_good;
}
