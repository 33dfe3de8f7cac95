#include "merge/overlap.h"

#include "common/summary/workers.h"
#include "common/timestamp.h"

enum { NAMED_LIMIT = 5 };

typedef struct {
    Span span;
    const char *name;
} Stretch;

static int compare_stretches(const void *left, const void *right)
{
    const Stretch *a = left, *b = right;
    const int order = COMPARE(a->span.first_start_us, b->span.first_start_us);
    return order ? order : strcmp(a->name, b->name);
}

void overlap_warn(const PartList *parts)
{
    LIST(Stretch) stretches = {0};
    for (size_t i = 0; i < parts->count; i++) {
        const Span span = workers_span(&parts->items[i].header.workers);
        if (!span_is_empty(span))
            LIST_PUSH(&stretches, (Stretch){span, parts->items[i].name});
    }
    LIST_SORT(&stretches, compare_stretches);
    size_t breaks = 0;
    for (size_t i = 1, furthest = 0; i < stretches.count; i++) {
        const Stretch *before = &stretches.items[furthest], *next = &stretches.items[i];
        if (next->span.first_start_us > before->span.last_end_us && ++breaks <= NAMED_LIMIT)
            notice("warning: %s and %s do not overlap in time: one ends at %s and the other starts "
                   "at %s",
                   before->name, next->name, timestamp_format(before->span.last_end_us).text,
                   timestamp_format(next->span.first_start_us).text);
        if (next->span.last_end_us > before->span.last_end_us)
            furthest = i;
    }
    if (breaks > NAMED_LIMIT)
        notice("warning: nor do %zu more pairs", breaks - NAMED_LIMIT);
    if (breaks)
        notice("for separate runs there is --align start, for pieces of one log --same-worker, "
               "and for a wrong clock ts-reduce --shift");
    free(stretches.items);
}
