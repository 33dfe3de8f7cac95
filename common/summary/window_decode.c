/* Reads a window's record: first its shape, then, if it came from outside, its sense. */
#include "common/summary/pack.h"
#include "common/summary/window_codec.h"
#include "common/unicode.h"

static bool unpack_times(const msgpack_object *object, Times *times)
{
    msgpack_object_array items;
    *times = (Times){0};
    return is_nil(object) ||
           (unpack_array(object, TIMES_ITEMS, &items) &&
            unpack_uint(&items.ptr[TIMES_COUNT], &times->count) && times->count &&
            unpack_uint(&items.ptr[TIMES_SUM], &times->sum_us) &&
            unpack_uint(&items.ptr[TIMES_MIN], &times->min_us) &&
            unpack_uint(&items.ptr[TIMES_MAX], &times->max_us) &&
            unpack_binary(&items.ptr[TIMES_HISTOGRAM], &times->histogram) &&
            (items.size == TIMES_ITEMS || unpack_uint(&items.ptr[TIMES_ITEMS], &times->batched)));
}

static bool unpack_keys(const msgpack_object *object, bool has_messages, uint64_t samples,
                        Arena *arena, KeyCounts *keys)
{
    msgpack_object_array items;
    if (!unpack_array(object, 0, &items))
        return false;
    const size_t count = has_messages ? items.size / 3 : items.size / 2;
    if (count * (has_messages ? 3 : 2) != items.size || count > KEY_COUNT_LIMIT)
        return false;
    KeyCount *list = arena_take(arena, count * sizeof *list);
    const msgpack_object *next = items.ptr;
    for (KeyCount *key = list; key < list + count; key++) {
        key->message = (Text){0};
        if (!unpack_text(next++, &key->code) ||
            (has_messages && !unpack_text(next++, &key->message)) ||
            !unpack_uint(next++, &key->count) || !key->count || key->count > samples)
            return false;
        samples -= key->count;
    }
    *keys = (KeyCounts){list, count, samples};
    return true;
}

static bool unpack_total(const msgpack_object *object, uint64_t samples, Total *total)
{
    msgpack_object_array pair;
    *total = (Total){0, is_nil(object) ? 0 : samples};
    return unpack_uint(object, &total->sum) || is_nil(object) ||
           (unpack_array(object, 2, &pair) && unpack_uint(&pair.ptr[0], &total->sum) &&
            unpack_uint(&pair.ptr[1], &total->samples) && total->samples <= samples);
}

static bool unpack_span(const msgpack_object *items, int64_t window_start_us, Span *span)
{
    *span = SPAN_EMPTY;
    if (window_start_us == WINDOW_UNDATED)
        return is_nil(&items[CELL_FIRST_START]) && is_nil(&items[CELL_LAST_END]);
    int64_t first_us, last_us;
    if (!unpack_at_most(&items[CELL_LAST_END], 2 * INSTANT_LIMIT_US, &last_us) ||
        !unpack_at_most(&items[CELL_FIRST_START], last_us, &first_us))
        return false;
    *span = (Span){window_start_us + first_us, window_start_us + last_us};
    return true;
}

static bool unpack_cell(const msgpack_object *object, int64_t window_start_us, Arena *arena,
                        Cell *cell)
{
    msgpack_object_array items;
    if (!unpack_array(object, CELL_ITEMS, &items) ||
        !unpack_text(&items.ptr[CELL_LABEL], &cell->label) ||
        !unpack_bool(&items.ptr[CELL_IS_TRANSACTION], &cell->is_transaction) ||
        !unpack_span(items.ptr, window_start_us, &cell->span) ||
        !unpack_times(&items.ptr[CELL_SUCCEEDED], &cell->succeeded) ||
        !unpack_times(&items.ptr[CELL_FAILED], &cell->failed))
        return false;
    const uint64_t samples = cell_samples(cell);
    for (size_t kind = 0; kind < TOTAL_KINDS; kind++) {
        if (!unpack_total(&items.ptr[CELL_TOTALS + kind], samples, &cell->totals[kind]))
            return false;
    }
    return samples && unpack_keys(&items.ptr[CELL_CODES], false, samples, arena, &cell->codes) &&
           unpack_keys(&items.ptr[CELL_FAILURES], true, cell->failed.count, arena, &cell->failures);
}

static bool unpack_window(const msgpack_object *record, Arena *arena, Window *window)
{
    const msgpack_object *start = unpack_member(record, "start_us");
    const msgpack_object *delay = unpack_member(record, "start_delay");
    msgpack_object_array items;
    *window = (Window){.start_us = WINDOW_UNDATED};
    if ((!is_nil(start) && !unpack_at_most(start, INSTANT_LIMIT_US, &window->start_us)) ||
        (delay && !unpack_times(delay, &window->start_delay)) ||
        !unpack_array(unpack_member(record, "cells"), 1, &items))
        return false;
    Cell *cells = arena_take(arena, items.size * sizeof *cells);
    for (size_t i = 0; i < items.size; i++) {
        if (!unpack_cell(&items.ptr[i], window->start_us, arena, &cells[i]))
            return false;
    }
    window->cells = cells;
    window->cell_count = items.size;
    return true;
}

static bool times_make_sense(const Times *times)
{
    uint64_t binned;
    return !times->count ||
           (times->batched <= times->count && times->min_us <= times->max_us &&
            times->max_us <= HISTOGRAM_LARGEST_US && histogram_check(times->histogram, &binned) &&
            binned == times->count - times->batched);
}

static bool text_fits(Text text, size_t limit)
{
    return text.size <= limit && unicode_is_valid(text);
}

static bool keys_make_sense(const KeyCounts *keys)
{
    for (size_t i = 0; i < keys->count; i++) {
        const KeyCount *key = &keys->items[i];
        if (!text_fits(key->code, CODE_SIZE_LIMIT) ||
            !text_fits(key->message, MESSAGE_SIZE_LIMIT) ||
            (i && key_count_compare(key - 1, key) >= 0))
            return false;
    }
    return !keys->other || keys->count == KEY_COUNT_LIMIT;
}

static const char *find_fault(const Window *window, int64_t interval_us)
{
    const bool is_dated = window->start_us != WINDOW_UNDATED;
    if (is_dated && window->start_us % interval_us)
        return "a window does not start at a multiple of the interval";
    if (!times_make_sense(&window->start_delay))
        return "the start delays disagree with their histogram";
    for (const Cell *cell = window->cells; cell < window->cells + window->cell_count; cell++) {
        if (!text_fits(cell->label, LABEL_SIZE_LIMIT))
            return "a label is too long or not UTF-8";
        if (cell > window->cells && cell_compare(cell - 1, cell) >= 0)
            return "the labels of a window are out of order";
        if (is_dated && cell->span.first_start_us - window->start_us >= interval_us)
            return "a cell starts outside its window";
        if (!times_make_sense(&cell->succeeded) || !times_make_sense(&cell->failed))
            return "the times of a cell disagree with its histogram";
        if (!keys_make_sense(&cell->codes) || !keys_make_sense(&cell->failures))
            return "the response codes or failures of a cell are malformed";
    }
    return NULL;
}

bool window_decode(const msgpack_object *record, int64_t interval_us, Arena *arena, Window *window,
                   Error *error)
{
    const char *fault = unpack_window(record, arena, window) ? find_fault(window, interval_us)
                                                             : "a window is malformed";
    return !fault || error_set(error, "%s", fault);
}

Window window_decode_own(Text record, Arena *arena)
{
    msgpack_unpacked unpacked;
    msgpack_unpacked_init(&unpacked);
    Window window;
    if (msgpack_unpack_next(&unpacked, record.data, record.size, NULL) != MSGPACK_UNPACK_SUCCESS ||
        !unpack_window(&unpacked.data, arena, &window))
        memory_exhausted(); /* nothing else can go wrong with our own bytes */
    msgpack_unpacked_destroy(&unpacked);
    return window;
}
