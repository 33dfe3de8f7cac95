/* --help, laid out from a program's option tables. */
#pragma once

#include <stdio.h>

#include "common/buffer.h"
#include "common/options.h"

void options_print_help(const Command *command, FILE *out);
/* Appends the words that an option allows: "a, b or c". */
void options_append_choices(Buffer *out, const Option *option);
