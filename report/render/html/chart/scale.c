#include "report/render/html/chart/scale.h"

#include <math.h>

enum { STEP_LIMIT = 5 };

/* The least of 1, 2, 5, 10, 20 and so on, in any decade, that is at least `value`. */
static double round_up(double value)
{
    const double decade = pow(10, floor(log10(value)));
    return decade * (value <= decade ? 1 : value <= 2 * decade ? 2 : value <= 5 * decade ? 5 : 10);
}

Scale scale_linear(double highest, double least_step)
{
    highest = highest > 0 ? highest : 1;
    const double step = fmax(round_up(highest / STEP_LIMIT), least_step);
    Scale scale = {.tick_count = 1};
    while (scale.high < highest && scale.tick_count < SCALE_TICK_LIMIT) {
        scale.high = step * (double)scale.tick_count;
        scale.ticks[scale.tick_count++] = scale.high;
    }
    return scale;
}

Scale scale_logarithmic(double lowest, double highest)
{
    Scale scale = {pow(10, floor(log10(lowest))), .is_logarithmic = true};
    scale.high = round_up(fmax(highest, 10 * scale.low));
    const int first = (int)lround(log10(scale.low)), last = (int)floor(log10(scale.high) + 1e-9);
    for (int power = first; power <= last; power += (last - first) / (STEP_LIMIT + 1) + 1)
        scale.ticks[scale.tick_count++] = pow(10, power);
    return scale;
}

double scale_place(const Scale *scale, double value)
{
    if (value <= scale->low)
        return 0;
    return fmin(1, scale->is_logarithmic ? log(value / scale->low) / log(scale->high / scale->low)
                                         : value / scale->high);
}
