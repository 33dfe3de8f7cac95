#include "common/timestamp.h"

#include "common/random.h"
#include "tests/support/unit.h"

static TimestampSettings settings_of(const char *format, const char *zone)
{
    TimestampSettings settings = {0};
    Error error;
    assert_true(!format || option_time_format(NULL, format, &settings.format, &error));
    assert_true(!zone || option_zone(NULL, zone, &settings.zone, &error));
    return settings;
}

/* Twice, the second time from the cache. */
static void expect_time(TimestampSettings settings, const char *text, const char *expected)
{
    TimestampParser parser = {.settings = settings};
    for (int pass = 0; pass < 2; pass++) {
        int64_t time_us = -1;
        const TimestampStatus status = timestamp_parse(&parser, text_of(text), &time_us);
        if (status != TIMESTAMP_OK)
            fail_msg("'%s' %s", text, timestamp_problem(status));
        const TimestampText actual = timestamp_format(time_us);
        assert_string_equal(actual.text, expected);
    }
}

static void expect_problem(TimestampSettings settings, const char *text, TimestampStatus expected)
{
    TimestampParser parser = {.settings = settings};
    int64_t time_us;
    const TimestampStatus status = timestamp_parse(&parser, text_of(text), &time_us);
    if (status != expected)
        fail_msg("'%s' %s", text, timestamp_problem(status));
}

static void spellings_that_need_no_option(void **state)
{
    static const char *const with_ms[] = {"1469135170697",
                                          "1469135170.697",
                                          "1469135170,697",
                                          "1469135170697000",
                                          "1469135170697000999",
                                          "1469135170697.0",
                                          "1,469,135,170,697",
                                          "1.469.135.170.697",
                                          "2016/07/21 21:06:10.697",
                                          "2016-07-21 21:06:10,697",
                                          "2016-07-21T21:06:10.697Z",
                                          "2016-07-21T23:06:10.697000123+02:00",
                                          "2016-07-21T16:06:10.697-0500",
                                          "20160721T210610.697Z",
                                          "21.07.2016 21:06:10.697",
                                          "7/21/2016 9:06:10.697 PM",
                                          "2016-07-21 14:06:10.697 PDT",
                                          "Jul 21, 2016, 9:06:10.697 pm"};
    static const char *const whole_seconds[] = {"1469135170",
                                                "07/21/16 21:06:10",
                                                "22/Jul/2016:02:36:10 +0530",
                                                "21-JUL-2016 21:06:10",
                                                "Thu, 21 Jul 2016 21:06:10 GMT",
                                                "Thu Jul 21 23:06:10 CEST 2016",
                                                "21/7/2016 21:06:10",
                                                "2016-07-21 23:06:10 UTC+2",
                                                "21 July 2016 21:06:10"};
    const TimestampSettings none = {0};
    for (size_t i = 0; i < COUNT_OF(with_ms); i++)
        expect_time(none, with_ms[i], "2016-07-21T21:06:10.697Z");
    for (size_t i = 0; i < COUNT_OF(whole_seconds); i++)
        expect_time(none, whole_seconds[i], "2016-07-21T21:06:10Z");
    expect_time(none, "03/04/24 00:00:00", "2024-03-04T00:00:00Z");
    expect_time(none, "03/03/2024 12:00:00 AM", "2024-03-03T00:00:00Z");
    expect_time(none, "2024-02-29T00:00:00.000001Z", "2024-02-29T00:00:00.000001Z");
    expect_time(none, "1500", "1970-01-01T00:00:01.500Z");
}

static void zero_is_undated_however_it_is_written(void **state)
{
    static const char *const zeros[] = {"0", "0.0", "1970/01/01 00:00:00.000",
                                        "1970/01/01 05:30:00.000", "12/31/69 19:00:00"};
    for (size_t i = 0; i < COUNT_OF(zeros); i++)
        expect_time(settings_of(NULL, "+02:00"), zeros[i], "1970-01-01T00:00:00Z");
    expect_time(settings_of("yyyyMMddHHmmss", NULL), "0", "1970-01-01T00:00:00Z");
}

static void each_problem_has_its_cause(void **state)
{
    static const struct {
        const char *text;
        TimestampStatus status;
    } cases[] = {
        {"", TIMESTAMP_UNRECOGNISED},
        {"-5", TIMESTAMP_UNRECOGNISED},
        {"timeStamp", TIMESTAMP_UNRECOGNISED},
        {"2016-07-21 21:06:1", TIMESTAMP_UNRECOGNISED},
        {"2016-07-21 21:06:10 and more", TIMESTAMP_UNRECOGNISED},
        {"1.64797E+12", TIMESTAMP_ROUNDED},
        {"1,64797e+12", TIMESTAMP_ROUNDED},
        {"46:10.7", TIMESTAMP_ROUNDED},
        {"7/21/2016 21:06", TIMESTAMP_NO_SECONDS},
        {"21:06:10.697", TIMESTAMP_NO_DATE},
        {"42572.879", TIMESTAMP_NO_UNIT},
        {"03/04/2024 10:00:00", TIMESTAMP_AMBIGUOUS},
        {"03.04.24 10:00:00", TIMESTAMP_AMBIGUOUS},
        {"25/03/24 10:00:00", TIMESTAMP_AMBIGUOUS},
        {"2001/20/20 12:05:05.123", TIMESTAMP_IMPOSSIBLE},
        {"2100-02-29 00:00:00", TIMESTAMP_IMPOSSIBLE},
        {"2016-07-21 24:00:00", TIMESTAMP_IMPOSSIBLE},
        {"1960-01-01 00:00:00", TIMESTAMP_OUT_OF_RANGE},
        {"99999999999999999999", TIMESTAMP_OUT_OF_RANGE},
        {"2016-07-21 21:06:10 IST", TIMESTAMP_UNKNOWN_ZONE},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_problem((TimestampSettings){0}, cases[i].text, cases[i].status);
    const TimestampProblem problem = timestamp_explain(
        &(TimestampSettings){0}, TEXT("2001/20/20 12:05:05"), TIMESTAMP_IMPOSSIBLE);
    assert_non_null(strstr(problem.text, "month 20"));
}

static void formats_given_by_the_user(void **state)
{
    static const char *const cases[][3] = {
        {"s", "12.5", "1970-01-01T00:00:12.500Z"},
        {"us", "1469135170697", "1970-01-18T00:05:35.170697Z"},
        {"dd/MM/yy HH:mm:ss", "03/04/24 10:00:01", "2024-04-03T10:00:01Z"},
        {"yyyyMMddHHmmssSSS", "20240403100001250", "2024-04-03T10:00:01.250Z"},
        {"d MMM yyyy 'at' h:mm a", "3 Apr 2024 at 1:05 PM", "2024-04-03T13:05:00Z"},
        {"yyyy-MM-dd'T'HH:mm:ss.SXXX", "2024-04-03T10:00:01.5+01:00", "2024-04-03T09:00:01.005Z"},
        {"yyyy-DDD kk''mm", "2024-366 24'30", "2024-12-31T00:30:00Z"},
        {"HH:mm:ss", "00:00:00", "1970-01-02T00:00:00Z"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_time(settings_of(cases[i][0], NULL), cases[i][1], cases[i][2]);
    expect_problem(settings_of("HH:mm:ss", NULL), "1469135170697", TIMESTAMP_MISMATCH);
    expect_problem(settings_of("s", NULL), "1469135170697", TIMESTAMP_OUT_OF_RANGE);

    static const char *const wrong[][2] = {
        {"%Y-%m-%d", "Java pattern"},        {"yyyy-MM-ddTHH:mm", "'T' is no pattern letter"},
        {"yyyy-MM-dd hh:mm:ss", "AM or PM"}, {"yyyy-mm-dd HH:mm", "month (MM)"},
        {"HH:mm 'h", "not closed"},          {"", "expected s, ms"}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        TimeFormat format;
        Error error;
        assert_false(option_time_format(NULL, wrong[i][0], &format, &error));
        assert_error_has(&error, wrong[i][1]);
    }
}

static void zones_and_their_changes(void **state)
{
    expect_time(settings_of(NULL, "-5"), "2024-01-01 00:00:00", "2024-01-01T05:00:00Z");
    expect_time(settings_of(NULL, "+05:30"), "2024-01-01 06:00:00 IST", "2024-01-01T00:30:00Z");
    const TimestampSettings berlin = settings_of(NULL, "Europe/Berlin");
    expect_time(berlin, "2024-03-31 01:59:59", "2024-03-31T00:59:59Z");
    expect_problem(berlin, "2024-03-31 02:30:00", TIMESTAMP_SKIPPED_HOUR);
    expect_time(berlin, "2024-03-31 03:00:00", "2024-03-31T01:00:00Z");
    expect_time(berlin, "2024-10-27 02:30:00", "2024-10-27T00:30:00Z");
    expect_time(berlin, "2024-10-27 03:00:00", "2024-10-27T02:00:00Z");
    expect_time(berlin, "2024-10-27 03:00:00Z", "2024-10-27T03:00:00Z");
    expect_time(berlin, "1469135170", "2016-07-21T21:06:10Z");
    Zone zone;
    Error error;
    assert_false(zone_select(&zone, "Europe/Atlantis", &error));
    assert_false(zone_select(&zone, "Europe", &error));
}

static void typed_times_may_be_short(void **state)
{
    int64_t time_us;
    Error error;
    assert_true(option_instant(NULL, "2016-07-21 21:06", &time_us, &error));
    assert_int_equal(time_us, 1469135160 * US_PER_S);
    assert_true(option_instant(NULL, "2016-07-21", &time_us, &error));
    assert_int_equal(time_us, 1469059200 * US_PER_S);
    assert_false(option_instant(NULL, "soon", &time_us, &error));
}

/* The C library writes the dates. A changed byte must mean the same with and without the cache. */
static void the_cache_never_changes_a_result(void **state)
{
    Random random = {1};
    TimestampParser seasoned = {0};
    int64_t base_s = 0;
    for (int i = 0; i < 50000; i++) {
        if (i % 100 == 0)
            base_s = 400 * SECONDS_PER_DAY + (int64_t)random_below(&random, UINT64_C(1) << 33);
        const int64_t expected_us = base_s * US_PER_S + (int64_t)random_below(&random, 200000) *
                                                            (i / 100 % 2 ? 1000 : 1001);
        TimestampText written = timestamp_format(expected_us);
        const Text text = text_of(written.text);
        int64_t time_us = 0, fresh_us = 0;
        assert_int_equal(timestamp_parse(&seasoned, text, &time_us), TIMESTAMP_OK);
        assert_int_equal(time_us, expected_us);

        written.text[random_below(&random, text.size)] = (char)('+' + random_below(&random, 22));
        TimestampParser fresh = {0};
        const TimestampStatus status = timestamp_parse(&fresh, text, &fresh_us);
        assert_int_equal(timestamp_parse(&seasoned, text, &time_us), status);
        if (status == TIMESTAMP_OK)
            assert_int_equal(time_us, fresh_us);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spellings_that_need_no_option),
        cmocka_unit_test(zero_is_undated_however_it_is_written),
        cmocka_unit_test(each_problem_has_its_cause),
        cmocka_unit_test(formats_given_by_the_user),
        cmocka_unit_test(zones_and_their_changes),
        cmocka_unit_test(typed_times_may_be_short),
        cmocka_unit_test(the_cache_never_changes_a_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
