/* The native trace: CSV with a header that has time_ms. */
#include <inttypes.h>

#include "common/csv/reader.h"
#include "replay/trace/format.h"

enum { TIME, SERVICE, LABEL, USER, METHOD, PATH, BODY, COLUMN_COUNT };
static const char *const names[] = {"time_ms", "service_ms", "label", "user",
                                    "method",  "path",       "body"};

typedef struct {
    CsvReader reader;
    size_t place_plus_one[COLUMN_COUNT];
    Buffer scratch[COLUMN_COUNT];
} Native;

static bool is_header(const Text *fields, size_t count, void *context)
{
    size_t *place_plus_one = context;
    for (size_t column = 0; column < COLUMN_COUNT; column++) {
        place_plus_one[column] = 0;
        for (size_t i = 0; i < count; i++) {
            if (text_is_any_case(csv_field_bare(fields[i]), names[column]))
                place_plus_one[column] = i + 1;
        }
    }
    return place_plus_one[TIME];
}

static bool open_native(Input *input, const TraceSettings *settings, void **state, Error *error)
{
    Native *native = *state = NEW(Native);
    Text head;
    CsvStart start;
    if (!input_peek(input, CSV_HEAD_SIZE, &head, error))
        return false;
    if (!csv_find_start(head, head.size < CSV_HEAD_SIZE, is_header, native->place_plus_one, &start))
        return error_set(error, "%s: not a trace; its header needs time_ms", input_name(input));
    return csv_reader_open(&native->reader, input, start.shape, start.offset + start.size, error);
}

static Text field(Native *native, size_t column)
{
    const size_t place = native->place_plus_one[column];
    return place ? csv_field_value(native->reader.row.fields[place - 1], &native->scratch[column])
                 : TEXT("");
}

static bool parse_ms(Text text, int64_t *time_ns)
{
    uint64_t value;
    if (!text_to_scaled(text, NS_PER_MS, &value) || value > LONGEST_NS)
        return false;
    *time_ns = (int64_t)value;
    return true;
}

static TraceStep next(void *state, Request *request, Error *error)
{
    Native *native = state;
    bool has_row;
    if (!csv_reader_next(&native->reader, &has_row, error))
        return TRACE_FAILED;
    if (!has_row)
        return TRACE_END;
    if (native->reader.row.kind != CSV_ROW_WHOLE ||
        !parse_ms(field(native, TIME), &request->time_ns) ||
        (field(native, SERVICE).size && !parse_ms(field(native, SERVICE), &request->service_ns))) {
        error_set(error, "%s:%" PRIu64 ": malformed row", input_name(native->reader.input),
                  native->reader.line);
        return TRACE_MALFORMED;
    }
    request->label = field(native, LABEL);
    request->user = field(native, USER);
    request->method = field(native, METHOD);
    request->path = field(native, PATH);
    request->body = field(native, BODY);
    return TRACE_REQUEST;
}

static void close_native(void *state)
{
    Native *native = state;
    csv_reader_close(&native->reader);
    for (size_t i = 0; i < COLUMN_COUNT; i++)
        buffer_free(&native->scratch[i]);
    free(native);
}

const TraceFormat native_format = {
    .name = "native", .open = open_native, .next = next, .close = close_native};
