#include "report/render/html/trend/parts.h"

#include "report/render/html/chart/track_charts.h"
#include "report/render/html/trend/run_links.h"

void trend_draw_charts(Html *html, Track track, bool is_tall)
{
    Chart percentiles = chart_of_percentiles(html, track, (Track){0});
    percentiles.is_tall = is_tall;
    chart_draw(html, &percentiles);
    const Chart charts[] = {chart_of_throughput(html, track, (Track){0}, MARK_AREA),
                            chart_of_errors(html, track, (Track){0})};
    charts_draw_in_pairs(html, charts, COUNT_OF(charts));
}

void trend_write_run_name(Grid *grid, const TrendPage *page, const TrendRun *run)
{
    grid_cell(grid, true);
    run_link_write(grid->html, run, page->links[run - page->trend->runs.items]);
    if (run->overview.trailer.is_incomplete)
        html_toned(grid->html, TONE_WARNING, TEXT(" incomplete"));
}
