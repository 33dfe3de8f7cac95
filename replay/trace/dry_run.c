/* --dry-run: what a replay would send, and how fast. */
#include <inttypes.h>
#include <math.h>

#include "replay/trace/screen.h"

/* Its times are the trace's, before the speed. */
typedef struct {
    double second_ns; /* the length of a second of the replay */
    uint64_t requests, writes;
    int64_t last_ns, longest_gap_ns;
    double second_end_ns; /* of the second that `in_second` counts */
    uint64_t in_second, peak;
} Survey;

static void add(Survey *survey, const RequestRecord *request)
{
    const double time_ns = (double)request->due_ns;
    survey->requests++;
    survey->writes += is_write(request->operation, request_record_text(request, REQUEST_METHOD));
    survey->longest_gap_ns = MAX(survey->longest_gap_ns, request->due_ns - survey->last_ns);
    survey->last_ns = request->due_ns;
    if (time_ns >= survey->second_end_ns) {
        survey->second_end_ns = (floor(time_ns / survey->second_ns) + 1) * survey->second_ns;
        survey->in_second = 0;
    }
    survey->in_second++;
    survey->peak = MAX(survey->peak, survey->in_second);
}

static bool survey_trace(Survey *survey, Trace *trace, uint64_t request_limit, Error *error)
{
    /* One at a time up to a limit, so that what is skipped beyond it is not counted. */
    const size_t size = request_limit ? 1 : 16 * KIB;
    Buffer block = {0};
    bool is_read = true;
    while (is_read && !trace_has_ended(trace) &&
           !(request_limit && survey->requests == request_limit)) {
        is_read = trace_read(trace, &block, size, error);
        for (size_t at = 0; at < block.size; at += request_record_at(&block, at)->frame.size)
            add(survey, request_record_at(&block, at));
    }
    buffer_free(&block);
    return is_read;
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
    const double duration_s = (double)survey->last_ns / survey->second_ns;
    print_span(out, "duration", duration_s);
    /* The peak is counted in whole seconds, and a mean over less would exceed it. */
    const double mean = (double)survey->requests / MAX(duration_s, 1);
    fprintf(out, mean >= 1 ? "mean rate: %.1f/s\n" : "mean rate: %.3g/s\n", mean);
    fprintf(out, "peak rate: %" PRIu64 "/s\n", survey->peak);
    print_span(out, "longest gap", (double)survey->longest_gap_ns / survey->second_ns);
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
    settings.is_live = false;
    if (settings.loops == LOOP_FOREVER && !request_limit &&
        !(settings.duration_us && settings.speed > 0))
        settings.loops = 1;

    Trace *trace;
    if (!trace_open(&trace, &settings, error))
        return false;
    Survey survey = {.second_ns = (settings.speed > 0 ? settings.speed : 1) * NS_PER_S};
    const bool is_read = survey_trace(&survey, trace, request_limit, error);
    const bool would_go_on = given->loops ? given->loops != settings.loops : given->should_repeat;
    if (is_read && would_go_on && survey.requests != request_limit)
        fputs("these figures are for one pass, which this run would repeat until its end\n", out);
    if (is_read)
        print(&survey, trace, &settings, out);
    trace_close(trace);
    return is_read && (fflush(out) == 0 || error_errno(error, "cannot write"));
}
