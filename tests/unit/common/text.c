/* Numbers, durations and Unicode as text. */
#include "common/duration.h"
#include "common/unicode.h"
#include "tests/support/unit.h"

static void test_decimals_round_exactly(void **state)
{
    static const struct {
        const char *text;
        uint64_t value;
    } good[] = {{"12", 12000},
                {"1.5", 1500},
                {".25", 250},
                {"7.", 7000},
                {"0.0005", 1},
                {"0.00049999999999999999999", 0},
                {"18446744073709551.615", UINT64_MAX}};
    static const char *const bad[] = {
        "", ".", "1.2.3", "-1", "1e3", " 1", "1,5", "18446744073709552", "18446744073709551.616"};
    uint64_t value;
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        assert_true(text_to_scaled(text_of(good[i].text), 1000, &value));
        assert_int_equal(value, good[i].value);
    }
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(text_to_scaled(text_of(bad[i]), 1000, &value));
    assert_true(text_to_uint(TEXT("18446744073709551615"), &value));
    assert_false(text_to_uint(TEXT("18446744073709551616"), &value));
}

static void test_durations(void **state)
{
    static const char *const same[][2] = {{"90", "90s"},  {"1.5s", "1500ms"}, {"1h30m", "90m"},
                                          {"-2h", "-2h"}, {"250us", "250us"}, {"24h", "1d"},
                                          {"0", "0s"}};
    static const char *const bad[] = {"", "s", "5x", "1h30", "--1s", "1e3", "400000d"};
    int64_t duration_us;
    for (size_t i = 0; i < COUNT_OF(same); i++) {
        assert_true(duration_parse(text_of(same[i][0]), &duration_us));
        assert_string_equal(duration_format(duration_us).text, same[i][1]);
    }
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(duration_parse(text_of(bad[i]), &duration_us));
}

static void test_unicode(void **state)
{
    Buffer out = {0};
    assert_false(unicode_is_valid(TEXT("long enough for a word \xe9")));
    unicode_append_nfc(&out, TEXT("e\xcc\x81|"));
    unicode_append_repaired(&out, TEXT("\xff\xc3\xa9\xc3\xa9"), 6);
    unicode_append_printable(&out, TEXT("|\x1b[2J\n\xc2\x9b\xff"));
    assert_text_equal(buffer_text(&out), "\xc3\xa9|\xef\xbf\xbd\xc3\xa9|\\x1b[2J\\n\\u009b\\xff");
    buffer_free(&out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_decimals_round_exactly),
        cmocka_unit_test(test_durations),
        cmocka_unit_test(test_unicode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
