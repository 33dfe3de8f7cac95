/* Streams seeded, realistic JMeter results for the tests and benchmarks. */
#include <fcntl.h>
#include <unistd.h>

#include "common/file.h"
#include "common/options.h"
#include "tests/tools/generate-jtl/rows.h"
#include "tests/tools/generate-jtl/tally.h"

#define BATCH_BYTES (256 * KIB)

typedef struct {
    LoadSettings load;
    RowSettings rows;
    const char *tally_path;
} Settings;

static const char *stamp_style(size_t index)
{
    return (const char *const[]){"epoch", "jmeter", "iso", NULL}[index];
}

static bool option_delimiter(const Option *option, const char *value, void *field, Error *error)
{
    if (strcmp(value, "tab") == 0)
        value = "\t";
    if (strlen(value) != 1 || !strchr(",;|\t", *value))
        return error_usage(error, "expected a comma, a semicolon, | or the word tab");
    return option_string(option, value, field, error);
}

#define FIELD(name) .offset = offsetof(Settings, name)

static const Option LOAD_OPTIONS[] = {
    {"rows", 'n', "N", "how many rows (10000000)", option_uint64, FIELD(load.rows)},
    {"labels", 'l', "N", "how many labels, equally common (40)", option_uint32, FIELD(load.labels),
     .min = 1, .max = 10000000},
    {"duration", 'd', "DURATION", "the length of the run (1h)", option_duration,
     FIELD(load.duration_us), .min = US_PER_MS},
    {"start", 0, "SECONDS", "when it starts, since the epoch (1700002800)", option_uint64,
     FIELD(load.start_s), .max = 9000000000},
    {"threads", 't', "N", "threads after the first tenth and before the last twentieth (200)",
     option_uint32, FIELD(load.threads), .min = 1, .max = 1000000},
    {"seed", 's', "N", "give each worker its own (1)", option_uint64, FIELD(load.seed)},
    {"errors", 0, "PERCENT", "rows that fail (2)", option_uint32, FIELD(load.error_percent),
     .max = 100},
    {"multiline", 0, "PERCENT", "rows with a quoted message whose lines look like rows (0)",
     option_uint32, FIELD(load.multiline_percent), .max = 100},
    {"long-tails", 0, NULL, "spread the times widely, up to two minutes", option_flag,
     FIELD(load.has_long_tails)},
    {"tally", 0, "FILE", "also write the count of each label and whole millisecond", option_string,
     FIELD(tally_path)},
    {0},
};

static const Option ROW_OPTIONS[] = {
    {"delimiter", 0, "CHARACTER", "a comma (the default), a semicolon, | or the word tab",
     option_delimiter, FIELD(rows.delimiter)},
    {"crlf", 0, NULL, "end lines as Windows does", option_flag, FIELD(rows.has_crlf)},
    {"dates", 0, "STYLE", "how CSV stamps are written (epoch)", option_choice, FIELD(rows.stamps),
     .choice = stamp_style},
    {"quote-all", 0, NULL, "quote every field", option_flag, FIELD(rows.quotes_all)},
    {"no-header", 0, NULL, "leave out the header", option_flag, FIELD(rows.has_no_header)},
    {"host", 0, "NAME", "add a Hostname column", option_string, FIELD(rows.host)},
    {"microseconds", 0, NULL, "add the columns of ts-replay", option_flag,
     FIELD(rows.has_microseconds)},
    {"xml", 0, NULL, "write XML", option_flag, FIELD(rows.is_xml)},
    {0},
};

static const Command COMMAND = {
    .name = "generate-jtl",
    .operands = "",
    .description = "Writes JMeter 5 results with log-normal times, in order of completion. The "
                   "options of the layout do not change the samples.",
    .groups = (const OptionGroup[]){{"Load", LOAD_OPTIONS, 0}, {"Layout", ROW_OPTIONS, 0}, {0}},
    .examples = "  generate-jtl -n 1000 -d 5m --seed 2 > worker2.jtl\n",
};

static bool flush(Buffer *batch, Error *error)
{
    if (!file_write(STDOUT_FILENO, buffer_text(batch), FILE_STREAM))
        return error_errno(error, "cannot write standard output");
    batch->size = 0;
    return true;
}

static bool generate(const Settings *settings, Error *error)
{
    Load load = load_start(&settings->load);
    Rows *rows = rows_new(&settings->rows, settings->load.labels);
    Tally *tally = settings->tally_path ? tally_new(settings->load.labels) : NULL;
    Buffer batch = {0};
    bool ok = true;
    /* Fewer wake-ups if the output is a pipe; harmless otherwise. */
    fcntl(STDOUT_FILENO, F_SETPIPE_SZ, (int)MIB);
    rows_begin(rows, &batch);
    for (Request request; ok && load_next(&load, &request);) {
        rows_append(rows, &request, &batch);
        if (tally)
            tally_add(tally, &request);
        ok = batch.size < BATCH_BYTES || flush(&batch, error);
    }
    rows_end(rows, &batch);
    ok = ok && flush(&batch, error) && (!tally || tally_save(tally, settings->tally_path, error));
    buffer_free(&batch);
    tally_free(tally);
    rows_free(rows);
    return ok;
}

int main(int argc, char **argv)
{
    Settings settings = {
        .load = {.rows = 10000000,
                 .labels = 40,
                 .threads = 200,
                 .start_s = 1700002800,
                 .duration_us = 3600 * US_PER_S,
                 .seed = 1,
                 .error_percent = 2},
        .rows = {.delimiter = ","},
    };
    StringList operands = {0};
    Error error;
    const OptionsResult result = options_parse(&COMMAND, argc, argv, &settings, &operands, &error);
    free(operands.items);
    if (result == OPTIONS_ANSWERED)
        return STATUS_DONE;
    const bool ok = result == OPTIONS_RUN &&
                    (!operands.count || error_usage(&error, "only options are taken")) &&
                    generate(&settings, &error);
    return ok ? STATUS_DONE : error_report(&error);
}
