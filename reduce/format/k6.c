/* The output of `k6 run --out csv`: a row for each value of each metric, stamped when it was known.
 * A request's duration is a sample, a group's is a transaction, and `vus` gives the threads. */
#include "reduce/format/format.h"

static const struct {
    const char *name;
    JtlColumn column;
} columns[] = {
    {"timestamp", JTL_TIMESTAMP},
    {"metric_value", JTL_ELAPSED},
    {"name", JTL_LABEL},
    {"status", JTL_RESPONSE_CODE},
    {"error", JTL_RESPONSE_MESSAGE},
    {"expected_response", JTL_SUCCESS},
    {"scenario", JTL_THREAD_NAME},
    {"group", JTL_FAILURE_MESSAGE}, /* a place for it until `adapt` has seen it */
};

static bool read_header(const ReduceSettings *settings, const Text *fields, size_t count,
                        Table *table)
{
    int16_t *position = table->layout.position;
    table->kind_position = find_named_column(fields, count, TEXT("metric_name"));
    if (table->kind_position == JTL_ABSENT)
        return false;
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        position[columns[i].column] = find_named_column(fields, count, text_of(columns[i].name));
    if (!jtl_has(&table->layout, JTL_LABEL))
        position[JTL_LABEL] = find_named_column(fields, count, TEXT("url"));
    if (settings->metric == METRIC_LATENCY || settings->metric == METRIC_CONNECT)
        position[value_column(metric_value(settings->metric))] = position[JTL_ELAPSED];
    table->rules.stamp_is_end = table->rules.threads_come_apart = table->rules.thread_is_group =
        true;
    return jtl_has(&table->layout, JTL_TIMESTAMP) && jtl_has(&table->layout, JTL_ELAPSED);
}

static const char *request_metric(Metric metric)
{
    if (metric == METRIC_ELAPSED)
        return "http_req_duration";
    return metric == METRIC_LATENCY ? "http_req_waiting" : "http_req_connecting";
}

static RowRole adapt(const ReduceSettings *settings, Text metric, SampleFields *fields)
{
    Text *of = fields->of;
    const Text group = of[JTL_FAILURE_MESSAGE];
    const bool is_elapsed = settings->metric == METRIC_ELAPSED;
    of[JTL_FAILURE_MESSAGE] = (Text){0};
    if (!of[JTL_SUCCESS].size)
        of[JTL_SUCCESS] = (Text){0};
    if (text_is(metric, request_metric(settings->metric)))
        return ROLE_SAMPLE;
    if (is_elapsed && text_is(metric, "grpc_req_duration")) {
        of[JTL_SUCCESS] = text_is(of[JTL_RESPONSE_CODE], "0") ? TEXT("true") : TEXT("false");
        return ROLE_SAMPLE;
    }
    if (is_elapsed && text_is(metric, "group_duration")) {
        of[JTL_LABEL] = text_after(group, text_starts_with(group, TEXT("::")) ? 2 : 0);
        of[JTL_RESPONSE_MESSAGE] = TEXT(TRANSACTION_MESSAGE);
        return ROLE_RELABELLED_SAMPLE;
    }
    if (!text_is(metric, "vus"))
        return ROLE_NONE;
    *fields = (SampleFields){{[JTL_TIMESTAMP] = of[JTL_TIMESTAMP],
                              [JTL_ELAPSED] = TEXT("0"),
                              [JTL_ALL_THREADS] = of[JTL_ELAPSED]}};
    return ROLE_THREADS;
}

static const TableKind kind = {.read_header = read_header, .adapt = adapt};

static void recognise(const Reading *reading, Recognition *found)
{
    if (table_find_header(&kind, reading->settings, reading->head, reading->is_short,
                          &found->start))
        recognise_table(reading, found);
}

const ResultFormat format_k6 = {.recognise = recognise, .read = read_table};
