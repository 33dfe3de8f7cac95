/* The parts of the loaders that touch nothing outside: extents, request heads and reply lines. */
#include "common/random.h"
#include "replay/loader/exec/line.h"
#include "replay/loader/file/extent.h"
#include "replay/loader/http/head.h"
#include "tests/support/unit.h"

static uint64_t any_magnitude(Random *random)
{
    const uint64_t shift = random_below(random, 64);
    return random_next(random) >> shift;
}

static void placed_extents_are_aligned_and_inside(void **state)
{
    Random random = {1};
    for (int i = 0; i < 100000; i++) {
        Geometry geometry = {.alignment = 1 + random_below(&random, 5000), .wraps = i % 2};
        geometry.size = geometry.alignment + any_magnitude(&random) / 4;
        const Extent asked = {any_magnitude(&random), any_magnitude(&random)};
        Extent placed = asked;
        if (!extent_place(&placed, &geometry)) {
            const unsigned __int128 end =
                (unsigned __int128)asked.length + (geometry.wraps ? 0 : asked.offset);
            assert_true(end + 2 * geometry.alignment > geometry.size);
            continue;
        }
        assert_int_equal(placed.offset % geometry.alignment, 0);
        assert_int_equal(placed.length % geometry.alignment, 0);
        assert_true(placed.length - asked.length < geometry.alignment);
        assert_true(geometry.wraps || asked.offset - placed.offset < geometry.alignment);
        assert_true(placed.length <= geometry.size &&
                    placed.offset <= geometry.size - placed.length);
    }
}

static Text hostile_text(Random *random, char bytes[static 16])
{
    static const char alphabet[] = "aaaG::/ @#\r\n\n\0\t\x7f\xff";
    const size_t size = random_below(random, 16);
    for (size_t i = 0; i < size; i++)
        bytes[i] = alphabet[random_below(random, sizeof alphabet - 1)];
    return (Text){bytes, size};
}

static void no_text_breaks_a_line_of_the_head(void **state)
{
    const HeadRules rules = {.path = TEXT("/")};
    Random random = {2};
    Head head = {0};
    size_t line_count = 0;
    for (int i = 0; i < 100000; i++) {
        char bytes[3][16];
        const Request request = {.method = i % 2 ? TEXT("GET") : hostile_text(&random, bytes[0]),
                                 .path = hostile_text(&random, bytes[1]),
                                 .headers = hostile_text(&random, bytes[2])};
        if (head_build(&head, &rules, &request))
            continue;
        const char *strings = head.strings.data, *path = strings + head.path_start;
        assert_null(strpbrk(strings, " \t\r\n/"));
        assert_int_equal(path[0], '/');
        assert_null(strpbrk(path, " \t\r\n#"));
        assert_int_equal(head.path_start + strlen(path) + 1, head.lines_start);
        for (size_t at = head.lines_start; at < head.strings.size; at += strlen(strings + at) + 1) {
            assert_null(strpbrk(strings + at, "\r\n"));
            assert_int_equal(strings[at + strcspn(strings + at, ": ")], ':');
            line_count++;
        }
    }
    assert_true(line_count > 1000);
    buffer_free(&head.strings);
}

static void a_request_line_has_its_headers_as_pairs(void **state)
{
    Buffer line = {0};
    assert_null(line_append_request(&line, &(Request){.headers = TEXT("A: b: c\nA: \"\n")}));
    assert_true(text_contains(buffer_text(&line), TEXT("[[\"A\",\"b: c\"],[\"A\",\"\\\"\"]]")));
    assert_non_null(line_append_request(&line, &(Request){.body = TEXT("\xff")}));
    buffer_free(&line);
}

static void a_reply_fills_the_result(void **state)
{
    Job job = {0};
    assert_true(
        line_take_reply(&job, TEXT("{\"ok\": false, \"code\": \"busy\", \"message\": \"m\", "
                                   "\"bytes\": 3, \"sent_bytes\": 4, \"other\": []}\r")));
    assert_true(job.result.has_failed);
    assert_text_equal(job.result.code, "busy");
    assert_text_equal(job.result.message, "m");
    assert_int_equal(job.result.received_bytes, 3);
    assert_int_equal(job.result.sent_bytes, 4);
    job.scratch.size = 0;
    assert_true(line_take_reply(&job, TEXT("{\"ok\": true, \"code\": 0, \"message\": null}")));
    assert_text_equal(job.result.code, "0");
    job.scratch.size = 0;
    assert_true(line_take_reply(&job, TEXT("{\"ok\": true, \"code\": 404}")));
    assert_false(job.result.has_failed);
    assert_int_equal(job.result.status, 404);
    buffer_free(&job.scratch);
}

static void other_lines_are_bad_replies(void **state)
{
    static const char *const lines[] = {
        "",
        "true",
        "{}",
        "{\"ok\": 1}",
        "{\"ok\": true} x",
        "{\"ok\": true, \"code\": 1.5}",
        "{\"ok\": true, \"message\": 1}",
        "{\"ok\": true, \"bytes\": -1}",
        "{\"ok\": true, \"sent_bytes\": \"1\"}",
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        Job job = {0};
        assert_false(line_take_reply(&job, text_of(lines[i])));
        assert_true(job.result.has_failed);
        assert_text_equal(job.result.code, "bad reply");
        assert_true(text_contains(job.result.failure, text_of(lines[i])));
        buffer_free(&job.scratch);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(placed_extents_are_aligned_and_inside),
        cmocka_unit_test(no_text_breaks_a_line_of_the_head),
        cmocka_unit_test(a_request_line_has_its_headers_as_pairs),
        cmocka_unit_test(a_reply_fills_the_result),
        cmocka_unit_test(other_lines_are_bad_replies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
