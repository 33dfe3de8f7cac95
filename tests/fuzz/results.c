/* A command line of ts-reduce, and any bytes below it as a result file. The portable kernels on one
 * block, and each other set on small blocks, must come to the same summary or else all refuse; and
 * a summary must read back. */
#include "common/summary/reader.h"
#include "common/summary/workers.h"
#include "tests/support/fuzz.h"
#include "tests/support/reduction.h"

static void read_back(Text summary)
{
    const int fd = memory_file_with(summary);
    SummaryReader *reader = summary_reader_new(fd, 0, "summary");
    SummaryHeader header;
    Error error;
    require(summary_read_header(reader, &header, &error));
    WindowBatch batch = {0};
    do
        require(summary_read_batch(reader, &batch, &error));
    while (batch.windows.count);
    window_batch_free(&batch);
    workers_free(&header.workers);
    summary_reader_free(reader);
    close(fd);
}

static void compare_kernels(ReduceSettings settings, Text text)
{
    Buffer plain = {0}, quick = {0};
    Error error = {0};
    settings.kernels = csv_kernels_at(0);
    settings.threads = 1;
    const bool is_good = reduce_text(settings, text, &plain, &error);
    require(is_good || *error.message);
    for (size_t set = 1; (settings.kernels = csv_kernels_at(set)); set++) {
        settings.block_size = 16 + text.size * ((text.size + set) % 4) / 4;
        /* With so little, rows are soon pooled and windows spill. */
        settings.memory_limit = (text.size + set) % 3 ? MIB : KIB;
        require(reduce_text(settings, text, &quick, &error) == is_good);
        require(text_equal(buffer_text(&plain), buffer_text(&quick)));
    }
    if (is_good)
        read_back(buffer_text(&plain));
    buffer_free(&plain);
    buffer_free(&quick);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Text rest = {(const char *)data, size};
    CommandLine line;
    if (!command_line_take(&line, &rest))
        return 0;
    ReduceSettings settings = plainest_settings();
    StringList operands = {0};
    Error error;
    if (options_parse(&reduce_command, (int)line.words.count, line.words.items, &settings,
                      &operands, &error) == OPTIONS_RUN &&
        reduce_settings_finish(&settings, &error) && !settings.only_lists)
        compare_kernels(settings, rest);
    free(operands.items);
    reduce_settings_free(&settings);
    command_line_free(&line);
    return 0;
}
