/* Writes a window's record. Cells are arrays, not maps, since there are millions of them. For the
 * same reason room is reserved once for a whole cell, and not for each value. */
#include "common/summary/pack.h"
#include "common/summary/window_codec.h"

/* The most that a number, or the head of a text or array, takes. */
enum { ITEM_ROOM = 9 };

static ALWAYS_INLINE int put_bytes(void *cursor, const char *bytes, size_t size)
{
    char **at = cursor;
    *at = (char *)memcpy(*at, bytes, size) + size;
    return 0;
}

#define PUT(at, kind, ...) msgpack_pack_##kind(&(msgpack_packer){at, put_bytes}, ##__VA_ARGS__)

static ALWAYS_INLINE void put_text(char **at, Text text)
{
    PUT(at, str, text.size);
    /* The usual response code needs no call. */
    if (text.size == 3)
        put_bytes(at, text.data, 3);
    else if (text.size)
        put_bytes(at, text.data, text.size);
}

static size_t times_room(const Times *times)
{
    return (TIMES_ITEMS + 2) * (size_t)ITEM_ROOM + times->histogram.size;
}

static ALWAYS_INLINE void put_times(char **at, const Times *times)
{
    if (!times->count) {
        PUT(at, nil);
        return;
    }
    PUT(at, array, TIMES_ITEMS + (times->batched > 0));
    PUT(at, uint64, times->count);
    PUT(at, uint64, times->sum_us);
    PUT(at, uint64, times->min_us);
    PUT(at, uint64, times->max_us);
    PUT(at, bin, times->histogram.size);
    if (times->histogram.size)
        put_bytes(at, times->histogram.data, times->histogram.size);
    if (times->batched)
        PUT(at, uint64, times->batched);
}

static size_t keys_room(const KeyCounts *keys)
{
    size_t room = 0;
    for (size_t i = 0; i < keys->count; i++)
        room += 3 * (size_t)ITEM_ROOM + keys->items[i].code.size + keys->items[i].message.size;
    return room;
}

/* The count of other keys is what these leave of the cell's samples, so it is not stored. */
static ALWAYS_INLINE void put_keys(char **at, const KeyCounts *keys, bool has_messages)
{
    PUT(at, array, keys->count * (has_messages ? 3 : 2));
    for (size_t i = 0; i < keys->count; i++) {
        put_text(at, keys->items[i].code);
        if (has_messages)
            put_text(at, keys->items[i].message);
        PUT(at, uint64, keys->items[i].count);
    }
}

static ALWAYS_INLINE void put_total(char **at, Total total, uint64_t samples)
{
    if (!total.samples) {
        PUT(at, nil);
    } else if (total.samples == samples) {
        PUT(at, uint64, total.sum);
    } else {
        PUT(at, array, 2);
        PUT(at, uint64, total.sum);
        PUT(at, uint64, total.samples);
    }
}

static size_t cell_room(const Cell *cell)
{
    return (1 + CELL_ITEMS + 2 * TOTAL_KINDS) * (size_t)ITEM_ROOM + cell->label.size +
           times_room(&cell->succeeded) + times_room(&cell->failed) + keys_room(&cell->codes) +
           keys_room(&cell->failures);
}

/* Returns the end of what it wrote. */
static FLATTEN char *put_cell(char *at, const Cell *cell, int64_t window_start_us)
{
    PUT(&at, array, CELL_ITEMS);
    put_text(&at, cell->label);
    if (cell->is_transaction)
        PUT(&at, true);
    else
        PUT(&at, false);
    if (window_start_us == WINDOW_UNDATED) {
        PUT(&at, nil);
        PUT(&at, nil);
    } else {
        PUT(&at, uint64, (uint64_t)(cell->span.first_start_us - window_start_us));
        PUT(&at, uint64, (uint64_t)(cell->span.last_end_us - window_start_us));
    }
    put_times(&at, &cell->succeeded);
    put_times(&at, &cell->failed);
    put_keys(&at, &cell->codes, false);
    put_keys(&at, &cell->failures, true);
    const uint64_t samples = cell_samples(cell);
#pragma GCC unroll 4
    for (size_t kind = 0; kind < TOTAL_KINDS; kind++)
        put_total(&at, cell->totals[kind], samples);
    return at;
}

static bool has_saturated(const Cell *cell)
{
    bool found = cell_samples(cell) == UINT64_MAX || cell->succeeded.sum_us == UINT64_MAX ||
                 cell->failed.sum_us == UINT64_MAX;
#pragma GCC unroll 4
    for (size_t kind = 0; kind < TOTAL_KINDS; kind++)
        found |= cell->totals[kind].sum == UINT64_MAX;
    return found;
}

bool cell_encode(const Cell *cell, int64_t window_start_us, Buffer *out, Error *error)
{
    if (has_saturated(cell))
        return error_set(error, "a count or sum of the label \"%.*s\" does not fit in 64 bits",
                         TEXT_ARGS(text_head(cell->label, 200)));
    char *start = buffer_reserve(out, cell_room(cell));
    out->size += (size_t)(put_cell(start, cell, window_start_us) - start);
    return true;
}

static void pack_before_cells(const Window *window, Buffer *out)
{
    pack_map(out, window->start_delay.count ? 3 : 2);
    pack_key(out, "cells");
    pack_array(out, window->cell_count);
}

static bool pack_after_cells(const Window *window, Buffer *out, Error *error)
{
    if (window->start_delay.sum_us == UINT64_MAX)
        return error_set(error, "the sum of the start delays does not fit in 64 bits");
    if (window->start_delay.count) {
        pack_key(out, "start_delay");
        char *end = buffer_reserve(out, times_room(&window->start_delay));
        put_times(&end, &window->start_delay);
        out->size = (size_t)(end - out->data);
    }
    pack_key(out, "start_us");
    if (window->start_us == WINDOW_UNDATED)
        pack_nil(out);
    else
        pack_uint(out, (uint64_t)window->start_us);
    return true;
}

bool window_encode(const Window *window, Buffer *out, Error *error)
{
    pack_before_cells(window, out);
    for (size_t i = 0; i < window->cell_count; i++) {
        if (!cell_encode(&window->cells[i], window->start_us, out, error))
            return false;
    }
    return pack_after_cells(window, out, error);
}

bool window_encode_around(const Window *window, Text cells, Buffer *out, Error *error)
{
    enum { ROOM_FOR_KEYS = 64 };
    buffer_reserve(out, ROOM_FOR_KEYS + cells.size + times_room(&window->start_delay));
    pack_before_cells(window, out);
    buffer_append(out, cells);
    return pack_after_cells(window, out, error);
}
