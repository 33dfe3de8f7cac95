/* HTTP Archives as traces. */
#include "tests/support/trace_assertions.h"

/* The documents are written with ' for ". */
static char *har_of(const char *entries)
{
    char *text = memory_printf(
        "{'log': {'version': '1.2', 'pages': [{'entries': '}]'}],\n'entries': [%s]}}\n", entries);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    return text;
}

static Tally assert_har_replays(const char *entries, const char **flags, const char *expected)
{
    char *text = har_of(entries);
    const Tally tally = assert_replays(text, flags, expected);
    free(text);
    return tally;
}

#define ENTRY(ms, rest) "{'startedDateTime': '2024-01-01T10:00:00." ms "+01:00', " rest "}"
#define GET(url) "'request': {'method': 'GET', 'url': '" url "'}"

static void entries_are_sorted_and_lose_their_hosts(void **state)
{
    const char *entries = ENTRY(
        "250",
        GET("https://b.test/\\ud83d\\ude00?q=1#top") ", 'time': 12.5, 'pageref': 'p1', "
                                                     "'response': {'content': {'text': "
                                                     "'\\\\\\'}]', 'status': 500}, 'status': "
                                                     "304}") "," ENTRY("000", GET("https://"
                                                                                  "a.test") ", "
                                                                                            "'t"
                                                                                            "im"
                                                                                            "e'"
                                                                                            ": "
                                                                                            "-"
                                                                                            "1");
    assert_har_replays(
        entries, NO_FLAGS,
        "0 [GET /] GET /\n"
        "250 [GET /%F0%9F%98%80] GET /%F0%9F%98%80?q=1 user=p1 took=12.5 status=304\n");
    assert_har_replays(entries, FLAGS("--origin", "^a[.]test$"), "0 [GET /] GET /\n");
}

static void what_never_reached_a_server_is_not_sent(void **state)
{
    const Tally tally = assert_har_replays(
        ENTRY("000", GET("data:image/png;base64,AA")) "," ENTRY("001", GET("wss://a.test/")) "," ENTRY("002", GET("/cached") ", '_fromCache': 'disk'") "," ENTRY(
            "003",
            GET("/blocked") ", 'response': {'status': 0}") ", {}," ENTRY("004",
                                                                         "'request': {'method': "
                                                                         "'', 'url': '/'}") "," ENTRY("005",
                                                                                                      GET("/relative")),
        NO_FLAGS, "0 [GET /relative] GET /relative\n");
    assert_int_equal(tally.counts[SKIP_NOT_HTTP], 2);
    assert_int_equal(tally.counts[SKIP_NOT_SENT], 2);
    assert_int_equal(tally.counts[SKIP_MALFORMED], 2);
}

#define HEADER(name, value) "{'name': '" name "', 'value': '" value "'}"

static void credentials_and_connection_headers_are_dropped(void **state)
{
    const char *entries = ENTRY(
        "000",
        "'request': {'method': 'get', 'url': '/', 'headers': [" HEADER(":authority", "a.test") "," HEADER("Host", "a.test") "," HEADER(
            "Content-Length",
            "9") "," HEADER("cookie",
                            "a=1") "," HEADER("Authorization",
                                              "b") "," HEADER("X-Api-Key",
                                                              "c") "," HEADER("X-Forwarded-For",
                                                                              "d") "," HEADER("X-"
                                                                                              "HTTP"
                                                                                              "-Met"
                                                                                              "hod-"
                                                                                              "Over"
                                                                                              "rid"
                                                                                              "e",
                                                                                              "DELE"
                                                                                              "TE") "," HEADER("A\\nB",
                                                                                                               "e") "," HEADER("Accept",
                                                                                                                               "x\\r\\nCookie: y") "]}");
    const Tally tally =
        assert_har_replays(entries, NO_FLAGS, "0 [GET /] GET / {Accept: x%0D%0ACookie: y\n}\n");
    assert_int_equal(tally.counts[NOTE_HEADER_DROPPED], 5);
    assert_har_replays(entries, FLAGS("--keep-header", "Cookie", "--keep-header", "host"),
                       "0 [GET /] GET / {cookie: a=1\nAccept: x%0D%0ACookie: y\n}\n");
}

#define POST(data) "'request': {'method': 'POST', 'url': '/', 'postData': {" data "}}"
#define PARAMS "'params': [" HEADER("a b", "1&2") "]"

static void bodies_come_from_text_or_params(void **state)
{
    assert_har_replays(
        ENTRY("000", POST("'mimeType': 'text/plain', 'text': 'as is', " PARAMS)) "," ENTRY(
            "001", POST(PARAMS)) "," ENTRY("002",
                                           POST("'mimeType': 'multipart/form-data', " PARAMS)),
        FLAGS("--allow-writes"),
        "0 [POST /] POST / {Content-Type: text/plain\n} <as is>\n"
        "1 [POST /] POST / {Content-Type: application/x-www-form-urlencoded\n} <a+b=1%262>\n"
        "2 [POST /] POST / {Content-Type: multipart/form-data; boundary=tspipe-7d1f0c5a9e3b4862\n} "
        "<--tspipe-7d1f0c5a9e3b4862\r\nContent-Disposition: form-data; name=\"a b\"\r\n\r\n1&2\r\n"
        "--tspipe-7d1f0c5a9e3b4862--\r\n>\n");
}

static void a_file_cut_anywhere_is_refused(void **state)
{
    char *text = har_of(ENTRY("000", GET("/a")) "," ENTRY("001", GET("/b") ", 'time': 5"));
    for (size_t size = strlen(text) - 2; size > strlen("{'log': {"); size--) {
        text[size] = '\0';
        assert_refused(text, NO_FLAGS, "the HAR is cut off");
    }
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(entries_are_sorted_and_lose_their_hosts),
        cmocka_unit_test(what_never_reached_a_server_is_not_sent),
        cmocka_unit_test(credentials_and_connection_headers_are_dropped),
        cmocka_unit_test(bodies_come_from_text_or_params),
        cmocka_unit_test(a_file_cut_anywhere_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
