/* The trace generator: each request at its recorded time, divided by the speed. At --speed max it
 * leaves the pace to the benchmark generator. */
#include "replay/generator/distribution.h"
#include "replay/generator/generator.h"

typedef struct {
    double speed; /* 0 for max */
} Timing;

typedef struct {
    double speed;
    void *benchmark;
} Playback;

static bool parse_speed(const Option *option, const char *value, void *field, Error *error)
{
    double *speed = field;
    *speed = 0;
    if (text_is_any_case(text_of(value), "max") ||
        (decimal_parse(text_of(value), speed) && *speed > 0))
        return true;
    return error_usage(error, "expected a factor above 0, such as 2 or 0.5, or max");
}

static const Option options[] = {
    {"speed", 0, "X|max", "replay X times as fast as recorded, or flat out (default 1)",
     parse_speed, .offset = offsetof(Timing, speed)},
    {0},
};

static double trace_speed(const void *settings)
{
    return ((const Timing *)settings)->speed;
}

static void *open_playback(const GeneratorSetup *setup)
{
    Playback *playback = NEW(Playback);
    playback->speed = trace_speed(setup->settings);
    if (playback->speed == 0)
        playback->benchmark = benchmark_generator.open(setup);
    return playback;
}

static int64_t next_due_ns(void *state, const RequestRecord *upcoming, int64_t now_ns)
{
    const Playback *playback = state;
    if (playback->benchmark)
        return benchmark_generator.next_due_ns(playback->benchmark, upcoming, now_ns);
    const double due_ns = (double)upcoming->due_ns / playback->speed;
    return due_ns < (double)LONGEST_NS ? (int64_t)(MAX(due_ns, 0) + 0.5) : LONGEST_NS;
}

static void take(void *state, RequestRecord *request)
{
    const Playback *playback = state;
    if (playback->benchmark)
        benchmark_generator.take(playback->benchmark, request);
}

static void acknowledge(void *state, const RequestRecord *request, int64_t end_ns)
{
    const Playback *playback = state;
    if (playback->benchmark)
        benchmark_generator.acknowledge(playback->benchmark, request, end_ns);
}

static void close_playback(void *state)
{
    free(((Playback *)state)->benchmark);
}

const GeneratorKind trace_generator = {
    .variant = {"trace", options, sizeof(Timing), &(const Timing){.speed = 1}},
    .trace_speed = trace_speed,
    .open = open_playback,
    .next_due_ns = next_due_ns,
    .take = take,
    .acknowledge = acknowledge,
    .close = close_playback,
};
