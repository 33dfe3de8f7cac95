/* A run on a virtual clock, which jumps from each event to the next. Every loader is the sleep
 * loader, in this process, with the slots and the queue that it would have in its own. */
#include "common/interrupt.h"
#include "replay/loader/slots.h"
#include "replay/run.h"

/* A closed loop that has gone round this often without taking any time will never end. */
enum { MOST_ROUNDS_AT_ONCE = 1000 };

typedef struct Simulation Simulation;

typedef struct {
    Outlet outlet;
    Simulation *simulation;
    Slots *slots;
    uint32_t number;
    int64_t wake_ns; /* an entry among the events for any other time is stale */
    bool is_touched;
} Station;

struct Simulation {
    Engine *engine;
    LIST(Station *) stations;
    LIST(Station *) touched; /* those that have been sent something */
    DueQueue events;
    Buffer results;
    int64_t now_ns;
    bool is_draining;
};

static void touch(Station *station)
{
    if (!station->is_touched)
        LIST_PUSH(&station->simulation->touched, station);
    station->is_touched = true;
}

static void deliver(Outlet *outlet, Ticket *ticket)
{
    Station *station = (Station *)outlet;
    slots_accept(station->slots, ticket->request);
    touch(station);
}

static bool add_group(Simulation *simulation, const GroupPlan *group, OutletList *outlets,
                      Error *error)
{
    const SlotsSetup setup = {.kind = &sleep_loader,
                              .loader = {.slot_count = group->slot_count},
                              .overload = group->dispatch.overload,
                              .is_simulated = true,
                              .results = &simulation->results};
    for (size_t i = 0; i < group->process_count * MAX(group->launchers.count, 1); i++) {
        Station *station = NEW(Station);
        *station = (Station){
            .outlet = {.deliver = deliver, .slot_count = group->slot_count, .loader_count = 1},
            .simulation = simulation,
            .number = (uint32_t)simulation->stations.count,
            .wake_ns = NEVER};
        LIST_PUSH(&simulation->stations, station);
        LIST_PUSH(outlets, &station->outlet);
        if (!slots_open(&station->slots, &setup, error))
            return false;
    }
    return true;
}

static void advance(Station *station)
{
    Simulation *simulation = station->simulation;
    const int64_t wake_ns = slots_advance(station->slots, simulation->now_ns);
    if (wake_ns != station->wake_ns && wake_ns != NEVER)
        due_queue_push(&simulation->events, wake_ns, station);
    station->wake_ns = wake_ns;
    Tickets *tickets = &simulation->engine->tickets;
    for (size_t at = 0; at < simulation->results.size;) {
        ResultRecord *result = (ResultRecord *)(simulation->results.data + at);
        result->loader_plus_one += station->number;
        tickets_finish(tickets, tickets->by_id.items[result->id], result);
        at += result->frame.size;
    }
    simulation->results.size = 0;
}

static void advance_due(Simulation *simulation)
{
    for (DueEntry first;
         (first = due_queue_first(&simulation->events)).due_ns <= simulation->now_ns;) {
        Station *station = due_queue_pop(&simulation->events);
        if (station->wake_ns == first.due_ns) {
            station->wake_ns = NEVER;
            advance(station);
        }
    }
}

static void advance_touched(Simulation *simulation)
{
    for (size_t i = 0; i < simulation->touched.count; i++) {
        simulation->touched.items[i]->is_touched = false;
        advance(simulation->touched.items[i]);
    }
    simulation->touched.count = 0;
}

static void drain(Simulation *simulation)
{
    simulation->is_draining = true;
    for (size_t i = 0; i < simulation->stations.count; i++) {
        slots_drain(simulation->stations.items[i]->slots);
        touch(simulation->stations.items[i]);
    }
}

/* Whether only the clock would end some generator. */
static bool needs_time_to_pass(const Plan *plan)
{
    for (size_t i = 0; i < plan->generators.count; i++) {
        const FeedSettings *feed = &plan->generators.items[i].feed;
        if (feed->duration_us && !feed->request_limit && feed->trace.speed == 0)
            return true;
    }
    return false;
}

static void check_clock(Simulation *simulation, uint64_t rounds_at_once)
{
    Error error;
    if (simulation->now_ns > LONGEST_NS)
        error_set(&error, "the simulation has run past 31 years");
    else if (rounds_at_once == MOST_ROUNDS_AT_ONCE && needs_time_to_pass(simulation->engine->plan))
        error_set(&error, "the simulated clock stands still, as requests take no time; "
                          "give --service");
    else
        return;
    engine_fail(simulation->engine, &error);
}

/* At each moment, what ends comes before what arrives, and so makes room for it. */
static void drive(Simulation *simulation)
{
    Engine *engine = simulation->engine;
    for (uint64_t rounds_at_once = 0;; rounds_at_once++) {
        advance_due(simulation);
        check_clock(simulation, rounds_at_once);
        const int64_t wake_ns = engine_advance(engine, simulation->now_ns);
        if (engine_is_done(engine))
            return;
        if (engine->is_stopping && !simulation->is_draining)
            drain(simulation);
        advance_touched(simulation);
        const int64_t event_ns = due_queue_first(&simulation->events).due_ns;
        if (!engine->has_results && MIN(wake_ns, event_ns) > simulation->now_ns) {
            simulation->now_ns = MIN(wake_ns, event_ns);
            rounds_at_once = 0;
        }
    }
}

bool run_simulation(Engine *engine, OutletList *groups, Error *error)
{
    const Plan *plan = engine->plan;
    Simulation simulation = {.engine = engine};
    bool is_done = true;
    for (size_t i = 0; is_done && i < plan->groups.count; i++)
        is_done = add_group(&simulation, &plan->groups.items[i], &groups[i], error);
    Sink *sink;
    is_done = is_done && sink_open(&sink, plan->run.output_path, plan->run.overwrites, error);
    if (is_done) {
        const int64_t start_at_us = plan->run.start_at_us;
        engine_start(engine, groups, sink, 0,
                     start_at_us == START_NOW ? clock_read_ns(CLOCK_REALTIME) / NS_PER_US
                                              : start_at_us);
        interrupt_defer();
        drive(&simulation);
        is_done = engine_finish(engine, simulation.now_ns, 0, error);
    }
    for (size_t i = 0; i < simulation.stations.count; i++) {
        slots_close(simulation.stations.items[i]->slots);
        free(simulation.stations.items[i]);
    }
    free(simulation.stations.items);
    free(simulation.touched.items);
    due_queue_free(&simulation.events);
    buffer_free(&simulation.results);
    return is_done;
}
