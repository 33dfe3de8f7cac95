/* A summary's cells hold exactly their samples, whichever way those take to them. */
#include "common/summary/reader.h"
#include "common/summary/window_codec.h"
#include "common/summary/workers.h"
#include "tests/support/result_rows.h"

static int compare_rows(const void *a, const void *b)
{
    return COMPARE(((const Row *)a)->elapsed_ms, ((const Row *)b)->elapsed_ms);
}

/* `rows` are in the order of their times. Returns how many the cell should have. */
static uint64_t check_cell(const Cell *cell, int64_t window_us, const Rows *rows,
                           BinCounter *counter)
{
    uint64_t samples = 0, bytes = 0;
    Span span = SPAN_EMPTY;
    for (int has_failed = 0; has_failed < 2; has_failed++) {
        const Times *times = has_failed ? &cell->failed : &cell->succeeded;
        bin_counter_add_packed(counter, times->histogram);
        const Distribution distribution = bin_counter_drain(counter);
        Times expected = {0};
        for (const Row *row = rows->items; row < rows->items + rows->count; row++) {
            const int64_t start_us = row->stamp_ms * US_PER_MS;
            if (row->has_failed != has_failed || !text_is(cell->label, labels[row->label]) ||
                window_us != (start_us ? window_start_of(start_us, 60 * US_PER_S) : WINDOW_UNDATED))
                continue;
            expected.max_us = row->elapsed_ms * US_PER_MS;
            expected.min_us = expected.count ? expected.min_us : expected.max_us;
            expected.sum_us += expected.max_us;
            assert_int_equal(distribution_at_rank(distribution, ++expected.count), expected.max_us);
            bytes += row->bytes;
            span = start_us ? span_join(span, (Span){start_us, start_us + (int64_t)expected.max_us})
                            : span;
        }
        assert_memory_equal(times, &expected, offsetof(Times, histogram));
        samples += expected.count;
    }
    assert_memory_equal(&cell->span, &span, sizeof span);
    assert_int_equal(cell->totals[TOTAL_BYTES].sum, bytes);
    assert_int_equal(cell->totals[TOTAL_LATENCY_US].sum, 7000 * samples);
    assert_int_equal(cell->totals[TOTAL_CONNECT_US].samples, 0);
    return samples;
}

static void check_threads(const Worker *worker, uint32_t host, const Rows *rows)
{
    for (ThreadCursor cursor = thread_cursor(worker, 60 * US_PER_S); thread_cursor_next(&cursor);) {
        int64_t earliest_ms = INT64_MAX;
        uint32_t starting = 0, highest = 0;
        for (const Row *row = rows->items; row < rows->items + rows->count; row++) {
            if (row->host != host ||
                row->stamp_ms / 60000 * 60 * US_PER_S != cursor.count.window_start_us)
                continue;
            if (row->stamp_ms <= earliest_ms)
                starting = row->stamp_ms < earliest_ms ? row->threads : MAX(starting, row->threads);
            earliest_ms = MIN(earliest_ms, row->stamp_ms);
            highest = MAX(highest, row->threads);
        }
        assert_int_equal(cursor.count.starting, starting);
        assert_int_equal(cursor.count.highest, highest);
    }
}

static const Window *next_window(SummaryReader *reader, Arena *arena)
{
    const Window *window;
    Error error;
    assert_true(summary_peek_window(reader, arena, &window, &error));
    if (window)
        summary_take_window(reader);
    return window;
}

static void check_summary(const Buffer *summary, Rows *rows)
{
    const int fd = memory_file_with(buffer_text(summary));
    SummaryReader *reader = summary_reader_new(fd, 0, "summary");
    BinCounter *counter = bin_counter_new();
    SummaryHeader header;
    Error error;
    LIST_SORT(rows, compare_rows);
    assert_true(summary_read_header(reader, &header, &error));
    assert_int_equal(header.workers.count, 3);
    for (uint32_t host = 0; host < 3; host++)
        check_threads(&header.workers.items[host], host, rows);
    uint64_t samples = 0;
    Arena arena = {0};
    for (const Window *window; (window = next_window(reader, &arena));) {
        for (size_t i = 0; i < window->cell_count; i++)
            samples += check_cell(&window->cells[i], window->start_us, rows, counter);
    }
    arena_free(&arena);
    assert_int_equal(samples, rows->count);
    workers_free(&header.workers);
    bin_counter_free(counter);
    summary_reader_free(reader);
    close(fd);
}

static void test_cells_equal_the_sorted_samples(void **state)
{
    Buffer text = {0};
    for (uint64_t seed = 0; seed < 4; seed++) {
        Rows rows = make_rows(seed, seed % 2 ? 1500 : 6000);
        write_csv(&text, &rows, "");
        Buffer summary = summarise(plainest_settings(), buffer_text(&text));
        check_summary(&summary, &rows);
        buffer_free(&summary);
        free(rows.items);
    }
    buffer_free(&text);
}

static void assert_cell_is_in(const Window *window, const Cell *cell, const Cell **from)
{
    while (*from + 1 < window->cells + window->cell_count && cell_compare(*from, cell) < 0)
        ++*from;
    Buffer records[2] = {0};
    Error error;
    assert_true(
        window_encode(&(Window){window->start_us, *from, .cell_count = 1}, &records[0], &error));
    assert_true(
        window_encode(&(Window){window->start_us, cell, .cell_count = 1}, &records[1], &error));
    assert_same_summary(&records[0], records[1]);
    buffer_free(&records[0]);
}

static void assert_has_cells_of(const Buffer *whole, const Buffer *part)
{
    const int fds[] = {memory_file_with(buffer_text(whole)), memory_file_with(buffer_text(part))};
    SummaryReader *readers[2];
    Arena arenas[2] = {0};
    for (size_t i = 0; i < 2; i++) {
        SummaryHeader header;
        Error error;
        readers[i] = summary_reader_new(fds[i], 0, "summary");
        assert_true(summary_read_header(readers[i], &header, &error));
        workers_free(&header.workers);
    }
    for (const Window *window; (window = next_window(readers[1], &arenas[1]));) {
        const Window *match = next_window(readers[0], &arenas[0]);
        assert_int_equal(match->start_us, window->start_us);
        const Cell *from = match->cells;
        for (size_t i = 0; i < window->cell_count; i++)
            assert_cell_is_in(match, &window->cells[i], &from);
    }
    for (size_t i = 0; i < 2; i++) {
        summary_reader_free(readers[i]);
        arena_free(&arenas[i]);
        close(fds[i]);
    }
}

/* Of one fixed set of rows, those whose labels are in the range. */
static void append_many_labels(Buffer *text, unsigned first, unsigned end)
{
    for (unsigned row = 0; row < 30000; row++) {
        Random random = {row};
        const unsigned label = (unsigned)random_below(&random, 3000),
                       elapsed = (unsigned)random_below(&random, row % 500 ? 900 : 9000000);
        if (label >= first && label < end)
            buffer_printf(text, "%llu,%u,page %u,%u,%s,Users 1-1,%s,,%u,%u,7\n",
                          1700000000000ULL + row * 20 - elapsed % 70000, elapsed, label,
                          200 + row % 7 / 6,
                          row % 9 ? "OK" : "Number of samples in transaction : 2",
                          row % 11 ? "true" : "false", elapsed * 400, 1 + row % 40);
    }
}

/* Past some thousands of labels, rows take another way to their cells. */
static void test_many_labels_give_the_cells_that_few_do(void **state)
{
    Buffer text = {0};
    buffer_append(&text, TEXT(HEADER));
    append_many_labels(&text, 0, 3000);
    Buffer all = summarise(plainest_settings(), buffer_text(&text));
    Random random = {5};
    for (int round = 0; round < 3; round++) {
        ReduceSettings settings = random_settings(&random);
        settings.memory_limit = (uint64_t)round * 4 * MIB * settings.threads;
        assert_same_summary(&all, summarise(settings, buffer_text(&text)));
    }
    for (unsigned first = 0; first < 3000; first += 1500) {
        text.size = sizeof HEADER - 1;
        append_many_labels(&text, first, first + 1500);
        Buffer half = summarise(plainest_settings(), buffer_text(&text));
        assert_has_cells_of(&all, &half);
        buffer_free(&half);
    }
    buffer_free(&all);
    buffer_free(&text);
}

/* Cells this small are pooled, and windows this far apart are sorted under one key. */
static void test_far_windows_are_kept_apart(void **state)
{
    Buffer text = {0};
    buffer_append(&text, TEXT(HEADER));
    for (unsigned row = 0; row < 6000; row++)
        buffer_printf(&text, "%llu,%u,page %u,200,OK,Users 1-1,true,,1,1,7\n",
                      1700000000000ULL + row / 8 + ((unsigned long long)(row % 3) << 32), row,
                      row % 2);
    ReduceSettings settings = plainest_settings();
    settings.interval_us = US_PER_MS;
    Buffer expected = summarise(settings, buffer_text(&text));
    settings.memory_limit = 64 * KIB;
    assert_same_summary(&expected, summarise(settings, buffer_text(&text)));
    buffer_free(&expected);
    buffer_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_cells_equal_the_sorted_samples),
        cmocka_unit_test(test_many_labels_give_the_cells_that_few_do),
        cmocka_unit_test(test_far_windows_are_kept_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
