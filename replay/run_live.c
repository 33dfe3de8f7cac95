/* A run on the real clock, with loader processes. */
#include "common/status_line.h"
#include "common/timestamp.h"
#include "replay/process/fleet.h"
#include "replay/result/live_line.h"
#include "replay/run.h"
#include "replay/termination.h"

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

/* When the run begins, since the epoch. */
static bool choose_origin(const RunSettings *run, const Fleet *fleet, int64_t *origin_us,
                          Error *error)
{
    const int64_t now_us = clock_read_ns(CLOCK_REALTIME) / NS_PER_US;
    *origin_us = run->start_at_us;
    if (run->start_at_us == START_NOW) {
        int64_t round_trip_ns = 0;
        for (size_t i = 0; i < fleet->links.count; i++)
            round_trip_ns = MAX(round_trip_ns, fleet->links.items[i]->outlet.round_trip_ns);
        *origin_us = now_us + (HEAD_START_NS + 2 * round_trip_ns) / NS_PER_US;
    }
    if (*origin_us < now_us)
        return error_set(error, "--start-at %s had passed when the loaders were ready, at %s",
                         timestamp_format(*origin_us).text, timestamp_format(now_us).text);
    return *origin_us - now_us <= LONGEST_US ||
           error_usage(error, "--start-at is more than 31 years away");
}

static bool start(Engine *engine, const Fleet *fleet, const OutletList *groups, Error *error)
{
    const RunSettings *run = &engine->plan->run;
    int64_t origin_us;
    Sink *sink;
    /* Opening a pipe, or emptying a large file, takes time; but a refusal must spare the file. */
    if (!choose_origin(run, fleet, &origin_us, error) ||
        !sink_open(&sink, run->output_path, run->overwrites, error) ||
        (run->start_at_us == START_NOW && !choose_origin(run, fleet, &origin_us, error)))
        return false;
    const int64_t epoch_offset_ns = clock_read_ns(CLOCK_REALTIME) - clock_now_ns();
    engine_start(engine, groups, sink, origin_us * NS_PER_US - epoch_offset_ns, origin_us);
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
        if (termination_requested())
            fleet_abandon(fleet);
        else if (fleet_failure(fleet))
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
