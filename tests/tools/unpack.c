/* Prints what the input layer makes of its operands: the text of every stream, or with --list the
 * name and size of each. For tests, and for timing the layer alone. */
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "common/file.h"
#include "common/input/input.h"

#define BLOCK_SIZE MIB

typedef struct {
    InputSettings input;
    bool lists, uses_ranges;
} Settings;

static const Option own_options[] = {
    {.name = "list",
     .help = "print names and sizes",
     .parse = option_flag,
     .offset = offsetof(Settings, lists)},
    {.name = "ranges",
     .help = "read by offset, and fail where that cannot be done",
     .parse = option_flag,
     .offset = offsetof(Settings, uses_ranges)},
    {0},
};

static const OptionGroup groups[] = {
    {"Output", own_options, 0},
    {"Input", input_options, offsetof(Settings, input)},
    {0},
};

static const Command command = {"unpack", "[FILE]...", "Unpacks its input.", groups, ""};

static bool read_block(Input *input, InputRange *range, char *block, size_t *size, Error *error)
{
    if (!range)
        return input_read(input, block, BLOCK_SIZE, size, error);
    *size = (size_t)MIN(BLOCK_SIZE, range->end - range->start);
    const ssize_t got = file_read(range->fd, block, *size, (off_t)range->start);
    range->start += *size;
    return got == (ssize_t)*size || error_set(error, "%s: short read", input_name(input));
}

static bool print_input(Input *input, const Settings *settings, Error *error)
{
    static char block[BLOCK_SIZE];
    InputRange range;
    if (settings->uses_ranges && !input_range(input, &range))
        return error_set(error, "%s: has no range", input_name(input));
    uint64_t total = 0;
    for (size_t size = BLOCK_SIZE; size == BLOCK_SIZE; total += size) {
        if (!read_block(input, settings->uses_ranges ? &range : NULL, block, &size, error))
            return false;
        if (!settings->lists && !file_write(STDOUT_FILENO, (Text){block, size}, FILE_STREAM))
            return error_errno(error, "cannot write");
    }
    if (settings->lists)
        printf("%s %" PRIu64 "\n", input_name(input), total);
    return true;
}

static bool print_file(const InputFile *file, const Settings *settings, Error *error)
{
    Source *source;
    Input *input = NULL;
    bool is_well = source_open(&source, file, &settings->input, error);
    while (is_well && (is_well = source_next(source, &input, error)) && input)
        is_well = print_input(input, settings, error);
    if (is_well && source_was_salvaged(source))
        notice("salvaged");
    source_close(source);
    return is_well;
}

int main(int argc, char **argv)
{
    Settings settings = {0};
    StringList operands = {0};
    InputFileList files = {0};
    Error error = {0};
    bool is_well =
        options_parse(&command, argc, argv, &settings, &operands, &error) == OPTIONS_RUN &&
        input_list(&operands, &settings.input, &files, &error);
    for (size_t i = 0; is_well && i < files.count; i++)
        is_well = print_file(&files.items[i], &settings, &error);
    input_list_free(&files);
    free(operands.items);
    free(settings.input.skip.items);
    return is_well ? STATUS_DONE : error_report(&error);
}
