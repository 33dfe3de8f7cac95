/* The top of the page: which run this is, the verdict, the headline figures and the notes. */
#include "report/render/html/notices.h"
#include "report/render/html/section/sections.h"
#include "report/render/html/tiles.h"
#include "report/render/html/wording.h"
#include "report/render/prose.h"

static Text describe_run(Html *html, const Report *report)
{
    const Overview *overview = &report->overview;
    const Span span = overview->span;
    Buffer line = {0};
    if (strcmp(report->name, "standard input") != 0)
        buffer_printf(&line, "%s · ", report->name);
    if (!span_is_empty(span)) {
        buffer_append(&line, spell_period(&html->arena, span.first_start_us, span.last_end_us));
        buffer_printf(&line, " UTC · %s · ", number_duration(overview->runtime_us).text);
    }
    if (overview->threads)
        buffer_printf(&line, "%s thread%s · ", spell_count(overview->threads).text,
                      spell_plural(overview->threads));
    buffer_printf(&line, "%s worker%s", spell_count(overview->workers).text,
                  spell_plural(overview->workers));
    const Text text = arena_copy(&html->arena, buffer_text(&line));
    buffer_free(&line);
    return text;
}

static void write_verdict(Html *html, const Report *report)
{
    const bool has_failed = report->verdict == VERDICT_FAIL;
    const Tone tone = has_failed ? TONE_BAD : TONE_GOOD;
    Buffer count = {0};
    prose_verdict(&count, report);
    notice_open(html, tone, 14);
    html_tone_open(html, tone);
    html_printf(html,
                "<font id=verdict size=5><svg width=19 height=19 aria-hidden=true>"
                "<circle cx=9.5 cy=9.5 r=9.5 fill=%s />"
                "<path d='%s' fill=none stroke=white stroke-width=2.2 stroke-linecap=round />"
                "</svg> <b>%s</b></font>",
                tone_colours(tone).ink, has_failed ? "M6 6l7 7m0-7l-7 7" : "M5 10l3 3l6-7",
                has_failed ? "Failed" : "Passed");
    html_tone_close(html);
    html_printf(html, "&emsp;%s", buffer_string(&count));
    notice_close(html);
    buffer_free(&count);
}

static void write_start_delay(Html *html, const StartDelay *delay)
{
    html_remark(html, arena_printf(&html->arena,
                                   "Start delay, from when a request was due until it was sent: "
                                   "median %s ms, 99th %s ms, max %s ms.",
                                   spell_value(delay->median_ms, UNIT_MS).text,
                                   spell_value(delay->p99_ms, UNIT_MS).text,
                                   spell_value(delay->max_ms, UNIT_MS).text));
}

void section_summary(Html *html, const RunPage *page)
{
    const Report *report = page->report;
    html_heading_open(html, TEXT("Load test report"), describe_run(html, report));
    if (report->checks.count)
        write_verdict(html, report);
    tiles_write(html,
                &(Headline){&report->overview, &report->rows.all,
                            report->baseline ? &report->baseline->rows.all : NULL, page->time});
    if (report->baseline) {
        const Text baseline = describe_run(html, report->baseline);
        html_remark(html, arena_printf(&html->arena, "Changes are from the baseline: %.*s",
                                       TEXT_ARGS(baseline)));
    }
    if (report->start_delay.samples)
        write_start_delay(html, &report->start_delay);
    notices_write(html, &report->notes);
    html_column_close(html);
}
