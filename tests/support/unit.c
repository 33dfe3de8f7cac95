#include "tests/support/unit.h"

void assert_text_equal(Text actual, const char *expected)
{
    if (!text_is(actual, expected))
        fail_msg("got \"%.*s\", expected \"%s\"", TEXT_ARGS(actual), expected);
}

void assert_error_has(const Error *error, const char *words)
{
    if (!strstr(error->message, words))
        fail_msg("the message \"%s\" lacks \"%s\"", error->message, words);
}
