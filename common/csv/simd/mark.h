/* The kernel that finds where fields start, 64 bytes at a time. */
#pragma once

#include "common/csv/simd/vector.h"

typedef uint16_t EightOffsets __attribute__((vector_size(16)));

/* For each byte value, one more than the place of each of its set bits. */
extern uint16_t csv_offsets_after_bits[256][8];

/* What one chunk leaves to the next; each is 0 or 1. */
typedef struct {
    uint64_t is_inside;    /* of quotes */
    uint64_t after_closer; /* the last byte closed quotes */
    uint64_t after_cr;     /* it was a CR that followed such a quote */
} QuoteState;

typedef struct {
    uint64_t inside;    /* from an opening quote up to its closing one */
    uint64_t misplaced; /* where the prefix XOR and the careful rules might disagree */
} Quoting;

KERNEL_PART Quoting follow_quotes(CsvDialect dialect, const char *chunk, bool starts_field,
                                  uint64_t quotes, uint64_t separators, QuoteState *state)
{
    const uint64_t inside = prefix_xor(quotes) ^ -state->is_inside;
    const uint64_t closers = quotes & ~inside;
    const uint64_t after_closers = closers << 1 | state->after_closer;
    const uint64_t crs = dialect.line_end == '\n' ? after_closers & find_byte(chunk, '\r') : 0;
    const uint64_t may_open = separators << 1 | starts_field | after_closers;
    const uint64_t must_separate = (after_closers & ~quotes & ~crs) | crs << 1 | state->after_cr;
    *state = (QuoteState){inside >> 63, closers >> 63, crs >> 63};
    return (Quoting){inside, (quotes & inside & ~may_open) | (must_separate & ~separators)};
}

#ifndef HAS_OWN_PUT_STARTS
/* A table, not a loop over the bits: the time is then the same for any text, with no branch. */
KERNEL_PART uint16_t *put_starts(uint16_t *out, uint64_t separators, size_t offset)
{
    EightOffsets base = (EightOffsets){0} + (uint16_t)offset;
#pragma GCC unroll 8
    for (unsigned shift = 0; shift < 64; shift += 8, base += 8) {
        const uint64_t bits = separators >> shift & 0xff;
        EightOffsets starts;
        memcpy(&starts, csv_offsets_after_bits[bits], sizeof starts);
        starts += base;
        memcpy(out, &starts, sizeof starts);
        out += __builtin_popcountll(bits);
    }
    return out;
}
#endif

static KERNEL CsvMarks mark(CsvDialect dialect, Text text, uint16_t *starts)
{
    CsvMarks marks = {.size = text.size};
    QuoteState state = {0};
    bool is_in_quoting = false;
    uint16_t *out = starts;
    for (size_t offset = 0; offset < marks.size; offset += CHUNK_SIZE) {
        const char *chunk = text.data + offset;
        const uint64_t quotes = find_byte(chunk, '"');
        uint64_t line_ends = find_byte(chunk, dialect.line_end);
        uint64_t separators = find_byte(chunk, dialect.delimiter) | line_ends;
        if (UNLIKELY(quotes || is_in_quoting || marks.size - offset < CHUNK_SIZE)) {
            const bool starts_field =
                !offset || chunk[-1] == dialect.delimiter || chunk[-1] == dialect.line_end;
            const Quoting quoting =
                follow_quotes(dialect, chunk, starts_field, quotes, separators, &state);
            is_in_quoting = state.is_inside | state.after_closer | state.after_cr;
            if (quoting.misplaced)
                marks.size = MIN(marks.size, offset + (size_t)__builtin_ctzll(quoting.misplaced));
            const size_t left = marks.size - offset;
            const uint64_t wanted = left < CHUNK_SIZE ? (UINT64_C(1) << left) - 1 : UINT64_MAX;
            marks.quoted_ends += (size_t)__builtin_popcountll(line_ends & wanted & quoting.inside);
            line_ends &= wanted & ~quoting.inside;
            separators &= wanted & ~quoting.inside;
        }
        marks.row_ends += (size_t)__builtin_popcountll(line_ends);
        out = put_starts(out, separators, offset);
    }
    marks.fields = (size_t)(out - starts);
    return marks;
}
