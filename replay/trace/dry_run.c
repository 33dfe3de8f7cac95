/* --dry-run: what a replay would send, and how fast. */
#include <inttypes.h>

#include "replay/trace/screen.h"

typedef struct {
    uint64_t requests, writes;
    double last_s, longest_gap_s;
    int64_t second; /* of the replay, which the next two count */
    uint64_t in_second, peak;
} Survey;

static void add(Survey *survey, const Request *request, double speed)
{
    const double time_s = (double)request->time_ns / (speed * NS_PER_S);
    const int64_t second = (int64_t)MIN(time_s, 1e18);
    survey->requests++;
    survey->writes += request_is_write(request);
    survey->longest_gap_s = MAX(survey->longest_gap_s, time_s - survey->last_s);
    survey->last_s = time_s;
    survey->in_second = second == survey->second ? survey->in_second + 1 : 1;
    survey->second = second;
    survey->peak = MAX(survey->peak, survey->in_second);
}

static void print_span(FILE *out, const char *name, double seconds)
{
    fprintf(out, "%s: %.3f s", name, seconds);
    if (seconds >= 2 * 86400)
        fprintf(out, " (%.1f days)", seconds / 86400);
    else if (seconds >= 3600)
        fprintf(out, " (%.1f h)", seconds / 3600);
    else if (seconds >= 120)
        fprintf(out, " (%.1f min)", seconds / 60);
    fputc('\n', out);
}

static void print(const Survey *survey, const Trace *trace, const TraceSettings *settings,
                  FILE *out)
{
    const TraceSkips skips = trace_skips(trace);
    const Tally *tally = trace_tally(trace);
    fprintf(out, "requests: %" PRIu64 "\n", survey->requests);
    if (survey->writes)
        fprintf(out, "writes among them: %" PRIu64 "%s\n", survey->writes,
                settings->allows_writes ? "" : " (a target gets these only with --allow-writes)");
    if (settings->speed == 0)
        fputs("these times are the recorded ones, which this run would ignore\n", out);
    print_span(out, "duration", survey->last_s);
    /* The peak is counted in whole seconds, and a mean over less would exceed it. */
    const double mean = (double)survey->requests / MAX(survey->last_s, 1);
    fprintf(out, mean >= 1 ? "mean rate: %.1f/s\n" : "mean rate: %.3g/s\n", mean);
    fprintf(out, "peak rate: %" PRIu64 "/s\n", survey->peak);
    print_span(out, "longest gap", survey->longest_gap_s);
    fprintf(out, "skipped: %" PRIu64 "\n", skips.filtered + skips.malformed);
    for (Fate fate = SKIP_MALFORMED; fate < FATE_COUNT; fate++) {
        if (tally->counts[fate])
            fprintf(out, "%s%s\n",
                    fate < NOTE_STRAGGLER ? "  " : "note: ", tally_describe(tally, fate).text);
    }
}

bool trace_dry_run(const TraceSettings *given, uint64_t request_limit, FILE *out, Error *error)
{
    /* What would never end is described by one pass. */
    TraceSettings settings = *given;
    settings.should_repeat = false;
    settings.is_dry_run = true;
    if (settings.loops == LOOP_FOREVER && !request_limit &&
        !(settings.duration_us && settings.speed > 0))
        settings.loops = 1;

    Trace *trace;
    if (!trace_open(&trace, &settings, error))
        return false;
    Survey survey = {0};
    const Request *request;
    bool is_read;
    while ((is_read = trace_next(trace, &request, error)) && request) {
        add(&survey, request, settings.speed > 0 ? settings.speed : 1);
        if (survey.requests == request_limit)
            break;
    }
    if (is_read)
        print(&survey, trace, &settings, out);
    trace_close(trace);
    return is_read && (fflush(out) == 0 || error_errno(error, "cannot write"));
}
