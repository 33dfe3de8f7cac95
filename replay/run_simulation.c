/* A run on a virtual clock, which jumps from each event to the next. */
#include "replay/loader/model.h"
#include "replay/run.h"

/* A closed loop that has gone round this often without taking any time will never end. */
enum { MOST_ROUNDS_AT_ONCE = 1000 };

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

static void check_clock(Engine *engine, int64_t now_ns)
{
    Error error;
    if (now_ns > LONGEST_NS)
        error_set(&error, "the simulation has run past 31 years");
    else if (needs_time_to_pass(engine->plan))
        error_set(&error, "the simulated clock stands still, as %s",
                  engine->recorder.account.outcomes[OUTCOME_DROPPED]
                      ? "users whose request is dropped ask again at once; give --think"
                      : "requests take no time; give --service");
    else
        return;
    engine_fail(engine, &error);
}

/* At each moment, what ends comes before what arrives, and so makes room for it. */
static void drive(Engine *engine, Model *model)
{
    for (uint64_t rounds_at_once = 0;; rounds_at_once++) {
        model_advance(model);
        if (UNLIKELY(model->now_ns > LONGEST_NS || rounds_at_once == MOST_ROUNDS_AT_ONCE))
            check_clock(engine, model->now_ns);
        const int64_t wake_ns = engine_advance(engine, model->now_ns);
        if (engine_is_done(engine))
            return;
        if (UNLIKELY(engine->is_stopping))
            model_drain(model);
        const int64_t event_ns = model_next_event_ns(model);
        if (MIN(wake_ns, event_ns) > model->now_ns) {
            model->now_ns = MIN(wake_ns, event_ns);
            rounds_at_once = 0;
        }
    }
}

bool run_simulation(Engine *engine, OutletList *groups, Error *error)
{
    const Plan *plan = engine->plan;
    Sink *sink;
    if (!sink_open(&sink, plan->run.output_path, plan->run.overwrites, error))
        return false;
    Model model = {.tickets = &engine->tickets};
    for (size_t i = 0; i < plan->groups.count; i++) {
        const GroupPlan *group = &plan->groups.items[i];
        for (size_t k = 0; k < group->process_count * MAX(group->launchers.count, 1); k++)
            LIST_PUSH(&groups[i],
                      model_add_loader(&model, group->slot_count, group->dispatch.overload));
    }
    const int64_t start_at_us = plan->run.start_at_us;
    engine_start(engine, groups, sink, 0,
                 start_at_us == START_NOW ? clock_read_ns(CLOCK_REALTIME) / NS_PER_US
                                          : start_at_us);
    drive(engine, &model);
    const bool is_done = engine_finish(engine, model.now_ns, 0, error);
    model_free(&model);
    return is_done;
}
