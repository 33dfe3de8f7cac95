#include "replay/plan/source.h"

/* The end of a run that nothing else would end. */
#define USUAL_DURATION_US (60 * US_PER_S)
enum { USUAL_SIMULATED_REQUESTS = 1000000 };

static const char *generator_name(size_t index)
{
    return generator_variant(index) ? generator_variant(index)->name : NULL;
}

#define FIELD(name) .offset = offsetof(FeedSettings, name)

const Option feed_options[] = {
    {"generator", 0, "NAME", "when requests are due (default trace, or what its options imply)",
     option_choice, FIELD(named_kind), .choice = generator_name},
    {"duration", 0, "TIME",
     "send nothing that is due after this time into the run (default to the end of the trace; "
     "without one, 1m)",
     option_duration, FIELD(duration_us), .min = 1, .max = LONGEST_US},
    {"requests", 0, "N", "send at most N requests", option_uint64, FIELD(request_limit), .min = 1},
    {"service", 0, "TIME",
     "the service time, in place of any recorded: 10ms, exponential:10ms, erlang:10ms:4 and so on",
     option_random_time, FIELD(service)},
    {"sessions", 0, NULL, "keep each user's requests in order, with one under way", option_flag,
     FIELD(keeps_sessions)},
    {0},
};

static bool set_end(FeedSettings *feed, bool is_simulated, Error *error)
{
    const GeneratorKind *kind = feed->kind;
    bool has_own_end = false;
    if (kind->check && !kind->check(feed->settings, &has_own_end, error))
        return false;
    const bool has_end = has_own_end || feed->request_limit || feed->duration_us;
    feed->trace.should_repeat = has_end && !kind->trace_speed;
    if (feed->has_trace)
        return true;
    if (is_simulated && !feed->service.mean_us)
        return error_usage(error, "a simulation needs service times: a trace, or --service");
    if (!has_end && is_simulated)
        feed->request_limit = USUAL_SIMULATED_REQUESTS;
    else if (!has_end)
        feed->duration_us = USUAL_DURATION_US;
    return true;
}

static bool apply_trace_options(const Section *section, TraceSettings *trace, Error *error)
{
    return section_apply(section, trace_options, trace, error) &&
           section_apply(section, label_filter_options, &trace->labels, error) &&
           section_apply(section, timestamp_options, &trace->stamps, error) &&
           section_apply(section, input_options, &trace->input, error);
}

bool feed_settings_build(FeedSettings *feed, const Section *section, const FeedContext *context,
                         Error *error)
{
    *feed = (FeedSettings){.named_kind = NOT_NAMED, .trace = trace_defaults};
    if (!section_apply(section, feed_options, feed, error))
        return false;
    const Variant *variant =
        section_choose(section, generator_variant, feed->named_kind, generator_variant(0));
    const GeneratorKind *kind = feed->kind = (const GeneratorKind *)variant;
    feed->has_trace = context->traces.count || kind->trace_speed;
    if (!section_configure(section, variant, &feed->settings, error))
        return false;
    if (feed->has_trace && !apply_trace_options(section, &feed->trace, error))
        return false;
    feed->trace.paths = context->traces;
    feed->trace.seed = context->seed;
    feed->trace.speed = kind->trace_speed ? kind->trace_speed(feed->settings) : 0;
    feed->trace.duration_us = feed->duration_us;
    feed->trace.is_live = !context->is_simulated;
    feed->trace.has_effects = context->has_effects;
    return set_end(feed, context->is_simulated, error);
}

void feed_settings_free(FeedSettings *feed)
{
    variant_free_settings((const Variant *)feed->kind, feed->settings);
    trace_settings_free(&feed->trace);
}
