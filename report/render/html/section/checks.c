/* Each check with what was measured, the failed ones first. */
#include "report/render/html/grid.h"
#include "report/render/html/limits.h"
#include "report/render/html/section/sections.h"
#include "report/render/html/wording.h"
#include "report/render/prose.h"

/* More passes than this are folded away. */
enum { OPEN_PASS_LIMIT = 8 };

static void write_result(Grid *grid, const CheckResult *result)
{
    static const Tone tones[] = {
        [VERDICT_PASS] = TONE_GOOD, [VERDICT_UNSURE] = TONE_WARNING, [VERDICT_FAIL] = TONE_BAD};
    html_put(grid->html, "<td align=left width=80><b>");
    html_toned(grid->html, tones[result->verdict], text_of(verdict_name(result->verdict)));
    html_put(grid->html, "</b>");
    grid_words(grid, result->name);
    grid_words(grid, result->finding);
}

/* Those with a verdict from `worst` to `best`. */
static void write_results(Html *html, const Report *report, Verdict worst, Verdict best)
{
    Grid grid = grid_open(html, GRID_PLAIN, TABLE_SIZE_LIMIT / 2);
    grid_title(&grid, "Verdict", true);
    grid_title(&grid, "Check", true);
    grid_title(&grid, "Measured", true);
    size_t count = 0;
    for (Verdict verdict = worst + 1; verdict-- > best;) {
        count += checks_with_verdict(report, verdict);
        for (size_t i = 0; i < report->checks.count; i++) {
            if (report->checks.items[i].verdict == verdict && grid_row(&grid))
                write_result(&grid, &report->checks.items[i]);
        }
    }
    grid_close(&grid, count, "checks", "--format junit");
}

void section_checks(Html *html, const RunPage *page)
{
    const Report *report = page->report;
    if (!report->checks.count)
        return;
    html_section_open(html, "checks", "Checks");
    const size_t passes = checks_with_verdict(report, VERDICT_PASS);
    const bool folds_passes = passes > OPEN_PASS_LIMIT;
    if (!folds_passes || passes < report->checks.count)
        write_results(html, report, VERDICT_FAIL, folds_passes ? VERDICT_UNSURE : VERDICT_PASS);
    if (folds_passes) {
        html_fold_open(html, "fold",
                       arena_printf(&html->arena, "%s checks passed", spell_count(passes).text));
        write_results(html, report, VERDICT_PASS, VERDICT_PASS);
        html_fold_close(html);
    }
    html_column_close(html);
}
