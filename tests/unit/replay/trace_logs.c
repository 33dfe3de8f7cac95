/* Access logs as traces. */
#include "replay/trace/http_text.h"
#include "tests/support/trace_assertions.h"

#define AT(second) " [10/Oct/2023:13:55:" second " +0000] "

static void common_and_combined_lines(void **state)
{
    assert_replays(
        "10.0.0.1 - - [10/Oct/2023:15:55:00 +0200] \"GET /users/17?tab=2 HTTP/1.1\" 200 5\r\n"
        "\n"
        "shop.test:443 ::1 - ann lee" AT(
            "01") "\"HEAD /a b HTTP/2.0\" 404 - \"/from\" \"x \\\"y\\\"\" 7\n"
                  "10.0.0.2, 10.0.0.3 - -" AT("02") "\"GET /old\" 200 0 \"-\" \"cut off\n"
                                                    "10.0.0.4 - -" AT(
                                                        "03") "\"GET /un\"escaped HTTP/1.0\" 200 1",
        NO_FLAGS,
        "0 [GET /users/{id}] GET /users/17?tab=2 user=10.0.0.1 status=200\n"
        "1000 [HEAD /a%20b] HEAD /a%20b user=::1 status=404 {Referer: /from\nUser-Agent: x "
        "\"y\"\n}\n"
        "2000 [GET /old] GET /old user=10.0.0.2 status=200\n"
        "3000 [GET /un\"escaped] GET /un\"escaped user=10.0.0.4 status=200\n");
}

static void no_host_or_line_break_survives(void **state)
{
    assert_replays(
        "c - -" AT("00") "\"GET http://u:p@elsewhere.test:81/a?b#c HTTP/1.1\" 200 1\n"
                         "c - -" AT("01") "\"GET /\\x0D\\x0AHost: x\\x00\\xff%41\\\\x41# "
                                          "HTTP/1.1\" 400 1 \"-\" \"a\\r\\nB: c\"\n",
        NO_FLAGS,
        "0 [GET /a] GET /a?b user=c status=200\n"
        "1000 [GET /%0D%0AHost:%20x%00%FF%41\\x41%23] GET /%0D%0AHost:%20x%00%FF%41\\x41%23 user=c "
        "status=400 {User-Agent: a%0D%0AB: c\n}\n");
}

static void what_is_no_request_is_counted(void **state)
{
    const Tally tally = assert_replays(
        "c - -" AT(
            "00") "\"-\" 408 -\n"
                  "c - -" AT(
                      "00") "\"\" 400 0\n"
                            "c - -" AT(
                                "00") "\"\\x16\\x03\\x01 /\" 400 0\n"
                                      "c - -" AT(
                                          "00") "\"OPTIONS * HTTP/1.0\" 200 0\n"
                                                "c - -" AT(
                                                    "00") "\"CONNECT elsewhere.test:443 HTTP/1.1\" "
                                                          "400 0\n"
                                                          "c - -" AT(
                                                              "00") "\"CONNECT / HTTP/1.1\" 400 0\n"
                                                                    "c - -" AT(
                                                                        "61") "\"GET / HTTP/1.1\" "
                                                                              "200 0\n"
                                                                              "c - -" AT(
                                                                                  "00") "\"POST "
                                                                                        "/pay "
                                                                                        "HTTP/"
                                                                                        "1.1\" 200 "
                                                                                        "0\n"
                                                                                        "c - -" AT(
                                                                                            "00") "\"GET ftp://elsewhere.test/ HTTP/1.1\" 400 0\n"
                                                                                                  "c - -" AT(
                                                                                                      "09") "\"GET / HTTP/1.1\" 200 0\n"
                                                                                                            "c - -" AT(
                                                                                                                "10") "\"GET /cu",
        NO_FLAGS, "0 [GET /] GET / user=c status=200\n");
    assert_int_equal(tally.counts[SKIP_MALFORMED], 8);
    assert_int_equal(tally.counts[SKIP_WRITE], 1);
    assert_int_equal(tally.counts[SKIP_NOT_HTTP], 1);
}

static void an_overlong_line_is_passed_over(void **state)
{
    char *text = memory_printf("c - -%s\"GET /a\" 200 0\n%3000000s\nc - -%s\"GET /b\" 200 0\n",
                               AT("00"), "x", AT("01"));
    const Tally tally = assert_replays(text, NO_FLAGS,
                                       "0 [GET /a] GET /a user=c status=200\n"
                                       "1000 [GET /b] GET /b user=c status=200\n");
    assert_int_equal(tally.counts[SKIP_MALFORMED], 1);
    free(text);
}

static void nginx_stamps_mark_the_end(void **state)
{
    const char *format = "$remote_addr [$time_local] \"$request\" $status $upstream_addr $msec "
                         "${request_time}s \"$http_cookie\" \"$http_accept_language\"";
    const Tally tally = assert_replays(
        "a" AT("00") "\"GET /quick HTTP/1.1\" 200 u1, u2 1696946100.500 0.100s \"id=1\" \"de\"\n"
                     "b" AT("01") "\"GET /slow HTTP/1.1\" 200 - 1696946101.000 0.750s \"-\" \"-\" "
                                  "extra\n",
        FLAGS("--log-format", format),
        "0 [GET /slow] GET /slow user=b took=750 status=200\n"
        "150 [GET /quick] GET /quick user=a took=100 status=200 {accept-language: de\n}\n");
    assert_int_equal(tally.counts[NOTE_HEADER_DROPPED], 1);
    assert_refused("a - -" AT("00") "\"GET / HTTP/1.1\" 200 5\n", FLAGS("--log-format", format),
                   "fits --log-format");
}

static void json_lines_and_requests_in_parts(void **state)
{
    const char *format = "{\"t\":\"$time_iso8601\",\"m\":\"$request_method\",\"u\":\"$uri\",\"q\":"
                         "\"$args\",\"b\":\"$request_body\"}";
    assert_replays("{\"t\":\"2023-10-10T13:55:00+00:00\",\"m\":\"PUT\",\"u\":\"/"
                   "a\",\"q\":\"x=1\",\"b\":\"{\\\"k\\\":\\u0009}\"}\n",
                   FLAGS("--allow-writes", "--log-format", format),
                   "0 [PUT /a] PUT /a?x=1 <{\"k\":\t}>\n");
    const char *lines = "1696946100.5 one.test/a?b\n1696946101.5 two.test/c\n";
    assert_refused(lines, FLAGS("--log-format", "$msec $host$uri$is_args$args"), "--assume-get");
    assert_replays(
        lines, FLAGS("--log-format", "$msec $host$request_uri", "--assume-get", "--origin", "^one"),
        "0 [GET /a] GET /a?b\n");
}

static void apache_stamps_mark_the_start(void **state)
{
    assert_replays("a" AT("00") "\"GET /slow HTTP/1.1\" 200 9000000 9\n"
                                "b" AT("01") "\"GET /quick HTTP/1.1\" 200 1500 0\n",
                   FLAGS("--log-format", "%h %t \\\"%r\\\" %>s %D %T"),
                   "0 [GET /slow] GET /slow user=a took=9000 status=200\n"
                   "1000 [GET /quick] GET /quick user=b took=1.5 status=200\n");
}

static void climbing_is_seen_in_every_spelling(void **state)
{
    static const char *const climbing[] = {"/..",          "/a/../b",   "/%2e%2E/",  "/.%2e?q",
                                           "/a%2f..%2f",   "/a\\..\\b", "/%5C..%5c", "/..;x/b",
                                           "/%252e%252e/", "/..%00"};
    static const char *const staying[] = {"/",      "/./a",      "/...", "/..a",
                                          "/a../b", "/a?b=/../", "/%",   "/%2"};
    for (size_t i = 0; i < COUNT_OF(climbing); i++)
        assert_true(http_path_climbs(text_of(climbing[i])));
    for (size_t i = 0; i < COUNT_OF(staying); i++)
        assert_false(http_path_climbs(text_of(staying[i])));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(climbing_is_seen_in_every_spelling),
        cmocka_unit_test(common_and_combined_lines),
        cmocka_unit_test(no_host_or_line_break_survives),
        cmocka_unit_test(what_is_no_request_is_counted),
        cmocka_unit_test(an_overlong_line_is_passed_over),
        cmocka_unit_test(nginx_stamps_mark_the_end),
        cmocka_unit_test(json_lines_and_requests_in_parts),
        cmocka_unit_test(apache_stamps_mark_the_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
