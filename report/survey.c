#include "report/survey.h"

#include <pthread.h>

#include "common/parallel.h"

typedef struct {
    Survey *survey;
    const Feed *feed;
    TimeRange range;
    WindowSum *second_sum; /* of the second thread */
    pthread_mutex_t lock;  /* of the survey's total_sum */
} Pass;

static void extend_runs(RunList *runs, const Window *window, int64_t interval_us)
{
    Run run = {SPAN_EMPTY, {window->start_us, window->start_us + interval_us}};
    for (size_t i = 0; i < window->cell_count; i++)
        run.span = span_join(run.span, window->cells[i].span);
    Run *last = runs->count ? &runs->items[runs->count - 1] : NULL;
    if (!last || run.span.first_start_us - last->span.last_end_us > LONGEST_PAUSE_US) {
        LIST_PUSH(runs, run);
    } else {
        last->span = span_join(last->span, run.span);
        last->windows.to_us = run.windows.to_us;
    }
}

static void note_window(void *context, const Window *window)
{
    const Pass *pass = context;
    Survey *survey = pass->survey;
    const bool is_dated = window->start_us != WINDOW_UNDATED;
    const bool is_selected = time_range_has(pass->range, window->start_us);
    survey->cell_count += window->cell_count;
    if (is_dated)
        extend_runs(&survey->runs, window, pass->feed->stored_interval_us);
    if (is_selected && is_dated) {
        const int64_t interval_us = pass->feed->header.interval_us;
        const int64_t start_us = window_start_of(window->start_us, interval_us);
        survey->windows.from_us = survey->windows.to_us ? survey->windows.from_us : start_us;
        survey->windows.to_us = start_us + interval_us;
    } else if (!is_selected && !is_dated) {
        survey->undated_sum = window_sum_new();
        window_sum_add(survey->undated_sum, window);
        survey->undated = window_sum_drain(survey->undated_sum, WINDOW_UNDATED);
    }
}

/* The second thread keeps a few labels to itself; thousands would be held and counted twice. */
static void add_window(void *context, const Window *window, size_t thread)
{
    enum { MOST_OWN_LABELS = 2048 };
    Pass *pass = context;
    if (!time_range_has(pass->range, window->start_us))
        return;
    if (thread && !pass->second_sum)
        pass->second_sum = window_sum_new();
    if (thread &&
        MAX(window_sum_cell_count(pass->second_sum), window->cell_count) <= MOST_OWN_LABELS) {
        window_sum_add(pass->second_sum, window);
        return;
    }
    pthread_mutex_lock(&pass->lock);
    window_sum_add(pass->survey->total_sum, window);
    pthread_mutex_unlock(&pass->lock);
}

bool survey_take(Survey *survey, Feed *feed, TimeRange range, Error *error)
{
    *survey = (Survey){.total_sum = window_sum_new()};
    window_sum_allow_threads(survey->total_sum, parallel_core_count());
    Pass pass = {survey, feed, range, .lock = PTHREAD_MUTEX_INITIALIZER};
    const bool is_read = feed_share(feed, &(WindowSharer){note_window, add_window, &pass}, error);
    if (pass.second_sum) {
        const Window second = window_sum_drain(pass.second_sum, 0);
        window_sum_add(survey->total_sum, &second);
        window_sum_free(pass.second_sum);
    }
    if (is_read)
        survey->total = window_sum_drain(survey->total_sum, survey->windows.from_us);
    return is_read;
}

void survey_free(Survey *survey)
{
    free(survey->runs.items);
    window_sum_free(survey->total_sum);
    window_sum_free(survey->undated_sum);
    *survey = (Survey){0};
}

int64_t survey_gap_us(const Survey *survey, size_t before, Span span)
{
    const int64_t from_us = survey->runs.items[before].span.last_end_us;
    const int64_t to_us = survey->runs.items[before + 1].span.first_start_us;
    return from_us >= span.first_start_us && to_us <= span.last_end_us ? to_us - from_us : 0;
}

static int64_t empty_windows_us(const Run *before, TimeRange windows, int64_t interval_us)
{
    const int64_t from_us = run_windows_at(before, interval_us).to_us;
    const int64_t to_us = run_windows_at(before + 1, interval_us).from_us;
    return from_us > windows.from_us && to_us < windows.to_us ? MAX(to_us - from_us, 0) : 0;
}

int64_t survey_runtime_us(const Survey *survey, Span span, bool whole_windows, int64_t interval_us)
{
    if (span_is_empty(span))
        return 0;
    int64_t runtime_us = whole_windows ? survey->windows.to_us - survey->windows.from_us
                                       : span.last_end_us - span.first_start_us;
    for (size_t i = 0; i + 1 < survey->runs.count; i++)
        runtime_us -= whole_windows
                          ? empty_windows_us(&survey->runs.items[i], survey->windows, interval_us)
                          : survey_gap_us(survey, i, span);
    return runtime_us;
}
