#include "common/label_ids.h"

#include "common/word.h"

#define PLACEHOLDER TEXT("{id}")

enum {
    LONG_NUMBER_DIGITS = 4,
    HEX_ID_SIZE = 8,
    /* A random token is long, and changes between letters and digits more often than a name. */
    TOKEN_SIZE = 20,
    TOKEN_CHANGES = 6,
};

enum { DIGIT = 1, HEX_LETTER = 2, OTHER_LETTER = 4, JOINT = 8 };

/* The joints are hyphens for the sake of UUIDs, and % for escapes. */
static const uint8_t classes[256] = {['0' ... '9'] = DIGIT,
                                     ['a' ... 'f'] = HEX_LETTER,
                                     ['A' ... 'F'] = HEX_LETTER,
                                     ['g' ... 'z'] = OTHER_LETTER,
                                     ['G' ... 'Z'] = OTHER_LETTER,
                                     ['-'] = JOINT,
                                     ['%'] = JOINT};

static bool is_hex(char byte)
{
    return classes[(uint8_t)byte] & (DIGIT | HEX_LETTER);
}

static bool is_word_byte(char byte)
{
    return classes[(uint8_t)byte] & (DIGIT | HEX_LETTER | OTHER_LETTER);
}

static bool is_in_candidate(char byte)
{
    return classes[(uint8_t)byte];
}

static ALWAYS_INLINE bool has_at(Text text, size_t index, bool (*test)(char))
{
    return index < text.size && test(text.data[index]);
}

static ALWAYS_INLINE size_t span(Text text, size_t from, bool (*test)(char))
{
    size_t end = from;
    while (has_at(text, end, test))
        end++;
    return end - from;
}

/* The size of the UUID at the start of `text`, or 0. */
static size_t uuid_size(Text text)
{
    static const char shape[] = "00000000-0000-0000-0000-000000000000";
    const size_t size = sizeof shape - 1;
    if (text.size < size || text.data[8] != '-')
        return 0;
    for (size_t i = 0; i < size; i++) {
        if (shape[i] == '-' ? text.data[i] != '-' : !is_hex(text.data[i]))
            return 0;
    }
    return size;
}

static bool is_random_word(Text word)
{
    if (word.size < HEX_ID_SIZE)
        return false;
    size_t changes = 0;
    for (size_t i = 1; i < word.size; i++)
        changes += is_digit(word.data[i]) != is_digit(word.data[i - 1]);
    const size_t prefix = text_starts_with(word, TEXT("0x")) ? 2 : 0;
    return (changes > 0 && prefix + span(word, prefix, is_hex) == word.size) ||
           (word.size >= TOKEN_SIZE && changes >= TOKEN_CHANGES);
}

typedef struct {
    size_t size, digits, points;
} Number;

/* 17, 1.5, 1,234 or 10.0.0.1, at the start of `text`. */
static Number measure_number(Text text)
{
    Number number = {0};
    for (;; number.size++) {
        const size_t digits = span(text, number.size, is_digit);
        number.size += digits;
        number.digits += digits;
        const size_t following = span(text, number.size + 1, is_digit);
        if (following && text.data[number.size] == '.')
            number.points++;
        else if (following != 3 || text.data[number.size] != ',')
            return number;
    }
}

static bool is_id(Number number, bool stands_alone, bool keeps_short)
{
    if (stands_alone && !keeps_short)
        return true;
    return number.digits >= LONG_NUMBER_DIGITS && number.points < 2;
}

/* Measures the piece of `text` that starts at `at`, and says whether it is an id. */
static bool measure_piece(Text text, size_t at, bool starts_word, bool keeps_short, size_t *size)
{
    const Text rest = text_after(text, at);
    if (rest.data[0] == '%' && span(text_head(rest, 3), 1, is_hex) == 2) {
        *size = 3;
        return false;
    }
    if (starts_word && is_word_byte(rest.data[0])) {
        if ((*size = uuid_size(rest)))
            return true;
        *size = span(rest, 0, is_word_byte);
        if (is_random_word(text_head(rest, *size)))
            return true;
    }
    if (!is_digit(rest.data[0])) {
        *size = MAX(span(rest, 0, is_letter), 1);
        return false;
    }
    const Number number = measure_number(rest);
    *size = number.size;
    return is_id(number, starts_word && !has_at(rest, number.size, is_letter), keeps_short);
}

static size_t next_digit(Text text, size_t at)
{
    for (; at + WORD_SIZE <= text.size; at += WORD_SIZE) {
        const uint64_t digits = word_digits(word_load(text.data + at));
        if (digits)
            return at + word_first(digits);
    }
    while (at < text.size && !is_digit(text.data[at]))
        at++;
    return at;
}

/* Whether nothing at `at` could carry on a word or a number. */
static bool is_clean_end(Text text, size_t at)
{
    return at == text.size ||
           (!is_in_candidate(text.data[at]) && text.data[at] != '.' && text.data[at] != ',');
}

typedef struct {
    Buffer *out;
    Text text;
    size_t copied;
} Rewriting;

static ALWAYS_INLINE void replace(Rewriting *rewriting, size_t start, size_t end)
{
    buffer_append(rewriting->out, text_after(text_head(rewriting->text, start), rewriting->copied));
    buffer_append(rewriting->out, PLACEHOLDER);
    rewriting->copied = end;
}

/* Goes through the candidate that starts at `at`, and returns its end. */
static __attribute__((noinline)) size_t replace_pieces(Rewriting *rewriting, size_t at,
                                                       bool keeps_short)
{
    const Text text = rewriting->text;
    bool starts_word = true;
    do {
        size_t size;
        if (measure_piece(text, at, starts_word, keeps_short, &size))
            replace(rewriting, at, at + size);
        starts_word = !is_word_byte(text.data[at]);
        at += size;
    } while (has_at(text, at, is_in_candidate));
    return at;
}

/* Every id has a digit, so only the words around digits need a look. The usual ones, a bare number
 * or a short name that ends in one, need no close one. */
static void replace_ids(Buffer *out, Text text, bool keeps_short)
{
    Rewriting rewriting = {out, text, 0};
    for (size_t at = 0, digit; (digit = next_digit(text, at)) < text.size;) {
        const size_t digits = span(text, digit, is_digit), end = digit + digits;
        size_t start = digit;
        unsigned before = 0;
        for (; start > at && is_in_candidate(text.data[start - 1]); start--)
            before |= classes[(uint8_t)text.data[start - 1]];
        const bool is_usual = is_clean_end(text, end) && !(before & JOINT) &&
                              (start == digit || end - start < HEX_ID_SIZE);
        if (is_usual && is_id((Number){.digits = digits}, start == digit, keeps_short))
            replace(&rewriting, digit, end);
        at = is_usual ? end : replace_pieces(&rewriting, start, keeps_short);
    }
    buffer_append(out, text_after(text, rewriting.copied));
}

void label_collapse_ids(Buffer *out, Text label)
{
    replace_ids(out, label, false);
}

void label_mask_message(Buffer *out, Text message)
{
    replace_ids(out, message, true);
}
