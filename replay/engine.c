#include "replay/engine.h"

#include "common/interrupt.h"
#include "replay/termination.h"

/* Far enough ahead that a hiccup of this process delays nothing. */
#define LEAD_NS (100 * NS_PER_MS)

void engine_fail(Engine *engine, const Error *error)
{
    if (!engine->has_failed)
        engine->failure = *error;
    engine->has_failed = engine->is_stopping = true;
    for (size_t i = 0; i < engine->plan->dispatchers.count; i++)
        engine->dispatchers[i].overload.is_draining = true;
}

static void fail_with(Engine *engine, ExitStatus status, const char *message)
{
    Error error;
    error_format(&error, status, "%s", message);
    engine_fail(engine, &error);
}

static void heed_signals(Engine *engine)
{
    if (!engine->is_stopping && (interrupt_requested() || termination_requested()))
        fail_with(engine, STATUS_INTERRUPTED, "interrupted; the results are incomplete");
}

static uint32_t active_users(const Feed *feed, int64_t time_ns)
{
    const GeneratorKind *kind = feed->settings->kind;
    const int64_t into_ns = time_ns - feed->origin_ns;
    return kind->active_users && into_ns < feed->duration_ns
               ? kind->active_users(feed->generator, into_ns)
               : 0;
}

static bool has_users(const Feed *feed)
{
    return feed->settings->kind->active_users != NULL;
}

/* Requests in flight are counted as JMeter counts threads: at the end of each. */
static void count_threads(Engine *engine, const Feed *own, Row *row)
{
    for (; due_queue_first(&engine->not_yet_due).due_ns <= row->result->end_ns; engine->in_flight++)
        due_queue_pop(&engine->not_yet_due);
    const uint64_t running = MIN(engine->in_flight, engine->slot_count);
    uint64_t all = running;
    for (size_t i = 0; engine->has_users && i < engine->plan->generators.count; i++)
        all += active_users(&engine->feeds[i], row->request->due_ns);
    row->all_threads = (uint32_t)MIN(all, UINT32_MAX);
    row->group_threads = has_users(own) ? active_users(own, row->request->due_ns)
                                        : (uint32_t)MIN(running, UINT32_MAX);
    engine->in_flight -= !has_users(own);
}

static void acknowledge(Engine *engine, Feed *feed, const Ticket *ticket, int64_t end_ns)
{
    Ticket *next = feed_acknowledge(feed, ticket->request, end_ns);
    if (next)
        LIST_PUSH(&engine->released, next);
}

static void handle_result(void *context, Ticket *ticket, const ResultRecord *result)
{
    Engine *engine = context;
    Feed *feed = &engine->feeds[ticket->source];
    Row row = {.request = ticket->request, .result = result, .generator = ticket->source};
    count_threads(engine, feed, &row);
    recorder_add(&engine->recorder, &row);
    acknowledge(engine, feed, ticket, result->end_ns);
    engine->has_results = true;
    if (UNLIKELY(result->flags & RESULT_ABORTS) && !engine->has_failed)
        fail_with(engine, STATUS_FAILED,
                  "stopped, as a request could not start in time (--overload abort)");
}

bool engine_open(Engine *engine, const Plan *plan, Error *error)
{
    *engine = (Engine){
        .plan = plan,
        .tickets = {.handle_result = handle_result, .context = engine},
        .feeds = memory_new(plan->generators.count, sizeof(Feed)),
        .dispatchers = memory_new(plan->dispatchers.count, sizeof(Dispatcher)),
        .starved_since_ns = NEVER,
        .quiet_until_ns = INT64_MIN,
    };
    for (size_t i = 0; i < plan->generators.count; i++) {
        if (!feed_open(&engine->feeds[i], &plan->generators.items[i].feed, plan->run.is_simulated,
                       error))
            return false;
        engine->has_users |= has_users(&engine->feeds[i]);
    }
    return true;
}

static void start_dispatcher(Engine *engine, size_t index, const OutletList *groups, uint64_t seed)
{
    const DispatcherPlan *plan = &engine->plan->dispatchers.items[index];
    Dispatcher *dispatcher = &engine->dispatchers[index];
    dispatcher_init(dispatcher, &plan->settings, &engine->tickets, seed,
                    engine->plan->run.is_simulated);
    for (size_t i = 0; i < plan->to.count; i++) {
        const Destination next = plan->to.items[i];
        if (next.kind == PART_DISPATCHER)
            dispatcher_add_outlet(dispatcher, &engine->dispatchers[next.index].outlet);
        for (size_t k = 0; next.kind == PART_GROUP && k < groups[next.index].count; k++)
            dispatcher_add_outlet(dispatcher, groups[next.index].items[k]);
    }
    /* A simulation sends ahead only for speed, and only if that cannot change the order. */
    if (!engine->plan->run.is_simulated ||
        (engine->plan->generators.count == 1 && !engine->has_users))
        engine->lead_ns = MAX(engine->lead_ns, LEAD_NS + dispatcher->outlet.round_trip_ns);
}

void engine_start(Engine *engine, const OutletList *groups, Sink *sink, int64_t origin_ns,
                  int64_t origin_us)
{
    const Plan *plan = engine->plan;
    /* The generators draw first, so that their requests do not depend on the loaders. */
    Random generator_seeds = {plan->run.seed};
    Random dispatcher_seeds = {random_next(&generator_seeds)};
    interrupt_defer();
    termination_defer();
    recorder_open(&engine->recorder, sink, origin_ns, origin_us);
    for (size_t i = 0; i < plan->groups.count; i++) {
        for (size_t k = 0; k < groups[i].count; k++)
            engine->slot_count += groups[i].items[k]->slot_count;
    }
    for (size_t i = 0; i < plan->dispatch_order.count; i++)
        start_dispatcher(engine, plan->dispatch_order.items[i], groups,
                         random_next(&dispatcher_seeds));
    for (size_t i = 0; i < plan->generators.count; i++)
        feed_start(&engine->feeds[i],
                   &engine->dispatchers[plan->generators.items[i].dispatcher].outlet, origin_ns,
                   random_next(&generator_seeds));
}

static void count_in_flight(Engine *engine, const Ticket *ticket, int64_t now_ns)
{
    if (has_users(&engine->feeds[ticket->source]))
        return;
    if (ticket->request->due_ns <= now_ns)
        engine->in_flight++;
    else
        due_queue_push(&engine->not_yet_due, ticket->request->due_ns, engine);
}

/* At full speed a request is due when it starts, so one that has waited for its session until after
 * --duration is no part of the run. */
static bool withdraws(Engine *engine, Ticket *ticket, int64_t now_ns)
{
    Feed *feed = &engine->feeds[ticket->source];
    if (!(ticket->request->flags & REQUEST_IS_IMMEDIATE) ||
        now_ns - feed->origin_ns < feed->duration_ns)
        return false;
    acknowledge(engine, feed, ticket, now_ns);
    tickets_release(&engine->tickets, ticket);
    engine->recorder.account.taken--;
    return true;
}

static void send_released(Engine *engine, int64_t now_ns)
{
    /* The list grows if one of them ends at once. */
    for (size_t i = 0; i < engine->released.count; i++) {
        Ticket *ticket = engine->released.items[i];
        if (withdraws(engine, ticket, now_ns))
            continue;
        count_in_flight(engine, ticket, now_ns);
        if (engine->is_stopping && ticket->request->due_ns < now_ns) {
            ResultRecord result = result_record_unrun(ticket->request, OUTCOME_CANCELLED, now_ns);
            tickets_finish(&engine->tickets, ticket, &result);
        } else {
            outlet_send(engine->feeds[ticket->source].outlet, ticket);
        }
    }
    engine->released.count = 0;
}

/* Returns the time of the first request that it leaves, or NEVER. */
static int64_t send_from(Engine *engine, uint32_t index, int64_t now_ns)
{
    Feed *feed = &engine->feeds[index];
    while (!engine->is_stopping) {
        const int64_t due_ns = feed_next_due_ns(feed, now_ns);
        if (due_ns > now_ns + engine->lead_ns)
            return due_ns;
        Ticket *ticket = feed_take(feed, &engine->tickets, due_ns);
        ticket->source = index;
        engine->recorder.account.taken++;
        if (feed_lets_go(feed, ticket)) {
            count_in_flight(engine, ticket, now_ns);
            outlet_send(feed->outlet, ticket);
        }
    }
    return NEVER;
}

static void note_starvation(Engine *engine, bool is_starved, int64_t now_ns)
{
    if (engine->starved_since_ns != NEVER && !is_starved)
        account_add_stall(&engine->recorder.account, LIMIT_TRACE, engine->starved_since_ns, now_ns);
    engine->starved_since_ns = is_starved ? MIN(engine->starved_since_ns, now_ns) : NEVER;
}

static int64_t send_generated(Engine *engine, int64_t now_ns)
{
    if (now_ns < engine->quiet_until_ns && !engine->is_stopping)
        return engine->quiet_until_ns;
    int64_t next_due_ns = NEVER, give_up_ns = NEVER;
    bool is_starved = false, heeds_results = engine->has_users;
    for (uint32_t i = 0; i < engine->plan->generators.count && !engine->is_stopping; i++) {
        const int64_t due_ns = send_from(engine, i, now_ns);
        const Supply *supply = &engine->feeds[i].supply;
        next_due_ns = MIN(next_due_ns, due_ns);
        heeds_results |= due_ns == NEVER;
        if (UNLIKELY(supply->is_starved)) {
            const int64_t until_ns = feed_await_trace(&engine->feeds[i], now_ns);
            give_up_ns = MIN(give_up_ns, until_ns);
            /* In a simulation, a signal is what has ended the wait. */
            heed_signals(engine);
        }
        is_starved |= supply->is_starved;
        if (supply->has_ended && supply_failure(supply))
            engine_fail(engine, supply_failure(supply));
    }
    note_starvation(engine, is_starved, now_ns);
    engine->has_more = !engine->is_stopping && (next_due_ns != NEVER || is_starved);
    /* Waking a little after the lead allows lets requests go in batches. */
    const int64_t wake_ns = next_due_ns == NEVER ? NEVER : next_due_ns - engine->lead_ns / 4 * 3;
    engine->quiet_until_ns = heeds_results ? INT64_MIN : wake_ns;
    return MIN(wake_ns, give_up_ns);
}

int64_t engine_advance(Engine *engine, int64_t now_ns)
{
    heed_signals(engine);
    if (!engine->is_stopping && sink_has_failed(engine->recorder.sink))
        fail_with(engine, STATUS_FAILED, "cannot write the results");
    send_released(engine, now_ns);
    engine->has_results = false;
    int64_t wake_ns = send_generated(engine, now_ns);
    const Plan *plan = engine->plan;
    for (size_t i = plan->dispatch_order.count; i-- > 0;) {
        const int64_t next_ns =
            dispatcher_advance(&engine->dispatchers[plan->dispatch_order.items[i]], now_ns);
        wake_ns = MIN(wake_ns, next_ns);
    }
    return engine->has_results ? now_ns : wake_ns;
}

void engine_watch(const Engine *engine, Poller *poller)
{
    for (size_t i = 0; !engine->is_stopping && i < engine->plan->generators.count; i++)
        supply_watch(&engine->feeds[i].supply, poller);
}

static void print_account(Engine *engine, int64_t end_ns, int64_t cpu_ns)
{
    const Plan *plan = engine->plan;
    RunFacts facts = {.slot_count = engine->slot_count,
                      .is_simulated = plan->run.is_simulated,
                      .length_ns = end_ns - engine->recorder.origin_ns,
                      .cpu_ns = cpu_ns};
    for (size_t i = 0; i < plan->generators.count; i++) {
        const TraceSkips skips = supply_stop(&engine->feeds[i].supply);
        facts.skips.filtered += skips.filtered;
        facts.skips.malformed += skips.malformed;
        facts.has_target |= plan->generators.items[i].feed.trace.has_effects;
        supply_print_notes(&engine->feeds[i].supply);
    }
    account_print(&engine->recorder.account, &facts);
}

bool engine_finish(Engine *engine, int64_t end_ns, int64_t cpu_ns, Error *error)
{
    const bool is_written = recorder_close(&engine->recorder, !engine->has_failed, error);
    print_account(engine, end_ns, cpu_ns);
    account_free(&engine->recorder.account);
    if (is_written && engine->has_failed)
        *error = engine->failure;
    return is_written && !engine->has_failed;
}

void engine_close(Engine *engine)
{
    for (size_t i = 0; i < engine->plan->generators.count; i++)
        feed_close(&engine->feeds[i]);
    for (size_t i = 0; i < engine->plan->dispatchers.count; i++)
        dispatcher_free(&engine->dispatchers[i]);
    free(engine->feeds);
    free(engine->dispatchers);
    free(engine->released.items);
    due_queue_free(&engine->not_yet_due);
    tickets_free(&engine->tickets);
}
