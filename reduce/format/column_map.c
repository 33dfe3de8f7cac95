#include "reduce/format/column_map.h"

#include <strings.h>

#include "reduce/number.h"

static const struct {
    const char *key;
    JtlColumn column;
    bool takes_unit;
} keys[] = {
    {"time", JTL_TIMESTAMP, true},         {"elapsed", JTL_ELAPSED, true},
    {"label", JTL_LABEL, false},           {"success", JTL_SUCCESS, false},
    {"code", JTL_RESPONSE_CODE, false},    {"message", JTL_RESPONSE_MESSAGE, false},
    {"error", JTL_FAILURE_MESSAGE, false}, {"bytes", JTL_BYTES, false},
    {"sent", JTL_SENT_BYTES, false},       {"latency", JTL_LATENCY, true},
    {"connect", JTL_CONNECT, true},        {"thread", JTL_THREAD_NAME, false},
    {"threads", JTL_ALL_THREADS, false},   {"host", JTL_HOSTNAME, false},
};

static const struct {
    const char *name;
    uint32_t ns;
    TimeUnit unit;
} units[] = {
    {"s", NS_PER_S, TIME_UNIT_S},
    {"ms", NS_PER_MS, TIME_UNIT_MS},
    {"us", NS_PER_US, TIME_UNIT_US},
    {"ns", 1, TIME_UNIT_NS},
};

int16_t find_named_column(const Text *fields, size_t count, Text name)
{
    for (size_t i = 0; i < count; i++) {
        const Text field = csv_field_bare(fields[i]);
        if (field.size == name.size && strncasecmp(field.data, name.data, name.size) == 0)
            return (int16_t)i;
    }
    return JTL_ABSENT;
}

bool row_begins_with_time(const JtlLayout *layout, const Text *fields)
{
    const Text stamp = csv_field_bare(jtl_field(layout, fields, JTL_TIMESTAMP));
    const Text elapsed = csv_field_bare(jtl_field(layout, fields, JTL_ELAPSED));
    return stamp.size && is_digit(stamp.data[0]) && elapsed.size && is_digit(elapsed.data[0]);
}

bool option_column_list(const Option *option, const char *value, void *field, Error *error)
{
    ColumnList *list = field;
    *list = (ColumnList){.layout = jtl_layout_empty()};
    Text rest = text_of(value);
    for (Text name; text_split(&rest, ',', &name); list->count++) {
        name = text_trim(name);
        JtlColumn column = 0;
        while (column < JTL_COLUMNS && !text_is_any_case(name, jtl_column_name(column)))
            column++;
        if (list->count == CSV_FIELD_LIMIT)
            return error_usage(error, "the limit is %d columns", CSV_FIELD_LIMIT);
        if (column == JTL_COLUMNS && name.size && !text_is(name, "-"))
            return error_usage(error, "JMeter has no column \"%.*s\"; write - for one to ignore",
                               TEXT_ARGS(name));
        if (column < JTL_COLUMNS && jtl_has(&list->layout, column))
            return error_usage(error, "%s is named twice", jtl_column_name(column));
        if (column < JTL_COLUMNS)
            list->layout.position[column] = (int16_t)list->count;
    }
    return (jtl_has(&list->layout, JTL_TIMESTAMP) && jtl_has(&list->layout, JTL_ELAPSED)) ||
           error_usage(error, "timeStamp and elapsed are required");
}

/* Takes ":UNIT" off the end of the column's name. */
static bool take_unit(ColumnMap *map, JtlColumn column, Error *error)
{
    MappedColumn *mapped = &map->columns[column];
    const char *colon =
        mapped->name.data ? memrchr(mapped->name.data, ':', mapped->name.size) : NULL;
    if (!colon)
        return true;
    const Text unit = text_after(mapped->name, (size_t)(colon + 1 - mapped->name.data));
    mapped->name.size -= unit.size + 1;
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (!text_is(unit, units[i].name))
            continue;
        mapped->unit_ns = units[i].ns;
        map->stamp_unit = column == JTL_TIMESTAMP ? units[i].unit : map->stamp_unit;
        return true;
    }
    return error_usage(error, "the unit \"%.*s\" is not s, ms, us or ns", TEXT_ARGS(unit));
}

static bool parse_pair(ColumnMap *map, Text pair, Error *error)
{
    Text key = {0};
    text_split(&pair, '=', &key);
    key = text_trim(key);
    size_t i = 0;
    while (i < COUNT_OF(keys) && !text_is_any_case(key, keys[i].key) &&
           !text_is_any_case(key, jtl_column_name(keys[i].column)))
        i++;
    if (i == COUNT_OF(keys))
        return error_usage(error, "unknown key \"%.*s\"; --help lists them", TEXT_ARGS(key));
    MappedColumn *mapped = &map->columns[keys[i].column];
    *mapped = (MappedColumn){.name = text_trim(pair)};
    if (keys[i].takes_unit && !take_unit(map, keys[i].column, error))
        return false;
    uint64_t number = 0;
    const bool is_number = text_to_uint(mapped->name, &number);
    if (!mapped->name.size || (is_number && (!number || number > CSV_FIELD_LIMIT)))
        return error_usage(error, "%s needs a column's name, or its number from 1 to %d",
                           keys[i].key, CSV_FIELD_LIMIT);
    mapped->number = is_number ? number : 0;
    map->has_names |= !is_number;
    return true;
}

bool option_column_map(const Option *option, const char *value, void *field, Error *error)
{
    ColumnMap *map = field;
    *map = (ColumnMap){.is_given = true};
    Text rest = text_of(value);
    for (Text pair; text_split(&rest, ',', &pair);) {
        if (!parse_pair(map, pair, error))
            return false;
    }
    return (map->columns[JTL_TIMESTAMP].name.size && map->columns[JTL_ELAPSED].name.size) ||
           error_usage(error, "time=COL and elapsed=COL are required");
}
