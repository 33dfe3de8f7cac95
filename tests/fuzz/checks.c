/* Any text as a check. One that parses is judged against a real summary, and must get a result. */
#include "report/report.h"
#include "tests/support/fuzz.h"

#define SUMMARY "testdata/version-1.tsh"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ReportSettings settings = {.basis.percentiles = USUAL_PERCENTILES, .baseline_path = SUMMARY};
    Error error;
    if (checks_parse(&settings.checks, (Text){(const char *)data, size}, &error)) {
        Report report;
        if (report_build(&report, &settings, SUMMARY, &error) ? !report.checks.count
                                                              : error.status != STATUS_USAGE)
            abort();
        report_free(&report);
    } else if (error.status != STATUS_USAGE) {
        abort();
    }
    checks_free(&settings.checks);
    return 0;
}
