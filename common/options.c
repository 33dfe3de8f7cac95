/* Walks a command line with getopt_long. */
#include "common/options.h"

#include <getopt.h>
#include <stdio.h>

#include "common/buffer.h"
#include "common/options_help.h"
#include "common/version.h"

/* What getopt returns for a long option is this plus the index of its row. */
enum { CODE_VERSION = 256, CODE_COMPLETIONS, CODE_FIRST_ROW };

typedef struct {
    const Option *option;
    void *field;
} Row;

typedef struct {
    LIST(Row) rows;
    LIST(struct option) long_options;
    Buffer letters;
} Table;

static Table build_table(const Command *command, void *settings)
{
    Table table = {0};
    /* "-" keeps operands in place whatever POSIXLY_CORRECT says; ":" reports a missing value. */
    buffer_append(&table.letters, TEXT("-:h"));
    for (const OptionGroup *group = command->groups; group->options; group++) {
        for (const Option *option = group->options; option->name; option++) {
            const int takes = option->value_name ? required_argument : no_argument;
            const int code = CODE_FIRST_ROW + (int)table.rows.count;
            LIST_PUSH(&table.long_options, (struct option){option->name, takes, NULL, code});
            LIST_PUSH(&table.rows,
                      (Row){option, (char *)settings + group->offset + option->offset});
            if (option->letter)
                buffer_printf(&table.letters, "%c%s", option->letter, takes ? ":" : "");
        }
    }
    LIST_PUSH(&table.long_options, (struct option){"help", no_argument, NULL, 'h'});
    LIST_PUSH(&table.long_options, (struct option){"version", no_argument, NULL, CODE_VERSION});
    LIST_PUSH(&table.long_options,
              (struct option){"completions", no_argument, NULL, CODE_COMPLETIONS});
    LIST_PUSH(&table.long_options, (struct option){0});
    return table;
}

static const Row *find_row(const Table *table, int code)
{
    for (size_t i = 0; code && i < table->rows.count; i++) {
        if (code == CODE_FIRST_ROW + (int)i || code == table->rows.items[i].option->letter)
            return &table->rows.items[i];
    }
    return NULL;
}

static bool apply(const Table *table, int code, const char *argument, Error *error)
{
    const Row *row = find_row(table, code == '?' || code == ':' ? optopt : code);
    if (!row && optopt > ' ' && optopt <= '~')
        return error_usage(error, "unknown option -%c", optopt);
    if (!row)
        return error_usage(error, "unknown option %s", argument);
    const Option *option = row->option;
    if (code == ':')
        return error_usage(error, "--%s needs a value: %s", option->name, option->value_name);
    if (code == '?')
        return error_usage(error, "--%s takes no value", option->name);
    if (option->parse(option, optarg, row->field, error))
        return true;
    return error_prefix(error, "--%s %.200s: ", option->name, optarg ? optarg : "");
}

OptionsResult options_parse(const Command *command, int argc, char **argv, void *settings,
                            StringList *operands, Error *error)
{
    Table table = build_table(command, settings);
    const char *letters = buffer_string(&table.letters);
    OptionsResult result = OPTIONS_RUN;
    optind = 0;
    while (result == OPTIONS_RUN) {
        const int code = getopt_long(argc, argv, letters, table.long_options.items, NULL);
        if (code == -1)
            break;
        if (code == 1) {
            LIST_PUSH(operands, optarg);
        } else if (code == 'h') {
            options_print_help(command, stdout);
            result = OPTIONS_ANSWERED;
        } else if (code == CODE_VERSION) {
            printf("%s (tspipe) %s\n", command->name, TSPIPE_VERSION);
            result = OPTIONS_ANSWERED;
        } else if (code == CODE_COMPLETIONS) {
            options_print_completions(command, stdout);
            result = OPTIONS_ANSWERED;
        } else if (!apply(&table, code, argv[optind - 1], error)) {
            result = OPTIONS_WRONG;
        }
    }
    if (result == OPTIONS_ANSWERED && (fflush(stdout) != 0 || ferror(stdout))) {
        error_errno(error, "cannot write standard output");
        result = OPTIONS_WRONG;
    }
    while (result == OPTIONS_RUN && optind < argc)
        LIST_PUSH(operands, argv[optind++]);
    free(table.rows.items);
    free(table.long_options.items);
    buffer_free(&table.letters);
    return result;
}
