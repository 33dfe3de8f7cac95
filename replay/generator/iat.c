/* The iat generator: an open loop with random inter-arrival times. Gaps are drawn in units of one
 * expected request, and the rate turns their sum into a time, so a ramp bends any distribution
 * alike and rounding never adds up. */
#include <math.h>

#include "common/duration.h"
#include "replay/generator/distribution.h"
#include "replay/generator/generator.h"

#define HIGHEST_RATE 1e9

typedef struct {
    double rate_per_s;
    Shape shape;
    const char *steps;
} IatSettings;

typedef struct {
    int64_t length_ns;
    double first_rate_per_s, last_rate_per_s;
} Step;

typedef struct {
    Shape shape;
    Random random;
    Step step;
    double step_requests; /* expected in it */
    Text later_steps;
    int64_t step_start_ns;
    double position; /* expected requests from the start of the step to the next one */
    int64_t due_ns;
} Iat;

static bool parse_rate(Text text, double *rate_per_s)
{
    return decimal_parse(text_trim(text), rate_per_s) && *rate_per_s <= HIGHEST_RATE;
}

/* LENGTH:RATE or LENGTH:FIRST-LAST. */
static bool parse_step(Text text, Step *step)
{
    Text length, first, last;
    int64_t length_us;
    if (!text_split(&text, ':', &length) || !duration_parse(text_trim(length), &length_us) ||
        length_us <= 0 || length_us > LONGEST_US || !text_split(&text, '-', &first))
        return false;
    if (!text_split(&text, ':', &last))
        last = first;
    step->length_ns = length_us * NS_PER_US;
    return !text_split(&text, ':', &length) && parse_rate(first, &step->first_rate_per_s) &&
           parse_rate(last, &step->last_rate_per_s);
}

static double expected_requests(const Step *step)
{
    return (step->first_rate_per_s + step->last_rate_per_s) / 2 * (double)step->length_ns / 1e9;
}

static bool option_steps(const Option *option, const char *value, void *field, Error *error)
{
    int64_t total_ns = 0;
    double requests = 0;
    Text rest = text_of(value);
    for (Text piece; text_split(&rest, ',', &piece);) {
        Step step;
        if (!parse_step(piece, &step))
            return error_usage(error, "expected steps such as 30s:0-500,5m:500, not '%.*s'",
                               TEXT_ARGS(piece));
        total_ns += step.length_ns;
        requests += expected_requests(&step);
        if (total_ns > LONGEST_NS)
            return error_usage(error, "the steps last more than 31 years");
    }
    *(const char **)field = value;
    return requests > 0 || error_usage(error, "no step has a rate above 0");
}

static bool option_rate(const Option *option, const char *value, void *field, Error *error)
{
    if (parse_rate(text_of(value), field) && *(double *)field > 0)
        return true;
    return error_usage(error, "expected requests a second, above 0 and up to %.0f", HIGHEST_RATE);
}

static const Option options[] = {
    {"rate", 0, "N", "requests a second", option_rate, .offset = offsetof(IatSettings, rate_per_s)},
    {"steps", 0, "STEPS", "ramps and plateaus in place of one rate, such as 30s:0-500,5m:500",
     option_steps, .offset = offsetof(IatSettings, steps)},
    {"distribution", 0, "NAME", SHAPE_HELP, option_shape, .offset = offsetof(IatSettings, shape)},
    {0},
};

static bool check(const void *argument, bool *has_end, Error *error)
{
    const IatSettings *settings = argument;
    *has_end = settings->steps != NULL;
    return (settings->rate_per_s > 0) != *has_end ||
           error_usage(error, "the iat generator needs either --rate or --steps");
}

/* Solves position = first * t + slope * t^2 / 2, in a form that holds for a slope of 0. */
static double seconds_into_step(const Step *step, double position)
{
    const double first = step->first_rate_per_s;
    if (step->last_rate_per_s == first || position == 0)
        return position == 0 ? 0 : position / first;
    const double slope = (step->last_rate_per_s - first) / ((double)step->length_ns / 1e9);
    return 2 * position / (first + sqrt(fmax(first * first + 2 * slope * position, 0)));
}

static void find_due_time(Iat *iat)
{
    while (iat->position >= iat->step_requests) {
        iat->position -= iat->step_requests;
        iat->step_start_ns += iat->step.length_ns;
        Text next;
        if (!text_split(&iat->later_steps, ',', &next) || !parse_step(next, &iat->step)) {
            iat->due_ns = NEVER;
            return;
        }
        iat->step_requests = expected_requests(&iat->step);
    }
    const double into_ns = seconds_into_step(&iat->step, iat->position) * 1e9;
    iat->due_ns = iat->step_start_ns + (int64_t)(into_ns + 0.5);
}

static void *open_iat(const GeneratorSetup *setup)
{
    const IatSettings *settings = setup->settings;
    Iat *iat = NEW(Iat);
    iat->shape = settings->shape;
    iat->random = (Random){setup->seed};
    if (settings->steps)
        iat->later_steps = text_of(settings->steps);
    else
        iat->step = (Step){LONGEST_NS, settings->rate_per_s, settings->rate_per_s};
    iat->step_requests = expected_requests(&iat->step);
    find_due_time(iat);
    return iat;
}

static int64_t next_due_ns(void *state, const RequestRecord *upcoming, int64_t now_ns)
{
    return ((Iat *)state)->due_ns;
}

static void take(void *state, RequestRecord *request)
{
    Iat *iat = state;
    iat->position += shape_draw(iat->shape, &iat->random);
    find_due_time(iat);
}

const GeneratorKind iat_generator = {
    .variant = {"iat", options, sizeof(IatSettings), NULL},
    .check = check,
    .open = open_iat,
    .next_due_ns = next_due_ns,
    .take = take,
};
