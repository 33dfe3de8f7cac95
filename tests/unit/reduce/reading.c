/* A summary is the same however its rows are written down, or shared among threads. */
#include <pthread.h>
#include <zlib.h>

#include "tests/support/result_rows.h"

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
        cmocka_unit_test(test_bytes_depend_on_the_samples_alone),
        cmocka_unit_test(test_a_boundary_may_fall_anywhere),
        cmocka_unit_test(test_a_convincing_guess_is_still_checked),
        cmocka_unit_test(test_damage_is_read_the_same_way_by_all),
        cmocka_unit_test(test_pipes_and_gzip_give_the_same_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
