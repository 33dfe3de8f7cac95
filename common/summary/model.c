#include "common/summary/model.h"

const char *metric_name(size_t metric)
{
    static const char *const names[METRIC_KINDS] = {
        [METRIC_ELAPSED] = "elapsed", [METRIC_LATENCY] = "latency", [METRIC_CONNECT] = "connect",
        [METRIC_SERVICE] = "service", [METRIC_WAIT] = "wait",
    };
    return metric < METRIC_KINDS ? names[metric] : NULL;
}

const char *skip_cause_name(SkipCause cause)
{
    /* In byte order, as the trailer's keys must be. */
    static const char *const names[SKIP_CAUSES] = {
        [SKIP_BAD_QUOTE] = "bad_quote",
        [SKIP_BAD_TIME] = "bad_time",
        [SKIP_BAD_VALUE] = "bad_value",
        [SKIP_CUT_OFF] = "cut_off",
        [SKIP_EMPTY_TRANSACTION] = "empty_transaction",
        [SKIP_FIELD_COUNT] = "field_count",
        [SKIP_OTHER] = "other",
    };
    return names[cause];
}

void summary_trailer_add(SummaryTrailer *sum, const SummaryTrailer *more)
{
    for (size_t cause = 0; cause < SKIP_CAUSES; cause++)
        sum->skipped[cause] = add_saturating(sum->skipped[cause], more->skipped[cause]);
    sum->is_incomplete |= more->is_incomplete;
}

static void copy_text(Text *text, Arena *arena)
{
    if (text->size)
        *text = arena_copy(arena, *text);
}

static void copy_keys(KeyCounts *keys, Arena *arena)
{
    KeyCount *items = arena_take(arena, keys->count * sizeof *items);
    for (size_t i = 0; i < keys->count; i++) {
        items[i] = keys->items[i];
        copy_text(&items[i].code, arena);
        copy_text(&items[i].message, arena);
    }
    keys->items = items;
}

void cell_copy(Cell *copy, const Cell *cell, Arena *arena)
{
    *copy = *cell;
    copy_text(&copy->label, arena);
    copy_text(&copy->succeeded.histogram, arena);
    copy_text(&copy->failed.histogram, arena);
    copy_keys(&copy->codes, arena);
    copy_keys(&copy->failures, arena);
}

uint64_t window_samples(const Window *window)
{
    uint64_t samples = 0;
    for (size_t i = 0; i < window->cell_count; i++)
        samples = add_saturating(samples, cell_samples(&window->cells[i]));
    return samples;
}
