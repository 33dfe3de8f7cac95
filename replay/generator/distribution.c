#include "replay/generator/distribution.h"

#include <math.h>

#include "common/duration.h"
#include "replay/clock.h"

struct Family {
    const char *name;
    double (*draw)(double parameter, Random *random);
    const char *parameter_name; /* null if it has none */
    double usual, least, most;
    bool is_whole;
};

static double draw_fixed(double parameter, Random *random)
{
    return 1;
}

static double draw_uniform(double spread, Random *random)
{
    return 1 + spread * (2 * random_fraction(random) - 1);
}

static double draw_exponential(double parameter, Random *random)
{
    return -log(random_fraction(random));
}

static double draw_erlang(double shape, Random *random)
{
    double sum = 0;
    for (int i = 0; i < (int)shape; i++)
        sum += draw_exponential(0, random);
    return sum / shape;
}

/* Both tails are cut off, so that no time is negative and the mean stays 1. */
static double draw_normal(double deviation, Random *random)
{
    for (;;) {
        const double radius = sqrt(2 * draw_exponential(0, random));
        const double offset = deviation * radius * cos(2 * M_PI * random_fraction(random));
        if (fabs(offset) <= 1)
            return 1 + offset;
    }
}

static const Family families[] = {
    {.name = "fixed", .draw = draw_fixed},
    {"uniform", draw_uniform, "spread", .usual = 1, .most = 1},
    {.name = "exponential", .draw = draw_exponential},
    {"erlang", draw_erlang, "shape", .usual = 2, .least = 1, .most = 100, .is_whole = true},
    {"normal", draw_normal, "deviation", .usual = 0.25, .most = 1},
};

double shape_draw(Shape shape, Random *random)
{
    return shape.family ? shape.family->draw(shape.parameter, random) : 1;
}

int64_t random_time_draw_ns(const RandomTime *time, Random *random)
{
    const double time_ns = shape_draw(time->shape, random) * (double)(time->mean_us * NS_PER_US);
    return time_ns < (double)LONGEST_NS ? (int64_t)(time_ns + 0.5) : LONGEST_NS;
}

bool decimal_parse(Text text, double *value)
{
    const uint64_t scale = 1000000;
    uint64_t scaled;
    if (!text_to_scaled(text, scale, &scaled))
        return false;
    *value = (double)scaled / (double)scale;
    return true;
}

/* `parameter` is null if none is given. */
static bool parse_shape(Text name, const char *parameter, Shape *shape, Error *error)
{
    const Family *family = families;
    while (!text_is_any_case(name, family->name)) {
        if (++family == families + COUNT_OF(families))
            return error_usage(error, "expected fixed, uniform, exponential, erlang or normal");
    }
    *shape = (Shape){family, family->usual};
    if (!parameter)
        return true;
    if (!family->parameter_name)
        return error_usage(error, "%s has no parameter", family->name);
    double *number = &shape->parameter;
    if (decimal_parse(text_of(parameter), number) && *number >= family->least &&
        *number <= family->most && (!family->is_whole || *number == floor(*number)))
        return true;
    return error_usage(error, "the %s of %s is a %snumber from %g to %g", family->parameter_name,
                       family->name, family->is_whole ? "whole " : "", family->least, family->most);
}

/* Takes what precedes the first colon off `*rest`, which is null if there was none. */
static Text take_part(const char **rest)
{
    const Text part = {*rest, strcspn(*rest, ":")};
    *rest = part.data[part.size] ? part.data + part.size + 1 : NULL;
    return part;
}

bool option_shape(const Option *option, const char *value, void *field, Error *error)
{
    const Text name = take_part(&value);
    return parse_shape(name, value, field, error);
}

bool option_random_time(const Option *option, const char *value, void *field, Error *error)
{
    RandomTime *time = field;
    *time = (RandomTime){.is_given = true};
    Text mean = take_part(&value);
    if (value) {
        const Text name = mean;
        mean = take_part(&value);
        if (!parse_shape(name, value, &time->shape, error))
            return false;
    }
    if (duration_parse(mean, &time->mean_us) && time->mean_us >= 0 && time->mean_us <= LONGEST_US)
        return true;
    return error_usage(error, "expected a time such as 10ms or exponential:10ms");
}
