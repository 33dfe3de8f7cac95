#include "common/progress.h"

#include <stdio.h>
#include <time.h>

#include "common/status_line.h"

#define FIRST_DRAW_US (500 * US_PER_MS)
#define DRAW_INTERVAL_US (200 * US_PER_MS)

static int64_t now_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * US_PER_S + now.tv_nsec / 1000;
}

void progress_start(Progress *progress, uint64_t total_bytes)
{
    progress->is_shown = status_line_is_possible();
    progress->total_bytes = total_bytes;
    progress->start_us = now_us();
    atomic_init(&progress->done_bytes, 0);
    atomic_init(&progress->next_draw_us, progress->start_us + FIRST_DRAW_US);
}

void progress_add(Progress *progress, uint64_t bytes)
{
    if (!progress->is_shown)
        return;
    const uint64_t done_bytes = atomic_fetch_add(&progress->done_bytes, bytes) + bytes;
    const int64_t time_us = now_us();
    int_fast64_t due_us = atomic_load(&progress->next_draw_us);
    /* Of the threads that find a drawing due, one wins. */
    if (time_us >= due_us && atomic_compare_exchange_strong(&progress->next_draw_us, &due_us,
                                                            time_us + DRAW_INTERVAL_US))
        status_line_draw(
            progress_describe(done_bytes, progress->total_bytes, time_us - progress->start_us)
                .text);
}

void progress_finish(Progress *progress)
{
    if (progress->is_shown)
        status_line_erase();
    progress->is_shown = false;
}

typedef struct {
    double bytes;
    const char *name;
} Unit;

static Unit unit_for(double bytes)
{
    return bytes >= 1e12  ? (Unit){1e12, "TB"}
           : bytes >= 1e9 ? (Unit){1e9, "GB"}
                          : (Unit){1e6, "MB"};
}

ProgressText progress_describe(uint64_t done_bytes, uint64_t total_bytes, int64_t elapsed_us)
{
    const double done = (double)done_bytes, total = (double)total_bytes;
    const double rate = done * 1e6 / (double)MAX(elapsed_us, 1);
    const Unit unit = unit_for(MAX(done, total)), rate_unit = unit_for(rate);
    ProgressText line;
    if (done_bytes == 0 || done_bytes > total_bytes) {
        snprintf(line.text, sizeof line.text, "%.1f %s, %.1f %s/s", done / unit.bytes, unit.name,
                 rate / rate_unit.bytes, rate_unit.name);
        return line;
    }
    const int left_s = (int)MIN((total - done) / rate + 0.5, 1e8);
    snprintf(line.text, sizeof line.text, "%.1f of %.1f %s (%d%%), %.1f %s/s, %d:%02d left",
             done / unit.bytes, total / unit.bytes, unit.name, (int)(100 * done / total),
             rate / rate_unit.bytes, rate_unit.name, left_s / 60, left_s % 60);
    return line;
}
