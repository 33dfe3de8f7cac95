#include "report/figure.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const struct {
    FigureName name;
    Unit unit;
    bool is_better_high;
} kinds[] = {
    [FIGURE_REQUESTS] = {{"requests"}, UNIT_COUNT, true},
    [FIGURE_ERRORS] = {{"errors"}, UNIT_COUNT, false},
    [FIGURE_TPS] = {{"tps"}, UNIT_RATE, true},
    [FIGURE_ERROR_PERCENT] = {{"error_percent"}, UNIT_PERCENT, false},
    [FIGURE_MEAN] = {{"mean"}, UNIT_MEAN_MS, false},
    [FIGURE_MIN] = {{"min"}, UNIT_MS, false},
    [FIGURE_MAX] = {{"max"}, UNIT_MS, false},
    [FIGURE_STDDEV] = {{"stddev"}, UNIT_MEAN_MS, false},
    [FIGURE_RECEIVED_KB_S] = {{"received_kb_s"}, UNIT_RATE, true},
    [FIGURE_SENT_KB_S] = {{"sent_kb_s"}, UNIT_RATE, true},
    [FIGURE_APDEX] = {{"apdex"}, UNIT_SCORE, true},
    [FIGURE_LATENCY] = {{"latency"}, UNIT_MEAN_MS, false},
    [FIGURE_CONNECT] = {{"connect"}, UNIT_MEAN_MS, false},
    [FIGURE_PERCENTILE] = {{"median"}, UNIT_MS, false},
};

const char *figure_names(void)
{
    return "requests, errors, tps, error_percent, mean, median, p95 and the like, min, max, "
           "stddev, received_kb_s, sent_kb_s, apdex, latency, connect";
}

Unit figure_unit(Figure figure)
{
    return kinds[figure.kind].unit;
}

bool figure_is_time(Figure figure)
{
    return figure_unit(figure) == UNIT_MS || figure_unit(figure) == UNIT_MEAN_MS;
}

bool figure_is_better_high(Figure figure)
{
    return kinds[figure.kind].is_better_high;
}

static const char *ordinal_suffix(Percentile percentile)
{
    static const char *const suffixes[] = {"th", "st", "nd", "rd"};
    const uint32_t whole = percentile / PERCENT(1);
    const bool is_regular = percentile % PERCENT(1) || whole / 10 == 1 || whole % 10 > 3;
    return suffixes[is_regular ? 0 : whole % 10];
}

FigureName figure_name(Figure figure)
{
    FigureName name = kinds[figure.kind].name;
    if (figure.kind == FIGURE_PERCENTILE && figure.percentile != PERCENT(50))
        snprintf(name.text, sizeof name.text, "%.16s%s", percentile_format(figure.percentile).text,
                 ordinal_suffix(figure.percentile));
    return name;
}

bool figure_parse(Text name, Figure *figure)
{
    for (FigureKind kind = 0; kind < COUNT_OF(kinds); kind++) {
        *figure = (Figure){kind, kind == FIGURE_PERCENTILE ? PERCENT(50) : 0};
        if (text_is_any_case(name, kinds[kind].name.text))
            return true;
    }
    if (text_is_any_case(text_head(name, 1), "p"))
        return percentile_parse(text_after(name, 1), &figure->percentile);
    return name.size > 2 && percentile_parse(text_head(name, name.size - 2), &figure->percentile) &&
           text_is_any_case(text_after(name, name.size - 2), ordinal_suffix(figure->percentile));
}

FigureName percentile_format(Percentile percentile)
{
    FigureName name;
    int size = snprintf(name.text, sizeof name.text, "%" PRIu32 ".%06" PRIu32,
                        percentile / PERCENT(1), percentile % PERCENT(1));
    while (name.text[size - 1] == '0')
        size--;
    name.text[name.text[size - 1] == '.' ? size - 1 : size] = '\0';
    return name;
}

bool percentile_parse(Text text, Percentile *percentile)
{
    enum { FINER = 1000000 }; /* to notice decimals that would be rounded away */
    uint64_t fine;
    if (!text_to_scaled(text, (uint64_t)PERCENT(1) * FINER, &fine) || fine % FINER || fine == 0 ||
        fine / FINER > PERCENT(100))
        return false;
    *percentile = (Percentile)(fine / FINER);
    return true;
}

bool percentile_list_add(PercentileList *list, Percentile percentile)
{
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i] == percentile)
            return true;
    }
    if (list->count == PERCENTILE_COUNT_LIMIT)
        return false;
    list->items[list->count++] = percentile;
    return true;
}

static int compare_percentiles(const void *left, const void *right)
{
    return COMPARE(*(const Percentile *)left, *(const Percentile *)right);
}

PercentileList percentile_list_pick(PercentileList all, size_t limit)
{
    qsort(all.items, all.count, sizeof(Percentile), compare_percentiles);
    if (all.count <= limit)
        return all;
    /* The tail is what people watch, so the picks lean towards it. */
    PercentileList picked = {.count = limit};
    for (size_t i = 0; i < limit; i++)
        picked.items[i] = all.items[(i * (all.count - 1) + limit - 2) / (limit - 1)];
    return picked;
}
