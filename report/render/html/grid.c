#include "report/render/html/grid.h"

#include <ctype.h>

#include "report/comparison.h"
#include "report/render/html/limits.h"
#include "report/render/html/wording.h"

enum { OPEN_ROWS = 30, FOLD_LEAST_ROWS = 20 };

#define GRID_END "\n</table></font></div>\n"

Grid grid_open(Html *html, GridKind kind, size_t size_limit)
{
    const Grid grid = {html, html->body.size + size_limit, .head_at = html->body.size};
    html_printf(html,
                "<div class=grid><font size=2><table%s width=100%% cellpadding=7 rules=rows "
                "frame=below bordercolor=" COLOUR_RULE ">\n"
                "<thead bgcolor=" COLOUR_PANEL "><tr>",
                kind == GRID_OF_LABELS ? " class=labels" : "");
    return grid;
}

void grid_title(Grid *grid, const char *title, bool is_words)
{
    html_printf(grid->html, "<th align=%s nowrap>%s", is_words ? "left" : "right", title);
}

void grid_figure_titles(Grid *grid, const Columns *columns)
{
    for (size_t i = 0; i < columns->count; i++)
        grid_title(grid, spell_title(columns->items[i]).text, false);
}

bool grid_row(Grid *grid)
{
    if (grid->row_count == TABLE_ROW_LIMIT || grid->html->body.size >= grid->size_limit)
        return false;
    if (grid->row_count == 0) {
        html_put(grid->html, "\n<tbody align=right>");
        grid->rows_at = grid->html->body.size;
    }
    if (grid->row_count++ == OPEN_ROWS)
        grid->fold_at = grid->html->body.size;
    html_put(grid->html, "\n<tr>");
    return true;
}

static Text copy_of_page(Html *html, size_t from, size_t to)
{
    return arena_copy(&html->arena, (Text){html->body.data + from, to - from});
}

static void set_long_tail_aside(Grid *grid)
{
    if (grid->folded_rows.size || grid->row_count < OPEN_ROWS + FOLD_LEAST_ROWS)
        return;
    grid->folded_rows = copy_of_page(grid->html, grid->fold_at, grid->html->body.size);
    grid->html->body.size = grid->fold_at;
}

void grid_total(Grid *grid)
{
    set_long_tail_aside(grid);
    html_put(grid->html, "\n<tfoot align=right bgcolor=" COLOUR_PANEL "><tr>"
                         "<th align=left>" ALL_LABEL);
}

void grid_cell(Grid *grid, bool is_words)
{
    html_put(grid->html, is_words ? "<td align=left>" : "<td>");
}

void grid_words(Grid *grid, Text text)
{
    grid_cell(grid, true);
    html_words(grid->html, text);
}

void grid_figures(Grid *grid, const Row *row, const Columns *columns)
{
    for (size_t i = 0; i < columns->count; i++) {
        const Figure figure = columns->items[i];
        const NumberText number = spell_figure(row, grid->html->basis, figure);
        grid_cell(grid, false);
        if (row && (figure.kind == FIGURE_ERRORS || figure.kind == FIGURE_ERROR_PERCENT))
            html_toned(grid->html, row->errors ? TONE_BAD : TONE_MUTED, NUMBER_TEXT(number));
        else
            html_put(grid->html, number.text);
    }
}

void grid_change(Grid *grid, const Row *before, const Row *now, Figure figure)
{
    Html *html = grid->html;
    const NumberText old = spell_figure(before, html->basis, figure);
    const NumberText new = spell_figure(now, html->basis, figure);
    const double change = pairing_change(&(Pairing){.before = before, now}, html->basis, figure);
    html_put(html, "<td nowrap>");
    if (!isnan(change)) {
        const Tone tone = tone_of_change(change, figure);
        html_tone_open(html, tone);
        html_printf(html, tone == TONE_MUTED ? "%s" : "<b>%s</b>", number_change(change).text);
        html_tone_close(html);
    }
    if (old.size || new.size)
        html_printf(html, "<br>%s → %s", old.size ? old.text : "–", new.size ? new.text : "–");
}

void grid_close(Grid *grid, size_t wanted_rows, const char *noun, const char *way_out)
{
    Html *html = grid->html;
    set_long_tail_aside(grid);
    html_put(html, GRID_END);
    if (grid->folded_rows.size) {
        html_fold_open(
            html, "fold rest",
            arena_printf(&html->arena, "%zu more %s", grid->row_count - OPEN_ROWS, noun));
        buffer_append(&html->body, copy_of_page(html, grid->head_at, grid->rows_at));
        buffer_append(&html->body, grid->folded_rows);
        html_put(html, GRID_END);
        html_fold_close(html);
    }
    if (wanted_rows > grid->row_count)
        html_remark(html, arena_printf(&html->arena,
                                       "The last %s of the %s %s are left out, to keep the page "
                                       "small; %s lists them all.",
                                       spell_count(wanted_rows - grid->row_count).text,
                                       spell_count(wanted_rows).text, noun, way_out));
}

/* "percent_of_label" becomes "Percent of label". */
static void add_table_title(Grid *grid, Text key, bool is_words)
{
    Figure figure;
    FigureName title = {0};
    if (figure_parse(key, &figure)) {
        title = spell_title(figure);
    } else {
        for (size_t i = 0; i < MIN(key.size, sizeof title.text - 1); i++)
            title.text[i] = key.data[i] == '_' ? ' ' : key.data[i];
        title.text[0] = (char)toupper(title.text[0]);
    }
    grid_title(grid, title.text, is_words);
}

static void add_table_cell(Grid *grid, Text text, bool is_words)
{
    if (is_words) {
        grid_words(grid, text);
        return;
    }
    NumberText number = {.size = (uint8_t)MIN(text.size, sizeof number.text - 1)};
    memcpy(number.text, text.data, number.size);
    /* Instants and ranges hold a hyphen, and are no numbers to group. */
    const bool is_number = !strchr(number.text, '-');
    html_printf(grid->html, "<td nowrap>%s", (is_number ? spell_grouped(number) : number).text);
}

void grid_of_table(Html *html, GridKind kind, Table table, const char *noun, const char *way_out)
{
    const size_t rows = table_row_count(&table);
    Grid grid = grid_open(html, kind, TABLE_SIZE_LIMIT);
    for (size_t column = 0; column < table.column_count; column++)
        add_table_title(&grid, table_text(&table, 0, column),
                        rows > 1 && table_is_words(&table, 1, column));
    for (size_t row = 1; row < rows && grid_row(&grid); row++) {
        for (size_t column = 0; column < table.column_count; column++)
            add_table_cell(&grid, table_text(&table, row, column),
                           table_is_words(&table, row, column));
    }
    grid_close(&grid, rows - 1, noun, way_out);
    table_free(&table);
}

Columns grid_columns(const ReportSettings *settings)
{
    Columns columns = {{{FIGURE_REQUESTS, 0}, {FIGURE_TPS, 0}, {FIGURE_ERRORS, 0}}, 3};
    const Columns usual = layout_new(settings, NUMBER_BRIEF).columns;
    for (size_t i = 0; i < usual.count; i++)
        columns_add(&columns, usual.items[i]);
    columns_add(&columns, (Figure){FIGURE_MAX, 0});
    return columns;
}
