/* Summaries survive writing and reading, and nothing else passes for one. */
#include <sys/mman.h>
#include <unistd.h>

#include "common/random.h"
#include "common/summary/merge.h"
#include "common/summary/window_codec.h"
#include "common/summary/window_sum.h"
#include "common/summary/workers.h"
#include "common/summary/writer.h"
#include "tests/support/unit.h"

#define INTERVAL_US (10 * US_PER_S)

typedef struct {
    Random random;
    BinCounter *counter;
    WindowSum *sum;
    uint64_t labels, messages;
} Maker;

static Maker maker_new(uint64_t seed, uint64_t labels, uint64_t messages)
{
    return (Maker){{seed}, bin_counter_new(), window_sum_new(), labels, messages};
}

static void maker_free(Maker *maker)
{
    bin_counter_free(maker->counter);
    window_sum_free(maker->sum);
}

static void add_sample(Maker *maker, int64_t start_us)
{
    Random *random = &maker->random;
    char label[32], message[32];
    snprintf(label, sizeof label, "läbel %u", (unsigned)random_below(random, maker->labels));
    snprintf(message, sizeof message, "cause %u", (unsigned)random_below(random, maker->messages));
    const uint64_t time_us = random_next(random) >> (24 + random_below(random, 40));
    const int64_t first_us = start_us + (int64_t)random_below(random, INTERVAL_US);
    bin_counter_add_values(maker->counter, &time_us, 1);
    const KeyCount code = {random_below(random, 2) ? TEXT("503") : TEXT("no reply"), .count = 1};
    const KeyCount failure = {code.code, text_of(message), 1};
    Cell cell = {text_of(label),
                 !random_below(random, 9),
                 {first_us, first_us + (int64_t)time_us},
                 .codes = {&code, 1, 0}};
    const Times times = {1, 0, time_us, time_us, time_us, bin_counter_pack(maker->counter)};
    const bool has_failed = random_below(random, 2);
    *(has_failed ? &cell.failed : &cell.succeeded) = times;
    cell.failures = (KeyCounts){&failure, has_failed, 0};
    cell.span = start_us == WINDOW_UNDATED ? SPAN_EMPTY : cell.span;
    cell.totals[random_below(random, TOTAL_KINDS)] = (Total){time_us, 1};
    window_sum_add(maker->sum, &(Window){start_us, &cell, 1, time_us % 3 ? (Times){0} : times});
}

static Window draw_window(Maker *maker, int64_t start_us, uint64_t samples)
{
    while (samples--)
        add_sample(maker, start_us);
    return window_sum_drain(maker->sum, start_us);
}

static Buffer draw_summary(Maker *maker, int64_t windows, unsigned size_bits)
{
    Buffer bytes = {0};
    FILE *stream = open_memstream(&bytes.data, &bytes.size);
    SummaryWriter writer;
    Error error;
    assert_true(summary_write_header(&writer, stream, "memory",
                                     &(SummaryHeader){.interval_us = INTERVAL_US}, &error));
    for (int64_t i = 0; i < windows; i++) {
        const uint64_t samples = UINT64_C(1) << random_below(&maker->random, size_bits);
        const Window window = draw_window(maker, i ? i * INTERVAL_US : WINDOW_UNDATED, samples);
        assert_true(summary_write_window(&writer, &window, &error));
    }
    assert_true(summary_write_trailer(&writer, &(SummaryTrailer){{0, 7}, true}, &error));
    summary_writer_free(&writer);
    fclose(stream);
    return bytes;
}

/* Reads a summary and writes it again. False if it is refused. */
static bool copies(Text bytes, bool reads_ahead)
{
    const int fd = memfd_create("summary", 0);
    assert_true(file_write(fd, bytes, 0));
    SummaryReader *reader = summary_reader_new(fd, 0, "test");
    Buffer copy = {0};
    FILE *stream = open_memstream(&copy.data, &copy.size);
    SummaryHeader header;
    SummaryWriter writer = {0};
    const Window *window;
    Error error;
    bool is_good = summary_read_header(reader, &header, &error) &&
                   summary_write_header(&writer, stream, "copy", &header, &error);
    SummaryMerge *merge =
        summary_merge_new(&(MergeInput){reader, header.interval_us, 0, reads_ahead}, 1,
                          header.interval_us, TIME_RANGE_ALL);
    while (is_good && (is_good = summary_merge_next(merge, &window, &error)) && window)
        is_good = summary_write_window(&writer, window, &error);
    summary_merge_free(merge);
    is_good = is_good && summary_write_trailer(&writer, summary_reader_trailer(reader), &error);
    fclose(stream);
    if (is_good)
        assert_true(text_equal(buffer_text(&copy), bytes) &&
                    summary_reader_position(reader) == bytes.size);
    workers_free(&header.workers);
    summary_writer_free(&writer);
    summary_reader_free(reader);
    buffer_free(&copy);
    close(fd);
    return is_good;
}

static void windows_of_any_size_read_back_with_or_without_a_thread(void **state)
{
    Maker maker = maker_new(1, 5000, 20);
    Buffer summary = draw_summary(&maker, 60, 13);
    for (int reads_ahead = 0; reads_ahead <= 1; reads_ahead++) {
        assert_true(copies(buffer_text(&summary), reads_ahead));
        assert_false(copies(text_head(buffer_text(&summary), summary.size / 2), reads_ahead));
    }
    buffer_free(&summary);
    maker_free(&maker);
}

static void a_summary_cut_or_changed_at_any_offset_is_refused(void **state)
{
    Maker maker = maker_new(2, 3, 3);
    Buffer summary = draw_summary(&maker, 4, 4);
    assert_true(copies(buffer_text(&summary), false));
    for (size_t offset = 0; offset < summary.size; offset++) {
        uint8_t *byte = (uint8_t *)summary.data + offset;
        const uint8_t original = *byte;
        assert_false(copies(text_head(buffer_text(&summary), offset), offset % 2));
        for (unsigned bit = 0; bit < 8; bit++) {
            *byte = (uint8_t)(original ^ 1U << bit);
            assert_false(copies(buffer_text(&summary), offset % 2));
        }
        *byte = original;
    }
    buffer_free(&summary);
    maker_free(&maker);
}

static void assert_encodes_as(const Window *window, Text expected)
{
    Buffer record = {0};
    Error error;
    assert_true(window_encode(window, &record, &error));
    assert_true(text_equal(buffer_text(&record), expected));
    buffer_free(&record);
}

static void more_keys_than_are_kept_add_up_alike_in_any_grouping(void **state)
{
    enum { PARTS = 4, SAMPLES = 2000 };
    Maker at_once = maker_new(3, 1, 4000), in_parts = maker_new(3, 1, 4000);
    const Window whole = draw_window(&at_once, 0, PARTS * SAMPLES);
    assert_true(whole.cells->failures.count == KEY_COUNT_LIMIT && whole.cells->failures.other);
    Buffer expected = {0};
    Error error;
    assert_true(window_encode(&whole, &expected, &error));
    for (int part = 0; part < PARTS; part++) {
        const Window window = draw_window(&in_parts, 0, SAMPLES);
        window_sum_add(at_once.sum, &window);
    }
    const Window sum = window_sum_drain(at_once.sum, 0);
    assert_encodes_as(&sum, buffer_text(&expected));
    buffer_free(&expected);
    maker_free(&at_once);
    maker_free(&in_parts);
}

static void the_usual_code_takes_its_place_among_too_many(void **state)
{
    /* "100x" to "999x" and "100y" to "999y": the limit falls at "611y". */
    static const char *const usual[] = {"000", "300", "611", "612", "999"};
    Maker maker = maker_new(0, 1, 1);
    for (size_t i = 0; i < COUNT_OF(usual); i++) {
        KeyCount key = {text_of(usual[i]), .count = 1};
        const Cell cell = {
            .span = SPAN_EMPTY, .succeeded = {1, .batched = 1}, .codes = {&key, 1, 0}};
        const Window window = {WINDOW_UNDATED, &cell, .cell_count = 1};
        window_sum_add(maker.sum, &window);
        for (unsigned number = 200; number < 2000; number++) {
            char code[8];
            snprintf(code, sizeof code, "%u%c", number / 2, "xy"[number % 2]);
            key.code = text_of(code);
            window_sum_add(maker.sum, &window);
        }
        const KeyCounts codes = window_sum_drain(maker.sum, WINDOW_UNDATED).cells->codes;
        bool is_kept = text_is(codes.items->code, usual[i]);
        assert_true(codes.count == KEY_COUNT_LIMIT && codes.other == 1801 - KEY_COUNT_LIMIT);
        for (size_t k = 1; k < codes.count; k++) {
            assert_true(key_count_compare(&codes.items[k - 1], &codes.items[k]) < 0);
            is_kept |= text_is(codes.items[k].code, usual[i]);
        }
        assert_int_equal(is_kept, strcmp(usual[i], "612") < 0);
    }
    maker_free(&maker);
}

static void thousands_of_labels_drain_alike_on_several_threads(void **state)
{
    Maker alone = maker_new(4, 3000, 5), shared = maker_new(4, 3000, 5);
    window_sum_allow_threads(shared.sum, 3);
    for (int round = 0; round < 2; round++) {
        const Window one = draw_window(&alone, 0, 9000), other = draw_window(&shared, 0, 9000);
        Buffer expected = {0};
        Error error;
        assert_true(window_encode(&one, &expected, &error));
        assert_encodes_as(&other, buffer_text(&expected));
        buffer_free(&expected);
    }
    maker_free(&alone);
    maker_free(&shared);
}

/* As a later release or another library might write it: more keys and items, and wider types. */
static void what_a_reader_does_not_know_is_passed_over(void **state)
{
    const Text record = TEXT("\xde\x00\x04"
                             "\xa8start_us\xd3\x00\x00\x00\x00\x00\x98\x96\x80"
                             "\x07\x92\xcb\x40\x00\x00\x00\x00\x00\x00\x00\x81\xc0\xff"
                             "\xa5"
                             "cells\x91\xdc\x00\x0d\xd9\x01x\xc2\xd0\x01\xcd\x00\x02"
                             "\x97\x01\x01\x01\x01\xc5\x00\x02\x00\x21\x00\xa1?\xc0"
                             "\x92\xa0\x01\x90\x93\x05\x01\x90\xc0\xc0\xc0\xd4\x01\x02"
                             "\xa5later\xc3");
    const KeyCount code = {.count = 1};
    const Cell cell = {TEXT("x"),
                       false,
                       {INTERVAL_US + 1, INTERVAL_US + 2},
                       {1, 0, 1, 1, 1, TEXT("\x00\x21")},
                       .codes = {&code, 1, 0},
                       .totals = {{5, 1}}};
    Buffer expected = {0};
    Arena arena = {0};
    Window window;
    RecordExtent extent;
    Error error;
    assert_true(window_encode(&(Window){INTERVAL_US, &cell, .cell_count = 1}, &expected, &error));
    assert_null(window_decode(record, INTERVAL_US, &arena, &window, &extent));
    assert_int_equal(extent.size, record.size);
    assert_int_equal(extent.samples, 1);
    assert_encodes_as(&window, buffer_text(&expected));
    for (size_t cut = 0; cut < record.size; cut++)
        assert_non_null(
            window_decode(text_head(record, cut), INTERVAL_US, &arena, &window, &extent));
    buffer_free(&expected);
    arena_free(&arena);
}

static void a_claimed_length_takes_no_memory(void **state)
{
    Arena arena = {0};
    Window window;
    RecordExtent extent;
    assert_non_null(window_decode(TEXT("\x81\xa5"
                                       "cells\xdd\xff\xff\xff\xff\xc0"),
                                  INTERVAL_US, &arena, &window, &extent));
    assert_int_equal(arena.used, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(windows_of_any_size_read_back_with_or_without_a_thread),
        cmocka_unit_test(a_summary_cut_or_changed_at_any_offset_is_refused),
        cmocka_unit_test(more_keys_than_are_kept_add_up_alike_in_any_grouping),
        cmocka_unit_test(the_usual_code_takes_its_place_among_too_many),
        cmocka_unit_test(thousands_of_labels_drain_alike_on_several_threads),
        cmocka_unit_test(what_a_reader_does_not_know_is_passed_over),
        cmocka_unit_test(a_claimed_length_takes_no_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
