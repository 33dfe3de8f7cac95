#include "replay/trace/format/jtl_sample.h"

#include "common/intern.h"
#include "replay/trace/format/fields.h"

void jtl_samples_init(JtlSamples *samples, const TraceSettings *settings, bool has_urls)
{
    *samples = (JtlSamples){.stamps.settings = settings->stamps,
                            .stamp_is_end = settings->stamp_is_end,
                            .needs_url = settings->has_effects && has_urls};
}

/* JMeter writes "null" for what it does not have. */
static Text given(Text value)
{
    return text_equal(value, TEXT("null")) ? text_head(value, 0) : value;
}

static bool parse_span(const Text *values, JtlColumn column, int64_t unit_ns, int64_t *span_ns,
                       Error *error)
{
    return trace_parse_span(values[column], unit_ns, span_ns) ||
           error_set(error, "%s '%.*s' is not a number", jtl_column_name(column),
                     SHOWN(values[column]));
}

/* ts-replay's own rows have microseconds, and tell the wait from the service. */
static TraceStep read_own(const Text *values, TraceEntry *entry, Error *error)
{
    Request *request = &entry->request;
    uint64_t due_us, loader;
    int64_t elapsed_ns, wait_ns;
    if (!text_to_uint(values[JTL_DUE_US], &due_us) || due_us > LATEST_STAMP_NS / NS_PER_US)
        return trace_malformed(error, "dueUs '%.*s' is not a time", SHOWN(values[JTL_DUE_US]));
    if (!parse_span(values, JTL_ELAPSED_US, NS_PER_US, &elapsed_ns, error) ||
        !parse_span(values, JTL_WAIT_US, NS_PER_US, &wait_ns, error))
        return TRACE_MALFORMED;
    entry->stamp_kind = STAMP_EXACT;
    request->time_ns = (int64_t)due_us * NS_PER_US;
    request->service_ns = MAX(elapsed_ns - wait_ns, 0);
    if (text_to_uint(values[JTL_LOADER], &loader) && loader < UINT32_MAX)
        request->loader_plus_one = (uint32_t)loader + 1;

    /* The thread is "replay GENERATOR-USER", where user 0 is nobody. */
    if (request->user.size > 2 && text_is(text_after(request->user, request->user.size - 2), "-0"))
        request->user = (Text){0};
    for (Operation operation = OPERATION_READ; operation < OPERATION_COUNT; operation++) {
        if (text_is(request->method, operation_name(operation))) {
            request->operation = operation;
            request->method = request->path = (Text){0};
        }
    }
    /* A replay without a target passes on requests whose method was never known. */
    entry->lacks_method = request->path.size && !request->method.size;
    return TRACE_ENTRY;
}

static bool is_upper_word(Text word)
{
    for (size_t i = 0; i < word.size; i++) {
        if (word.data[i] < 'A' || word.data[i] > 'Z')
            return false;
    }
    return word.size > 0;
}

static bool is_url(Text text)
{
    return text_starts_with(text, TEXT("/")) || text_starts_with(text, TEXT("http://")) ||
           text_starts_with(text, TEXT("https://"));
}

/* Labels such as "POST /orders" say what the columns may not. One that says GET proves nothing. */
static void read_label(TraceEntry *entry)
{
    static const char *const writes[] = {"POST", "PUT", "PATCH", "DELETE"};
    Request *request = &entry->request;
    const Text label = request->label;
    if (request->path.size && !text_starts_with(label, TEXT("P")) &&
        !text_starts_with(label, TEXT("D")))
        return;
    Text rest = label, first = {0};
    text_split(&rest, ' ', &first);
    if (!request->path.size && is_url(request->label))
        request->path = request->label;
    else if (!request->path.size && is_upper_word(first) && is_url(rest))
        request->path = rest;
    for (size_t i = 0; !request->method.size && i < COUNT_OF(writes); i++) {
        if (text_is(first, writes[i]))
            request->method = first;
    }
}

/* Whether `label` is `parent` and then "-N". */
static bool is_child_label(Text label, Text parent)
{
    uint64_t number;
    return label.size > parent.size && label.data[parent.size] == '-' &&
           text_starts_with(label, parent) &&
           text_to_uint(text_after(label, parent.size + 1), &number);
}

/* A page with redirects or embedded resources is followed by a row for each request that it made,
 * one of which is the page's own. */
static bool repeats_parent(JtlSamples *samples, const Request *request)
{
    const uint64_t key = (text_hash(request->user) ^ 3 * text_hash(request->path)) | 1;
    if (!is_child_label(request->label, buffer_text(&samples->parent_label))) {
        samples->parent_label.size = 0;
        buffer_append(&samples->parent_label, request->label);
        samples->parent_key = key;
        return false;
    }
    if (key != samples->parent_key)
        return false;
    samples->parent_key = 0;
    return true;
}

static TraceStep read_jmeter(JtlSamples *samples, const Text *values, TraceEntry *entry,
                             Error *error)
{
    Request *request = &entry->request;
    const TraceStep step =
        trace_entry_set_stamp(entry, &samples->stamps, values[JTL_TIMESTAMP], error);
    if (step != TRACE_ENTRY)
        return step;
    if (!parse_span(values, JTL_ELAPSED, NS_PER_MS, &request->service_ns, error))
        return TRACE_MALFORMED;
    if (samples->stamp_is_end)
        trace_entry_move_to_start(entry, request->service_ns);

    if (is_transaction_message(values[JTL_RESPONSE_MESSAGE]))
        entry->fate = SKIP_TRANSACTION;
    else if (request->path.size && repeats_parent(samples, request))
        entry->fate = SKIP_SUB_RESULT;
    read_label(entry);
    if (entry->fate == KEPT && samples->needs_url && !request->path.size)
        entry->fate = SKIP_NOT_HTTP;
    entry->lacks_method = !request->method.size;
    return TRACE_ENTRY;
}

TraceStep jtl_sample_read(JtlSamples *samples, const Text *values, TraceEntry *entry, Error *error)
{
    Request *request = &entry->request;
    request->label = values[JTL_LABEL];
    request->user = values[JTL_THREAD_NAME];
    request->method = given(values[JTL_METHOD]);
    request->path = given(values[JTL_URL]);
    request->status = trace_parse_status(values[JTL_RESPONSE_CODE]);
    const bool is_own = values[JTL_DUE_US].data && values[JTL_ELAPSED_US].data &&
                        values[JTL_WAIT_US].data && values[JTL_METHOD].data;
    return is_own ? read_own(values, entry, error) : read_jmeter(samples, values, entry, error);
}

void jtl_samples_free(JtlSamples *samples)
{
    buffer_free(&samples->parent_label);
}
