#include "common/summary/double_count.h"

static void add_footprint(FootprintList *list, const char *name, Footprint footprint,
                          const Worker *workers, size_t count)
{
    footprint.span = SPAN_EMPTY;
    for (const Worker *worker = workers; worker < workers + count; worker++) {
        footprint.samples = add_saturating(footprint.samples, worker->samples);
        footprint.failures = add_saturating(footprint.failures, worker->failures);
        footprint.checksum += worker->checksum;
        footprint.span = span_join(footprint.span, worker->span);
    }
    if (footprint.samples) {
        footprint.name = memory_copy_string(name);
        LIST_PUSH(list, footprint);
    }
}

void footprints_add(FootprintList *list, const char *name, const WorkerList *workers)
{
    const size_t input = list->count;
    if (workers->count)
        add_footprint(list, name, (Footprint){.input = input}, workers->items, workers->count);
    for (size_t i = 0; workers->count > 1 && i < workers->count; i++)
        add_footprint(list, name, (Footprint){.input = input, .is_part = true}, &workers->items[i],
                      1);
}

void footprints_move(FootprintList *into, FootprintList *from)
{
    const size_t first_input = into->count;
    for (size_t i = 0; i < from->count; i++) {
        from->items[i].input += first_input;
        LIST_PUSH(into, from->items[i]);
    }
    from->count = 0;
}

/* The end is left out: it says nothing that the start and the checksum do not. */
static int compare_samples(const Footprint *a, const Footprint *b)
{
    if (a->checksum != b->checksum)
        return COMPARE(a->checksum, b->checksum);
    if (a->samples != b->samples)
        return COMPARE(a->samples, b->samples);
    return COMPARE(a->span.first_start_us, b->span.first_start_us);
}

static int compare_footprints(const void *left, const void *right)
{
    const Footprint *a = left, *b = right;
    const int order = compare_samples(a, b);
    return order ? order : strcmp(a->name, b->name);
}

bool footprints_check(FootprintList *list, const char *way_out, Error *error)
{
    const Footprint *errors_only = NULL, *full = NULL;
    LIST_SORT(list, compare_footprints);
    for (size_t i = 0; i < list->count; i++) {
        const Footprint *next = &list->items[i];
        if (i && next[-1].input != next->input && compare_samples(next - 1, next) == 0)
            return error_set(error, "%s and %s hold the same samples, which would count twice; %s",
                             next[-1].name, next->name, way_out);
        if (next->is_part)
            continue;
        const Footprint **first = next->failures == next->samples ? &errors_only : &full;
        if (!*first || strcmp(next->name, (*first)->name) < 0)
            *first = next;
    }
    if (errors_only && full)
        return error_set(error,
                         "%s holds only failures, so it looks like an errors-only log, whose "
                         "samples would count twice beside %s; %s",
                         errors_only->name, full->name, way_out);
    return true;
}

void footprints_free(FootprintList *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i].name);
    free(list->items);
    *list = (FootprintList){0};
}
