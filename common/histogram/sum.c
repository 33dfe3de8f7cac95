/* Sums of packed histograms, which pile up and are counted together. */
#include "common/histogram.h"
#include "common/varint.h"

/* Each bin is then decoded little more than once, whatever the number of parts. */
enum { PILE_FACTOR = 8, SMALLEST_PILE = 1024 };

static ALWAYS_INLINE void append_part(HistogramSum *sum, Text packed)
{
    Buffer *parts = &sum->parts;
    const size_t size = VARINT_MAX_SIZE + packed.size;
    /* Small piles grow in few steps, since thousands of them may grow side by side. */
    if (UNLIKELY(parts->capacity - parts->size < size))
        buffer_reserve(parts, size + MIN(4 * (parts->size + 8), SMALLEST_PILE));
    char *bins = varint_put(parts->data + parts->size, packed.size);
    parts->size = (size_t)(bins - parts->data) + packed.size;
    memcpy(bins, packed.data, packed.size);
}

void histogram_sum_add(HistogramSum *sum, Text packed, BinCounter *counter)
{
    if (!packed.size)
        return;
    append_part(sum, packed);
    sum->compact_size = MAX(sum->compact_size, packed.size);
    if (sum->parts.size < PILE_FACTOR * sum->compact_size + SMALLEST_PILE)
        return;
    histogram_sum_count(sum, counter);
    histogram_sum_clear(sum);
    append_part(sum, bin_counter_pack(counter));
    sum->compact_size = sum->parts.size;
}

void histogram_sum_count(const HistogramSum *sum, BinCounter *counter)
{
    Text rest = buffer_text(&sum->parts);
    for (uint64_t size; varint_take(&rest, &size); rest = text_after(rest, size))
        bin_counter_add_packed(counter, text_head(rest, size));
}

Text histogram_sum_pack(const HistogramSum *sum, BinCounter *counter)
{
    Text rest = buffer_text(&sum->parts);
    uint64_t size;
    if (varint_take(&rest, &size) && size == rest.size)
        return rest;
    histogram_sum_count(sum, counter);
    return bin_counter_pack(counter);
}

void histogram_sum_clear(HistogramSum *sum)
{
    sum->parts.size = sum->compact_size = 0;
}

void histogram_sum_free(HistogramSum *sum)
{
    buffer_free(&sum->parts);
    sum->compact_size = 0;
}
