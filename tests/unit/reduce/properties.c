/* A summary holds exactly its samples, however they are written down or shared among threads. */
#include <pthread.h>
#include <stdio.h>
#include <zlib.h>

#include "common/random.h"
#include "common/summary/cell_sum.h"
#include "common/summary/reader.h"
#include "common/summary/window_codec.h"
#include "common/summary/workers.h"
#include "tests/support/reduction.h"
#include "tests/support/unit.h"

#define HEADER                                                                                \
    "timeStamp,elapsed,label,responseCode,responseMessage,threadName,success,failureMessage," \
    "bytes,allThreads,Latency\n"
#define DECOY "1700000000000,1,decoy,200,OK,Users 1-1,true,,1,1,1\n"

static const char *const labels[] = {
    "a",
    "login",
    "x,\"y\"",
    "two\nlines",
    "a label that is too long for one vector, or even for two of them",
    "\xc3\xa9t\xc3\xa9"};
static const char *const messages[] = {
    "OK", "OK", "OK", "a \"quoted\" word", ("see:\n" DECOY DECOY DECOY "end"), ("\n" DECOY)};

typedef struct {
    int64_t stamp_ms;
    uint64_t elapsed_ms, bytes;
    uint32_t label, message, threads, host;
    bool has_failed;
} Row;

typedef LIST(Row) Rows;

/* Even seeds make a few busy cells, and odd ones many quiet cells. */
static Rows make_rows(uint64_t seed, size_t count)
{
    Random random = {seed};
    Rows rows = {0};
    for (size_t i = 0; i < count; i++) {
        const bool is_busy = seed % 2 == 0 && random_below(&random, 10);
        const Row row = {
            .stamp_ms = random_below(&random, 100)
                            ? 1699999990000 + (int64_t)(i * (seed % 2 ? 900 : 25) +
                                                        random_below(&random, 20000))
                            : 0,
            .elapsed_ms =
                random_below(&random, is_busy ? 300 : UINT64_C(1) << random_below(&random, 30)),
            .bytes = random_below(&random, UINT64_C(1) << random_below(&random, is_busy ? 16 : 45)),
            .label = is_busy ? 0 : (uint32_t)random_below(&random, COUNT_OF(labels)),
            .message = is_busy ? 0 : (uint32_t)random_below(&random, COUNT_OF(messages)),
            .threads = 1 + (uint32_t)random_below(&random, 50),
            .host = (uint32_t)random_below(&random, 3),
            .has_failed = !random_below(&random, 12),
        };
        LIST_PUSH(&rows, row);
    }
    return rows;
}

static void write_csv(Buffer *text, const Rows *rows, const char *pad)
{
    text->size = 0;
    buffer_append(text, TEXT(HEADER));
    for (const Row *row = rows->items; row < rows->items + rows->count; row++) {
        buffer_printf(text, "%s%lld,%s%llu,%s", pad, (long long)row->stamp_ms, pad,
                      (unsigned long long)row->elapsed_ms, pad);
        csv_append_field(text, text_of(labels[row->label]));
        buffer_printf(text, ",%d,", row->has_failed ? 500 : 200);
        csv_append_field(text, text_of(messages[row->message]));
        buffer_printf(text, ",10.0.0.%u-Users 1-%u,%s,,%llu,%u,7\n", row->host, row->threads,
                      row->has_failed ? "false" : "true", (unsigned long long)row->bytes,
                      row->threads);
    }
}

static void append_attribute(Buffer *text, const char *name, const char *value)
{
    buffer_printf(text, " %s=\"", name);
    for (; *value; value++)
        buffer_printf(text, *value == '"' || *value == '\n' ? "&#%d;" : "%c", *value);
    buffer_append_byte(text, '"');
}

/* Some bodies hold what looks like a sample at the start of a line. */
static void write_xml(Buffer *text, const Rows *rows)
{
    static const char *const bodies[] = {
        "", "", "<responseData>&#x0;&#1;</responseData>",
        "<responseData><![CDATA[\n<sample t=\"1\" ts=\"1700000000000\"/>\n<sample "
        "t=\"1\"/>\n]]></responseData>",
        "\n<httpSample t=\"1\" ts=\"1700000000000\"/>\n<httpSample t=\"2\" "
        "ts=\"1700000000000\"/>\n"};
    text->size = 0;
    buffer_append(
        text, TEXT("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testResults version=\"1.2\">\n"));
    for (const Row *row = rows->items; row < rows->items + rows->count; row++) {
        buffer_printf(text,
                      "<httpSample t=\"%llu\" lt=\"7\" ts=\"%lld\" s=\"%s\" rc=\"%d\" "
                      "tn=\"10.0.0.%u-Users 1-1\" by=\"%llu\" na=\"%u\"",
                      (unsigned long long)row->elapsed_ms, (long long)row->stamp_ms,
                      row->has_failed ? "false" : "true", row->has_failed ? 500 : 200, row->host,
                      (unsigned long long)row->bytes, row->threads);
        append_attribute(text, "lb", labels[row->label]);
        append_attribute(text, "rm", messages[row->message]);
        if (row->message < COUNT_OF(bodies))
            buffer_printf(text, ">%s</httpSample>\n", bodies[row->message]);
        else
            buffer_printf(
                text, "/><!--\n<sample t=\"1\" ts=\"1700000000000\"/>\n<sample t=\"1\"/>\n-->\n");
    }
    buffer_append(text, TEXT("</testResults>\n"));
}

static Buffer summarise(ReduceSettings settings, Text text)
{
    Buffer summary = {0};
    Error error;
    if (!reduce_text(settings, text, &summary, &error))
        fail_msg("%s", error.message);
    return summary;
}

static void assert_same_summary(const Buffer *expected, Buffer actual)
{
    assert_true(text_equal(buffer_text(expected), buffer_text(&actual)));
    buffer_free(&actual);
}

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
    const Window *window;
    do {
        assert_true(summary_read_window(reader, &window, &error));
        for (size_t i = 0; window && i < window->cell_count; i++)
            samples += check_cell(&window->cells[i], window->start_us, rows, counter);
    } while (window);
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

static ReduceSettings random_settings(Random *random)
{
    size_t sets = 0;
    while (csv_kernels_at(sets))
        sets++;
    ReduceSettings settings = plainest_settings();
    settings.threads = 1 + (uint32_t)random_below(random, 4);
    settings.block_size = 40 + random_below(random, UINT64_C(256) << random_below(random, 9));
    settings.kernels = csv_kernels_at(random_below(random, sets));
    settings.memory_limit = UINT64_C(4096) << random_below(random, 10);
    return settings;
}

static void test_bytes_depend_on_the_samples_alone(void **state)
{
    Buffer text = {0};
    for (uint64_t seed = 0; seed < 6; seed++) {
        Random random = {seed};
        Rows rows = make_rows(seed, 3000);
        write_csv(&text, &rows, "");
        Buffer expected = summarise(plainest_settings(), buffer_text(&text));
        for (int round = 0; round < 6; round++) {
            if (round % 3 == 2)
                write_xml(&text, &rows);
            else
                write_csv(&text, &rows, round % 3 ? " " : "");
            assert_same_summary(&expected, summarise(random_settings(&random), buffer_text(&text)));
            for (size_t i = rows.count; round == 2 && i > 1; i--) {
                const size_t other = random_below(&random, i);
                const Row moved = rows.items[other];
                rows.items[other] = rows.items[i - 1];
                rows.items[i - 1] = moved;
            }
        }
        buffer_free(&expected);
        free(rows.items);
    }
    buffer_free(&text);
}

static const Window *next_window(SummaryReader *reader)
{
    const Window *window;
    Error error;
    assert_true(summary_read_window(reader, &window, &error));
    return window;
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
    for (size_t i = 0; i < 2; i++) {
        SummaryHeader header;
        Error error;
        readers[i] = summary_reader_new(fds[i], 0, "summary");
        assert_true(summary_read_header(readers[i], &header, &error));
        workers_free(&header.workers);
    }
    for (const Window *window; (window = next_window(readers[1]));) {
        const Window *match = next_window(readers[0]);
        assert_int_equal(match->start_us, window->start_us);
        const Cell *from = match->cells;
        for (size_t i = 0; i < window->cell_count; i++)
            assert_cell_is_in(match, &window->cells[i], &from);
    }
    for (size_t i = 0; i < 2; i++) {
        summary_reader_free(readers[i]);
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

/* Between them, these block sizes put a boundary at every byte of the file. */
static void test_a_boundary_may_fall_anywhere(void **state)
{
    Rows rows = make_rows(1, 14);
    Buffer text = {0};
    write_csv(&text, &rows, "");
    assert_true(text_contains(buffer_text(&text), TEXT(DECOY DECOY)));
    ReduceSettings settings = plainest_settings();
    Buffer expected = summarise(settings, buffer_text(&text));
    for (settings.block_size = 1; settings.block_size <= text.size; settings.block_size++) {
        settings.threads = 1 + settings.block_size % 2;
        assert_same_summary(&expected, summarise(settings, buffer_text(&text)));
    }
    buffer_free(&expected);
    buffer_free(&text);
    free(rows.items);
}

/* So many decoys that a thread takes them for real rows, until its turn comes. */
static void test_a_convincing_guess_is_still_checked(void **state)
{
    Buffer text = {0};
    buffer_append(&text, TEXT(HEADER));
    for (int row = 0; row < 20; row++) {
        buffer_printf(&text, "170000000%04d,5,real,200,\"\n", row);
        for (int line = 0; line < 100; line++)
            buffer_append(&text, line == 50 ? TEXT("elapsed,timeStamp\n") : TEXT(DECOY));
        buffer_append(&text, TEXT("\",Users 1-1,true,,1,1,1\n"));
    }
    Buffer expected = summarise(plainest_settings(), buffer_text(&text));
    assert_false(text_contains(buffer_text(&expected), TEXT("decoy")));
    Random random = {7};
    for (int round = 0; round < 30; round++)
        assert_same_summary(&expected, summarise(random_settings(&random), buffer_text(&text)));
    buffer_free(&expected);
    buffer_free(&text);
}

static void test_damage_is_read_the_same_way_by_all(void **state)
{
    static const char *const junk[] = {
        "\"",   ",",         "\n",
        "\r\n", " ",         "x",
        "\"\"", "\n" HEADER, "\nelapsed,timeStamp\n5,1700000000000\n" HEADER};
    Buffer text = {0}, damaged = {0};
    for (uint64_t seed = 0; seed < 40; seed++) {
        Random random = {seed};
        Rows rows = make_rows(seed, 300);
        for (size_t i = 0; i < rows.count; i++)
            rows.items[i].label %= COUNT_OF(labels) - 1; /* a broken character would be fatal */
        write_csv(&text, &rows, "");
        damaged.size = 0;
        for (Text rest = buffer_text(&text); rest.size;) {
            const Text piece =
                text_head(rest, (damaged.size ? 0 : 600) + random_below(&random, 1500));
            buffer_append(&damaged, piece);
            buffer_append(&damaged, text_of(junk[random_below(&random, COUNT_OF(junk))]));
            rest = text_after(rest, piece.size);
        }
        Buffer expected = {0}, actual = {0};
        Error error;
        const bool is_good =
            reduce_text(plainest_settings(), buffer_text(&damaged), &expected, &error);
        for (int round = 0; round < 4; round++) {
            assert_int_equal(
                reduce_text(random_settings(&random), buffer_text(&damaged), &actual, &error),
                is_good);
            assert_true(text_equal(buffer_text(&expected), buffer_text(&actual)));
        }
        buffer_free(&expected);
        buffer_free(&actual);
        free(rows.items);
    }
    buffer_free(&text);
    buffer_free(&damaged);
}

typedef struct {
    int fd;
    Text text;
    const char *mode; /* zlib's; T leaves the text as it is */
} Pouring;

static void *pour(void *context)
{
    const Pouring *pouring = context;
    gzFile out = gzdopen(pouring->fd, pouring->mode);
    gzwrite(out, pouring->text.data, (unsigned)pouring->text.size);
    gzclose(out);
    return NULL;
}

static void test_pipes_and_gzip_give_the_same_bytes(void **state)
{
    Random random = {3};
    Rows rows = make_rows(3, 4000);
    Buffer text = {0};
    write_csv(&text, &rows, "");
    Buffer expected = summarise(plainest_settings(), buffer_text(&text));
    for (int round = 0; round < 12; round++) {
        int ends[2];
        pthread_t thread;
        assert_int_equal(pipe(ends), 0);
        Pouring pouring = {ends[1], buffer_text(&text), round % 2 ? "w1" : "wT"};
        assert_int_equal(pthread_create(&thread, NULL, pour, &pouring), 0);
        Buffer actual = {0};
        Error error;
        assert_true(reduce_descriptor(random_settings(&random), ends[0], &actual, &error));
        assert_same_summary(&expected, actual);
        pthread_join(thread, NULL);
        close(ends[0]);
    }
    buffer_free(&expected);
    buffer_free(&text);
    free(rows.items);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_cells_equal_the_sorted_samples),
        cmocka_unit_test(test_bytes_depend_on_the_samples_alone),
        cmocka_unit_test(test_many_labels_give_the_cells_that_few_do),
        cmocka_unit_test(test_a_boundary_may_fall_anywhere),
        cmocka_unit_test(test_a_convincing_guess_is_still_checked),
        cmocka_unit_test(test_damage_is_read_the_same_way_by_all),
        cmocka_unit_test(test_pipes_and_gzip_give_the_same_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
