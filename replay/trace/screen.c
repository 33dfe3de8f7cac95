#include "replay/trace/screen.h"

#include "common/label_ids.h"
#include "common/unicode.h"
#include "replay/trace/http_text.h"
#include "replay/trace/short_text.h"

/* The first is what ts-reduce accepts. */
enum { LABEL_LIMIT = 4096, DERIVED_LABEL_LIMIT = 256 };

typedef uint8_t Judge(const TraceSettings *settings, Text text);

static void verdicts_free(Verdicts *known)
{
    intern_free(&known->texts);
    free(known->verdicts.items);
    *known = (Verdicts){0};
}

static uint8_t verdict(Verdicts *known, Judge *judge, const TraceSettings *settings, Text text)
{
    if (known->texts.arena.used > MIB)
        verdicts_free(known);
    const uint32_t id = intern(&known->texts, text);
    if (id == known->verdicts.count)
        LIST_PUSH(&known->verdicts, judge(settings, text));
    return known->verdicts.items[id];
}

static uint8_t judge_label(const TraceSettings *settings, Text label)
{
    Buffer normal = {0};
    unicode_append_nfc(&normal, label);
    const bool is_kept = label_filter_keeps(&settings->labels, buffer_text(&normal));
    buffer_free(&normal);
    return is_kept;
}

static uint8_t judge_origin(const TraceSettings *settings, Text origin)
{
    return label_rules_match(&settings->origins, origin);
}

static uint8_t judge_header(const TraceSettings *settings, Text name)
{
    return (uint8_t)http_header_rule(name, &settings->kept_headers);
}

static TraceStep clean_request_line(Screen *screen, TraceEntry *entry, Error *error)
{
    Request *request = &entry->request;
    if (!text_starts_with(request->path, TEXT("/")) &&
        !http_split_url(&request->path, &entry->origin)) {
        entry->fate = SKIP_NOT_HTTP;
        return TRACE_ENTRY;
    }
    if (request->path.size)
        request->path = http_clean_path(request->path, &screen->path);
    if (!request->method.size) {
        if (request->operation == OPERATION_NONE && !entry->lacks_method)
            request->method = TEXT("GET");
    } else if (!text_is(request->method, "GET")) {
        screen->method.size = 0;
        if (!http_append_method(&screen->method, request->method))
            return trace_malformed(error, "'%.*s' is not a method that can be replayed",
                                   SHOWN(request->method));
        request->method = buffer_text(&screen->method);
    }
    return TRACE_ENTRY;
}

static Text derive_label(Screen *screen, const Request *request)
{
    if (request->operation != OPERATION_NONE)
        return operation_text(request->operation);
    if (request->path.size == 0)
        return request->method.size ? request->method : TEXT("request");
    Buffer *label = &screen->label;
    Text path = text_head(request->path, 4 * DERIVED_LABEL_LIMIT);
    path.size = short_text_find(path, '?');
    label->size = 0;
    buffer_append(label, request->method.size ? request->method : TEXT("GET"));
    buffer_append_byte(label, ' ');
    label_collapse_ids(label, path);
    return text_head(buffer_text(label), DERIVED_LABEL_LIMIT);
}

static TraceStep set_label(Screen *screen, Request *request, Error *error)
{
    if (request->label.size == 0) {
        request->label = derive_label(screen, request);
        return TRACE_ENTRY;
    }
    if (request->label.size > LABEL_LIMIT)
        return trace_malformed(error, "the label is longer than the limit of %d bytes",
                               LABEL_LIMIT);
    if (short_text_is_plain(request->label, ' ', 0) || unicode_is_valid(request->label))
        return TRACE_ENTRY;
    error_format(error, STATUS_FAILED, "the label '%.*s' is not UTF-8; --encoding reads other text",
                 SHOWN(request->label));
    return TRACE_FAILED;
}

static Fate choose_fate(Screen *screen, const TraceEntry *entry)
{
    const TraceSettings *settings = screen->settings;
    if (settings->origins.count &&
        !verdict(&screen->origins, judge_origin, settings, entry->origin))
        return SKIP_ORIGIN;
    if (!label_filter_is_empty(&settings->labels) &&
        !verdict(&screen->labels, judge_label, settings, entry->request.label))
        return SKIP_LABEL;
    const bool guards_writes = settings->has_effects && !settings->allows_writes;
    return guards_writes && request_is_write(&entry->request) ? SKIP_WRITE : KEPT;
}

/* Every line of a log has the same names, so each is known by its position after the first. */
static HeaderRule header_rule(Screen *screen, Text name, size_t position)
{
    Verdicts *known = &screen->header_names;
    if (position < known->verdicts.count && text_equal(known->texts.texts.items[position], name))
        return known->verdicts.items[position];
    return verdict(known, judge_header, screen->settings, name);
}

static Text clean_headers(Screen *screen, const TraceEntry *entry, Tally *tally)
{
    screen->headers.size = 0;
    for (size_t i = 0; i < entry->header_count; i++) {
        const Text name = entry->headers[2 * i], value = entry->headers[2 * i + 1];
        if (value.size == 0 && i < screen->header_names.verdicts.count)
            continue;
        const HeaderRule rule = header_rule(screen, name, i);
        if (value.size == 0)
            continue;
        if (rule == HEADER_SENT)
            http_append_header(&screen->headers, name, value);
        tally->counts[NOTE_HEADER_DROPPED] +=
            rule == HEADER_WITHHELD && screen->settings->has_effects;
    }
    return buffer_text(&screen->headers);
}

/* As when the columns have other names: a whole trace would then go to the target's front page. */
static bool is_blank(const Request *request)
{
    return !request->path.size && !request->body.size && !request->length &&
           request->operation == OPERATION_NONE;
}

TraceStep screen_entry(Screen *screen, TraceEntry *entry, Tally *tally, Error *error)
{
    const TraceSettings *settings = screen->settings;
    Request *request = &entry->request;
    TraceStep step = TRACE_ENTRY;
    if (entry->fate == KEPT && (request->path.size || request->method.size))
        step = clean_request_line(screen, entry, error);
    if (step != TRACE_ENTRY || entry->fate != KEPT)
        return step;
    step = set_label(screen, request, error);
    if (step != TRACE_ENTRY || (entry->fate = choose_fate(screen, entry)) != KEPT)
        return step;
    if (entry->lacks_method && (settings->assumes_get || !settings->has_effects)) {
        request->method = settings->assumes_get ? TEXT("GET") : request->method;
    } else if (entry->lacks_method) {
        error_format(error, STATUS_USAGE,
                     "no method is recorded, so the trace may hold writes; --assume-get sends "
                     "each request as a GET");
        return TRACE_FAILED;
    }
    if (entry->header_count)
        request->headers = clean_headers(screen, entry, tally);
    if (request_text_size(request) > REQUEST_TEXT_LIMIT)
        return trace_malformed(error, "the request is over the limit of %zu MB",
                               REQUEST_TEXT_LIMIT / MIB);
    if (settings->has_effects && is_blank(request))
        tally->counts[NOTE_BLANK]++;
    return TRACE_ENTRY;
}

void screen_free(Screen *screen)
{
    verdicts_free(&screen->labels);
    verdicts_free(&screen->origins);
    verdicts_free(&screen->header_names);
    buffer_free(&screen->method);
    buffer_free(&screen->path);
    buffer_free(&screen->headers);
    buffer_free(&screen->label);
}
