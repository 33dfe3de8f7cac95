/* The checks as JUnit test cases, which CI servers show and track. */
#include <inttypes.h>

#include "report/number.h"
#include "report/render/markup.h"
#include "report/render/page.h"
#include "report/render/prose.h"
#include "report/render/renderer.h"

static void write_element(Buffer *page, const char *before, Text text, const char *after)
{
    buffer_append(page, text_of(before));
    markup_append(page, text);
    buffer_append(page, text_of(after));
}

static void write_case(Buffer *page, const CheckResult *result)
{
    write_element(page, "    <testcase classname=\"ts-report\" name=\"", result->name,
                  "\" time=\"0\">\n");
    if (result->verdict == VERDICT_FAIL)
        write_element(page, "      <failure type=\"check\" message=\"", result->finding, "\"/>\n");
    if (result->verdict == VERDICT_UNSURE)
        write_element(page, "      <skipped message=\"", result->finding, "\"/>\n");
    write_element(page, "      <system-out>", result->finding, "</system-out>\n    </testcase>\n");
}

static bool write_report(const Report *report, FILE *out, Error *error)
{
    const Overview *overview = &report->overview;
    Buffer page = {0};
    buffer_printf(&page,
                  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                  "<testsuites>\n"
                  "  <testsuite name=\"ts-report\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" "
                  "skipped=\"%zu\" time=\"%s\">\n"
                  "    <properties>\n"
                  "      <property name=\"samples\" value=\"%" PRIu64 "\"/>\n"
                  "      <property name=\"skipped_rows\" value=\"%" PRIu64 "\"/>\n"
                  "      <property name=\"incomplete\" value=\"%s\"/>\n"
                  "    </properties>\n",
                  report->checks.count, checks_with_verdict(report, VERDICT_FAIL),
                  checks_with_verdict(report, VERDICT_UNSURE),
                  number_format(seconds_of(overview->runtime_us), UNIT_MS, NUMBER_BRIEF).text,
                  overview->samples, overview->skipped_rows,
                  overview->trailer.is_incomplete ? "true" : "false");
    for (size_t i = 0; i < report->checks.count; i++)
        write_case(&page, &report->checks.items[i]);
    buffer_append(&page, TEXT("    <system-out>"));
    prose_overview(&page, overview);
    for (size_t i = 0; i < report->notes.count; i++)
        write_element(&page, "\n", report->notes.items[i].text, "");
    buffer_append(&page, TEXT("</system-out>\n  </testsuite>\n</testsuites>\n"));
    page_finish(&page, out);
    if (!report->checks.count)
        notice("the JUnit report has no test case, since no --check was given");
    return true;
}

const Renderer junit_renderer = {
    .name = "junit",
    .file_ending = ".xml",
    .write = write_report,
};
