#include "tests/tools/generate-jtl/load.h"

#include <math.h>

/* As shares of the run. */
static const double RAMP_UP = 0.10;
static const double RAMP_DOWN = 0.05;

typedef struct {
    double time;    /* as a share of the run */
    double threads; /* as a share of the plateau */
} Moment;

/* Throughput follows the threads, so the rows so far are the area under the ramps. */
static Moment moment_after(double share_of_rows)
{
    const double whole = 1 - (RAMP_UP + RAMP_DOWN) / 2;
    const double area = share_of_rows * whole;
    if (area < RAMP_UP / 2) {
        const double time = sqrt(2 * RAMP_UP * area);
        return (Moment){time, time / RAMP_UP};
    }
    if (area < whole - RAMP_DOWN / 2)
        return (Moment){area + RAMP_UP / 2, 1};
    const double left = sqrt(2 * RAMP_DOWN * MAX(whole - area, 0));
    return (Moment){1 - left, left / RAMP_DOWN};
}

static bool happens(Random *random, uint32_t percent)
{
    return random_below(random, 100) < percent;
}

static uint32_t draw_below(Random *random, uint32_t limit)
{
    return (uint32_t)random_below(random, limit);
}

/* Log-normal. A label's median is between 20 and 250 ms, and is the same for every seed. */
static double draw_elapsed_us(Load *load, uint32_t label)
{
    Random *random = &load->random;
    const float radius = sqrtf(-2 * logf((float)random_fraction(random)));
    const float normal = radius * cosf((float)(2 * M_PI * random_fraction(random)));
    const float spread = load->settings.has_long_tails ? 1.5F : 0.6F;
    const uint32_t median_ms = 20 + label * 37 % 231;
    return (double)expf(spread * normal) * median_ms * US_PER_MS;
}

static Outcome draw_outcome(Load *load)
{
    const bool has_failed = happens(&load->random, load->settings.error_percent);
    if (happens(&load->random, load->settings.multiline_percent))
        return has_failed ? OUTCOME_FAILED_MULTILINE : OUTCOME_OK_MULTILINE;
    if (!has_failed)
        return OUTCOME_OK;
    return OUTCOME_SERVER_ERROR +
           draw_below(&load->random, OUTCOME_FAILED_MULTILINE - OUTCOME_SERVER_ERROR);
}

Load load_start(const LoadSettings *settings)
{
    /* Mixed once, so that neighbouring seeds give unrelated streams. */
    Random seeder = {settings->seed};
    return (Load){.settings = *settings, .random = {random_next(&seeder)}};
}

bool load_next(Load *load, Request *request)
{
    const LoadSettings *settings = &load->settings;
    if (load->done == settings->rows)
        return false;
    Random *random = &load->random;
    const Moment end =
        moment_after(((double)load->done + random_fraction(random)) / (double)settings->rows);
    const uint64_t end_us = (uint64_t)(end.time * (double)settings->duration_us);

    request->label = draw_below(random, settings->labels);
    const uint64_t drawn_us = (uint64_t)draw_elapsed_us(load, request->label);
    request->elapsed_us = (uint32_t)MIN(drawn_us, MIN(end_us, TIMEOUT_MS * US_PER_MS));
    request->start_us = settings->start_s * US_PER_S + end_us - request->elapsed_us;
    request->latency_us = request->elapsed_us - draw_below(random, request->elapsed_us / 4);
    request->connect_us = happens(random, 5) ? draw_below(random, request->latency_us / 2) : 0;
    request->wait_us = draw_below(random, MIN(request->elapsed_us, 200));
    request->active_threads = (uint32_t)MAX(ceil(end.threads * settings->threads), 1);
    request->thread = 1 + draw_below(random, request->active_threads);
    request->bytes = 600 + request->label * 811 % 9000 + draw_below(random, 400);
    request->sent_bytes = 180 + request->label * 53 % 500;
    request->outcome = draw_outcome(load);
    request->is_last = ++load->done == settings->rows;
    return true;
}
