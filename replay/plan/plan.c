#include "replay/plan/plan.h"

#include <ctype.h>

#include "common/timestamp.h"
#include "replay/plan/catalogue.h"
#include "replay/plan/wiring.h"

#define FIELD(name) .offset = offsetof(RunSettings, name)

const Option run_options[] = {
    {"output", 'o', "FILE", "write the results here, compressed if the name ends in .gz",
     option_string, FIELD(output_path)},
    {"force", 0, NULL, "overwrite that file if it exists", option_flag, FIELD(overwrites)},
    {"plan", 0, "FILE", "take several generators, dispatchers and loaders from a JSON file",
     option_string, FIELD(plan_path)},
    {"simulate", 0, NULL,
     "run on a virtual clock, each request holding a slot for its service time", option_flag,
     FIELD(is_simulated)},
    {"dry-run", 0, NULL, "send nothing; say what a trace would send, how fast, and what is skipped",
     option_flag, FIELD(is_dry_run)},
    {"seed", 0, "N", "the seed of all that is random (default 1)", option_uint64, FIELD(seed)},
    {"start-at", 0, "TIME", "begin at 2030-01-31T12:00:00Z, say, or at seconds since 1970",
     option_instant, FIELD(start_at_us)},
    {0},
};

static bool refuse_part(const Part *part, Error *error)
{
    /* A message about one setting has that setting's place already. */
    const char *place = part->place;
    if (place && !text_starts_with(text_of(error->message), (Text){place, strcspn(place, ":")}))
        error_prefix(error, "%s: ", place);
    return false;
}

static bool has_effects(const Plan *plan, size_t dispatcher_index, bool *is_visited)
{
    const DispatcherPlan *dispatcher = &plan->dispatchers.items[dispatcher_index];
    is_visited[dispatcher_index] = true;
    for (size_t i = 0; i < dispatcher->to.count; i++) {
        const Destination next = dispatcher->to.items[i];
        if (next.kind == PART_GROUP
                ? plan->groups.items[next.index].loader->has_effects
                : !is_visited[next.index] && has_effects(plan, next.index, is_visited))
            return true;
    }
    return false;
}

static bool build_generator(Plan *plan, size_t index, Part *part, Error *error)
{
    GeneratorPlan *generator = &plan->generators.items[index];
    bool *is_visited = memory_new(plan->dispatchers.count, sizeof(bool));
    const FeedContext context = {
        .traces = part->traces,
        .seed = plan->run.seed + index,
        .is_simulated = plan->run.is_simulated,
        .has_effects =
            !plan->run.is_simulated && has_effects(plan, generator->dispatcher, is_visited),
    };
    free(is_visited);
    if (!feed_settings_build(&generator->feed, &part->section, &context, error))
        return false;
    return !part->place || !generator->feed.has_trace || part->traces.count ||
           error_usage(error, "needs a \"trace\" (\"-\" is stdin), or another \"generator\"");
}

static bool build_dispatcher(Plan *plan, size_t index, Part *part, Error *error)
{
    return dispatch_settings_build(&plan->dispatchers.items[index].settings, &part->section, error);
}

static bool build_group(Plan *plan, size_t index, Part *part, Error *error)
{
    return group_plan_build(&plan->groups.items[index], &part->section, error);
}

static bool build_parts(Plan *plan, PartKind kind, bool (*build)(Plan *, size_t, Part *, Error *),
                        Error *error)
{
    for (size_t i = 0; i < plan->draft.parts[kind].count; i++) {
        Part *part = &plan->draft.parts[kind].items[i];
        draft_complete_section(&plan->draft, &part->section);
        if (!build(plan, i, part, error))
            return refuse_part(part, error);
    }
    return true;
}

static bool check_stdin_readers(const Plan *plan, Error *error)
{
    size_t count = 0;
    for (size_t i = 0; i < plan->generators.count; i++) {
        const Part *part = &plan->draft.parts[PART_GENERATOR].items[i];
        const size_t earlier = count;
        for (size_t k = 0; k < part->traces.count; k++)
            count += strcmp(part->traces.items[k], "-") == 0;
        if (earlier && count > earlier)
            return error_usage(error, "%s: only one generator can read stdin", part->place);
    }
    return true;
}

/* An option that would do nothing is most likely a mistake. */
static bool check_all_used(const Draft *draft, Error *error)
{
    for (size_t i = 0; i < draft->settings.count; i++) {
        const Setting *setting = draft->settings.items[i];
        if (setting->is_used)
            continue;
        Catalogue catalogue = catalogue_list();
        const Shelf *shelf = catalogue_find(&catalogue, PART_RUN, setting->name);
        if (shelf->is_variant)
            error_usage(error, "%s is for %c%s, which is not in use", setting->place,
                        tolower(shelf->title[0]), shelf->title + 1);
        else
            error_usage(error, "%s is for traces, and none is given", setting->place);
        free(catalogue.items);
        return false;
    }
    return true;
}

bool plan_build(Plan *plan, Error *error)
{
    plan->run = (RunSettings){.seed = 1, .start_at_us = START_NOW};
    return section_apply(&plan->draft.common, run_options, &plan->run, error) &&
           section_apply(&plan->draft.flags, run_options, &plan->run, error) &&
           plan_wire(plan, error) && build_parts(plan, PART_GROUP, build_group, error) &&
           build_parts(plan, PART_DISPATCHER, build_dispatcher, error) &&
           build_parts(plan, PART_GENERATOR, build_generator, error) &&
           check_stdin_readers(plan, error) && check_all_used(&plan->draft, error);
}

void plan_free(Plan *plan)
{
    for (size_t i = 0; i < plan->generators.count; i++)
        feed_settings_free(&plan->generators.items[i].feed);
    for (size_t i = 0; i < plan->dispatchers.count; i++) {
        dispatch_settings_free(&plan->dispatchers.items[i].settings);
        free(plan->dispatchers.items[i].to.items);
    }
    for (size_t i = 0; i < plan->groups.count; i++)
        group_plan_free(&plan->groups.items[i]);
    free(plan->generators.items);
    free(plan->dispatchers.items);
    free(plan->groups.items);
    free(plan->dispatch_order.items);
    draft_free(&plan->draft);
    *plan = (Plan){0};
}
