#include "common/jtl/xml_quick.h"

#include "common/unicode.h"
#include "common/word.h"

enum { TOKEN_LIMIT = 256, STRING_LIMIT = 512, DEPTH_LIMIT = 16 };

typedef enum { TOKEN_START, TOKEN_TEXT, TOKEN_END } TokenKind;

typedef struct {
    TokenKind kind;
    uint32_t first, count; /* its strings: a name and its attributes' names and values, or a text */
    uint32_t lines;        /* that have ended since the scan began */
} Token;

typedef struct {
    char *data;
    uint32_t size;
    bool needs_decoding;
} String;

/* One sample, which is checked to its end before anything is told of it. */
typedef struct {
    char *at;
    const char *end; /* just past a '>', which ends any name */
    uint32_t lines;
    Token tokens[TOKEN_LIMIT];
    String strings[STRING_LIMIT];
    uint32_t token_count, string_count;
    uint32_t open[DEPTH_LIMIT], depth; /* the names of the open elements, among the strings */
} Scan;

static const struct {
    const char *reference;
    char byte;
} entities[] = {{"&amp;", '&'}, {"&quot;", '"'}, {"&lt;", '<'}, {"&gt;", '>'}, {"&apos;", '\''}};

/* Its index, or COUNT_OF(entities). */
static size_t find_entity(Text text)
{
    size_t i = 0;
    while (i < COUNT_OF(entities) && !text_starts_with(text, text_of(entities[i].reference)))
        i++;
    return i;
}

static Text text_of_string(const String *string)
{
    return (Text){string->data, string->size};
}

static ALWAYS_INLINE String *add_string(Scan *scan, char *start, char *end, bool needs_decoding)
{
    if (scan->string_count == STRING_LIMIT)
        return NULL;
    String *string = &scan->strings[scan->string_count++];
    *string = (String){start, (uint32_t)(end - start), needs_decoding};
    scan->at = end;
    return string;
}

static bool add_token(Scan *scan, TokenKind kind, uint32_t first)
{
    if (scan->token_count == TOKEN_LIMIT)
        return false;
    scan->tokens[scan->token_count++] =
        (Token){kind, first, scan->string_count - first, scan->lines};
    return true;
}

static ALWAYS_INLINE const String *take_name(Scan *scan)
{
    static const bool is_in_name[256] = {['a' ... 'z'] = true, ['A' ... 'Z'] = true,
                                         ['0' ... '9'] = true, ['.'] = true,
                                         ['_'] = true,         ['-'] = true};
    char *at = scan->at;
    if (!is_letter(*at))
        return NULL;
    while (is_in_name[(uint8_t) * ++at])
        continue;
    return add_string(scan, scan->at, at, false);
}

/* The size of what an unusual byte begins, or 0 if that is for expat to judge. In an attribute,
 * expat would make spaces of tabs and line ends. */
static size_t measure_unusual(Scan *scan, Text rest, bool is_attribute, bool *needs_decoding)
{
    const char byte = rest.data[0];
    if (byte == '&') {
        const size_t entity = find_entity(rest);
        *needs_decoding = true;
        return entity < COUNT_OF(entities) ? strlen(entities[entity].reference) : 0;
    }
    if ((uint8_t)byte >= 0x80) {
        int32_t code;
        const size_t size = unicode_take(&rest, &code).size;
        return code == UNICODE_INVALID || code == 0xfffe || code == 0xffff ? 0 : size;
    }
    if (is_attribute)
        return 0;
    scan->lines += byte == '\n';
    *needs_decoding |= byte == '\r';
    return byte == '\n' || byte == '\t' || text_starts_with(rest, TEXT("\r\n")) ||
           (byte == ']' && !text_starts_with(rest, TEXT("]]>")));
}

/* Takes an attribute's value up to its quote, or text up to the next tag. */
static ALWAYS_INLINE bool take_characters(Scan *scan, bool is_attribute)
{
    bool needs_decoding = false;
    for (char *at = scan->at; at + WORD_SIZE <= scan->end;) {
        const uint64_t word = word_load(at);
        const uint64_t marks = word_below(word, ' ') | (word & EVERY_BYTE(0x80)) |
                               word_equal(word, '&') | word_equal(word, '<') |
                               word_equal(word, is_attribute ? '"' : ']');
        at += word_first(marks);
        if (!marks)
            continue;
        if (*at == (is_attribute ? '"' : '<'))
            return add_string(scan, scan->at, at, needs_decoding);
        const size_t size = measure_unusual(scan, (Text){at, (size_t)(scan->end - at)},
                                            is_attribute, &needs_decoding);
        if (!size)
            return false;
        at += size;
    }
    return false;
}

static bool is_repeated(const String *first, const String *name)
{
    while (first < name && !text_equal(text_of_string(first), text_of_string(name)))
        first += 2;
    return first < name;
}

static bool take_attributes(Scan *scan)
{
    const String *first = &scan->strings[scan->string_count];
    for (uint64_t seen = 0; *scan->at == ' '; scan->at++) {
        scan->at++;
        const String *name = take_name(scan);
        if (!name || scan->at[0] != '=' || scan->at[1] != '"')
            return false;
        const uint64_t bit = UINT64_C(1) << (uint8_t)(5 * name->data[0] + name->data[1]) % 64;
        if ((seen & bit) && is_repeated(first, name))
            return false;
        seen |= bit;
        scan->at += 2;
        if (!take_characters(scan, true))
            return false;
    }
    return true;
}

static bool take_start_tag(Scan *scan)
{
    const uint32_t first = scan->string_count;
    const String *name = take_name(scan);
    if (!name || text_is(text_of_string(name), "testResults") || scan->depth == DEPTH_LIMIT ||
        !take_attributes(scan) || !add_token(scan, TOKEN_START, first))
        return false;
    const bool is_empty = *scan->at == '/';
    if (!is_empty)
        scan->open[scan->depth++] = first;
    scan->at += is_empty;
    return *scan->at++ == '>' && (!is_empty || add_token(scan, TOKEN_END, scan->string_count));
}

static bool take_end_tag(Scan *scan)
{
    const Text name = text_of_string(&scan->strings[scan->open[--scan->depth]]);
    if (!text_starts_with((Text){scan->at, (size_t)(scan->end - scan->at)}, name))
        return false;
    scan->at += name.size;
    return *scan->at++ == '>' && add_token(scan, TOKEN_END, scan->string_count);
}

/* From its first '<'. */
static bool scan_sample(Scan *scan)
{
    scan->token_count = scan->string_count = scan->depth = 0;
    for (;;) {
        const bool is_end = *++scan->at == '/' && scan->depth;
        scan->at += is_end;
        if (!(is_end ? take_end_tag(scan) : take_start_tag(scan)))
            return false;
        if (!scan->depth)
            return true;
        if (!take_characters(scan, false) || !add_token(scan, TOKEN_TEXT, scan->string_count - 1))
            return false;
    }
}

/* In place, since it only shrinks. */
static void decode(String *string)
{
    Text rest = text_of_string(string);
    for (string->size = 0; rest.size;) {
        char byte = rest.data[0];
        size_t size = 1;
        if (byte == '&') {
            const size_t entity = find_entity(rest);
            byte = entities[entity].byte;
            size = strlen(entities[entity].reference);
        }
        if (byte != '\r')
            string->data[string->size++] = byte;
        rest = text_after(rest, size);
    }
}

static ALWAYS_INLINE Text decoded(String *string)
{
    if (UNLIKELY(string->needs_decoding))
        decode(string);
    return text_of_string(string);
}

static void tell_start(XmlSamples *samples, String *strings, size_t count)
{
    const char *terminated[STRING_LIMIT + 1];
    terminated[0] = "";
    for (size_t i = 0; i < count; i++) {
        strings[i].data[decoded(&strings[i]).size] = '\0';
        terminated[i] = strings[i].data;
    }
    terminated[count] = NULL;
    xml_samples_start(samples, terminated[0], terminated + 1);
}

static void tell(XmlSamples *samples, Scan *scan, uint64_t *lines)
{
    const uint64_t lines_before = *lines;
    for (size_t i = 0; i < scan->token_count && !samples->is_halted; i++) {
        const Token *token = &scan->tokens[i];
        *lines = lines_before + token->lines;
        if (token->kind == TOKEN_START)
            tell_start(samples, &scan->strings[token->first], token->count);
        else if (token->kind == TOKEN_END)
            xml_samples_end(samples);
        else if (samples->is_in_field)
            xml_samples_text(samples, decoded(&scan->strings[token->first]));
    }
}

size_t xml_quick_read(XmlSamples *samples, char *text, size_t size, uint64_t *lines)
{
    const char *last = memrchr(text, '>', size);
    char *done = text;
    Scan scan;
    scan.end = last ? last + 1 : text;
    while (!samples->is_halted) {
        scan.at = done;
        scan.lines = scan.string_count = 0;
        if (!take_characters(&scan, false) || !scan_sample(&scan))
            break;
        tell(samples, &scan, lines);
        done = scan.at;
    }
    return (size_t)(done - text);
}
