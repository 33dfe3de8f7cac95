#include "common/label_ids.h"
#include "common/label_rules.h"
#include "tests/support/unit.h"

static void expect_rewrites(void (*rewrite)(Buffer *, Text), const char *const cases[][2])
{
    for (size_t i = 0; cases[i][0]; i++) {
        Buffer out = {0};
        rewrite(&out, text_of(cases[i][0]));
        assert_text_equal(buffer_text(&out), cases[i][1] ? cases[i][1] : cases[i][0]);
        buffer_free(&out);
    }
}

static void ids_in_labels_collapse(void **state)
{
    static const char *const cases[][2] = {
        {"/v2/users/17/order20481", "/v2/users/{id}/order{id}"},
        {"GET /a/550E8400-e29b-41d4-a716-446655440000.json", "GET /a/{id}.json"},
        {"/commit/9fceb02d0ae598e9?page=2", "/commit/{id}?page={id}"},
        {"/s/01ARZ3NDEK4RR8FQ69G5FAV", "/s/{id}"},
        {"item_7 at 1.5", "item_{id} at {id}"},
        {"/a%20b%2017", "/a%20b%20{id}"},
        {"/api/v1.2/sha256/3d/deadbeef/größe"},
        {""},
        {0}};
    expect_rewrites(label_collapse_ids, cases);
}

static void messages_keep_short_numbers(void **state)
{
    static const char *const cases[][2] = {
        {"order 123456 not found (404)", "order {id} not found (404)"},
        {"took 1,234 ms, not 500", "took {id} ms, not 500"},
        {"Object@6d06d69c at 0x7ffe12ab", "Object@{id} at {id}"},
        {"10.20.0.1:54321 refused HTTP/1.1", "10.20.0.1:{id} refused HTTP/1.1"},
        {0}};
    expect_rewrites(label_mask_message, cases);
}

static void filters_include_then_exclude(void **state)
{
    LabelFilter filter = {0};
    Error error;
    assert_true(label_filter_keeps(&filter, TEXT("")));
    assert_true(option_label_pattern(NULL, "^log(in|out)", &filter.include, &error));
    assert_true(option_label_pattern(NULL, "^gr..e$", &filter.include, &error));
    assert_true(option_label_pattern(NULL, "slow", &filter.exclude, &error));
    assert_true(label_filter_keeps(&filter, TEXT("login page")));
    assert_true(label_filter_keeps(&filter, TEXT("größe")));
    assert_false(label_filter_keeps(&filter, TEXT("logout, slowly")));
    assert_false(label_filter_keeps(&filter, TEXT("blogin")));
    assert_false(option_label_pattern(NULL, "(", &filter.include, &error));
    assert_false(option_label_pattern(NULL, "\\d+", &filter.include, &error));
    assert_error_has(&error, "[0-9]");
    label_filter_free(&filter);
}

static void the_first_matching_rename_wins(void **state)
{
    LabelRules rules = {0};
    Buffer scratch = {0};
    Error error;
    assert_true(
        option_label_rename(NULL, "^/([a-z]+)(/x)?\\?id=[0-9]+=\\1\\2 id\\=N", &rules, &error));
    assert_true(option_label_rename(NULL, "/[a-z]=other \\0", &rules, &error));
    assert_text_equal(label_rename(&rules, TEXT("/user?id=7&b"), &scratch), "user id=N");
    assert_text_equal(label_rename(&rules, TEXT("GET /user"), &scratch), "other /u");
    assert_text_equal(label_rename(&rules, TEXT("login"), &scratch), "login");
    assert_false(option_label_rename(NULL, "no name", &rules, &error));
    assert_false(option_label_rename(NULL, "(a)=\\2", &rules, &error));
    assert_error_has(&error, "no such group");
    label_rules_free(&rules);
    buffer_free(&scratch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ids_in_labels_collapse),
        cmocka_unit_test(messages_keep_short_numbers),
        cmocka_unit_test(filters_include_then_exclude),
        cmocka_unit_test(the_first_matching_rename_wins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
