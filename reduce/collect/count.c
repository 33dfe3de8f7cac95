#include "reduce/collect/count.h"

#include <inttypes.h>

/* A row that has been parsed and found its place. */
typedef struct {
    const SampleFields *fields;
    Sample sample;
    ShapedLabel *label;
    Span span;
    int64_t window_start_us;
    uint64_t time_us;
} Placed;

static bool place_in_time(const Collector *collector, const SampleRules *rules, Placed *row,
                          RowFault *fault)
{
    const Sample *sample = &row->sample;
    row->span = SPAN_EMPTY;
    row->window_start_us = WINDOW_UNDATED;
    if (!sample->stamp_us)
        return true;
    /* The statistical sender drops the code, stamps a batch with its end and sums its times. */
    const bool is_sent_batch = sample->count > 1 && !row->fields->of[JTL_RESPONSE_CODE].size;
    row->span = sample_span(rules->stamp_is_end || is_sent_batch,
                            sample->stamp_us + collector->settings->shift_us,
                            sample->values[VALUE_ELAPSED_US] / (is_sent_batch ? sample->count : 1),
                            sample->values[VALUE_IDLE_US]);
    if (!start_is_in_range(row->span.first_start_us))
        return row_skip(fault, SKIP_BAD_TIME, "the sample would start before 1970 or after 9999");
    row->window_start_us =
        window_start_of(row->span.first_start_us, collector->settings->interval_us);
    return true;
}

static bool measure(Metric metric, Placed *row, RowFault *fault)
{
    const ValueKind kind = metric_value(metric);
    const uint64_t *values = row->sample.values;
    if (!(row->sample.present & VALUE_BIT(kind)) || values[kind] > HISTOGRAM_LARGEST_US)
        return row_skip(fault, SKIP_BAD_VALUE,
                        "%s is missing or out of range, and --metric %s needs it",
                        jtl_column_name(value_column(kind)), metric_name(metric));
    row->time_us = sample_time(metric, values[VALUE_ELAPSED_US], values[kind]);
    return true;
}

static Origin *find_origin(Collector *collector, const SampleFields *fields, RowFault *fault)
{
    Origin *origin =
        roster_find(&collector->roster, fields->of[JTL_HOSTNAME], fields->of[JTL_THREAD_NAME]);
    if (!origin)
        row_fatal(fault,
                  "there are more than %d hosts or thread groups in one input, which is the limit",
                  ORIGIN_LIMIT);
    return origin;
}

static void route_to_cell(Collector *collector, const Placed *row, bool has_failed, Route *route)
{
    Outcome *outcome =
        naming_find_outcome(&collector->naming, row->fields, &row->sample, has_failed);
    if (collector->is_pooling && !outcome->pool_number)
        outcome->pool_number = row_pool_number_outcome(collector->pool, outcome);
    route->outcome = outcome;
    route->tag.outcome = outcome->pool_number;
    route->has_failed = has_failed;
    collector_route_label(collector, row->label, route);
}

static Tally *find_tally(Collector *collector, const Placed *row, const Route *route, bool is_own)
{
    Series *series = naming_find_series(&collector->naming, row->label, route->outcome);
    return (is_own ? tally_new : tally_find)(&collector->tallies, series, row->window_start_us);
}

static uint64_t share_of(uint64_t sum, uint64_t part, uint64_t whole)
{
    return (uint64_t)((unsigned __int128)sum * part / MAX(whole, 1));
}

/* The successes or the failures of a row with SampleCount above 1, with their share of each sum. */
static void count_batch(Collector *collector, const Placed *row, Route *route, bool has_failed)
{
    const Sample *sample = &row->sample;
    uint64_t sums[TOTAL_KINDS + 1] = {[TOTAL_KINDS] = row->time_us};
    memcpy(sums, sample->values, TOTAL_KINDS * sizeof *sums);
    for (size_t i = 0; i < COUNT_OF(sums); i++) {
        const uint64_t failed = share_of(sums[i], sample->failures, sample->count);
        sums[i] = has_failed ? failed : sums[i] - failed;
    }
    route_to_cell(collector, row, has_failed, route);
    Tally *tally = find_tally(collector, row, route, true);
    tally->batched = (uint32_t)(has_failed ? sample->failures : sample->count - sample->failures);
    collector_count(collector, route, tally, row->span, sums[TOTAL_KINDS], sums, 1);
    const uint64_t others = tally->batched - 1;
    route->origin->samples += others;
    route->origin->failures += has_failed ? others : 0;
    route->origin->rows_saved += others;
}

static void count_single(Collector *collector, const Placed *row, Route *route)
{
    const Sample *sample = &row->sample;
    route_to_cell(collector, row, sample->failures, route);
    route->is_reusable = true;
    if (collector->is_pooling && sample->stamp_us && collector->chunk->count < POOL_CHUNK_ROWS &&
        collector_pool(collector, route, row->span, row->time_us, sample->values, 1))
        return;
    bool is_large = false;
    for (size_t kind = 0; kind < TOTAL_KINDS; kind++)
        is_large |= sample->values[kind] >= TALLY_VALUE_LIMIT;
    Tally *tally = find_tally(collector, row, route, is_large);
    collector_count(collector, route, tally, row->span, row->time_us, sample->values, 1);
}

static void count_placed(Collector *collector, const SampleRules *rules, const Placed *row,
                         Route *route)
{
    const Sample *sample = &row->sample;
    if (sample->count == 1) {
        count_single(collector, row, route);
    } else {
        count_batch(collector, row, route, sample->failures);
        if (sample->failures && sample->failures < sample->count) {
            count_batch(collector, row, route, false);
            route->origin->rows_saved++;
        }
    }
    const WindowKey window = {row->window_start_us, hash_window(row->window_start_us)};
    if (rules->threads_come_apart)
        origin_add_start(route->origin, row->span.first_start_us);
    else if (sample->stamp_us)
        origin_add_threads(route->origin, window, row->span.first_start_us,
                           (uint32_t)sample->values[VALUE_THREADS]);
    if (sample->present & VALUE_BIT(VALUE_WAIT_US))
        collector_count_wait(collector, row->window_start_us, sample->values[VALUE_WAIT_US]);
}

bool collector_add(Collector *collector, const SampleRules *rules, const SampleFields *fields,
                   const Sample *numbers, Route *route, RowFault *fault)
{
    Placed row;
    row.fields = fields;
    *route = (Route){0};
    if (numbers)
        row.sample = *numbers;
    if (!(numbers || sample_parse_numbers(rules, &collector->time, fields, &row.sample, fault)) ||
        !sample_parse_texts(fields, &row.sample, fault) ||
        !(row.label = naming_shape_label(&collector->naming, rules, fields, fault)))
        return false;
    if (!row.label->is_kept) {
        *route = ROUTE_FILTERED;
        collector_pass_over(collector, route);
    } else if (place_in_time(collector, rules, &row, fault) &&
               measure(collector->settings->metric, &row, fault) &&
               (route->origin = find_origin(collector, fields, fault))) {
        count_placed(collector, rules, &row, route);
    } else {
        return false;
    }
    if (text_equal(fields->of[JTL_LAST], TEXT("1"))) {
        collector->findings.replays_finished++;
        route->is_reusable = false;
    }
    return true;
}

bool collector_add_threads(Collector *collector, const SampleRules *rules,
                           const SampleFields *fields, RowFault *fault)
{
    Placed row = {.fields = fields};
    if (!sample_parse_numbers(rules, &collector->time, fields, &row.sample, fault) ||
        !place_in_time(collector, rules, &row, fault))
        return false;
    Origin *origin = find_origin(collector, fields, fault);
    if (origin && row.sample.stamp_us) {
        const uint32_t threads = (uint32_t)row.sample.values[VALUE_THREADS];
        thread_count_join(
            origin_find_window(origin, row.window_start_us),
            (ThreadCount){row.window_start_us, row.span.first_start_us, threads, threads});
    }
    return origin;
}

bool collector_note_fault(Collector *collector, const RowFault *fault, const char *name,
                          uint64_t line, Error *error)
{
    if (fault->is_fatal)
        return error_set(error, "%s:%" PRIu64 ": %s", name, line, fault->error.message);
    findings_skip(&collector->findings, fault, line);
    return true;
}
