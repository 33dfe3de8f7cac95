/* A run on the real clock, with loader processes. */
#include "common/interrupt.h"
#include "common/status_line.h"
#include "replay/process/fleet.h"
#include "replay/result/live_line.h"
#include "replay/run.h"

/* Time for the first requests to reach their loaders. */
#define HEAD_START_NS (3 * NS_PER_MS)

static bool spawn_loaders(Engine *engine, Fleet *fleet, OutletList *groups, Error *error)
{
    const Plan *plan = engine->plan;
    Random seeds = {~plan->run.seed};
    for (size_t i = 0; i < plan->groups.count; i++) {
        if (!fleet_add_group(fleet, &plan->groups.items[i], &engine->tickets, &seeds, &groups[i],
                             error))
            return false;
    }
    return fleet_await_ready(fleet, error);
}

static bool start(Engine *engine, const Fleet *fleet, const OutletList *groups, Error *error)
{
    const RunSettings *run = &engine->plan->run;
    const int64_t late_us = clock_read_ns(CLOCK_REALTIME) / NS_PER_US - run->start_at_us;
    if (run->start_at_us && late_us > 0)
        return error_set(error, "--start-at had passed by %s when the loaders were ready",
                         time_text((double)late_us * NS_PER_US).text);
    Sink *sink;
    if (!sink_open(&sink, run->output_path, run->overwrites, error))
        return false;
    int64_t head_start_ns = HEAD_START_NS;
    for (size_t i = 0; i < fleet->links.count; i++)
        head_start_ns =
            MAX(head_start_ns, HEAD_START_NS + 2 * fleet->links.items[i]->outlet.round_trip_ns);
    const int64_t now_ns = clock_now_ns(), epoch_ns = clock_read_ns(CLOCK_REALTIME);
    const int64_t origin_us =
        run->start_at_us ? run->start_at_us : (epoch_ns + head_start_ns) / NS_PER_US;
    engine_start(engine, groups, sink, now_ns + (origin_us * NS_PER_US - epoch_ns), origin_us);
    return true;
}

static int64_t earliest(int64_t a_ns, int64_t b_ns)
{
    return MIN(a_ns, b_ns);
}

static void drive(Engine *engine, Fleet *fleet)
{
    Recorder *recorder = &engine->recorder;
    LiveLine status = live_line_open(engine->plan->run.output_path != NULL);
    for (;;) {
        if (fleet_failure(fleet))
            engine_fail(engine, fleet_failure(fleet));
        const int64_t now_ns = clock_now_ns();
        int64_t wake_ns = engine_advance(engine, now_ns);
        if (engine_is_done(engine))
            break;
        if (engine->is_stopping)
            fleet_drain(fleet);
        const bool expects_more = engine->tickets.outstanding || engine->starved_since_ns == NEVER;
        wake_ns = earliest(wake_ns, recorder_flush(recorder, now_ns, expects_more));
        wake_ns = earliest(wake_ns, live_line_update(&status, &recorder->account,
                                                     now_ns - recorder->origin_ns, now_ns,
                                                     engine->is_stopping));
        engine_watch(engine, &fleet->poller);
        fleet_exchange(fleet, wake_ns);
    }
    status_line_erase();
}

bool run_live(Engine *engine, OutletList *groups, Error *error)
{
    Fleet fleet = {0};
    bool is_done =
        spawn_loaders(engine, &fleet, groups, error) && start(engine, &fleet, groups, error);
    if (is_done) {
        interrupt_defer();
        drive(engine, &fleet);
        const int64_t end_ns = clock_now_ns();
        const int64_t cpu_ns = fleet_stop(&fleet);
        if (fleet_failure(&fleet))
            engine_fail(engine, fleet_failure(&fleet));
        is_done = engine_finish(engine, end_ns, cpu_ns, error);
    }
    fleet_free(&fleet);
    return is_done;
}
