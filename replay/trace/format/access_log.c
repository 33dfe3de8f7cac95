/* The access logs of nginx, Apache and their like. */
#include "common/arena.h"
#include "replay/trace/format/fields.h"
#include "replay/trace/format/lines.h"
#include "replay/trace/format/log_format.h"
#include "replay/trace/short_text.h"

/* A busy log has the same second on many lines. */
typedef struct {
    char text[40];
    size_t size;
    int64_t time_ns;
} LastStamp;

typedef struct {
    LineReader lines;
    bool has_format;
    LogFormat format;
    LogFields fields;
    TimestampParser stamps;
    LastStamp last_stamp;
    bool has_escapes; /* in the current line */
    Arena texts;      /* of the current entry, where the line does not have them as they are */
} AccessLog;

static bool split(AccessLog *log, Text line)
{
    return log->has_format ? log_split_by_format(&log->format, line, &log->fields)
                           : log_split_common(line, &log->fields);
}

static TraceStep read_stamp(AccessLog *log, TraceEntry *entry, Error *error)
{
    const Text *fields = log->fields.of;
    Text stamp = fields[fields[LOG_EXACT_TIME].data ? LOG_EXACT_TIME : LOG_TIME];
    /* Apache's %t brings its own brackets. */
    if (stamp.size > 2 && stamp.data[0] == '[')
        stamp = (Text){stamp.data + 1, stamp.size - 2};
    LastStamp *last = &log->last_stamp;
    if (stamp.size && text_equal(stamp, (Text){last->text, last->size})) {
        entry->request.time_ns = last->time_ns;
        entry->stamp_kind = STAMP_SECOND;
        return TRACE_ENTRY;
    }
    const TraceStep step = trace_entry_set_stamp(entry, &log->stamps, stamp, error);
    if (step == TRACE_ENTRY && entry->stamp_kind == STAMP_SECOND && entry->fate == KEPT &&
        stamp.size <= sizeof last->text) {
        memcpy(last->text, stamp.data, last->size = stamp.size);
        last->time_ns = entry->request.time_ns;
    }
    return step;
}

static bool recognise(void *state, TraceHead head, const TraceSettings *settings)
{
    AccessLog *log = state;
    Error error;
    log->stamps.settings.zone = settings->stamps.zone;
    log->lines.line_end = lines_find_end(head.bytes);
    log->has_format =
        settings->log_format && log_format_compile(&log->format, settings->log_format, &error);
    log->format.stamp_is_end |= settings->stamp_is_end;
    for (Text line; lines_take(&head.bytes, log->lines.line_end, &line);) {
        TraceEntry entry = {0};
        if (split(log, line) && read_stamp(log, &entry, &error) == TRACE_ENTRY)
            return true;
    }
    return false;
}

static bool parse_hex_byte(Text text, char *byte)
{
    char digits[3] = {0};
    if (text.size < 2)
        return false;
    memcpy(digits, text.data, 2);
    *byte = (char)strtoul(digits, NULL, 16);
    return strspn(digits, "0123456789abcdefABCDEF") == 2;
}

/* Decodes the escape that follows a backslash, and returns its size: 0 if there is none. */
static size_t decode_escape(Text text, char *byte)
{
    static const char letters[] = "\"\\/bfnrtv", meanings[] = "\"\\/\b\f\n\r\t\v";
    if (text_starts_with(text, TEXT("x")) && parse_hex_byte(text_after(text, 1), byte))
        return 3;
    if (text_starts_with(text, TEXT("u00")) && parse_hex_byte(text_after(text, 3), byte))
        return 5;
    const char *letter = text.size && text.data[0] ? strchr(letters, text.data[0]) : NULL;
    *byte = letter ? meanings[letter - letters] : '\\';
    return letter != NULL;
}

static Text unescape(AccessLog *log, Text raw)
{
    char *plain = arena_take(&log->texts, raw.size);
    size_t size = 0;
    for (size_t i = 0; i < raw.size; i++, size++) {
        plain[size] = raw.data[i];
        if (raw.data[i] == '\\')
            i += decode_escape(text_after(raw, i + 1), &plain[size]);
    }
    return (Text){plain, size};
}

/* Undoes the log's own escapes, once. A dash means that there was no value. */
static ALWAYS_INLINE Text decode(AccessLog *log, Text raw)
{
    if (text_equal(raw, TEXT("-")))
        return text_head(raw, 0);
    return UNLIKELY(log->has_escapes) && raw.size ? unescape(log, raw) : raw;
}

/* The method is on the left and the protocol, if any, on the right. A path may hold spaces. */
static void split_request(Text line, Request *request)
{
    request->method = text_head(line, short_text_find(line, ' '));
    line = text_after(line, MIN(request->method.size + 1, line.size));
    const char *space = line.size ? memrchr(line.data, ' ', line.size) : NULL;
    if (space && text_starts_with(text_after(line, (size_t)(space - line.data)), TEXT(" HTTP/")))
        line.size = (size_t)(space - line.data);
    request->path = text_trim(line);
}

static Text join(AccessLog *log, Text first, Text joint, Text second)
{
    if (second.size == 0)
        return first;
    char *joined = arena_take(&log->texts, first.size + joint.size + second.size);
    memcpy(mempcpy(mempcpy(joined, first.data, first.size), joint.data, joint.size), second.data,
           second.size);
    return (Text){joined, first.size + joint.size + second.size};
}

static void read_request(AccessLog *log, TraceEntry *entry)
{
    const Text *fields = log->fields.of;
    Request *request = &entry->request;
    if (fields[LOG_REQUEST].data) {
        split_request(decode(log, fields[LOG_REQUEST]), request);
        return;
    }
    request->method = decode(log, fields[LOG_METHOD]);
    entry->lacks_method = !fields[LOG_METHOD].data;
    if (fields[LOG_TARGET].data) {
        request->path = decode(log, fields[LOG_TARGET]);
    } else if (fields[LOG_URL].data) {
        request->path = join(log, TEXT("http:"), TEXT("//"), decode(log, fields[LOG_URL]));
    } else {
        const Text query = decode(log, fields[LOG_QUERY]);
        request->path = join(log, decode(log, fields[LOG_PATH]),
                             text_starts_with(query, TEXT("?")) ? TEXT("") : TEXT("?"), query);
    }
}

static bool is_replayable(const TraceEntry *entry)
{
    const Text path = entry->request.path;
    return (entry->request.method.size || entry->lacks_method) &&
           (text_starts_with(path, TEXT("/")) || text_contains(text_head(path, 8), TEXT("://")));
}

static TraceStep next(void *state, TraceEntry *entry, Error *error)
{
    AccessLog *log = state;
    LogFields *fields = &log->fields;
    Request *request = &entry->request;
    Text line;
    TraceStep step = lines_next(&log->lines, &line, &entry->line, error);
    if (step != TRACE_ENTRY)
        return step;
    if (!split(log, line))
        return trace_malformed(error, "the line is cut off, or not in %s",
                               log->has_format ? "--log-format" : "the common or combined format");
    if (read_stamp(log, entry, error) != TRACE_ENTRY)
        return TRACE_MALFORMED;
    if (log->texts.used)
        arena_reset(&log->texts);
    log->has_escapes = memchr(line.data, '\\', line.size);
    read_request(log, entry);
    if (!is_replayable(entry))
        return trace_malformed(
            error, "\"%.*s\" is not a request for a path",
            SHOWN(fields->of[LOG_REQUEST].data ? fields->of[LOG_REQUEST] : request->path));

    const Text duration = decode(log, fields->of[LOG_DURATION]);
    if (duration.size &&
        !trace_parse_span(duration, log->format.duration_unit_ns, &request->service_ns))
        return trace_malformed(error, "the duration '%.*s' is not a number", SHOWN(duration));
    if (log->format.stamp_is_end)
        trace_entry_move_to_start(entry, request->service_ns);
    request->status = trace_parse_status(fields->of[LOG_STATUS]);
    request->user = decode(log, fields->of[LOG_CLIENT]);
    request->body = decode(log, fields->of[LOG_BODY]);
    entry->origin = fields->of[LOG_HOST];
    for (size_t i = 0; i < fields->header_count; i++)
        fields->headers[2 * i + 1] = decode(log, fields->headers[2 * i + 1]);
    entry->headers = fields->headers;
    entry->header_count = fields->header_count;
    return TRACE_ENTRY;
}

static void close_log(void *state)
{
    AccessLog *log = state;
    lines_close(&log->lines);
    arena_free(&log->texts);
}

const TraceFormat access_log_format = {
    .state_size = sizeof(AccessLog),
    .can_be_followed = true,
    .recognise = recognise,
    .open = lines_open,
    .next = next,
    .close = close_log,
};
