/* The benchmark generator: as fast as the loaders acknowledge. It keeps every slot filled, and
 * queues as many more as were acknowledged in the last few milliseconds. So quick requests travel
 * in large batches, and slow ones do not pile up past the end of the run. */
#include "replay/generator/generator.h"

#define PERIOD_NS (2 * NS_PER_MS)
/* More would only push the requests out of the processor's cache. */
enum { MOST_QUEUED = 4096 };

typedef struct {
    uint64_t slot_count;
    uint64_t outstanding;
    int64_t period_ns, period_end_ns;
    uint64_t in_period, in_last_period; /* acknowledgements */
} Benchmark;

static void *open_benchmark(const GeneratorSetup *setup)
{
    Benchmark *benchmark = NEW(Benchmark);
    benchmark->slot_count = setup->slot_count;
    benchmark->period_ns = PERIOD_NS + setup->round_trip_ns;
    return benchmark;
}

static int64_t next_due_ns(void *state, const RequestRecord *upcoming, int64_t now_ns)
{
    const Benchmark *benchmark = state;
    const uint64_t recent = benchmark->in_period + benchmark->in_last_period;
    const uint64_t window = benchmark->slot_count + MIN(recent, (uint64_t)MOST_QUEUED);
    return benchmark->outstanding < window ? MAX(now_ns, 0) : NEVER;
}

static void take(void *state, RequestRecord *request)
{
    ((Benchmark *)state)->outstanding++;
    request->flags |= REQUEST_IS_IMMEDIATE;
}

static void acknowledge(void *state, const RequestRecord *request, int64_t end_ns)
{
    Benchmark *benchmark = state;
    if (end_ns >= benchmark->period_end_ns) {
        const bool follows_on = end_ns - benchmark->period_end_ns < benchmark->period_ns;
        benchmark->in_last_period = follows_on ? benchmark->in_period : 0;
        benchmark->in_period = 0;
        benchmark->period_end_ns = end_ns + benchmark->period_ns;
    }
    benchmark->in_period++;
    benchmark->outstanding--;
}

const GeneratorKind benchmark_generator = {
    .variant = {.name = "benchmark"},
    .open = open_benchmark,
    .next_due_ns = next_due_ns,
    .take = take,
    .acknowledge = acknowledge,
};
