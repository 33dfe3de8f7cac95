/* Each label beside the baseline's. */
#include "report/comparison.h"
#include "report/render/html/grid.h"
#include "report/render/html/limits.h"
#include "report/render/html/section/sections.h"
#include "report/render/html/wording.h"

static void write_changes(Grid *grid, const Pairing *pairing, const Columns *columns)
{
    for (size_t i = 0; i < columns->count; i++)
        grid_change(grid, pairing->before, pairing->now, columns->items[i]);
}

static void write_pairing(Grid *grid, const Pairing *pairing, const Columns *columns)
{
    grid_words(grid, pairing->label);
    const Text status = text_of(pairing_status(pairing));
    if (status.size) {
        html_put(grid->html, " <b class=status>");
        html_toned(grid->html, TONE_WARNING, status);
        html_put(grid->html, "</b>");
    }
    write_changes(grid, pairing, columns);
}

static void write_turnover(Html *html, const PairingList *pairings)
{
    size_t came = 0, went = 0;
    for (size_t i = 0; i < pairings->count; i++) {
        came += !pairings->items[i].before;
        went += !pairings->items[i].now;
    }
    html_remark(html, arena_printf(&html->arena,
                                   "Each cell has the change, and below it the baseline's figure "
                                   "and this run's. New labels: %s. Gone: %s.",
                                   spell_count(came).text, spell_count(went).text));
}

void section_comparison(Html *html, const RunPage *page)
{
    const Report *report = page->report;
    if (!report->baseline)
        return;
    const Columns columns = layout_new(report->settings, NUMBER_BRIEF).columns;
    const size_t total = report->pairings.count - 1;
    html_section_open(html, "baseline", "Against the baseline");
    Grid grid = grid_open(html, GRID_OF_LABELS, LABEL_TABLE_SIZE_LIMIT);
    grid_title(&grid, "Label", true);
    grid_figure_titles(&grid, &columns);
    for (size_t i = 0; i < total && grid_row(&grid); i++) {
        Pairing pairing = report->pairings.items[i];
        /* Those that are still there come in the order of the table of labels. */
        if (i < page->labels.count) {
            const Row *now = page->labels.items[i];
            const Text label = now->cell->label;
            pairing = (Pairing){label, rows_find(&report->baseline->rows, label), now};
        }
        write_pairing(&grid, &pairing, &columns);
    }
    grid_total(&grid);
    write_changes(&grid, &report->pairings.items[total], &columns);
    grid_close(&grid, total, "labels", "--format csv");
    write_turnover(html, &report->pairings);
    html_column_close(html);
}
