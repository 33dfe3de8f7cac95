/* Records, the rows made from them, and the greeting and clock estimate that precede them. */
#include "replay/record.h"

#include <inttypes.h>

#include "common/random.h"
#include "common/version.h"
#include "replay/process/clock_estimate.h"
#include "replay/process/greeting.h"
#include "replay/result/row.h"
#include "tests/support/unit.h"

static const Request example = {
    .service_ns = 5,
    .label = {"a,\"b\"\n", 6},
    .user = {"42", 2},
    .method = {"POST", 4},
    .path = {"/p", 2},
    .headers = {"A: b\n", 5},
    .body = {"x\0y", 3},
    .operation = OPERATION_WRITE,
    .offset = UINT64_MAX,
    .length = 4096,
    .status = 404,
    .loader_plus_one = 3,
};

static void a_request_survives_its_record(void **state)
{
    Buffer buffer = {0};
    const RequestRecord *record = request_record_append(&buffer, &example);
    assert_true(frame_is_valid(&record->frame));
    assert_int_equal(record->user_key, 42);
    Request back;
    request_record_view(record, &back);
    assert_true(text_equal(back.label, example.label) && text_equal(back.user, example.user) &&
                text_equal(back.method, example.method) && text_equal(back.path, example.path) &&
                text_equal(back.headers, example.headers) && text_equal(back.body, example.body));
    assert_true(back.service_ns == 5 && back.operation == OPERATION_WRITE &&
                back.offset == UINT64_MAX && back.length == 4096 && back.status == 404 &&
                back.loader_plus_one == 3);
    buffer_free(&buffer);
}

static void texts_that_leave_their_frame_are_refused(void **state)
{
    Buffer buffer = {0};
    RequestRecord *request = request_record_append(&buffer, &example);
    for (size_t i = 0; i < REQUEST_TEXT_COUNT; i++) {
        const uint32_t size = request->text_sizes[i];
        request->text_sizes[i] = UINT32_MAX;
        assert_false(frame_is_valid(&request->frame));
        request->text_sizes[i] = size + FRAME_ALIGNMENT;
        assert_false(frame_is_valid(&request->frame));
        request->text_sizes[i] = size;
    }
    ResultRecord *result = result_record_append(&buffer, &(Result){.code = TEXT("x")});
    assert_true(frame_is_valid(&result->frame));
    result->text_sizes[RESULT_URL] = FRAME_ALIGNMENT;
    assert_false(frame_is_valid(&result->frame));
    buffer_free(&buffer);
}

static void check_row(RowWriter *writer, const RequestRecord *request, ResultRecord *result,
                      uint64_t number)
{
    Buffer row = {0}, expected = {0};
    result->received_bytes = number;
    const uint64_t due_us = number / 8;
    row_append(writer, &row, &(Row){request, result, due_us, number, 7, 1, 2, 3});
    buffer_printf(&expected,
                  "%" PRIu64 ",%" PRIu64 ",\"a,\"\"b\"\"\n\",503,Busy,replay 2-42,text,false,"
                  "\"no, thanks\",%" PRIu64 ",0,2,3,/p,12,0,1,%" PRIu64 ",%" PRIu64 ",7,POST,,0\n",
                  due_us / 1000, number / 1000, number, due_us, number);
    assert_string_equal(buffer_string(&row), buffer_string(&expected));
    buffer_free(&row);
    buffer_free(&expected);
}

static void rows_spell_numbers_as_printf_does(void **state)
{
    Buffer requests = {0}, results = {0};
    const RequestRecord *request = request_record_append(&requests, &example);
    ResultRecord *result = result_record_append(&results, &(Result){.has_failed = true,
                                                                    .status = 503,
                                                                    .message = TEXT("Busy"),
                                                                    .failure = TEXT("no, thanks"),
                                                                    .latency_us = 12999,
                                                                    .connect_us = 1000});
    RowWriter writer;
    Buffer header = {0};
    row_writer_open(&writer, &header);
    buffer_free(&header);
    Random random = {1};
    for (uint64_t power = 1; power <= UINT64_MAX / 10; power *= 10) {
        check_row(&writer, request, result, power - 1);
        check_row(&writer, request, result, power);
    }
    for (int i = 0; i < 50000; i++)
        check_row(&writer, request, result, random_next(&random) >> i % 64);
    buffer_free(&requests);
    buffer_free(&results);
}

static GreetingStatus hear(const char *text, Buffer *inbox, Error *error)
{
    Buffer last_words = {0};
    buffer_append(inbox, text_of(text));
    const GreetingStatus status = greeting_take(inbox, &last_words, error);
    buffer_free(&last_words);
    return status;
}

static void the_greeting_may_come_in_pieces_and_after_a_banner(void **state)
{
    Buffer inbox = {0};
    Error error;
    assert_int_equal(hear("Welcome\nts-replay serv", &inbox, &error), GREETING_AWAITED);
    assert_int_equal(
        hear("ing, version " TSPIPE_VERSION "/" PROTOCOL_VERSION "\nnext", &inbox, &error),
        GREETING_HEARD);
    assert_text_equal(buffer_text(&inbox), "next");
    assert_int_equal(hear("\nts-replay serving, version 0.0.1/0\n", &inbox, &error),
                     GREETING_WRONG);
    assert_error_has(&error, "version 0.0.1/0");
    buffer_free(&inbox);
}

static void the_clock_estimate_ignores_slow_pings_and_follows_drift(void **state)
{
    ClockEstimate estimate = {0};
    Random random = {3};
    for (int64_t now_ns = 0; now_ns < 3600 * NS_PER_S; now_ns += NS_PER_S) {
        /* 50 ppm fast, over a link whose way back is often jammed. */
        const int64_t offset_ns = 777 * NS_PER_S + now_ns / 20000;
        const int64_t out_ns = 100 * NS_PER_US;
        const bool is_jammed = now_ns / NS_PER_S % 4 != 0;
        const int64_t back_ns = out_ns + (is_jammed ? 5 * NS_PER_MS : 0) +
                                (int64_t)random_below(&random, 20 * NS_PER_US);
        clock_estimate_add(&estimate, now_ns, now_ns + out_ns + offset_ns,
                           now_ns + out_ns + back_ns);
        assert_true(llabs(estimate.offset_ns - offset_ns) < 200 * NS_PER_US);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_request_survives_its_record),
        cmocka_unit_test(texts_that_leave_their_frame_are_refused),
        cmocka_unit_test(rows_spell_numbers_as_printf_does),
        cmocka_unit_test(the_greeting_may_come_in_pieces_and_after_a_banner),
        cmocka_unit_test(the_clock_estimate_ignores_slow_pings_and_follows_drift),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
