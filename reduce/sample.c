#include "reduce/sample.h"

/* Enough of a field to recognise it in a message. */
#define SHOWN(field) TEXT_ARGS(text_head(field, 60))

static const struct {
    JtlColumn column;
    uint32_t unit_ns;
    uint64_t largest;
} values[VALUE_KINDS] = {
    [VALUE_BYTES] = {JTL_BYTES, NS_PER_US, INT64_MAX},
    [VALUE_SENT_BYTES] = {JTL_SENT_BYTES, NS_PER_US, INT64_MAX},
    [VALUE_LATENCY_US] = {JTL_LATENCY, NS_PER_MS, INT64_MAX},
    [VALUE_CONNECT_US] = {JTL_CONNECT, NS_PER_MS, INT64_MAX},
    [VALUE_ELAPSED_US] = {JTL_ELAPSED, NS_PER_MS, HISTOGRAM_LARGEST_US},
    [VALUE_WAIT_US] = {JTL_WAIT_US, NS_PER_US, HISTOGRAM_LARGEST_US},
    [VALUE_IDLE_US] = {JTL_IDLE_TIME, NS_PER_MS, HISTOGRAM_LARGEST_US},
    [VALUE_THREADS] = {JTL_ALL_THREADS, NS_PER_US, UINT32_MAX},
};

SampleRules sample_rules_default(bool stamp_is_end)
{
    SampleRules rules = {.stamp_is_end = stamp_is_end};
    for (ValueKind kind = 0; kind < VALUE_KINDS; kind++)
        rules.unit_ns[kind] = values[kind].unit_ns;
    return rules;
}

JtlColumn value_column(ValueKind kind)
{
    return values[kind].column;
}

bool value_is_read(const SampleRules *rules, ValueKind kind)
{
    return kind != VALUE_IDLE_US || rules->stamp_is_end;
}

ValueKind metric_value(Metric metric)
{
    static const ValueKind kinds[METRIC_KINDS] = {
        [METRIC_ELAPSED] = VALUE_ELAPSED_US, [METRIC_LATENCY] = VALUE_LATENCY_US,
        [METRIC_CONNECT] = VALUE_CONNECT_US, [METRIC_SERVICE] = VALUE_WAIT_US,
        [METRIC_WAIT] = VALUE_WAIT_US,
    };
    return kinds[metric];
}

NumberStatus sample_parse_value(const SampleRules *rules, ValueKind kind, Text field,
                                uint64_t *value)
{
    NumberStatus status = number_parse(field, rules->unit_ns[kind], rules->point_may_group, value);
    if ((status == NUMBER_READ && *value > values[kind].largest) ||
        (status == NUMBER_UNSET && kind == VALUE_ELAPSED_US))
        status = NUMBER_BAD;
    if (status != NUMBER_READ)
        *value = 0;
    return status;
}

bool sample_parse_stamp(const SampleRules *rules, TimestampParser *parser, Text field,
                        int64_t *stamp_us, RowFault *fault)
{
    if (rules->stamp_is_us) {
        uint64_t number;
        if (!text_to_uint(field, &number) || number >= INSTANT_LIMIT_US)
            return row_skip(fault, SKIP_BAD_TIME, "dueUs \"%.*s\" is not a time in microseconds",
                            SHOWN(field));
        *stamp_us = (int64_t)number;
        return true;
    }
    /* A run that is killed inside a stamp leaves digits that the next run appends its row to. */
    uint64_t digits;
    if (rules->stamps_began_in_ms && text_to_uint(field, &digits) && digits >= BEYOND_MS_STAMPS)
        return row_skip(fault, SKIP_BAD_TIME,
                        "timeStamp \"%.*s\" is longer than the milliseconds before it",
                        SHOWN(field));
    const TimestampStatus status = timestamp_parse(parser, field, stamp_us);
    if (status == TIMESTAMP_OK)
        return true;
    row_skip(fault, SKIP_BAD_TIME, "timeStamp \"%.*s\" %s", SHOWN(field),
             timestamp_explain(&parser->settings, field, status).text);
    fault->is_fatal = timestamp_problem_is_fatal(status);
    /* The rows under it would be read by the columns of the header before. */
    if (text_is_any_case(field, jtl_column_name(JTL_TIMESTAMP)))
        row_fatal(fault,
                  "a header without the column elapsed begins here; cut the file at this line");
    fault->may_be_cut = true;
    return false;
}

static bool parse_success(Text field, bool *success)
{
    static const char *const words[][2] = {
        {"false", "true"}, {"0", "1"}, {"no", "yes"}, {"ko", "ok"}, {"fail", "pass"}};
    *success = text_equal(field, TEXT("true"));
    if (*success)
        return true;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        *success = text_is_any_case(field, words[i][1]);
        if (*success || text_is_any_case(field, words[i][0]))
            return true;
    }
    return false;
}

/* Without a success column, an HTTP error or a failure message must still count as a failure. */
static bool seems_to_have_failed(const SampleFields *fields)
{
    const Text code = fields->of[JTL_RESPONSE_CODE];
    return fields->of[JTL_FAILURE_MESSAGE].size || text_starts_with(code, TEXT("Non HTTP")) ||
           (code.size == 3 && (code.data[0] == '4' || code.data[0] == '5'));
}

static bool parse_count(const SampleFields *fields, JtlColumn column, uint64_t *count,
                        RowFault *fault)
{
    const Text field = fields->of[column];
    return !field.size || (text_to_scaled(field, 1, count) && *count <= UINT32_MAX) ||
           row_skip(fault, SKIP_BAD_VALUE, "%s \"%.*s\" is not a count", jtl_column_name(column),
                    SHOWN(field));
}

static bool parse_outcome(const SampleFields *fields, Sample *sample, RowFault *fault)
{
    bool success;
    if (!fields->of[JTL_SUCCESS].data)
        success = !seems_to_have_failed(fields);
    else if (!parse_success(fields->of[JTL_SUCCESS], &success))
        return row_skip(fault, SKIP_BAD_VALUE, "success is \"%.*s\", not true or false",
                        SHOWN(fields->of[JTL_SUCCESS]));
    uint64_t count = 1, errors = 0;
    if (!parse_count(fields, JTL_SAMPLE_COUNT, &count, fault) ||
        !parse_count(fields, JTL_ERROR_COUNT, &errors, fault))
        return false;
    /* Only `success` decides whether anything failed; ErrorCount says how much of a batch did. */
    sample->count = MAX(count, 1);
    sample->failures = success ? 0 : errors ? MIN(errors, sample->count) : sample->count;
    return true;
}

/* "Number of samples in transaction : 0, number of failing samples : 0" */
static bool is_empty_transaction(Text message)
{
    Text rest = text_after(message, sizeof TRANSACTION_MESSAGE - 1), children;
    return text_split(&rest, ':', &children) && text_split(&rest, ',', &children) &&
           text_is(text_trim(children), "0");
}

bool sample_parse_numbers(const SampleRules *rules, TimestampParser *parser,
                          const SampleFields *fields, Sample *sample, RowFault *fault)
{
    *sample = (Sample){0};
    if (!sample_parse_stamp(rules, parser, fields->of[JTL_TIMESTAMP], &sample->stamp_us, fault))
        return false;
    for (ValueKind kind = 0; kind < VALUE_KINDS; kind++) {
        const Text field = fields->of[values[kind].column];
        if ((!field.size && kind != VALUE_ELAPSED_US) || !value_is_read(rules, kind))
            continue;
        const NumberStatus status = sample_parse_value(rules, kind, field, &sample->values[kind]);
        if (status == NUMBER_AMBIGUOUS)
            return row_fatal(fault,
                             "%s \"%.*s\" could have decimals or a thousands separator; save the "
                             "file with plain numbers",
                             jtl_column_name(values[kind].column), SHOWN(field));
        if (status == NUMBER_BAD)
            return row_skip(fault, SKIP_BAD_VALUE, "%s \"%.*s\" is not a number in range",
                            jtl_column_name(values[kind].column), SHOWN(field));
        sample->present |= status == NUMBER_READ ? VALUE_BIT(kind) : 0;
    }
    return true;
}

bool sample_parse_texts(const SampleFields *fields, Sample *sample, RowFault *fault)
{
    const Text message = fields->of[JTL_RESPONSE_MESSAGE];
    sample->is_transaction = is_transaction_message(message);
    if (sample->is_transaction && is_empty_transaction(message))
        return row_skip(fault, SKIP_EMPTY_TRANSACTION, "an empty transaction");
    return parse_outcome(fields, sample, fault);
}

bool looks_like_perfmon(const SampleFields *fields)
{
    const Text thread = fields->of[JTL_THREAD_NAME], code = fields->of[JTL_RESPONSE_CODE];
    const Text threads = fields->of[JTL_ALL_THREADS];
    /* Its labels are a host, a space and a metric. */
    return thread.data && !thread.size && code.data && !code.size &&
           (!threads.size || text_is(threads, "0")) &&
           text_contains(fields->of[JTL_LABEL], TEXT(" "));
}
