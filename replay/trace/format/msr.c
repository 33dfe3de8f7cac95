/* MSR Cambridge block traces: Timestamp, Hostname, DiskNumber, Type, Offset, Size, ResponseTime.
 * Times are in Windows' ticks of 100 ns, counted from 1601. */
#include "replay/trace/format/fields.h"
#include "replay/trace/format/rows.h"

enum { STAMP, HOST, DISK, TYPE, OFFSET, SIZE, RESPONSE_TIME, FIELD_COUNT };

#define TICKS_BEFORE_1970 UINT64_C(116444736000000000)
#define NS_PER_TICK 100

typedef struct {
    RowReader rows;
    bool needs_origin;
    Buffer volume;
} Msr;

static bool parse_number(Text raw, uint64_t least, uint64_t most, uint64_t *number)
{
    return (text_to_uint(raw, number) || trace_parse_whole(csv_field_bare(raw), number)) &&
           *number >= least && *number <= most;
}

static Operation parse_type(Text raw)
{
    if (text_equal(raw, TEXT("Read")))
        return OPERATION_READ;
    const Text type = csv_field_bare(raw);
    if (text_is_any_case(type, "read"))
        return OPERATION_READ;
    return text_is_any_case(type, "write") ? OPERATION_WRITE : OPERATION_NONE;
}

/* The cause of failure, or null. */
static const char *parse_row(const Text *fields, Request *request)
{
    uint64_t ticks, response_ticks;
    request->operation = parse_type(fields[TYPE]);
    if (request->operation == OPERATION_NONE)
        return "the type is not Read or Write";
    if (!parse_number(fields[STAMP], TICKS_BEFORE_1970,
                      TICKS_BEFORE_1970 + LATEST_STAMP_NS / NS_PER_TICK, &ticks))
        return "the time is not in ticks of 100 ns since 1601";
    if (!parse_number(fields[OFFSET], 0, INT64_MAX, &request->offset) ||
        !parse_number(fields[SIZE], 0, INT64_MAX, &request->length) ||
        !parse_number(fields[RESPONSE_TIME], 0, LONGEST_NS / NS_PER_TICK, &response_ticks))
        return "the offset, size or response time is not a whole number";
    request->time_ns = (int64_t)(ticks - TICKS_BEFORE_1970) * NS_PER_TICK;
    request->service_ns = (int64_t)response_ticks * NS_PER_TICK;
    return NULL;
}

/* The originals have none, but copies do. */
static bool is_header(const Text *fields, size_t count, void *unused)
{
    return count >= FIELD_COUNT && text_is_any_case(csv_field_bare(fields[STAMP]), "Timestamp") &&
           text_is_any_case(csv_field_bare(fields[TYPE]), "Type") &&
           text_is_any_case(csv_field_bare(fields[OFFSET]), "Offset");
}

static bool is_header_or_row(const Text *fields, size_t count, void *has_header)
{
    *(bool *)has_header = is_header(fields, count, NULL);
    return *(bool *)has_header ||
           (count >= FIELD_COUNT && parse_type(fields[TYPE]) != OPERATION_NONE);
}

static size_t time_column(const void *unused)
{
    return STAMP;
}

static bool recognise(void *state, TraceHead head, const TraceSettings *settings)
{
    Msr *msr = state;
    CsvStart start;
    bool has_header = false;
    if (!csv_find_start(head.bytes, head.is_whole_file, is_header_or_row, &has_header, &start))
        return false;
    msr->rows.shape = start.shape;
    /* Without a header, a title cannot be told from a damaged row, so it is reported as one. */
    msr->rows.offset = has_header ? start.offset : 0;
    msr->rows.is_header = is_header;
    msr->rows.time_column = time_column;
    msr->needs_origin = settings->origins.count > 0;
    return true;
}

static TraceStep next(void *state, TraceEntry *entry, Error *error)
{
    Msr *msr = state;
    const TraceStep step = rows_next(&msr->rows, &entry->line, error);
    if (step != TRACE_ENTRY)
        return step;
    Text fields[FIELD_COUNT];
    for (size_t i = 0; i < FIELD_COUNT; i++)
        fields[i] = rows_field(&msr->rows, i);
    const char *cause = parse_row(fields, &entry->request);
    if (cause)
        return trace_malformed(error, "%s", cause);
    entry->stamp_kind = STAMP_EXACT;
    if (msr->needs_origin) {
        msr->volume.size = 0;
        buffer_append(&msr->volume, csv_field_bare(fields[HOST]));
        buffer_append_byte(&msr->volume, '_');
        buffer_append(&msr->volume, csv_field_bare(fields[DISK]));
        entry->origin = buffer_text(&msr->volume);
    }
    return TRACE_ENTRY;
}

static void close_msr(void *state)
{
    rows_close(state);
    buffer_free(&((Msr *)state)->volume);
}

const TraceFormat msr_format = {
    .state_size = sizeof(Msr),
    .is_nearly_ordered = true,
    .can_be_followed = true,
    .recognise = recognise,
    .open = rows_open,
    .next = next,
    .close = close_msr,
};
