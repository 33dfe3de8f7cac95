/* Reads a window's record: each cell's shape and, if it came from outside, its sense. */
#include "common/short_text.h"
#include "common/summary/unpacker.h"
#include "common/summary/window_codec.h"
#include "common/unicode.h"

static ALWAYS_INLINE bool unpack_times(Unpacker *in, Times *times)
{
    uint64_t items;
    *times = (Times){0};
    return unpacker_take_type(in, TYPE_NIL) ||
           (unpacker_take_array(in, &items) && items >= TIMES_ITEMS &&
            unpacker_take_uint(in, &times->count) && times->count &&
            unpacker_take_uint(in, &times->sum_us) && unpacker_take_uint(in, &times->min_us) &&
            unpacker_take_uint(in, &times->max_us) && unpacker_take_binary(in, &times->histogram) &&
            (items == TIMES_ITEMS || (unpacker_take_uint(in, &times->batched) &&
                                      unpacker_skip(in, items - TIMES_ITEMS - 1))));
}

static ALWAYS_INLINE bool unpack_keys(Unpacker *in, bool has_messages, uint64_t samples,
                                      Arena *arena, KeyCounts *keys)
{
    uint64_t items;
    if (!unpacker_take_array(in, &items))
        return false;
    const size_t count = has_messages ? items / 3 : items / 2;
    if (count * (has_messages ? 3 : 2) != items || count > KEY_COUNT_LIMIT)
        return false;
    KeyCount *list = arena_take(arena, count * sizeof *list);
    for (KeyCount *key = list; key < list + count; key++) {
        key->message = (Text){0};
        if (!unpacker_take_text(in, &key->code) ||
            (has_messages && !unpacker_take_text(in, &key->message)) ||
            !unpacker_take_uint(in, &key->count) || !key->count || key->count > samples)
            return false;
        samples -= key->count;
    }
    *keys = (KeyCounts){list, count, samples};
    return true;
}

static ALWAYS_INLINE bool unpack_total(Unpacker *in, uint64_t samples, Total *total)
{
    uint64_t items;
    total->samples = samples;
    if (unpacker_take_uint(in, &total->sum))
        return true;
    *total = (Total){0};
    return unpacker_take_type(in, TYPE_NIL) ||
           (unpacker_take_array(in, &items) && items >= 2 && unpacker_take_uint(in, &total->sum) &&
            unpacker_take_uint(in, &total->samples) && total->samples <= samples &&
            unpacker_skip(in, items - 2));
}

/* As offsets, since the window's start comes after its cells. */
static ALWAYS_INLINE bool unpack_span(Unpacker *in, Span *span)
{
    uint64_t first_us, last_us;
    *span = SPAN_EMPTY;
    if (unpacker_take_type(in, TYPE_NIL))
        return unpacker_take_type(in, TYPE_NIL);
    if (!unpacker_take_uint(in, &first_us) || !unpacker_take_uint(in, &last_us) ||
        first_us > last_us || last_us > 2 * INSTANT_LIMIT_US)
        return false;
    *span = (Span){(int64_t)first_us, (int64_t)last_us};
    return true;
}

static ALWAYS_INLINE bool unpack_cell(Unpacker *in, Arena *arena, Cell *cell)
{
    uint64_t items, kind;
    if (!unpacker_take_array(in, &items) || items < CELL_ITEMS ||
        !unpacker_take_text(in, &cell->label) || !unpacker_take_fixed(in, TYPE_FALSE, 2, &kind) ||
        !unpack_span(in, &cell->span) || !unpack_times(in, &cell->succeeded) ||
        !unpack_times(in, &cell->failed))
        return false;
    cell->is_transaction = kind;
    const uint64_t samples = cell_samples(cell);
    if (!samples || !unpack_keys(in, false, samples, arena, &cell->codes) ||
        !unpack_keys(in, true, cell->failed.count, arena, &cell->failures))
        return false;
#pragma GCC unroll 4
    for (size_t i = 0; i < TOTAL_KINDS; i++) {
        if (!unpack_total(in, samples, &cell->totals[i]))
            return false;
    }
    return unpacker_skip(in, items - CELL_ITEMS);
}

static ALWAYS_INLINE bool times_make_sense(const Times *times)
{
    uint64_t binned;
    return !times->count ||
           (times->batched <= times->count && times->min_us <= times->max_us &&
            times->max_us <= HISTOGRAM_LARGEST_US && histogram_check(times->histogram, &binned) &&
            binned == times->count - times->batched);
}

static ALWAYS_INLINE bool text_fits(Text text, size_t limit)
{
    return !text.size || text_is_short_ascii(text) ||
           (text.size <= limit && unicode_is_valid(text));
}

static ALWAYS_INLINE bool keys_make_sense(const KeyCounts *keys)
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

static ALWAYS_INLINE const char *find_fault(const Cell *cell, bool is_first, int64_t interval_us)
{
    if (!text_fits(cell->label, LABEL_SIZE_LIMIT))
        return "a label is too long or not UTF-8";
    if (!is_first && cell_compare(cell - 1, cell) >= 0)
        return "the labels of a window are out of order";
    if (!span_is_empty(cell->span) && cell->span.first_start_us >= interval_us)
        return "a cell starts outside its window";
    if (!times_make_sense(&cell->succeeded) || !times_make_sense(&cell->failed))
        return "the times of a cell disagree with its histogram";
    if (!keys_make_sense(&cell->codes) || !keys_make_sense(&cell->failures))
        return "the response codes or failures of a cell are malformed";
    return NULL;
}

typedef struct {
    int64_t interval_us; /* 0 for a record of our own, whose sense is not checked */
    Arena *arena;
    Cell *cells;
    size_t cell_count;
    RecordExtent extent;
    const char *fault; /* if more is known than that the record is malformed */
} Decoding;

/* Large windows of about the same size then fit the same block of an arena. */
static size_t roomy(size_t count)
{
    enum { LARGE = 1024 };
    return count < LARGE ? count : (size_t)2 << (63 - __builtin_clzll(count));
}

/* A cell is checked at once, since a large window does not fit in the cache. */
static bool unpack_cells(Unpacker *source, Decoding *decoding)
{
    Unpacker in = *source; /* a copy stays in registers */
    uint64_t count, samples = 0;
    if (!unpacker_take_array(&in, &count) || count > unpacker_left(&in) / CELL_ITEMS)
        return false;
    Cell *cells = arena_take(decoding->arena, roomy(count) * sizeof *cells);
    for (Cell *cell = cells; cell < cells + count; cell++) {
        if (!unpack_cell(&in, decoding->arena, cell) ||
            (decoding->interval_us &&
             (decoding->fault = find_fault(cell, cell == cells, decoding->interval_us))))
            return false;
        samples = add_saturating(samples, cell_samples(cell));
    }
    *source = in;
    decoding->cells = cells;
    decoding->cell_count = count;
    decoding->extent.samples = samples;
    return true;
}

static bool unpack_start(Unpacker *in, int64_t *start_us)
{
    uint64_t number;
    *start_us = WINDOW_UNDATED;
    if (unpacker_take_type(in, TYPE_NIL))
        return true;
    if (!unpacker_take_uint(in, &number) || number > INSTANT_LIMIT_US)
        return false;
    *start_us = (int64_t)number;
    return true;
}

static bool place_cells(Cell *cells, size_t count, int64_t start_us)
{
    for (size_t i = 0; i < count; i++) {
        Span *span = &cells[i].span;
        if (span_is_empty(*span) != (start_us == WINDOW_UNDATED))
            return false;
        if (start_us != WINDOW_UNDATED)
            *span = (Span){start_us + span->first_start_us, start_us + span->last_end_us};
    }
    return true;
}

static bool unpack_window(Text bytes, Decoding *decoding, Window *window)
{
    Unpacker in = {(const uint8_t *)bytes.data, (const uint8_t *)bytes.data + bytes.size};
    uint64_t members;
    bool has_start = false, is_good = unpacker_take_map(&in, &members);
    *window = (Window){0};
    for (; is_good && members; members--) {
        Text key;
        const Unpacker at_key = in;
        if (!unpacker_take_text(&in, &key))
            key = (Text){0};
        if (text_is(key, "cells")) {
            is_good = unpack_cells(&in, decoding);
        } else if (text_is(key, "start_delay")) {
            is_good = unpack_times(&in, &window->start_delay);
        } else if (text_is(key, "start_us")) {
            is_good = has_start = unpack_start(&in, &window->start_us);
        } else {
            in = at_key;
            is_good = unpacker_skip(&in, 2);
        }
    }
    decoding->extent.size = bytes.size - unpacker_left(&in);
    window->cells = decoding->cells;
    window->cell_count = decoding->cell_count;
    return is_good && window->cells && has_start &&
           place_cells(decoding->cells, window->cell_count, window->start_us);
}

const char *window_decode(Text bytes, int64_t interval_us, Arena *arena, Window *window,
                          RecordExtent *extent)
{
    Decoding decoding = {interval_us, .arena = arena};
    if (!unpack_window(bytes, &decoding, window))
        return decoding.fault ? decoding.fault : "a window is malformed";
    *extent = decoding.extent;
    /* ts-reduce's own partial records may hold start delays alone. */
    if (!window->cell_count)
        return "a window has no cells";
    if (window->start_us != WINDOW_UNDATED && window->start_us % interval_us)
        return "a window does not start at a multiple of the interval";
    if (!times_make_sense(&window->start_delay))
        return "the start delays disagree with their histogram";
    return NULL;
}

Window window_decode_own(Text record, Arena *arena)
{
    Window window;
    if (!unpack_window(record, &(Decoding){.arena = arena}, &window))
        abort();
    return window;
}
