#include "common/jtl/layout.h"

static const char *const names[JTL_COLUMNS] = {
    [JTL_TIMESTAMP] = "timeStamp",
    [JTL_ELAPSED] = "elapsed",
    [JTL_LABEL] = "label",
    [JTL_RESPONSE_CODE] = "responseCode",
    [JTL_RESPONSE_MESSAGE] = "responseMessage",
    [JTL_THREAD_NAME] = "threadName",
    [JTL_DATA_TYPE] = "dataType",
    [JTL_SUCCESS] = "success",
    [JTL_FAILURE_MESSAGE] = "failureMessage",
    [JTL_BYTES] = "bytes",
    [JTL_SENT_BYTES] = "sentBytes",
    [JTL_GROUP_THREADS] = "grpThreads",
    [JTL_ALL_THREADS] = "allThreads",
    [JTL_URL] = "URL",
    [JTL_FILENAME] = "Filename",
    [JTL_LATENCY] = "Latency",
    [JTL_ENCODING] = "Encoding",
    [JTL_SAMPLE_COUNT] = "SampleCount",
    [JTL_ERROR_COUNT] = "ErrorCount",
    [JTL_HOSTNAME] = "Hostname",
    [JTL_IDLE_TIME] = "IdleTime",
    [JTL_CONNECT] = "Connect",
    [JTL_DUE_US] = "dueUs",
    [JTL_ELAPSED_US] = "elapsedUs",
    [JTL_WAIT_US] = "waitUs",
    [JTL_METHOD] = "method",
    [JTL_LOADER] = "loader",
    [JTL_LAST] = "last",
};

#define ONE(column) (UINT32_C(1) << (column))
#define JMETER_2_9 ((ONE(JTL_SUCCESS + 1) - 1) | ONE(JTL_BYTES) | ONE(JTL_LATENCY))
#define JMETER_2_12 (JMETER_2_9 | ONE(JTL_GROUP_THREADS) | ONE(JTL_ALL_THREADS))
#define JMETER_3_0 (JMETER_2_12 | ONE(JTL_FAILURE_MESSAGE) | ONE(JTL_IDLE_TIME))
#define JMETER_3_1 (JMETER_3_0 | ONE(JTL_SENT_BYTES) | ONE(JTL_CONNECT))
#define JMETER_5 (JMETER_3_1 | ONE(JTL_URL))

#define RARELY_WRITTEN (ONE(JTL_SAMPLE_COUNT) | ONE(JTL_ERROR_COUNT) | ONE(JTL_HOSTNAME))

/* Sets of columns; JMeter always writes them in the order of JtlColumn. */
static const uint32_t default_layouts[] = {
    JMETER_2_9, JMETER_2_9 | ONE(JTL_FAILURE_MESSAGE), JMETER_2_12, JMETER_3_0, JMETER_3_1,
    JMETER_5,
};

const char *jtl_column_name(JtlColumn column)
{
    return names[column];
}

JtlLayout jtl_layout_empty(void)
{
    JtlLayout layout;
    for (size_t column = 0; column < JTL_COLUMNS; column++)
        layout.position[column] = JTL_ABSENT;
    return layout;
}

static bool is_quoted(Text raw)
{
    return text_starts_with(text_trim(raw), TEXT("\""));
}

JtlLayout jtl_layout_of_names(const Text *fields, size_t count)
{
    JtlLayout layout = jtl_layout_empty();
    /* JMeter quotes the names of sample variables, and those only. They come last, so a namesake of
     * a usual column finds its place taken; other tools quote the usual names too. */
    bool quotes_variables = false;
    for (size_t i = 0; i < count; i++) {
        const Text name = csv_field_bare(fields[i]);
        for (JtlColumn column = 0; column < JTL_COLUMNS; column++) {
            const bool is_variable = quotes_variables && is_quoted(fields[i]);
            if (!text_is_any_case(name, names[column]) || jtl_has(&layout, column) ||
                (is_variable && ONE(column) & RARELY_WRITTEN))
                continue;
            layout.position[column] = (int16_t)i;
            quotes_variables |= column == JTL_TIMESTAMP && !is_quoted(fields[i]);
        }
    }
    /* Elsewhere, a variable called `last` means something else. */
    if (!jtl_has(&layout, JTL_DUE_US) || !jtl_has(&layout, JTL_ELAPSED_US))
        layout.position[JTL_LAST] = JTL_ABSENT;
    return layout;
}

bool jtl_is_header(const Text *fields, size_t count, void *layout)
{
    /* Most lines that are asked about are rows, so they are turned away quickly. */
    size_t stamp = 0;
    while (stamp < count && !text_is_any_case(csv_field_bare(fields[stamp]), "timeStamp"))
        stamp++;
    if (stamp == count)
        return false;
    const JtlLayout named = jtl_layout_of_names(fields, count);
    if (!jtl_has(&named, JTL_TIMESTAMP) || !jtl_has(&named, JTL_ELAPSED))
        return false;
    *(JtlLayout *)layout = named;
    return true;
}

static bool find_default_layout(size_t count, JtlLayout *layout)
{
    for (size_t i = 0; i < COUNT_OF(default_layouts); i++) {
        if ((size_t)__builtin_popcount(default_layouts[i]) != count)
            continue;
        int16_t position = 0;
        for (size_t column = 0; column < JTL_COLUMNS; column++)
            layout->position[column] =
                (int16_t)(default_layouts[i] & ONE(column) ? position++ : JTL_ABSENT);
        return true;
    }
    return false;
}

static bool values_fit(const JtlLayout *layout, const Text *fields)
{
    static const uint32_t numeric = ONE(JTL_ELAPSED) | ONE(JTL_BYTES) | ONE(JTL_SENT_BYTES) |
                                    ONE(JTL_GROUP_THREADS) | ONE(JTL_ALL_THREADS) |
                                    ONE(JTL_LATENCY) | ONE(JTL_IDLE_TIME) | ONE(JTL_CONNECT);
    static const uint32_t wordy = ONE(JTL_FAILURE_MESSAGE) | ONE(JTL_URL);
    uint64_t numbers[JTL_COLUMNS] = {0};
    for (JtlColumn column = 0; column < JTL_COLUMNS; column++) {
        const Text value = csv_field_bare(jtl_field(layout, fields, column));
        const bool is_number = text_to_scaled(value, 1, &numbers[column]);
        if (jtl_has(layout, column) && (is_number ? wordy : numeric) & ONE(column))
            return false;
    }
    const Text success = csv_field_bare(jtl_field(layout, fields, JTL_SUCCESS));
    return (text_is_any_case(success, "true") || text_is_any_case(success, "false")) &&
           numbers[JTL_GROUP_THREADS] <= numbers[JTL_ALL_THREADS];
}

/* A column count alone proves nothing, since any column can be switched off. */
static bool most_rows_fit(const JtlStart *start, Text rest, bool is_last)
{
    enum { ROWS_TO_CHECK = 30 };
    unsigned rows = 0, misfits = 0;
    CsvRow row;
    while (rest.size && rows < ROWS_TO_CHECK) {
        JtlLayout next;
        csv_take_row(start->shape, rest, is_last, &row);
        if (row.kind == CSV_ROW_NEEDS_MORE || row.kind == CSV_ROW_TOO_LONG ||
            jtl_is_header(row.fields, row.record.field_count, &next))
            break;
        if (row.kind == CSV_ROW_WHOLE && row.record.is_terminated) {
            rows++;
            misfits += !values_fit(&start->layout, row.fields);
        }
        rest = text_after(rest, row.record.size);
    }
    return misfits <= 1 + rows / 10;
}

typedef struct {
    JtlLayout layout;
    bool has_header;
} Search;

static bool is_header_or_row(const Text *fields, size_t count, void *context)
{
    Search *search = context;
    search->has_header = jtl_is_header(fields, count, &search->layout);
    return search->has_header ||
           (find_default_layout(csv_count_filled(fields, count), &search->layout) &&
            values_fit(&search->layout, fields));
}

bool jtl_find_start(Text head, bool is_last, JtlStart *start)
{
    Search search;
    CsvStart found;
    if (!csv_find_start(head, is_last, is_header_or_row, &search, &found))
        return false;
    *start = (JtlStart){found.shape, search.layout, found.offset,
                        found.offset + (search.has_header ? found.size : 0)};
    return search.has_header || most_rows_fit(start, head, is_last);
}
