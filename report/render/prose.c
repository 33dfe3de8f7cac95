#include "report/render/prose.h"

#include <inttypes.h>

#include "common/timestamp.h"
#include "report/number.h"

void prose_overview(Buffer *out, const Overview *overview)
{
    buffer_printf(out, "runtime: %ss samples: %" PRIu64 " threads: %" PRIu64,
                  number_runtime(overview->runtime_us, NUMBER_BRIEF).text, overview->samples,
                  overview->threads);
}

void prose_start_delay(Buffer *out, const StartDelay *delay)
{
    buffer_printf(out, "median: %sms 99th: %sms max: %sms",
                  number_format(delay->median_ms, UNIT_MS, NUMBER_BRIEF).text,
                  number_format(delay->p99_ms, UNIT_MS, NUMBER_BRIEF).text,
                  number_format(delay->max_ms, UNIT_MS, NUMBER_BRIEF).text);
}

void prose_note(Buffer *out, const Note *note, Text run_name)
{
    if (run_name.size)
        buffer_printf(out, "%.*s: ", TEXT_ARGS(run_name));
    buffer_append(out, note->text);
}

size_t checks_with_verdict(const Report *report, Verdict verdict)
{
    size_t count = 0;
    for (size_t i = 0; i < report->checks.count; i++)
        count += report->checks.items[i].verdict == verdict;
    return count;
}

void prose_verdict(Buffer *out, const Report *report)
{
    const bool has_failed = report->verdict == VERDICT_FAIL;
    const size_t unsure = checks_with_verdict(report, VERDICT_UNSURE);
    buffer_printf(out, "%zu of %zu check%s %s",
                  checks_with_verdict(report, has_failed ? VERDICT_FAIL : VERDICT_PASS),
                  report->checks.count, report->checks.count == 1 ? "" : "s",
                  has_failed ? "failed" : "passed");
    if (unsure)
        buffer_printf(out, "; %zu could not tell", unsure);
}

void prose_baseline(Buffer *out, const Report *baseline)
{
    buffer_printf(out, "%s ", baseline->name);
    if (!span_is_empty(baseline->overview.span))
        buffer_printf(out, "start: %s ",
                      timestamp_format(baseline->overview.span.first_start_us).text);
    prose_overview(out, &baseline->overview);
}
