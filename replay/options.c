#include "replay/options.h"

#include "replay/plan/catalogue.h"
#include "replay/plan/json.h"

static const Command usage = {
    .name = "ts-replay",
    .operands = "[TRACE]...",
    .description =
        "Replays traces, or generates load, and writes a row of JMeter-compatible CSV for each "
        "request. Times run from when a request was due, so a stalled target shows in the "
        "percentiles. Without --target nothing is sent: each request sleeps for its service time.",
    .examples = "  ts-replay shop.trace.csv | ts-reduce | ts-report\n"
                "  ts-replay access.log.gz --target http://staging:8080 --speed 2 -o run.jtl.gz\n"
                "  ts-replay --target http://staging:8080/ --users 200 --think 1s --duration 5m\n"
                "  ts-replay access.log --target http://staging --remote 'ssh a' --remote 'ssh b'\n"
                "  ts-replay shop.trace.csv --simulate --speed 2 -n 6 -c 1 --dispatch first-free\n",
};

static bool note_flag(const Option *option, const char *value, void *field, Error *error)
{
    Draft *draft = field;
    char *place = memory_printf("--%s", option->name);
    draft_add_setting(draft, &draft->flags,
                      setting_new(option->name, value ? value : "true", place));
    return true;
}

typedef LIST(Option) OptionList;

/* Appends rows that only note their values, for the options that this shelf is first to have. */
static void add_rows(const Catalogue *catalogue, const Shelf *shelf, OptionList *rows)
{
    for (const Option *option = shelf->options; option->name; option++) {
        Option row = *option;
        row.parse = note_flag;
        row.offset = 0;
        if (catalogue_find(catalogue, PART_RUN, option->name) == shelf)
            LIST_PUSH(rows, row);
    }
}

static OptionsResult read_flags(int argc, char **argv, Draft *draft, StringList *operands,
                                Error *error)
{
    Catalogue catalogue = catalogue_list();
    OptionList *rows = memory_new(catalogue.count, sizeof *rows);
    OptionGroup *groups = memory_new(catalogue.count + 1, sizeof *groups);
    size_t count = 0;
    for (size_t i = 0; i < catalogue.count; i++) {
        if (*catalogue.items[i].title)
            groups[count++].title = catalogue.items[i].title;
        add_rows(&catalogue, &catalogue.items[i], &rows[count - 1]);
    }
    for (size_t i = 0; i < count; i++) {
        LIST_PUSH(&rows[i], (Option){0});
        groups[i].options = rows[i].items;
    }
    Command command = usage;
    command.groups = groups;
    const OptionsResult result = options_parse(&command, argc, argv, draft, operands, error);
    for (size_t i = 0; i < count; i++)
        free(rows[i].items);
    free(rows);
    free(groups);
    free(catalogue.items);
    return result;
}

/* Takes over the list of traces. */
static bool add_parts(Draft *draft, StringList *traces, Error *error)
{
    RunSettings run = {0};
    if (!section_apply(&draft->flags, run_options, &run, error))
        return false;
    if (!run.plan_path) {
        draft_add_part(draft, PART_GENERATOR)->traces = *traces;
        *traces = (StringList){0};
        return true;
    }
    if (traces->count)
        return error_usage(error, "with --plan, name %s as the \"trace\" of a generator",
                           traces->items[0]);
    for (size_t i = 0; i < draft->flags.count; i++)
        draft->flags.items[i]->is_shared = true;
    return plan_json_read(draft, run.plan_path, error);
}

OptionsResult replay_options_parse(int argc, char **argv, Plan *plan, Error *error)
{
    StringList traces = {0};
    OptionsResult result = read_flags(argc, argv, &plan->draft, &traces, error);
    if (result == OPTIONS_RUN &&
        !(add_parts(&plan->draft, &traces, error) && plan_build(plan, error)))
        result = OPTIONS_WRONG;
    free(traces.items);
    return result;
}
