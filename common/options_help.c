#include "common/options_help.h"

enum { HELP_COLUMN = 28, LINE_WIDTH = 80 };

static const Option STANDARD_OPTIONS[] = {
    {.name = "help", .letter = 'h', .help = "print this help"},
    {.name = "version", .help = "print the version"},
    {0},
};

/* Continues a line that has reached `indent`, and wraps to the same place. */
static void print_wrapped(FILE *out, Text text, int indent)
{
    int column = indent;
    for (Text word; text_split(&text, ' ', &word);) {
        if (column > indent && column + 1 + (int)word.size > LINE_WIDTH)
            column = fprintf(out, "\n%*s", indent, "") - 1;
        column += fprintf(out, "%s%.*s", column > indent ? " " : "", TEXT_ARGS(word));
    }
    fputc('\n', out);
}

void options_append_choices(Buffer *out, const Option *option)
{
    for (size_t i = 0; option->choice(i); i++) {
        const char *separator = option->choice(i + 1) ? ", " : " or ";
        buffer_printf(out, "%s%s", i ? separator : "", option->choice(i));
    }
}

static void print_option(FILE *out, const Option *option)
{
    int column = option->letter ? fprintf(out, "  -%c, ", option->letter) : fprintf(out, "      ");
    column += fprintf(out, "--%s", option->name);
    if (option->value_name)
        column += fprintf(out, " %s", option->value_name);
    if (column + 2 > HELP_COLUMN) {
        fputc('\n', out);
        column = 0;
    }
    fprintf(out, "%*s", HELP_COLUMN - column, "");
    Buffer help = {0};
    buffer_append(&help, text_of(option->help));
    if (option->choice) {
        buffer_append(&help, TEXT(": "));
        options_append_choices(&help, option);
    }
    print_wrapped(out, buffer_text(&help), HELP_COLUMN);
    buffer_free(&help);
}

void options_print_help(const Command *command, FILE *out)
{
    fprintf(out, "Usage: %s [OPTION]... %s\n\n", command->name, command->operands);
    print_wrapped(out, text_of(command->description), 0);
    for (const OptionGroup *group = command->groups; group->options; group++) {
        fprintf(out, "\n%s:\n", group->title);
        for (const Option *option = group->options; option->name; option++)
            print_option(out, option);
    }
    fputc('\n', out);
    for (const Option *option = STANDARD_OPTIONS; option->name; option++)
        print_option(out, option);
    fprintf(out, "\nExamples:\n%s", command->examples);
}

static const char *completion_kind(const Option *option)
{
    if (!option->value_name)
        return "flag";
    if (option->choice)
        return "choice";
    if (text_starts_with(text_of(option->value_name), TEXT("FILE")))
        return "file";
    return strcmp(option->value_name, "DIR") == 0 ? "directory" : "text";
}

static void print_completions(const Option *options, FILE *out)
{
    for (const Option *option = options; option->name; option++) {
        fprintf(out, "%s:%s:%s:", option->name, (const char[]){option->letter, 0},
                completion_kind(option));
        for (size_t i = 0; option->choice && option->choice(i); i++)
            fprintf(out, "%s%s", i ? " " : "", option->choice(i));
        fprintf(out, ":%s\n", option->help);
    }
}

void options_print_completions(const Command *command, FILE *out)
{
    for (const OptionGroup *group = command->groups; group->options; group++)
        print_completions(group->options, out);
    print_completions(STANDARD_OPTIONS, out);
}
