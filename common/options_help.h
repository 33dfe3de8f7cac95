/* --help and the shells' completion, laid out from a program's option tables. */
#pragma once

#include <stdio.h>

#include "common/buffer.h"
#include "common/options.h"

void options_print_help(const Command *command, FILE *out);
/* What the scripts in common/completion/ read: a line for each option, "name:letter:kind:choices:
 * help", where kind is flag, file, directory, choice or text. */
void options_print_completions(const Command *command, FILE *out);
/* Appends the words that an option allows: "a, b or c". */
void options_append_choices(Buffer *out, const Option *option);
