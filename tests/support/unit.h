/* What every unit test includes: cmocka, and assertions on the project's own types. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "common/error.h"
#include "common/text.h"

void assert_text_equal(Text actual, const char *expected);
void assert_error_has(const Error *error, const char *words);
