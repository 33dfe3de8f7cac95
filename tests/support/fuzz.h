/* What the fuzz targets share. */
#pragma once

#include "common/options.h"
#include "common/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool holds)
{
    if (!holds)
        abort();
}

typedef struct {
    char *line;
    LIST(char *) words; /* as argv, without its null */
} CommandLine;

/* Takes the first line, with a word between each two tabs. False, with nothing to free, if it may
 * hold a pattern on which the C library takes minutes: counted or stacked repeats, and so on. */
static inline bool command_line_take(CommandLine *command, Text *rest)
{
    Text line = {0};
    size_t repeats = 0;
    text_split(rest, '\n', &line);
    for (size_t i = 0; i < line.size; i++)
        repeats += line.data[i] == '*' || line.data[i] == '+' || line.data[i] == '\\';
    if (line.size > 300 || repeats > 5 || text_contains(line, TEXT("{")))
        return false;
    *command = (CommandLine){.line = text_copy(line)};
    LIST_PUSH(&command->words, (char *)"fuzz");
    for (char *left = command->line; left;)
        LIST_PUSH(&command->words, strsep(&left, "\t"));
    return true;
}

static inline void command_line_free(CommandLine *command)
{
    free(command->line);
    free((void *)command->words.items);
}
