#include "reduce/csv/rows.h"

#include "reduce/csv/quick.h"

RowReader *row_reader_new(Collector *collector, const char *name)
{
    RowReader *reader = NEW(RowReader);
    reader->collector = collector;
    reader->name = name;
    router_open(&reader->router, collector, &reader->table);
    return reader;
}

void row_reader_free(RowReader *reader)
{
    router_close(&reader->router);
    field_scratch_free(&reader->scratch);
    free(reader);
}

static bool note_fault(RowReader *reader, RowFault *fault, const char *row, bool is_terminated,
                       Error *error)
{
    /* A killed run can end anywhere in a row. */
    if (!is_terminated &&
        (fault->is_fatal ? fault->may_be_cut : fault->cause != SKIP_EMPTY_TRANSACTION)) {
        fault->is_fatal = false;
        fault->cause = SKIP_CUT_OFF;
        error_prefix(&fault->error, "the row is cut off: ");
    }
    if (fault->is_fatal || findings_wants_line(&reader->collector->findings, fault)) {
        const Text between = {reader->known_place, (size_t)(row - reader->known_place)};
        reader->known_line += csv_count_lines(reader->table.shape.dialect, between);
        reader->known_place = row;
    }
    return collector_note_fault(reader->collector, fault, reader->name, reader->known_line, error);
}

bool rows_count_carefully(RowReader *reader, const WholeRow *row, Route *route, Error *error)
{
    Collector *collector = reader->collector;
    const SampleRules *rules = &reader->table.rules;
    SampleFields fields;
    RowFault fault;
    *route = (Route){0};
    const RowRole role =
        table_read_row(&reader->table, collector->settings, row->raw, &reader->scratch, &fields);
    switch (role) {
    case ROLE_SAMPLE:
    case ROLE_RELABELLED_SAMPLE:
        if (collector_add(collector, rules, &fields, row->numbers, route, &fault)) {
            route->takes_label = role == ROLE_SAMPLE;
            return true;
        }
        break;
    case ROLE_THREADS:
        if (collector_add_threads(collector, rules, &fields, &fault))
            return true;
        break;
    default:
        *route = ROUTE_IGNORED;
        return true;
    }
    return note_fault(reader, &fault, row->raw[0].data, row->is_terminated, error);
}

static bool count_odd_row(RowReader *reader, Text text, Error *error)
{
    const CsvShape shape = reader->table.shape;
    CsvRow row;
    RowFault fault;
    Route route;
    csv_take_row(shape, text, true, &row);
    if (row.kind == CSV_ROW_BLANK)
        return true;
    if (row.kind == CSV_ROW_WHOLE)
        return rows_count_carefully(
            reader, &(WholeRow){row.fields, .is_terminated = row.record.is_terminated}, &route,
            error);
    if (row.kind == CSV_ROW_BAD_QUOTE)
        row_skip(&fault, SKIP_BAD_QUOTE,
                 "a quoted field is not closed, or text follows its closing quote");
    else if (row.record.field_count)
        row_skip(&fault, SKIP_FIELD_COUNT, "%zu field%s where %zu are expected",
                 row.record.field_count, row.record.field_count == 1 ? "" : "s", shape.columns);
    else
        row_skip(&fault, SKIP_FIELD_COUNT, "more than %d fields", CSV_FIELD_LIMIT);
    return note_fault(reader, &fault, text.data, row.record.is_terminated, error);
}

static bool count_piece(RowReader *reader, const Split *split, const Piece *piece, Error *error)
{
    const Text text = {split->text.data + piece->offset, piece->size};
    if (!piece->rows)
        return count_odd_row(reader, text, error);
    const CsvRows rows = {text.data, split->starts.items + piece->starts,
                          reader->table.shape.columns, piece->rows};
    for (size_t first = 0, count; first < rows.count; first += count) {
        count = MIN(rows.count - first, reader->router.batch_rows);
        if (!quick_count(reader, csv_rows_slice(rows, first, count), error))
            return false;
    }
    return true;
}

static bool count_header(RowReader *reader, const Table *table, Error *error)
{
    reader->collector->findings.replays_begun += jtl_has(&table->layout, JTL_LAST);
    return table_check(table, reader->collector->settings, reader->name, error);
}

bool rows_count(RowReader *reader, const Split *split, size_t first, uint64_t *line, Error *error)
{
    Collector *collector = reader->collector;
    for (size_t i = first; i < split->pieces.count; i++) {
        const Piece *piece = &split->pieces.items[i];
        const Table *table = &split->tables.items[piece->table];
        if (!reader->table.kind || !table_equal(table, &reader->table)) {
            reader->table = *table;
            memset(reader->values, 0, sizeof reader->values);
            router_forget(&reader->router);
        }
        router_tidy(&reader->router);
        reader->known_place = split->text.data + piece->offset;
        reader->known_line = *line;
        *line += piece->lines;
        const bool is_good = piece_is_header(split, i) ? count_header(reader, table + 1, error)
                                                       : count_piece(reader, split, piece, error);
        if (!is_good || !collector_tidy(collector, MAX(piece->rows, 1), error))
            return false;
    }
    return true;
}
