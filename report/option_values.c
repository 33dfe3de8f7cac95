#include "report/option_values.h"
#include "common/timestamp.h"

#include "common/duration.h"
#include "report/settings.h"

bool option_percentiles(const Option *option, const char *value, void *field, Error *error)
{
    PercentileList *list = field;
    list->count = 0;
    for (Text rest = text_of(value), piece; text_split(&rest, ',', &piece);) {
        Figure figure = {FIGURE_PERCENTILE, 0};
        piece = text_trim(piece);
        if (!percentile_parse(piece, &figure.percentile) &&
            (!figure_parse(piece, &figure) || figure.kind != FIGURE_PERCENTILE))
            return error_usage(error, "expected numbers above 0 and up to 100, with at most six "
                                      "decimals, such as 50,90,99.9");
        if (!percentile_list_add(list, figure.percentile))
            return error_usage(error, "the most allowed is %d percentiles", PERCENTILE_COUNT_LIMIT);
    }
    return true;
}

bool option_moment(const Option *option, const char *value, void *field, Error *error)
{
    /* As an offset, a bare number from here on would be over three years. */
    const uint64_t least_stamp = 100000000;
    const Text text = text_of(value);
    Moment *moment = field;
    uint64_t number;
    if (!(text_to_scaled(text, 1, &number) && number >= least_stamp) &&
        duration_parse(text, &moment->us)) {
        *moment = *value == '-' ? (Moment){MOMENT_BEFORE_END, -moment->us}
                                : (Moment){MOMENT_AFTER_START, moment->us};
        return true;
    }
    moment->kind = MOMENT_INSTANT;
    return option_instant(option, value, &moment->us, error) ||
           error_usage(error, "expected an offset such as 2m, one from the end such as -30s, or a "
                              "time such as 2024-05-01T09:30:00Z or 1714555800");
}

bool option_run(const Option *option, const char *value, void *field, Error *error)
{
    uint64_t number = RUN_LAST;
    if (!text_is_any_case(text_of(value), "last") &&
        (!text_to_uint(text_of(value), &number) || number == 0 || number >= RUN_LAST))
        return error_usage(error, "expected a run's number, from 1, or \"last\"");
    *(uint32_t *)field = (uint32_t)number;
    return true;
}

bool option_sort(const Option *option, const char *value, void *field, Error *error)
{
    SortOrder *order = field;
    order->is_given = true;
    order->is_by_label = text_is_any_case(text_of(value), "label");
    return order->is_by_label || figure_parse(text_of(value), &order->figure) ||
           error_usage(error, "expected label, %s", figure_names());
}

/* A bare 500 means seconds, which every request would meet. */
static bool parse_apdex_limit(Text text, int64_t *limit_us)
{
    enum { LEAST_LIKE_MS = 50 };
    uint64_t number;
    text = text_trim(text);
    return !(text_to_scaled(text, 1, &number) && number >= LEAST_LIKE_MS) &&
           duration_parse(text, limit_us);
}

bool option_apdex(const Option *option, const char *value, void *field, Error *error)
{
    enum { USUAL_TOLERANCE = 4 };
    ApdexLimits *limits = field;
    Text rest = text_of(value), first;
    text_split(&rest, ',', &first);
    bool is_good = parse_apdex_limit(first, &limits->satisfied_us);
    limits->tolerated_us = USUAL_TOLERANCE * limits->satisfied_us;
    is_good = is_good && (!rest.data || parse_apdex_limit(rest, &limits->tolerated_us));
    return (is_good && limits->satisfied_us > 0 && limits->satisfied_us <= limits->tolerated_us) ||
           error_usage(error, "expected the satisfying time and a longer one that is tolerated, "
                              "with their units, such as 500ms,1500ms");
}

bool option_check(const Option *option, const char *value, void *field, Error *error)
{
    return checks_parse(field, text_of(value), error);
}

bool option_checks_file(const Option *option, const char *value, void *field, Error *error)
{
    return checks_read_file(field, value, error);
}
