/* The native trace: CSV with a header, of which only time_ms is required. */
#include "replay/trace/format/fields.h"
#include "replay/trace/format/rows.h"

/* Three years: a larger time_ms counts from 1970. */
#define LONGEST_OFFSET_NS (100000000 * (uint64_t)NS_PER_S)

typedef enum {
    COLUMN_TIME,
    COLUMN_SERVICE,
    COLUMN_OPERATION,
    COLUMN_OFFSET,
    COLUMN_LENGTH,
    COLUMN_LABEL,
    COLUMN_USER,
    COLUMN_METHOD,
    COLUMN_PATH,
    COLUMN_BODY,
    COLUMN_COUNT,
} Column;

static const char *const names[COLUMN_COUNT] = {
    "time_ms", "service_ms", "op", "offset", "length", "label", "user", "method", "path", "body"};

typedef struct {
    size_t position_plus_one[COLUMN_COUNT];
} Layout;

typedef struct {
    RowReader rows;
    Layout layout;
    Buffer scratch[COLUMN_COUNT];
} Native;

static bool is_header(const Text *fields, size_t count, void *layout)
{
    Layout named = {0};
    for (size_t i = count; i-- > 0;) {
        for (Column column = 0; column < COLUMN_COUNT; column++) {
            if (text_is_any_case(csv_field_bare(fields[i]), names[column]))
                named.position_plus_one[column] = i + 1;
        }
    }
    if (named.position_plus_one[COLUMN_TIME])
        *(Layout *)layout = named;
    return named.position_plus_one[COLUMN_TIME];
}

static size_t time_column(const void *layout)
{
    return ((const Layout *)layout)->position_plus_one[COLUMN_TIME] - 1;
}

static bool recognise(void *state, TraceHead head, const TraceSettings *settings)
{
    Native *native = state;
    CsvStart start;
    if (!csv_find_start(head.bytes, head.is_whole_file, is_header, &native->layout, &start))
        return false;
    native->rows.shape = start.shape;
    native->rows.offset = start.offset + start.size;
    native->rows.is_header = is_header;
    native->rows.time_column = time_column;
    native->rows.layout = &native->layout;
    return true;
}

/* What spreadsheets and data frames make of a number of milliseconds. */
static bool parse_odd_ms(const Native *native, Text number, uint64_t *time_ns)
{
    char copy[40];
    /* Where commas do not separate fields, they mark decimals. */
    const char *comma = memchr(number.data, ',', number.size);
    if (comma && number.size <= sizeof copy && native->rows.shape.dialect.delimiter != ',') {
        memcpy(copy, number.data, number.size);
        copy[comma - number.data] = '.';
        number.data = copy;
    }
    /* An exponent on a time since 1970 means that a spreadsheet has rounded it. */
    return text_to_scaled(number, NS_PER_MS, time_ns) ||
           (text_exponent_to_scaled(number, NS_PER_MS, time_ns) && *time_ns < LONGEST_OFFSET_NS);
}

static ALWAYS_INLINE Text value_of(Native *native, Column column)
{
    const size_t position = native->layout.position_plus_one[column];
    return position ? rows_value(&native->rows, position - 1, &native->scratch[column]) : (Text){0};
}

static ALWAYS_INLINE bool read_ms(Native *native, Column column, int64_t most_ns, int64_t *time_ns,
                                  Error *error)
{
    const Text value = value_of(native, column);
    uint64_t number;
    if (value.size == 0)
        return column != COLUMN_TIME || error_set(error, "time_ms is empty");
    if (!(text_to_scaled(value, NS_PER_MS, &number) ||
          parse_odd_ms(native, text_trim(value), &number)) ||
        number > (uint64_t)most_ns)
        return error_set(error, "%s '%.*s' is not a plain number of milliseconds, such as 1250.5",
                         names[column], SHOWN(value));
    *time_ns = (int64_t)number;
    return true;
}

static ALWAYS_INLINE bool read_bytes(Native *native, Column column, uint64_t *bytes, Error *error)
{
    const Text value = value_of(native, column);
    return value.size == 0 || trace_parse_whole(text_trim(value), bytes) ||
           error_set(error, "%s '%.*s' is not a plain number of bytes, such as 4096", names[column],
                     SHOWN(value));
}

static bool parse_operation(Text word, Operation *operation, Error *error)
{
    for (*operation = 0; *operation < OPERATION_COUNT; ++*operation) {
        if (word.size == 0 || text_is_any_case(word, operation_name(*operation)))
            return true;
    }
    return error_set(error, "op '%.*s' is not read, write, sync, datasync or trim", SHOWN(word));
}

static TraceStep next(void *state, TraceEntry *entry, Error *error)
{
    Native *native = state;
    Request *request = &entry->request;
    const TraceStep step = rows_next(&native->rows, &entry->line, error);
    if (step != TRACE_ENTRY)
        return step;
    if (!read_ms(native, COLUMN_TIME, LATEST_STAMP_NS, &request->time_ns, error) ||
        !read_ms(native, COLUMN_SERVICE, LONGEST_NS, &request->service_ns, error) ||
        !read_bytes(native, COLUMN_OFFSET, &request->offset, error) ||
        !read_bytes(native, COLUMN_LENGTH, &request->length, error) ||
        !parse_operation(value_of(native, COLUMN_OPERATION), &request->operation, error))
        return TRACE_MALFORMED;
    entry->stamp_kind =
        (uint64_t)request->time_ns < LONGEST_OFFSET_NS ? STAMP_RELATIVE : STAMP_EXACT;
    request->label = value_of(native, COLUMN_LABEL);
    request->user = value_of(native, COLUMN_USER);
    request->method = value_of(native, COLUMN_METHOD);
    request->path = value_of(native, COLUMN_PATH);
    request->body = value_of(native, COLUMN_BODY);
    return TRACE_ENTRY;
}

static void close_native(void *state)
{
    Native *native = state;
    rows_close(native);
    for (Column column = 0; column < COLUMN_COUNT; column++)
        buffer_free(&native->scratch[column]);
}

const TraceFormat native_format = {
    .state_size = sizeof(Native),
    .can_be_followed = true,
    .recognise = recognise,
    .open = rows_open,
    .next = next,
    .close = close_native,
};
