/* Any bytes as a result file. The portable kernels on one block, and the fastest ones on small
 * blocks, must come to the same summary or the same refusal; and a summary must read back. */
#include "common/summary/reader.h"
#include "common/summary/workers.h"
#include "tests/support/reduction.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void read_back(Text summary)
{
    const int fd = memory_file_with(summary);
    SummaryReader *reader = summary_reader_new(fd, 0, "summary");
    SummaryHeader header;
    Error error;
    if (!summary_read_header(reader, &header, &error))
        abort();
    const Window *window;
    do {
        if (!summary_read_window(reader, &window, &error))
            abort();
    } while (window);
    workers_free(&header.workers);
    summary_reader_free(reader);
    close(fd);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const Text text = {(const char *)data, size};
    ReduceSettings settings = plainest_settings();
    settings.stamp_is_end = size % 5 == 1;
    settings.collapses_ids = settings.keeps_subresults = size % 3 == 1;
    settings.by_group = size % 7 == 1;
    Buffer plain = {0}, quick = {0};
    Error error;
    const bool is_good = reduce_text(settings, text, &plain, &error);
    for (size_t set = 0; csv_kernels_at(set); set++)
        settings.kernels = csv_kernels_at(set);
    settings.block_size = 16 + size * (size % 4) / 4;
    if (reduce_text(settings, text, &quick, &error) != is_good ||
        !text_equal(buffer_text(&plain), buffer_text(&quick)))
        abort();
    if (is_good)
        read_back(buffer_text(&plain));
    buffer_free(&plain);
    buffer_free(&quick);
    return 0;
}
