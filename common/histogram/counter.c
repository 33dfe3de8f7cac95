/* Counting times in tables that are indexed by the time itself, so that nothing is sorted. */
#include "common/histogram/packed.h"

/* Times below a second may be finer than a millisecond. They take 10,000 steps of 1 us, then 9,000
 * of 10 us and 9,000 of 100 us. */
enum { DECADE_STEPS = 9000, FINE_LIMIT_US = 999950, FINE_STEPS = 28160, WHOLE_STEPS = 65536 };

/* Empty words are passed over a group at a time. Both tables hold whole groups. */
enum { WORD_BITS = 64, GROUP_WORDS = 8 };

typedef LIST(Bin) BinList;

/* Counts by index, with a bit for each that is in use, so that draining a few costs little. */
typedef struct {
    uint64_t *counts;
    uint64_t *used;
    size_t highest; /* or higher */
} Dense;

struct BinCounter {
    Dense whole;  /* by millisecond */
    Dense fine;   /* by fine_index */
    BinList rare; /* beyond `whole`, in no order */
    size_t rare_compact_count;
    BinList drained;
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

/* Rounds a time below FINE_LIMIT_US. It has no branch, since times fall on both sides of each
 * limit. */
static ALWAYS_INLINE size_t fine_index(uint64_t value_us)
{
    static const uint32_t halves[] = {0, 5, 50};
    /* Two to the 32nd over the unit, rounded up. */
    static const uint64_t inverses[] = {UINT64_C(4294967296), 429496730, 42949673};
    const size_t decade = (size_t)(value_us >= 10000) + (value_us >= 100000);
    return DECADE_STEPS * decade + ((value_us + halves[decade]) * inverses[decade] >> 32);
}

static ALWAYS_INLINE uint64_t fine_value(size_t index)
{
    if (index < 1000 + DECADE_STEPS)
        return index;
    return index < 1000 + 2 * DECADE_STEPS ? (index - DECADE_STEPS) * 10
                                           : (index - 2 * DECADE_STEPS) * 100;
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

static ALWAYS_INLINE bool is_group_unused(const uint64_t *words)
{
    uint64_t bits = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < GROUP_WORDS; i++)
        bits |= words[i];
    return !bits;
}

/* Appends the bins. */
static ALWAYS_INLINE void dense_drain(Dense *dense, bool is_fine, BinList *out)
{
    const size_t words = dense->highest / WORD_BITS + 1;
    uint64_t *counts = dense->counts, *used = dense->used;
    LIST_RESERVE(out, out->count + dense->highest + 1);
    Bin *next = out->items + out->count;
    for (size_t group = 0; group < words; group += GROUP_WORDS) {
        if (is_group_unused(used + group))
            continue;
        /* Branches go by the words in use, not by each word. */
        unsigned in_use = 0;
#pragma GCC unroll 8
        for (unsigned i = 0; i < GROUP_WORDS; i++)
            in_use |= (unsigned)(used[group + i] != 0) << i;
        for (; in_use; in_use &= in_use - 1) {
            const size_t word = group + (size_t)__builtin_ctz(in_use);
            for (uint64_t bits = used[word]; bits; bits &= bits - 1) {
                const size_t index = word * WORD_BITS + (size_t)__builtin_ctzll(bits);
                *next++ = (Bin){is_fine ? fine_value(index) : index * 1000, counts[index]};
                counts[index] = 0;
            }
            used[word] = 0;
        }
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

static void add_coarse(BinCounter *counter, uint64_t ms, uint64_t count)
{
    if (ms < WHOLE_STEPS) {
        dense_add(&counter->whole, ms, count);
        return;
    }
    LIST_PUSH(&counter->rare, (Bin){ms * 1000, count});
    if (counter->rare.count > 2 * counter->rare_compact_count + 4096)
        compact_rare(counter);
}

static ALWAYS_INLINE void add_any(BinCounter *counter, Dense *fine, uint64_t value_us,
                                  uint64_t count)
{
    if (value_us < FINE_LIMIT_US)
        dense_add(fine, fine_index(value_us), count);
    else
        add_coarse(counter, (value_us + 500) / 1000, count);
}

void bin_counter_add_values(BinCounter *counter, const uint64_t *values_us, size_t count)
{
    uint64_t *counts = counter->whole.counts, *used = counter->whole.used;
    Dense fine = counter->fine;
    uint64_t all_bits = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t ms = exact_ms(values_us[i]);
        if (ms >= WHOLE_STEPS) {
            add_any(counter, &fine, values_us[i], 1);
            continue;
        }
        counts[ms]++;
        used[ms / WORD_BITS] |= UINT64_C(1) << (ms % WORD_BITS);
        all_bits |= ms;
    }
    counter->fine = fine;
    counter->whole.highest = MAX(counter->whole.highest, all_bits);
}

/* A bit for each of WORD_BITS counts that is not 0. */
static ALWAYS_INLINE uint64_t find_used(const uint32_t *counts)
{
    typedef uint32_t Four __attribute__((vector_size(16)));
    Four halves[2] = {{0}};
#pragma GCC unroll 16
    for (unsigned bit = 0; bit < WORD_BITS; bit += 4) {
        Four four;
        memcpy(&four, counts + bit, sizeof four);
        halves[bit / 32] |= ~(Four)(four == 0) & (Four){1, 2, 4, 8} << bit % 32;
    }
    const Four low = halves[0], high = halves[1];
    return (low[0] | low[1] | low[2] | low[3]) | (uint64_t)(high[0] | high[1] | high[2] | high[3])
                                                     << 32;
}

CountedMs bin_counter_add_counts(BinCounter *counter, const uint32_t *counts_by_ms, size_t size)
{
    uint64_t *counts = counter->whole.counts;
    CountedMs added = {.min_ms = UINT64_MAX};
    for (size_t first = 0; first < size; first += WORD_BITS) {
        const uint64_t used = find_used(counts_by_ms + first);
        if (!used)
            continue;
        counter->whole.used[first / WORD_BITS] |= used;
        added.min_ms = MIN(added.min_ms, first + (size_t)__builtin_ctzll(used));
        for (uint64_t bits = used; bits; bits &= bits - 1) {
            const size_t ms = first + (size_t)__builtin_ctzll(bits);
            counts[ms] += counts_by_ms[ms];
            added.count += counts_by_ms[ms];
            added.sum_ms += ms * counts_by_ms[ms];
            added.max_ms = ms;
        }
    }
    counter->whole.highest = MAX(counter->whole.highest, added.max_ms);
    return added;
}

void bin_counter_add_packed(BinCounter *counter, Text packed)
{
    if (!packed.size)
        return;
    const uint64_t unit_us = unit_of_exponent_us((uint8_t)packed.data[0]);
    const uint64_t direct_limit = unit_us == 1000 ? WHOLE_STEPS : 0;
    Dense whole = counter->whole;
    Text rest = text_after(packed, 1);
    for (uint64_t units = UINT64_MAX, step, count; rest.size && take_bin(&rest, &step, &count);) {
        units += step;
        if (LIKELY(units < direct_limit))
            dense_add(&whole, units, count);
        else
            add_any(counter, &counter->fine, units * unit_us, count);
    }
    counter->whole.highest = MAX(counter->whole.highest, whole.highest);
}

Distribution bin_counter_unpack(BinCounter *counter, Text packed)
{
    if (!packed.size)
        return (Distribution){0};
    const uint64_t unit_us = unit_of_exponent_us((uint8_t)packed.data[0]);
    LIST_RESERVE(&counter->drained, packed.size);
    Bin *bins = counter->drained.items;
    Distribution result = {.bins = bins};
    Text rest = text_after(packed, 1);
    for (uint64_t units = UINT64_MAX, step, count; rest.size && take_bin(&rest, &step, &count);) {
        units += step;
        bins[result.bin_count++] = (Bin){units * unit_us, count};
        result.total = add_saturating(result.total, count);
    }
    return result;
}

static bool has_fine(const BinCounter *counter)
{
    return counter->fine.highest || counter->fine.used[0];
}

/* So that each table holds a range of its own, and their bins need no merging. */
static void move_first_second_to_fine(BinCounter *counter)
{
    Dense *whole = &counter->whole;
    for (size_t word = 0; word * WORD_BITS < 1000; word++) {
        for (uint64_t bits = whole->used[word]; bits; bits &= bits - 1) {
            const size_t ms = word * WORD_BITS + (size_t)__builtin_ctzll(bits);
            if (ms >= 1000)
                return;
            dense_add(&counter->fine, fine_index(ms * 1000), whole->counts[ms]);
            whole->counts[ms] = 0;
            whole->used[word] &= whole->used[word] - 1;
        }
    }
}

static void drain(BinCounter *counter)
{
    BinList *bins = &counter->drained;
    bins->count = 0;
    if (has_fine(counter)) {
        move_first_second_to_fine(counter);
        dense_drain(&counter->fine, true, bins);
    }
    dense_drain(&counter->whole, false, bins);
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

Text bin_counter_pack(BinCounter *counter)
{
    const bool is_whole = !has_fine(counter);
    drain(counter);
    return pack_bins(counter->drained.items, counter->drained.count, is_whole, &counter->packed);
}

Text bin_counter_pack_values(BinCounter *counter, const uint64_t *values_us, size_t count)
{
    /* So few are quicker to sort than to find again in a table. */
    enum { FEW = 12 };
    if (count > FEW) {
        bin_counter_add_values(counter, values_us, count);
        return bin_counter_pack(counter);
    }
    uint64_t sorted_us[FEW];
    bool is_whole = true;
    for (size_t i = 0; i < count; i++) {
        uint64_t value_us = values_us[i];
        if (exact_ms(value_us) > UINT32_MAX) {
            value_us = histogram_round(value_us);
            is_whole = false;
        }
        /* It goes through all, since stopping at the right place would be a guess each time. */
        for (size_t at = 0; at < i; at++) {
            const uint64_t other_us = sorted_us[at];
            sorted_us[at] = MIN(value_us, other_us);
            value_us = MAX(value_us, other_us);
        }
        sorted_us[i] = value_us;
    }
    Bin bins[FEW];
    size_t bin_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (UNLIKELY(i && sorted_us[i] == sorted_us[i - 1]))
            bins[bin_count - 1].count++;
        else
            bins[bin_count++] = (Bin){sorted_us[i], 1};
    }
    return pack_bins(bins, bin_count, is_whole, &counter->packed);
}

uint64_t distribution_at_rank(Distribution distribution, uint64_t rank)
{
    size_t i = 0;
    for (; i + 1 < distribution.bin_count && rank > distribution.bins[i].count; i++)
        rank -= distribution.bins[i].count;
    return distribution.bin_count ? distribution.bins[i].value_us : 0;
}
