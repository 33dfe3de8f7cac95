#include "reduce/csv/quick.h"

/* Gives what the kernel could not vouch for to the careful field parser. */
static void parse_values(RowReader *reader, CsvRows rows, ValueKind kind)
{
    const Table *table = &reader->table;
    const size_t column = (size_t)table->layout.position[value_column(kind)];
    const uint32_t unit_ns = table->rules.unit_ns[kind];
    uint64_t *values = reader->values[kind];
    if (unit_ns == NS_PER_US || unit_ns == NS_PER_MS) {
        const CsvNumbers numbers =
            csv_numbers_like_first(table->shape.dialect, rows, column, unit_ns / NS_PER_US);
        if (reader->collector->settings->kernels->parse_numbers(rows, &numbers, values))
            return;
    } else {
        memset(values, 0xff, rows.count * sizeof *values);
    }
    for (size_t row = 0; row < rows.count; row++) {
        if (values[row] != CSV_NOT_PLAIN || reader->is_odd[row])
            continue;
        const Text field = csv_field_bare(csv_rows_field(rows, row, column));
        const NumberStatus status = sample_parse_value(&table->rules, kind, field, &values[row]);
        if (status == NUMBER_UNSET && kind != VALUE_WAIT_US)
            reader->router.unset[row] |= (uint8_t)VALUE_BIT(kind);
        else
            reader->is_odd[row] = status != NUMBER_READ || values[row] >= TALLY_VALUE_LIMIT;
    }
}

/* Whether the stamps are numbers like the first, which the kernel can scale. */
static bool describe_stamps(RowReader *reader, CsvRows rows, size_t column, CsvStamps *stamps)
{
    uint64_t number;
    if (!csv_stamps_like_first(reader->table.shape.dialect, rows, column, stamps, &number) ||
        (reader->table.rules.stamps_began_in_ms && number >= BEYOND_MS_STAMPS))
        return false;
    stamps->scale = reader->table.rules.stamp_is_us
                        ? 1
                        : timestamp_unit_us(&reader->collector->settings->time, number);
    /* Short of both ends of what a stamp can be, whatever its last eight digits are. */
    const uint64_t reach = 100000000 * stamps->scale;
    return stamps->base && stamps->scale &&
           !__builtin_mul_overflow(stamps->base, stamps->scale, &stamps->base) &&
           stamps->base < INSTANT_LIMIT_US - reach;
}

static void parse_stamps(RowReader *reader, CsvRows rows)
{
    const size_t column = (size_t)reader->table.layout.position[JTL_TIMESTAMP];
    uint64_t *stamps_us = reader->stamps_us;
    CsvStamps stamps;
    if (!describe_stamps(reader, rows, column, &stamps))
        memset(stamps_us, 0xff, rows.count * sizeof *stamps_us);
    else if (reader->collector->settings->kernels->parse_stamps(rows, &stamps, stamps_us))
        return;
    RowFault fault;
    for (size_t row = 0; row < rows.count; row++) {
        if (stamps_us[row] != CSV_NOT_PLAIN)
            continue;
        int64_t stamp_us = 0;
        const Text field = csv_field_bare(csv_rows_field(rows, row, column));
        reader->is_odd[row] = !sample_parse_stamp(&reader->table.rules, &reader->collector->time,
                                                  field, &stamp_us, &fault) ||
                              !stamp_us;
        stamps_us[row] = (uint64_t)stamp_us;
    }
}

static void parse_columns(RowReader *reader, CsvRows rows)
{
    const Table *table = &reader->table;
    memset(reader->is_odd, false, rows.count);
    memset(reader->router.unset, 0, rows.count);
    reader->parsed_kinds = 0;
    parse_stamps(reader, rows);
    for (ValueKind kind = 0; kind < VALUE_KINDS; kind++) {
        if (jtl_has(&table->layout, value_column(kind)) && value_is_read(&table->rules, kind)) {
            parse_values(reader, rows, kind);
            reader->parsed_kinds |= VALUE_BIT(kind);
        }
    }
    router_find(&reader->router, rows);
}

/* Counts rows from `row` on, and stops at the first that needs more than its route. With
 * `is_usual` known, the loop has no tests for the options that are rarely used. */
static ALWAYS_INLINE size_t count_routed(RowReader *reader, size_t row, size_t end, bool is_usual,
                                         bool is_pooling)
{
    Collector *collector = reader->collector;
    const ReduceSettings *settings = collector->settings;
    const SampleRules *rules = &reader->table.rules;
    const int64_t interval_us = settings->interval_us, shift_us = is_usual ? 0 : settings->shift_us;
    const Metric metric = is_usual ? METRIC_ELAPSED : settings->metric;
    const ValueKind measured = is_usual ? VALUE_ELAPSED_US : metric_value(metric);
    const bool stamp_is_end = !is_usual && rules->stamp_is_end;
    const bool has_threads = is_usual || !rules->threads_come_apart;
    const bool has_waits = !is_usual && jtl_has(&reader->table.layout, JTL_WAIT_US);
    const size_t stride = COUNT_OF(reader->values[0]);
    WindowKey window = NO_WINDOW;
    for (; row < end; row++) {
        const Route *route = reader->router.routes[row];
        if (UNLIKELY(!route || reader->is_odd[row]))
            break;
        if (UNLIKELY(!route->origin)) {
            collector_pass_over(collector, route);
            continue;
        }
        const uint64_t *values = &reader->values[0][row];
        const uint64_t elapsed_us = values[VALUE_ELAPSED_US * stride];
        const Span span = sample_span(stamp_is_end, (int64_t)reader->stamps_us[row] + shift_us,
                                      elapsed_us, values[VALUE_IDLE_US * stride]);
        const uint64_t time_us = sample_time(metric, elapsed_us, values[measured * stride]);
        Tally *tally = is_pooling ? NULL : route->series->recent;
        window = is_pooling ? window : tally_window(tally);
        if (UNLIKELY(!window_covers(window.start_us, interval_us, span.first_start_us))) {
            if (!start_is_in_range(span.first_start_us))
                break;
            window.start_us = window_start_of(span.first_start_us, interval_us);
            tally =
                is_pooling ? NULL : tally_find(&collector->tallies, route->series, window.start_us);
            window.hash = is_pooling ? hash_window(window.start_us) : tally->window_hash;
        }
        if (!is_pooling)
            collector_count(collector, route, tally, span, time_us, values, stride);
        else if (!collector_pool(collector, route, span, time_us, values, stride))
            break;
        if (has_threads)
            origin_add_threads(route->origin, window, span.first_start_us,
                               (uint32_t)values[VALUE_THREADS * stride]);
        else
            origin_add_start(route->origin, span.first_start_us);
        if (has_waits)
            collector_count_wait(collector, window.start_us, values[VALUE_WAIT_US * stride]);
    }
    return row;
}

static size_t count_routed_rows(RowReader *reader, size_t row, size_t end)
{
    const ReduceSettings *settings = reader->collector->settings;
    const Table *table = &reader->table;
    if (reader->collector->is_pooling)
        return count_routed(reader, row, end, false, true);
    if (settings->shift_us || settings->metric != METRIC_ELAPSED || table->rules.stamp_is_end ||
        table->rules.threads_come_apart || jtl_has(&table->layout, JTL_WAIT_US))
        return count_routed(reader, row, end, false, false);
    return count_routed(reader, row, end, true, false);
}

/* A row that had no route when its batch was looked up, or that has odd numbers. */
static bool count_unrouted(RowReader *reader, CsvRows rows, size_t row, Error *error)
{
    if (!reader->is_odd[row]) {
        router_find_again(&reader->router, rows, row);
        if (count_routed_rows(reader, row, row + 1) > row)
            return true;
    }
    Text raw[CSV_FIELD_LIMIT];
    for (size_t column = 0; column < rows.columns; column++)
        raw[column] = csv_rows_field(rows, row, column);
    Sample numbers = {(int64_t)reader->stamps_us[row],
                      .present = reader->parsed_kinds & ~(uint32_t)reader->router.unset[row]};
    for (ValueKind kind = 0; kind < VALUE_KINDS; kind++)
        numbers.values[kind] = reader->values[kind][row];
    const WholeRow whole = {raw, reader->is_odd[row] ? NULL : &numbers, .is_terminated = true};
    Route route;
    if (!rows_count_carefully(reader, &whole, &route, error))
        return false;
    if (!reader->is_odd[row])
        router_learn(&reader->router, &route);
    return true;
}

bool quick_count(RowReader *reader, CsvRows rows, Error *error)
{
    parse_columns(reader, rows);
    if (!collector_make_room(reader->collector, rows.count, error))
        return false;
    for (size_t row = 0; (row = count_routed_rows(reader, row, rows.count)) < rows.count; row++) {
        if (!count_unrouted(reader, rows, row, error))
            return false;
    }
    return true;
}
