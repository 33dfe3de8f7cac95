/* HTTP Archives, as browsers save them. The file is read whole and its entries are sorted. Only
 * their requests are parsed: the responses, which are most of a file, are passed over. */
#include <inttypes.h>

#include "common/csv/row.h"
#include "replay/trace/format/fields.h"
#include "replay/trace/format/har_request.h"
#include "replay/trace/format/json_outline.h"

#define FILE_LIMIT (256 * MIB)

/* An element of log.entries. The texts are JSON. */
typedef struct {
    Text stamp, elapsed_ms, page, request;
    int64_t time_us; /* 0 if the stamp is wrong */
    uint32_t line;
    uint16_t status;
    bool was_sent;
} Item;

typedef struct {
    Buffer text;
    LIST(Item) items;
    size_t taken;
    LIST(uint32_t) incomplete_lines;
    size_t incomplete_taken;
    Text counted; /* the start of the text, of which `lines` are known */
    uint64_t lines;
    TimestampParser stamps;
    HarRequest request;
} Har;

static bool recognise(void *state, TraceHead head, const TraceSettings *settings)
{
    ((Har *)state)->stamps.settings.zone = settings->stamps.zone;
    JsonWalk walk = json_enter(&head.bytes, '{');
    for (Text key; json_step(&walk, &key); json_take(&walk)) {
        if (text_is(key, "log"))
            return text_starts_with(head.bytes, TEXT("{"));
    }
    return false;
}

static bool read_whole(Har *har, Input *input, Error *error)
{
    InputRange range = {0};
    const bool is_too_large = input_range(input, &range) && range.end - range.start > FILE_LIMIT;
    for (size_t size = MIB; !is_too_large && har->text.size <= FILE_LIMIT;) {
        if (size < MIB)
            return true;
        if (!input_read(input, buffer_reserve(&har->text, MIB), MIB, &size, error))
            return false;
        har->text.size += size;
    }
    return error_set(error,
                     "%s: a HAR is read whole, and this one is over the limit of %zu MB; save it "
                     "without the responses' content",
                     input_name(input), FILE_LIMIT / MIB);
}

/* The line at which `rest` begins, which must not be before the last one asked for. */
static uint64_t line_of(Har *har, Text rest)
{
    const Text before = text_head(buffer_text(&har->text), har->text.size - rest.size);
    har->lines +=
        csv_count_lines((CsvDialect){.line_end = '\n'}, text_after(before, har->counted.size));
    har->counted = before;
    return har->lines + 1;
}

static void read_member(Item *item, Text key, Text value)
{
    if (text_is(key, "startedDateTime")) {
        item->stamp = json_unquoted(value);
    } else if (text_is(key, "time")) {
        item->elapsed_ms = value;
    } else if (text_is(key, "pageref")) {
        item->page = json_unquoted(value);
    } else if (text_is(key, "request")) {
        item->request = value;
    } else if (text_is(key, "_fromCache")) {
        item->was_sent &= !json_unquoted(value).size && !text_is(value, "true");
    } else if (text_is(key, "response")) {
        const Text status = json_member(value, "status");
        item->status = trace_parse_status(status);
        item->was_sent &= !text_is(status, "0");
    }
}

static bool read_item(Har *har, Text *rest)
{
    Item item = {.line = (uint32_t)line_of(har, *rest), .was_sent = true};
    JsonWalk walk = json_enter(rest, '{');
    for (Text key; json_step(&walk, &key);)
        read_member(&item, key, json_take(&walk));
    if (timestamp_parse(&har->stamps, item.stamp, &item.time_us) != TIMESTAMP_OK)
        item.time_us = 0;
    /* Only entries of some size are listed, so that the list cannot outgrow the file by much. */
    if (item.request.size && item.stamp.size)
        LIST_PUSH(&har->items, item);
    else
        LIST_PUSH(&har->incomplete_lines, item.line);
    return !walk.is_broken;
}

static bool read_entries(Har *har, Text *rest)
{
    JsonWalk walk = json_enter(rest, '[');
    while (json_step(&walk, NULL))
        walk.is_broken = !read_item(har, rest);
    return !walk.is_broken;
}

/* Walks an object, and reads the member called `name`. */
static bool read_within(Har *har, Text *rest, const char *name, bool (*read)(Har *, Text *))
{
    JsonWalk walk = json_enter(rest, '{');
    for (Text key; json_step(&walk, &key);) {
        if (text_is(key, name))
            walk.is_broken = !read(har, rest);
        else
            json_take(&walk);
    }
    return !walk.is_broken;
}

static bool read_log(Har *har, Text *rest)
{
    return read_within(har, rest, "entries", read_entries);
}

static int compare_items(const void *first, const void *second)
{
    const Item *a = first, *b = second;
    return a->time_us != b->time_us ? COMPARE(a->time_us, b->time_us)
                                    : COMPARE(a->request.data, b->request.data);
}

static bool open_har(void *state, Input *input, Error *error)
{
    Har *har = state;
    if (!read_whole(har, input, error))
        return false;
    /* Several documents may follow one another, as `cat` leaves them. */
    for (Text rest = buffer_text(&har->text); text_trim(rest).size;) {
        if (!read_within(har, &rest, "log", read_log))
            return error_set(error, "%s:%" PRIu64 ": the HAR is cut off or is not valid JSON here",
                             input_name(input), line_of(har, rest));
    }
    LIST_SORT(&har->items, compare_items);
    return true;
}

static TraceStep next(void *state, TraceEntry *entry, Error *error)
{
    Har *har = state;
    if (har->incomplete_taken < har->incomplete_lines.count) {
        entry->line = har->incomplete_lines.items[har->incomplete_taken++];
        return trace_malformed(error, "the entry has no startedDateTime or no request");
    }
    if (har->taken == har->items.count)
        return TRACE_END;
    const Item *item = &har->items.items[har->taken++];
    entry->line = item->line;
    if (trace_entry_set_stamp(entry, &har->stamps, item->stamp, error) != TRACE_ENTRY ||
        !har_request_read(&har->request, item->request, entry, error))
        return TRACE_MALFORMED;
    /* An unknown time is -1, and stays unset. */
    trace_parse_span(item->elapsed_ms, NS_PER_MS, &entry->request.service_ns);
    entry->request.status = item->status;
    entry->request.user = item->page;
    if (!item->was_sent)
        entry->fate = SKIP_NOT_SENT;
    return TRACE_ENTRY;
}

static void close_har(void *state)
{
    Har *har = state;
    buffer_free(&har->text);
    free(har->items.items);
    free(har->incomplete_lines.items);
    har_request_free(&har->request);
}

const TraceFormat har_format = {
    .state_size = sizeof(Har),
    .is_nearly_ordered = true,
    .recognise = recognise,
    .open = open_har,
    .next = next,
    .close = close_har,
};
