#include "tests/tools/generate-jtl/rows.h"

#include <time.h>

#include "common/arena.h"

enum { ROW_ROOM = 2048, DATE_CACHE_SIZE = 128 };

/* What a reader would count if it took a line for a record. It follows the file's delimiter. */
#define DECOY "1700000000000,7,decoy,200,OK,Users 1-1,text,true,,1,1,1,1,null,7,0,0"

static const struct {
    const char *code;
    const char *message;
    const char *failure;
} OUTCOMES[OUTCOME_COUNT] = {
    [OUTCOME_OK] = {"200", "OK", ""},
    [OUTCOME_OK_MULTILINE] = {"200", "OK, \"cached\"\n" DECOY "\nend", ""},
    [OUTCOME_SERVER_ERROR] = {"500", "Internal Server Error", ""},
    [OUTCOME_UNAVAILABLE] = {"503", "Service Unavailable", ""},
    [OUTCOME_NOT_FOUND] = {"404", "Not Found", ""},
    [OUTCOME_ASSERTION] = {"200", "OK", "Test failed: text expected to contain /Thank you/"},
    [OUTCOME_FAILED_MULTILINE] = {"200", "OK", "Expected \"done\", got:\n" DECOY "\n" DECOY "\n"},
};

typedef struct {
    Text name, url;
} EncodedLabel;

typedef struct {
    Text code, message, success, failure;
} EncodedOutcome;

typedef struct {
    uint64_t second;
    char text[sizeof "2023/11/14 22:13:20."];
} Date;

/* Text is encoded once, so that a row is only copies and digits. */
struct Rows {
    RowSettings settings;
    Arena arena;
    EncodedLabel *labels;
    EncodedOutcome outcomes[OUTCOME_COUNT];
    Text host;
    Text line_end;
    Text quote;   /* goes round a field that needs none */
    Text between; /* ends such a field and starts the next */
    Date dates[DATE_CACHE_SIZE];
};

char *rows_label_name(uint32_t label)
{
    static const char *const verbs[] = {"view", "search", "add to", "update", "remove from"};
    static const char *const nouns[] = {"cart",     "orders",  "catalog", "wish list",
                                        "accounts", "reviews", "inbox",   "payments"};
    const char *verb = verbs[label % COUNT_OF(verbs)];
    const char *noun = nouns[label / COUNT_OF(verbs) % COUNT_OF(nouns)];
    const size_t round = label / (COUNT_OF(verbs) * COUNT_OF(nouns));
    return round ? memory_printf("%s %s/%zu", verb, noun, round)
                 : memory_printf("%s %s", verb, noun);
}

static Text encode(Rows *rows, const char *value)
{
    const RowSettings *settings = &rows->settings;
    const bool is_quoted = !settings->is_xml && !settings->quotes_all &&
                           (strpbrk(value, "\"\n") || strchr(value, *settings->delimiter));
    Buffer field = {0};
    buffer_append(&field, is_quoted ? TEXT("\"") : TEXT(""));
    for (const char *byte = value; *byte; byte++) {
        if (*byte == '"')
            buffer_append(&field, settings->is_xml ? TEXT("&quot;") : TEXT("\"\""));
        else if (*byte == '\n')
            buffer_append(&field, settings->is_xml ? TEXT("&#xa;") : rows->line_end);
        else
            buffer_append(&field, (Text){*byte == ',' ? settings->delimiter : byte, 1});
    }
    buffer_append(&field, is_quoted ? TEXT("\"") : TEXT(""));
    const Text encoded = arena_copy(&rows->arena, buffer_text(&field));
    buffer_free(&field);
    return encoded;
}

static Text encode_and_free(Rows *rows, char *value)
{
    const Text encoded = encode(rows, value);
    free(value);
    return encoded;
}

Rows *rows_new(const RowSettings *settings, uint32_t label_count)
{
    Rows *rows = NEW(Rows);
    rows->settings = *settings;
    rows->line_end = settings->has_crlf ? TEXT("\r\n") : TEXT("\n");
    rows->quote = settings->quotes_all ? TEXT("\"") : TEXT("");
    const char between[] = {'"', *settings->delimiter, '"'};
    rows->between = arena_copy(&rows->arena,
                               settings->quotes_all ? (Text){between, 3} : (Text){between + 1, 1});
    rows->host = encode(rows, settings->host ? settings->host : "");
    rows->labels = memory_new(label_count, sizeof(EncodedLabel));
    for (uint32_t i = 0; i < label_count; i++) {
        rows->labels[i].name = encode_and_free(rows, rows_label_name(i));
        rows->labels[i].url =
            encode_and_free(rows, memory_printf("https://shop.example.com/api/v2/products/%u", i));
    }
    for (Outcome i = 0; i < OUTCOME_COUNT; i++) {
        rows->outcomes[i] = (EncodedOutcome){
            .code = encode(rows, OUTCOMES[i].code),
            .message = encode(rows, OUTCOMES[i].message),
            .success = outcome_is_success(i) ? TEXT("true") : TEXT("false"),
            .failure = encode(rows, OUTCOMES[i].failure),
        };
    }
    return rows;
}

void rows_free(Rows *rows)
{
    arena_free(&rows->arena);
    free(rows->labels);
    free(rows);
}

static ALWAYS_INLINE char *put(char *at, Text text)
{
    if (text.size == 1)
        *at = *text.data;
    else if (text.size)
        memcpy(at, text.data, text.size);
    return at + text.size;
}

static ALWAYS_INLINE char *put_number(char *at, uint64_t number)
{
    enum { MOST_DIGITS = 20 };
    char digits[2 * MOST_DIGITS] = {0};
    size_t count = 0;
    do {
        digits[MOST_DIGITS - ++count] = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    /* A copy of a fixed size is faster, and the next field overwrites the excess. */
    memcpy(at, digits + MOST_DIGITS - count, MOST_DIGITS);
    return at + count;
}

static char *put_stamp(Rows *rows, char *at, uint64_t stamp_ms)
{
    if (rows->settings.stamps == STAMPS_EPOCH)
        return put_number(at, stamp_ms);
    const bool is_iso = rows->settings.stamps == STAMPS_ISO;
    const uint64_t second = stamp_ms / 1000;
    Date *date = &rows->dates[second % DATE_CACHE_SIZE];
    if (date->second != second || !date->text[0]) {
        struct tm parts;
        gmtime_r(&(time_t){(time_t)second}, &parts);
        strftime(date->text, sizeof date->text,
                 is_iso ? "%Y-%m-%dT%H:%M:%S." : "%Y/%m/%d %H:%M:%S.", &parts);
        date->second = second;
    }
    at = put(at, (Text){date->text, sizeof date->text - 1});
    for (uint64_t unit = 100; unit; unit /= 10)
        *at++ = (char)('0' + stamp_ms / unit % 10);
    return put(at, is_iso ? TEXT("Z") : TEXT(""));
}

static char *put_csv(Rows *rows, char *at, const Request *request)
{
    const EncodedLabel *label = &rows->labels[request->label];
    const EncodedOutcome *outcome = &rows->outcomes[request->outcome];
    const Text next = rows->between;
    at = put_stamp(rows, put(at, rows->quote), request->start_us / US_PER_MS);
    at = put_number(put(at, next), request->elapsed_us / US_PER_MS);
    at = put(put(at, next), label->name);
    at = put(put(at, next), outcome->code);
    at = put(put(at, next), outcome->message);
    at = put_number(put(put(at, next), TEXT("Thread Group 1-")), request->thread);
    at = put(put(at, next), TEXT("text"));
    at = put(put(at, next), outcome->success);
    at = put(put(at, next), outcome->failure);
    at = put_number(put(at, next), request->bytes);
    at = put_number(put(at, next), request->sent_bytes);
    at = put_number(put(at, next), request->active_threads);
    at = put_number(put(at, next), request->active_threads);
    at = put(put(at, next), label->url);
    at = put_number(put(at, next), request->latency_us / US_PER_MS);
    if (rows->settings.host)
        at = put(put(at, next), rows->host);
    at = put_number(put(at, next), 0);
    at = put_number(put(at, next), request->connect_us / US_PER_MS);
    if (rows->settings.has_microseconds) {
        at = put_number(put(at, next), request->start_us);
        at = put_number(put(at, next), request->elapsed_us);
        at = put_number(put(at, next), request->wait_us);
        at = put(put(at, next), TEXT("GET"));
        at = put_number(put(at, next), 0);
        at = put_number(put(at, next), request->is_last);
    }
    return put(at, rows->quote);
}

static char *put_xml(const Rows *rows, char *at, const Request *request)
{
    const EncodedLabel *label = &rows->labels[request->label];
    const EncodedOutcome *outcome = &rows->outcomes[request->outcome];
    at = put_number(put(at, TEXT("<httpSample t=\"")), request->elapsed_us / US_PER_MS);
    at = put_number(put(at, TEXT("\" it=\"0\" lt=\"")), request->latency_us / US_PER_MS);
    at = put_number(put(at, TEXT("\" ct=\"")), request->connect_us / US_PER_MS);
    at = put_number(put(at, TEXT("\" ts=\"")), request->start_us / US_PER_MS);
    at = put(put(at, TEXT("\" s=\"")), outcome->success);
    at = put(put(at, TEXT("\" lb=\"")), label->name);
    at = put(put(at, TEXT("\" rc=\"")), outcome->code);
    at = put(put(at, TEXT("\" rm=\"")), outcome->message);
    at = put_number(put(at, TEXT("\" tn=\"Thread Group 1-")), request->thread);
    at = put_number(put(at, TEXT("\" dt=\"text\" by=\"")), request->bytes);
    at = put_number(put(at, TEXT("\" sby=\"")), request->sent_bytes);
    at = put_number(put(at, TEXT("\" ng=\"")), request->active_threads);
    at = put_number(put(at, TEXT("\" na=\"")), request->active_threads);
    if (rows->settings.host)
        at = put(put(at, TEXT("\" hn=\"")), rows->host);
    at = put(put(at, TEXT("\">")), rows->line_end);
    if (outcome->failure.size) {
        at = put(at, TEXT("  <assertionResult><name>Body</name><failure>true</failure>"
                          "<error>false</error><failureMessage>"));
        at = put(put(at, outcome->failure), TEXT("</failureMessage></assertionResult>"));
        at = put(at, rows->line_end);
    }
    at = put(put(put(at, TEXT("  <java.net.URL>")), label->url), TEXT("</java.net.URL>"));
    return put(put(at, rows->line_end), TEXT("</httpSample>"));
}

static void append_line(const Rows *rows, Text line, Buffer *out)
{
    buffer_append(out, line);
    buffer_append(out, rows->line_end);
}

static void append_header(const Rows *rows, Buffer *out)
{
    const RowSettings *settings = &rows->settings;
    char *names = memory_printf(
        "timeStamp elapsed label responseCode responseMessage threadName dataType success "
        "failureMessage bytes sentBytes grpThreads allThreads URL Latency %sIdleTime Connect",
        settings->host ? "Hostname " : "");
    Text before = rows->quote;
    for (Text rest = text_of(names), name; text_split(&rest, ' ', &name); before = rows->between)
        buffer_printf(out, "%.*s%.*s", TEXT_ARGS(before), TEXT_ARGS(name));
    buffer_append(out, rows->quote);
    free(names);
    /* JMeter always quotes the names of sample variables. */
    Text variables = TEXT("dueUs elapsedUs waitUs method loader last");
    for (Text name; settings->has_microseconds && text_split(&variables, ' ', &name);)
        buffer_printf(out, "%s\"%.*s\"", settings->delimiter, TEXT_ARGS(name));
    buffer_append(out, rows->line_end);
}

void rows_begin(Rows *rows, Buffer *out)
{
    if (rows->settings.is_xml) {
        append_line(rows, TEXT("<?xml version=\"1.0\" encoding=\"UTF-8\"?>"), out);
        append_line(rows, TEXT("<testResults version=\"1.2\">"), out);
    } else if (!rows->settings.has_no_header) {
        append_header(rows, out);
    }
}

void rows_append(Rows *rows, const Request *request, Buffer *out)
{
    char *start = buffer_reserve(out, ROW_ROOM + rows->host.size);
    char *at =
        rows->settings.is_xml ? put_xml(rows, start, request) : put_csv(rows, start, request);
    out->size += (size_t)(put(at, rows->line_end) - start);
}

void rows_end(Rows *rows, Buffer *out)
{
    if (rows->settings.is_xml)
        append_line(rows, TEXT("</testResults>"), out);
}
