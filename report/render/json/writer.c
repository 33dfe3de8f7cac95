#include "report/render/json/writer.h"

#include "common/json.h"
#include "report/render/page.h"

static void break_line(Json *json)
{
    page_flush_if_full(&json->page, json->out);
    buffer_append_byte(&json->page, '\n');
    page_repeat(&json->page, ' ', 2 * (size_t)json->depth);
}

static void begin_item(Json *json, const char *key)
{
    Buffer *page = &json->page;
    if (json->has_key) {
        json->has_key = false;
        return;
    }
    if (json->has_items)
        buffer_append(page, json->inline_from ? TEXT(", ") : TEXT(","));
    if (!json->inline_from && json->depth)
        break_line(json);
    json->has_items = true;
    if (key) {
        buffer_append_byte(page, '"');
        buffer_append(page, text_of(key));
        buffer_append(page, TEXT("\": "));
    }
}

static void write_key(Json *json, Text key, Text ending)
{
    begin_item(json, NULL);
    buffer_append_byte(&json->page, '"');
    json_append_characters(&json->page, key);
    buffer_append(&json->page, ending);
    buffer_append(&json->page, TEXT("\": "));
    json->has_key = true;
}

void json_key(Json *json, Text key)
{
    write_key(json, key, TEXT(""));
}

void json_label_key(Json *json, Text label, const char *total_key)
{
    /* Labels have no outer spaces, so this key is free. */
    write_key(json, label, total_key && text_is(label, total_key) ? TEXT(" ") : TEXT(""));
}

void json_open(Json *json, const char *key, char bracket, JsonFlow flow)
{
    begin_item(json, key);
    buffer_append_byte(&json->page, bracket);
    json->depth++;
    json->has_items = false;
    if (flow == JSON_INLINE && !json->inline_from)
        json->inline_from = json->depth;
}

void json_close(Json *json, char bracket)
{
    json->depth--;
    if (!json->inline_from && json->has_items)
        break_line(json);
    if (json->inline_from > json->depth)
        json->inline_from = 0;
    buffer_append_byte(&json->page, bracket);
    json->has_items = true;
    if (!json->depth) {
        buffer_append_byte(&json->page, '\n');
        page_finish(&json->page, json->out);
    }
}

void json_text(Json *json, const char *key, Text text)
{
    begin_item(json, key);
    buffer_append_byte(&json->page, '"');
    json_append_characters(&json->page, text);
    buffer_append_byte(&json->page, '"');
}

void json_raw(Json *json, const char *key, Text value)
{
    begin_item(json, key);
    buffer_append(&json->page, value.size ? value : TEXT("null"));
}

void json_number(Json *json, const char *key, NumberText number)
{
    json_raw(json, key, NUMBER_TEXT(number));
}

void json_value(Json *json, const char *key, double value, Unit unit)
{
    json_number(json, key, number_format(value, unit, NUMBER_PRECISE));
}

void json_span(Json *json, Span span)
{
    const bool is_known = !span_is_empty(span);
    json_number(json, "start_ts", is_known ? number_seconds(span.first_start_us) : (NumberText){0});
    json_number(json, "end_ts", is_known ? number_seconds(span.last_end_us) : (NumberText){0});
}

void json_count(Json *json, const char *key, uint64_t count)
{
    json_number(json, key, number_count(count));
}

void json_bool(Json *json, const char *key, bool value)
{
    json_raw(json, key, value ? TEXT("true") : TEXT("false"));
}

bool json_write_intervals(Json *json, const Report *report, const IntervalPlan *plan, Error *error)
{
    page_finish(&json->page, json->out);
    return intervals_write(report, plan, json->out, &json->has_items, error);
}

Json json_for_item(const Json *container, const Interval *interval, const Buffer *page)
{
    return (Json){.page = *page, .depth = container->depth, .has_items = !interval->is_first};
}

void json_add_column(JsonColumns *columns, Figure figure, const char *key)
{
    JsonColumn *column = &columns->items[columns->count++];
    column->figure = figure;
    column->size = (size_t)snprintf(column->lead, sizeof column->lead, ", \"%s\": ", key);
}

void json_figures(Json *json, const JsonColumns *columns, const Row *row, const Basis *basis)
{
    Buffer *page = &json->page;
    for (const JsonColumn *column = columns->items; column < columns->items + columns->count;
         column++) {
        const size_t comma = json->has_items ? 0 : strlen(", ");
        /* A copy of a fixed size needs no call. */
        memcpy(buffer_reserve(page, sizeof column->lead), column->lead + comma,
               sizeof column->lead - strlen(", "));
        const size_t start = page->size += column->size - comma;
        number_append(page, row, basis, column->figure, NUMBER_PRECISE);
        if (page->size == start)
            buffer_append(page, TEXT("null"));
        json->has_items = true;
    }
}

void json_codes(Json *json, const Cell *cell)
{
    json_open(json, "http_code_distribution", '{', JSON_INLINE);
    for (size_t i = 0; i < cell->codes.count; i++) {
        json_key(json, cell->codes.items[i].code);
        json_count(json, NULL, cell->codes.items[i].count);
    }
    if (cell->codes.other)
        json_count(json, "(other codes)", cell->codes.other);
    json_close(json, '}');
}

void json_losses(Json *json, uint64_t skipped_rows, bool is_incomplete)
{
    if (skipped_rows)
        json_count(json, "skipped_rows", skipped_rows);
    if (is_incomplete)
        json_bool(json, "incomplete", true);
}
