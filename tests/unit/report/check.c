/* The grammar of checks, and the intervals that tell a change from noise. */
#include "report/check/check.h"
#include "report/check/noise.h"
#include "tests/support/unit.h"

static void a_check_is_taken_apart_from_its_end(void **state)
{
    CheckList checks = {0};
    Error error;
    assert_true(
        checks_parse(&checks, TEXT(" GET /a?x=1: <b> for you : 99.9th <= 1.5s for 3m "), &error));
    assert_true(checks_parse(&checks, TEXT("*:TPS>-5%"), &error));
    assert_true(checks_parse(&checks, TEXT("cafe\xcc\x81:errors != 0"), &error));
    const Check *check = checks.items;
    assert_string_equal(check->label, "GET /a?x=1: <b> for you");
    assert_int_equal(check->figure.percentile, 99900000);
    assert_int_equal(check->relation, RELATION_AT_MOST);
    assert_true(check->limit == 1500 && check->for_us == 180 * US_PER_S && !check->is_relative);
    check++;
    assert_true(check->subject == SUBJECT_EACH_LABEL && check->is_relative && check->limit == -5);
    check++;
    assert_string_equal(check->label, "caf\xc3\xa9");
    assert_true(check_holds(check, 1) && !check_holds(check, 0) && !check_holds(check, NAN));
    checks_free(&checks);
}

static void a_malformed_check_names_its_fault(void **state)
{
    static const char *const cases[][2] = {
        {"", "expected [LABEL:]METRIC"},
        {"p95", "expected [LABEL:]METRIC"},
        {"p95<", "expected a time"},
        {"p95<200", "200ms or 200s"},
        {"p95<10%", "such as +10%"},
        {"p95<+10ms", "a value with a sign is a change"},
        {"p101<1s", "is no metric"},
        {"p99.9999999<1s", "is no metric"},
        {"tps>5%", "a change needs a sign"},
        {"tps=>5", "is no metric"},
        {"tps>1,5", "expected a number"},
        {"tps=+5%", "a change needs <"},
        {"login:workers>1", "takes no label"},
        {"workers>1 for 1m", "takes a plain limit"},
        {"p95<+5% for 1m", "takes no \"for\""},
        {"p95<1s for ever", "expected a duration"},
        {"\xff:p95<1s", "not UTF-8"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        CheckList checks = {0};
        Error error;
        assert_false(checks_parse(&checks, text_of(cases[i][0]), &error));
        assert_int_equal(error.status, STATUS_USAGE);
        assert_error_has(&error, cases[i][1]);
        checks_free(&checks);
    }
}

/* The chance that fewer than `rank` of `count` samples lie below the true percentile. */
static double chance_below(double share, uint64_t count, uint64_t rank)
{
    const double n = (double)count;
    double sum = 0;
    for (uint64_t i = 0; i < rank; i++) {
        const double k = (double)i;
        sum += exp(lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1) + k * log(share) +
                   (n - k) * log1p(-share));
    }
    return sum;
}

static void ranks_are_the_narrowest_that_keep_the_confidence(void **state)
{
    static const uint64_t counts[] = {1, 5, 6, 30, 71, 72, 367, 368, 1000, 20000, 300000};
    static const Percentile percentiles[] = {PERCENT(1), PERCENT(50), PERCENT(95), PERCENT(99)};
    for (size_t i = 0; i < COUNT_OF(counts) * COUNT_OF(percentiles); i++) {
        const uint64_t count = counts[i / COUNT_OF(percentiles)];
        const Percentile percentile = percentiles[i % COUNT_OF(percentiles)];
        const double share = (double)percentile / PERCENT(100);
        const double slack = count > 20000 ? 0.0005 : 0; /* of the normal approximation */
        const RankRange ranks = noise_ranks(percentile, count);
        assert_true(chance_below(share, count, ranks.low) <= 0.025 + slack);
        assert_true(chance_below(share, count, ranks.low + 1) > 0.025 - slack);
        assert_true(chance_below(share, count, ranks.high) >= 0.975 - slack);
        assert_true(chance_below(share, count, ranks.high - 1) < 0.975 + slack);
    }
}

static void an_upper_bound_takes_enough_samples(void **state)
{
    static const struct {
        Percentile percentile;
        uint64_t least;
    } cases[] = {{PERCENT(50), 6}, {PERCENT(95), 72}, {PERCENT(99), 368}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(noise_ranks(cases[i].percentile, cases[i].least).high, cases[i].least);
        assert_int_equal(noise_ranks(cases[i].percentile, cases[i].least - 1).high, cases[i].least);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_check_is_taken_apart_from_its_end),
        cmocka_unit_test(a_malformed_check_names_its_fault),
        cmocka_unit_test(ranks_are_the_narrowest_that_keep_the_confidence),
        cmocka_unit_test(an_upper_bound_takes_enough_samples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
