/* The kernel that finds where fields start, 64 bytes at a time. */
#pragma once

#include "common/csv/simd/vector.h"

/* What one chunk leaves to the next; each is 0 or 1. */
typedef struct {
    uint64_t is_inside; /* of quotes */
    uint64_t after_separator;
    uint64_t after_closer; /* the last byte closed quotes */
    uint64_t after_cr;     /* it was a CR that followed such a quote */
} QuoteState;

typedef struct {
    uint64_t inside;    /* from an opening quote up to its closing one */
    uint64_t misplaced; /* where the prefix XOR and the careful rules might disagree */
} Quoting;

KERNEL_PART Quoting follow_quotes(CsvDialect dialect, const char *chunk, uint64_t quotes,
                                  uint64_t separators, QuoteState *state)
{
    const uint64_t inside = prefix_xor(quotes) ^ -state->is_inside;
    const uint64_t closers = quotes & ~inside;
    const uint64_t after_closers = closers << 1 | state->after_closer;
    const uint64_t crs = dialect.line_end == '\n' ? after_closers & find_byte(chunk, '\r') : 0;
    const uint64_t may_open = separators << 1 | state->after_separator | after_closers;
    const uint64_t must_separate = (after_closers & ~quotes & ~crs) | crs << 1 | state->after_cr;
    *state = (QuoteState){inside >> 63, separators >> 63, closers >> 63, crs >> 63};
    return (Quoting){inside, (quotes & inside & ~may_open) | (must_separate & ~separators)};
}

typedef struct {
    CsvMarks marks;
    size_t offset;
    uint16_t *out;
} Marking;

/* Goes on while whole chunks hold no quote. */
KERNEL_PART void mark_unquoted(CsvDialect dialect, const char *text, Marking *marking)
{
    const size_t end = marking->marks.size & ~(size_t)(CHUNK_SIZE - 1);
    size_t offset = marking->offset, row_ends = 0;
    uint16_t *out = marking->out;
    for (; offset < end && !has_byte(text + offset, '"'); offset += CHUNK_SIZE) {
        const uint64_t line_ends = find_byte(text + offset, dialect.line_end);
        row_ends += (size_t)__builtin_popcountll(line_ends);
        out = put_starts(out, find_byte(text + offset, dialect.delimiter) | line_ends, offset);
    }
    marking->marks.row_ends += row_ends;
    marking->offset = offset;
    marking->out = out;
}

/* Any chunk, the last one too. Says whether it had quotes. */
KERNEL_PART bool mark_chunk(CsvDialect dialect, const char *text, Marking *marking,
                            QuoteState *state)
{
    CsvMarks *marks = &marking->marks;
    const size_t offset = marking->offset;
    const char *chunk = text + offset;
    const uint64_t quotes = find_byte(chunk, '"');
    uint64_t line_ends = find_byte(chunk, dialect.line_end);
    uint64_t separators = find_byte(chunk, dialect.delimiter) | line_ends;
    const Quoting quoting = follow_quotes(dialect, chunk, quotes, separators, state);
    if (UNLIKELY(quoting.misplaced || marks->size - offset < CHUNK_SIZE)) {
        if (quoting.misplaced)
            marks->size = MIN(marks->size, offset + (size_t)__builtin_ctzll(quoting.misplaced));
        const uint64_t wanted = (UINT64_C(1) << (marks->size - offset)) - 1;
        line_ends &= wanted;
        separators &= wanted;
    }
    marks->quoted_ends += (size_t)__builtin_popcountll(line_ends & quoting.inside);
    marks->row_ends += (size_t)__builtin_popcountll(line_ends & ~quoting.inside);
    marking->out = put_starts(marking->out, separators & ~quoting.inside, offset);
    marking->offset += CHUNK_SIZE;
    return quotes;
}

static KERNEL CsvMarks mark(CsvDialect dialect, Text text, uint16_t *starts)
{
    Marking marking = {.marks.size = text.size, .out = starts};
    while (marking.offset < marking.marks.size) {
        mark_unquoted(dialect, text.data, &marking);
        const char *next = text.data + marking.offset;
        QuoteState state = {.after_separator = next == text.data || next[-1] == dialect.delimiter ||
                                               next[-1] == dialect.line_end};
        for (bool goes_on = true; goes_on && marking.offset < marking.marks.size;)
            goes_on = mark_chunk(dialect, text.data, &marking, &state) || state.is_inside ||
                      state.after_cr;
    }
    marking.marks.fields = (size_t)(marking.out - starts);
    return marking.marks;
}
