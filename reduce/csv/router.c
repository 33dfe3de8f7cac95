#include "reduce/csv/router.h"

_Static_assert((size_t)BATCH_ROWS <= INTERN_BATCH_LIMIT, "labels are looked up by the batch");

/* An input that ends sooner would spend more on learning whole routes than they save. */
enum { EARLY_ROWS = 2048 };
/* More than this are too seldom met again, and too far from the CPU. */
enum { MANY_ROUTES = 8192 };

void router_open(Router *router, Collector *collector, const Table *table)
{
    router->collector = collector;
    router->table = table;
    router->early_rows_left = collector->naming.shaped.count ? EARLY_ROWS : 0;
}

void router_close(Router *router)
{
    key_cache_free(&router->cache);
    arena_free(&router->label_keys);
    buffer_free(&router->unquoted_thread);
    buffer_free(&router->unquoted_host);
    buffer_free(&router->unquoted_label);
}

static bool should_take_labels_apart(const Router *router)
{
    const Collector *collector = router->collector;
    return jtl_has(&router->table->layout, JTL_LABEL) &&
           (collector->naming.shaped.count >= MANY_LABELS || collector->settings->collapses_ids ||
            router->early_rows_left || router->has_many_routes);
}

void router_forget(Router *router)
{
    /* With `unset`, everything that a row's route depends on. */
    static const JtlColumn deciding[] = {
        JTL_LABEL,           JTL_RESPONSE_CODE, JTL_RESPONSE_MESSAGE, JTL_THREAD_NAME, JTL_SUCCESS,
        JTL_FAILURE_MESSAGE, JTL_SAMPLE_COUNT,  JTL_ERROR_COUNT,      JTL_HOSTNAME,    JTL_LAST,
    };
    _Static_assert(COUNT_OF(deciding) < KEY_SPAN_LIMIT, "one more may be the kind of row");
    const Table *table = router->table;
    router->generation = router->collector->generation;
    router->takes_labels_apart = should_take_labels_apart(router);
    /* Unknown rows are looked up twice, so an empty cache begins with a small batch. */
    router->batch_rows = 2;
    key_cache_reset(&router->cache);
    for (int16_t position = 0; (size_t)position < table->shape.columns; position++) {
        size_t uses = position == table->kind_position;
        for (size_t i = 0; i < COUNT_OF(deciding); i++)
            uses += position == table->layout.position[deciding[i]] &&
                    !(deciding[i] == JTL_LABEL && router->takes_labels_apart);
        if (uses)
            key_cache_use_column(&router->cache, (size_t)position,
                                 uses == 1 && !table->rules.thread_is_group &&
                                     position == table->layout.position[JTL_THREAD_NAME]);
    }
}

void router_tidy(Router *router)
{
    router->has_many_routes |= router->cache.entry_count > MANY_ROUTES;
    if (router->generation != router->collector->generation ||
        router->cache.arena.used > router->collector->cache_limit ||
        router->takes_labels_apart != should_take_labels_apart(router))
        router_forget(router);
}

static Text value_in(const Router *router, CsvRows rows, size_t row, JtlColumn column,
                     Buffer *scratch)
{
    const int16_t position = router->table->layout.position[column];
    return position == JTL_ABSENT
               ? (Text){0}
               : table_field_value(csv_rows_field(rows, row, (size_t)position), scratch);
}

static Text make_label_key(Router *router, CsvRows rows, size_t row)
{
    Text thread = {0}, host = {0};
    if (router->collector->settings->by_group) {
        thread = value_in(router, rows, row, JTL_THREAD_NAME, &router->unquoted_thread);
        host = value_in(router, rows, row, JTL_HOSTNAME, &router->unquoted_host);
    }
    const Text label = value_in(router, rows, row, JTL_LABEL, &router->unquoted_label);
    return arena_copy(
        &router->label_keys,
        naming_label_key(&router->collector->naming, &router->table->rules, label, thread, host));
}

/* The route of a row with this label, and with the other texts of an earlier row. */
static Route *join(Collector *collector, const Route *earlier, ShapedLabel *label, Route *joined)
{
    if (UNLIKELY(!label))
        return NULL;
    if (UNLIKELY(!label->is_kept)) {
        *joined = ROUTE_FILTERED;
        return joined;
    }
    if (UNLIKELY(earlier->is_filtered))
        return NULL;
    *joined = *earlier;
    collector_route_label(collector, label, joined);
    return joined;
}

static void add_labels(Router *router, CsvRows rows, void **routes, Route *joined)
{
    Naming *naming = &router->collector->naming;
    const size_t column = (size_t)router->table->layout.position[JTL_LABEL];
    const bool is_plain = naming_keys_are_plain(naming);
    Text keys[BATCH_ROWS];
    uint16_t keyed_rows[BATCH_ROWS];
    size_t count = 0;
    arena_reset(&router->label_keys);
    for (size_t row = 0; row < rows.count; row++) {
        const Route *route = routes[row];
        if (!route || !route->takes_label)
            continue;
        const Text field = text_trim(csv_rows_field(rows, row, column));
        keys[count] = is_plain && field.data[0] != '"' ? field : make_label_key(router, rows, row);
        keyed_rows[count++] = (uint16_t)row;
    }
    if (!count)
        return;
    ShapedLabel *labels[BATCH_ROWS];
    naming_find_labels(naming, keys, count, labels);
    for (size_t i = 0; i < count; i++) {
        const size_t row = keyed_rows[i];
        routes[row] = join(router->collector, routes[row], labels[i], &joined[row]);
    }
}

void router_find(Router *router, CsvRows rows)
{
    router->collector->settings->kernels->find_keys(rows, router->unset, &router->cache,
                                                    router->routes);
    if (router->takes_labels_apart)
        add_labels(router, rows, router->routes, router->joined);
    router->early_rows_left -= MIN(router->early_rows_left, rows.count);
    router->batch_rows = BATCH_ROWS;
}

void router_find_again(Router *router, CsvRows rows, size_t row)
{
    const CsvRows one = csv_rows_slice(rows, row, 1);
    router->collector->settings->kernels->find_keys(one, &router->unset[row], &router->cache,
                                                    &router->routes[row]);
    router->cached = router->routes[row];
    if (router->takes_labels_apart)
        add_labels(router, one, &router->routes[row], &router->joined[row]);
}

void router_learn(Router *router, const Route *route)
{
    Route *place = router->cached;
    /* A filtered row leaves no word of where one with another label would go. */
    if (!route->is_reusable || (place && !place->is_filtered))
        return;
    /* Texts with ids, or among very many, may never come again: keep them once they have. */
    const bool may_be_unique =
        router->collector->naming.has_met_ids || router->cache.entry_count > MANY_ROUTES;
    if (!place && (!may_be_unique || key_cache_has_missed_before(&router->cache)))
        place = key_cache_add(&router->cache, sizeof *route);
    if (place)
        *place = *route;
}
