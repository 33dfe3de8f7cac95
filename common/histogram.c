#include "common/histogram.h"

#include "common/varint.h"

/* Times below a second may be finer than a millisecond. They take 10,000 steps of 1 us, then 9,000
 * of 10 us and 9,000 of 100 us. */
enum { FINE_STEPS = 28032, WHOLE_STEPS = 65536, WORD_BITS = 64 };

/* In the byte of a packed bin, a half of 0 says that the number follows as a varint. */
enum { NIBBLE_LIMIT = 16, COARSEST_EXPONENT = 3 };

static const uint64_t units_us[COARSEST_EXPONENT + 1] = {1, 10, 100, 1000};

typedef LIST(Bin) BinList;

/* Counts by index, with a bit for each that is in use, so that draining a few costs little. */
typedef struct {
    uint64_t *counts;
    uint64_t *used;
    size_t highest; /* or higher */
} Dense;

struct BinCounter {
    Dense whole;  /* by millisecond */
    Dense fine;   /* what is not a whole millisecond */
    BinList rare; /* beyond `whole`, in no order */
    size_t rare_compact_count;
    BinList drained, spare;
    Buffer packed;
};

uint64_t histogram_round(uint64_t value_us)
{
    if (value_us < 10000)
        return value_us;
    if (value_us < 100000)
        return (value_us + 5) / 10 * 10;
    if (value_us < 1000000)
        return (value_us + 50) / 100 * 100;
    return (value_us + 500) / 1000 * 1000;
}

static size_t fine_index(uint64_t rounded_us)
{
    if (rounded_us < 10000)
        return rounded_us;
    return rounded_us < 100000 ? 9000 + rounded_us / 10 : 18000 + rounded_us / 100;
}

static uint64_t fine_value(size_t index)
{
    if (index < 10000)
        return index;
    return index < 19000 ? (index - 9000) * 10 : (index - 18000) * 100;
}

static Dense dense_new(size_t steps)
{
    uint64_t *words = memory_new(steps + steps / WORD_BITS, sizeof *words);
    return (Dense){.counts = words, .used = words + steps};
}

static ALWAYS_INLINE void dense_add(Dense *dense, size_t index, uint64_t count)
{
    dense->counts[index] = add_saturating(dense->counts[index], count);
    dense->used[index / WORD_BITS] |= UINT64_C(1) << (index % WORD_BITS);
    dense->highest = MAX(dense->highest, index);
}

/* Leaves the index in the place of each value. */
static void dense_drain(Dense *dense, BinList *out)
{
    const size_t words = dense->highest / WORD_BITS + 1;
    LIST_RESERVE(out, dense->highest + 1);
    Bin *next = out->items;
    for (size_t word = 0; word < words; word++) {
        for (uint64_t bits = dense->used[word]; bits; bits &= bits - 1) {
            const size_t index = word * WORD_BITS + (size_t)__builtin_ctzll(bits);
            *next++ = (Bin){index, dense->counts[index]};
            dense->counts[index] = 0;
        }
        dense->used[word] = 0;
    }
    dense->highest = 0;
    out->count = (size_t)(next - out->items);
}

BinCounter *bin_counter_new(void)
{
    BinCounter *counter = NEW(BinCounter);
    counter->whole = dense_new(WHOLE_STEPS);
    counter->fine = dense_new(FINE_STEPS);
    return counter;
}

void bin_counter_free(BinCounter *counter)
{
    if (!counter)
        return;
    free(counter->whole.counts);
    free(counter->fine.counts);
    free(counter->rare.items);
    free(counter->drained.items);
    free(counter->spare.items);
    buffer_free(&counter->packed);
    free(counter);
}

static int compare_bins(const void *a, const void *b)
{
    return COMPARE(((const Bin *)a)->value_us, ((const Bin *)b)->value_us);
}

static void compact_rare(BinCounter *counter)
{
    BinList *rare = &counter->rare;
    LIST_SORT(rare, compare_bins);
    size_t kept = 0;
    for (size_t i = 0; i < rare->count; i++) {
        const Bin bin = rare->items[i];
        if (kept && rare->items[kept - 1].value_us == bin.value_us)
            rare->items[kept - 1].count = add_saturating(rare->items[kept - 1].count, bin.count);
        else
            rare->items[kept++] = bin;
    }
    rare->count = counter->rare_compact_count = kept;
}

static void add_rounded(BinCounter *counter, uint64_t value_us, uint64_t count)
{
    if (value_us % 1000) {
        dense_add(&counter->fine, fine_index(value_us), count);
    } else if (value_us / 1000 < WHOLE_STEPS) {
        dense_add(&counter->whole, value_us / 1000, count);
    } else {
        LIST_PUSH(&counter->rare, (Bin){value_us, count});
        if (counter->rare.count > 2 * counter->rare_compact_count + 4096)
            compact_rare(counter);
    }
}

void bin_counter_add_values(BinCounter *counter, const uint64_t *values_us, size_t count)
{
    uint64_t *counts = counter->whole.counts, *used = counter->whole.used;
    uint64_t all_bits = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t ms = exact_ms(values_us[i]);
        if (UNLIKELY(ms >= WHOLE_STEPS)) {
            add_rounded(counter, histogram_round(values_us[i]), 1);
            continue;
        }
        counts[ms]++;
        used[ms / WORD_BITS] |= UINT64_C(1) << (ms % WORD_BITS);
        all_bits |= ms;
    }
    counter->whole.highest = MAX(counter->whole.highest, all_bits);
}

void bin_counter_add_counts(BinCounter *counter, const uint32_t *counts_by_ms, size_t size)
{
    Dense *whole = &counter->whole;
    for (size_t word = 0; word < size / WORD_BITS; word++) {
        const uint32_t *from = counts_by_ms + word * WORD_BITS;
        uint64_t *to = whole->counts + word * WORD_BITS, used = 0;
        for (unsigned bit = 0; bit < WORD_BITS; bit++) {
            to[bit] += from[bit];
            used |= (uint64_t)(from[bit] > 0) << bit;
        }
        whole->used[word] |= used;
    }
    whole->highest = MAX(whole->highest, size - 1);
}

/* A step is the distance from the bin before, in units; the first is counted from -1. */
static ALWAYS_INLINE bool take_bin(Text *rest, uint64_t *step, uint64_t *count)
{
    const uint8_t byte = (uint8_t)*rest->data++;
    rest->size--;
    *step = byte / NIBBLE_LIMIT;
    *count = byte % NIBBLE_LIMIT;
    return (*step || varint_take(rest, step)) && (*count || varint_take(rest, count));
}

void bin_counter_add_packed(BinCounter *counter, Text packed)
{
    if (!packed.size)
        return;
    const uint64_t unit_us = units_us[(uint8_t)packed.data[0]];
    const uint64_t direct_limit = unit_us == 1000 ? WHOLE_STEPS : 0;
    Dense whole = counter->whole;
    Text rest = text_after(packed, 1);
    for (uint64_t units = UINT64_MAX, step, count; rest.size && take_bin(&rest, &step, &count);) {
        units += step;
        if (LIKELY(units < direct_limit))
            dense_add(&whole, units, count);
        else
            add_rounded(counter, units * unit_us, count);
    }
    counter->whole.highest = MAX(counter->whole.highest, whole.highest);
}

/* Takes eight bins at once if each is a single byte, as most are, and adds up their numbers. */
static ALWAYS_INLINE bool take_eight_bins(Text *rest, uint64_t *steps, uint64_t *counts)
{
    const uint64_t ones = UINT64_C(0x0101010101010101), halves = 15 * ones;
    uint64_t word;
    if (rest->size < sizeof word)
        return false;
    memcpy(&word, rest->data, sizeof word);
    const uint64_t high = word >> 4 & halves, low = word & halves;
    if (((high - ones) | (low - ones)) & 128 * ones)
        return false;
    *steps = high * ones >> 56;
    *counts = low * ones >> 56;
    *rest = text_after(*rest, sizeof word);
    return true;
}

/* Inlined for whole milliseconds, which need no look at each value. */
static ALWAYS_INLINE bool check_bins(Text rest, uint64_t unit_us, uint64_t *total)
{
    const uint64_t unit_limit = HISTOGRAM_LARGEST_US / unit_us;
    uint64_t sum = 0;
    for (uint64_t units = UINT64_MAX, step, count; rest.size;) {
        if (!((unit_us == 1000 && take_eight_bins(&rest, &step, &count)) ||
              take_bin(&rest, &step, &count)) ||
            step - 1 > unit_limit || !count || (units += step) > unit_limit ||
            __builtin_add_overflow(sum, count, &sum) ||
            (unit_us < 1000 && histogram_round(units * unit_us) != units * unit_us))
            return false;
    }
    *total = sum;
    return true;
}

bool histogram_check(Text packed, uint64_t *total)
{
    *total = 0;
    if (!packed.size)
        return true;
    const uint8_t exponent = (uint8_t)packed.data[0];
    if (exponent > COARSEST_EXPONENT || packed.size == 1)
        return false;
    return exponent == COARSEST_EXPONENT
               ? check_bins(text_after(packed, 1), 1000, total)
               : check_bins(text_after(packed, 1), units_us[exponent], total);
}

/* Sorts the fine bins in among the whole ones, from the back. */
static void interleave_fine(BinCounter *counter)
{
    BinList *bins = &counter->drained;
    BinList *fine = &counter->spare;
    dense_drain(&counter->fine, fine);
    LIST_RESERVE(bins, bins->count + fine->count);
    size_t whole = bins->count;
    size_t to = bins->count += fine->count;
    for (size_t i = fine->count; i-- > 0;) {
        const Bin bin = {fine_value(fine->items[i].value_us), fine->items[i].count};
        while (whole && bins->items[whole - 1].value_us > bin.value_us)
            bins->items[--to] = bins->items[--whole];
        bins->items[--to] = bin;
    }
}

static void drain(BinCounter *counter)
{
    BinList *bins = &counter->drained;
    dense_drain(&counter->whole, bins);
    for (size_t i = 0; i < bins->count; i++)
        bins->items[i].value_us *= 1000;
    if (counter->fine.highest)
        interleave_fine(counter);
    if (counter->rare.count) {
        compact_rare(counter);
        for (size_t i = 0; i < counter->rare.count; i++)
            LIST_PUSH(bins, counter->rare.items[i]);
        counter->rare.count = counter->rare_compact_count = 0;
    }
}

Distribution bin_counter_drain(BinCounter *counter)
{
    drain(counter);
    Distribution result = {counter->drained.items, counter->drained.count, 0};
    for (size_t i = 0; i < result.bin_count; i++)
        result.total = add_saturating(result.total, result.bins[i].count);
    return result;
}

static uint8_t coarsest_exponent(const BinList *bins)
{
    uint8_t exponent = COARSEST_EXPONENT;
    for (size_t i = 0; i < bins->count && exponent; i++) {
        while (bins->items[i].value_us % units_us[exponent])
            exponent--;
    }
    return exponent;
}

/* Inlined for each unit, since dividing by a constant is much quicker. */
static ALWAYS_INLINE char *put_bins(char *at, const Bin *bins, size_t bin_count, uint64_t unit_us)
{
    uint64_t previous = UINT64_MAX;
    for (size_t i = 0; i < bin_count; i++) {
        const uint64_t step = bins[i].value_us / unit_us - previous;
        const uint64_t count = bins[i].count;
        previous += step;
        *at++ = (char)((step < NIBBLE_LIMIT ? step * NIBBLE_LIMIT : 0) |
                       (count < NIBBLE_LIMIT ? count : 0));
        if (step >= NIBBLE_LIMIT)
            at = varint_put(at, step);
        if (count >= NIBBLE_LIMIT)
            at = varint_put(at, count);
    }
    return at;
}

Text bin_counter_pack(BinCounter *counter)
{
    const bool is_whole = !counter->fine.highest;
    drain(counter);
    const BinList *bins = &counter->drained;
    if (!bins->count)
        return (Text){0};
    const uint8_t exponent = is_whole ? COARSEST_EXPONENT : coarsest_exponent(bins);
    char *start = buffer_reserve(&counter->packed, 1 + bins->count * (1 + 2 * VARINT_MAX_SIZE));
    *start = (char)exponent;
    const char *end = is_whole ? put_bins(start + 1, bins->items, bins->count, 1000)
                               : put_bins(start + 1, bins->items, bins->count, units_us[exponent]);
    return (Text){start, (size_t)(end - start)};
}

static void append_part(HistogramSum *sum, Text packed)
{
    varint_append(&sum->parts, packed.size);
    buffer_append(&sum->parts, packed);
}

void histogram_sum_add(HistogramSum *sum, Text packed, BinCounter *counter)
{
    /* Each bin is then decoded little more than once, whatever the number of parts. */
    enum { PILE_FACTOR = 8, SMALLEST_PILE = 1024 };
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

uint64_t distribution_at_rank(Distribution distribution, uint64_t rank)
{
    size_t i = 0;
    for (; i + 1 < distribution.bin_count && rank > distribution.bins[i].count; i++)
        rank -= distribution.bins[i].count;
    return distribution.bin_count ? distribution.bins[i].value_us : 0;
}
