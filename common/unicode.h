/* UTF-8 text: checking, normalising, cutting and showing it safely. */
#pragma once

#include <locale.h>

#include "common/buffer.h"

/* For uselocale, around library calls that must see UTF-8 whatever the user's locale. Null if the
 * system has no C.UTF-8, which uselocale takes as no change. */
locale_t unicode_locale(void);

#define UNICODE_INVALID (-1)

/* Takes one character, or one invalid byte, off the front of `rest`, which must not be empty. */
Text unicode_take(Text *rest, int32_t *code);
/* False for what unicode_append_printable escapes. */
bool unicode_is_printable(int32_t code);

bool unicode_is_valid(Text text);
/* Appends valid UTF-8 in normal form C. */
void unicode_append_nfc(Buffer *out, Text text);
/* Appends at most `limit` bytes, cut between characters, with U+FFFD for each invalid byte. */
void unicode_append_repaired(Buffer *out, Text text, size_t limit);
/* Appends text that cannot steer a terminal: control characters, direction overrides and invalid
 * bytes become \n, \x1b, \u202e and the like. */
void unicode_append_printable(Buffer *out, Text text);
/* The columns that printable text takes on a terminal. */
size_t unicode_width(Text text);
