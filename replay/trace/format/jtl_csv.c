/* JMeter's CSV results, and ts-replay's own, as a trace. */
#include "replay/trace/format/jtl_sample.h"
#include "replay/trace/format/rows.h"

typedef struct {
    RowReader rows;
    JtlLayout layout;
    JtlSamples samples;
    Text values[JTL_COLUMNS];
    Buffer scratch[JTL_SAMPLE_COLUMN_COUNT];
} JtlCsv;

static size_t time_column(const void *layout)
{
    return (size_t)((const JtlLayout *)layout)->position[JTL_TIMESTAMP];
}

static bool recognise(void *state, TraceHead head, const TraceSettings *settings)
{
    JtlCsv *jtl = state;
    JtlStart start;
    if (!jtl_find_start(head.bytes, head.is_whole_file, &start))
        return false;
    jtl->layout = start.layout;
    jtl->rows.shape = start.shape;
    /* Without a header, a title cannot be told from a damaged row, so it is reported as one. */
    jtl->rows.offset = start.rows_offset > start.title_size ? start.rows_offset : 0;
    jtl->rows.is_header = jtl_is_header;
    jtl->rows.time_column = time_column;
    jtl->rows.layout = &jtl->layout;
    jtl_samples_init(&jtl->samples, settings, jtl_has(&start.layout, JTL_URL));
    return true;
}

static TraceStep next(void *state, TraceEntry *entry, Error *error)
{
    JtlCsv *jtl = state;
    const TraceStep step = rows_next(&jtl->rows, &entry->line, error);
    if (step != TRACE_ENTRY)
        return step;
#pragma GCC unroll 12
    for (size_t i = 0; i < JTL_SAMPLE_COLUMN_COUNT; i++) {
        const JtlColumn column = jtl_sample_columns[i];
        jtl->values[column] =
            jtl_has(&jtl->layout, column)
                ? rows_value(&jtl->rows, (size_t)jtl->layout.position[column], &jtl->scratch[i])
                : (Text){0};
    }
    return jtl_sample_read(&jtl->samples, jtl->values, entry, error);
}

static void close_jtl(void *state)
{
    JtlCsv *jtl = state;
    rows_close(jtl);
    jtl_samples_free(&jtl->samples);
    for (size_t i = 0; i < JTL_SAMPLE_COLUMN_COUNT; i++)
        buffer_free(&jtl->scratch[i]);
}

const TraceFormat jtl_csv_format = {
    .state_size = sizeof(JtlCsv),
    .can_be_followed = true,
    .recognise = recognise,
    .open = rows_open,
    .next = next,
    .close = close_jtl,
};
