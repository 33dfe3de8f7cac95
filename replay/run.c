#include "replay/run.h"

#include <sys/stat.h>
#include <unistd.h>

static bool is_same_file(const struct stat *file, const char *path)
{
    struct stat other;
    return path && stat(path, &other) == 0 && other.st_dev == file->st_dev &&
           other.st_ino == file->st_ino;
}

/* Not even --force may destroy what the run is about to use. */
static bool check_output(const Plan *plan, Error *error)
{
    const char *path = plan->run.output_path;
    struct stat output;
    if (!path || stat(path, &output) != 0 || S_ISCHR(output.st_mode))
        return true;
    bool is_in_use = is_same_file(&output, plan->run.plan_path);
    for (size_t i = 0; i < plan->groups.count; i++)
        is_in_use |= is_same_file(&output, plan->groups.items[i].target);
    for (size_t i = 0; i < plan->generators.count; i++) {
        const FeedSettings *feed = &plan->generators.items[i].feed;
        for (size_t k = 0; k < feed->trace.paths.count; k++)
            is_in_use |= is_same_file(&output, feed->trace.paths.items[k]);
        is_in_use |= feed->has_trace && is_same_file(&output, "/dev/stdin");
    }
    return !is_in_use ||
           error_usage(error, "%s is an input or the target; write the results elsewhere", path);
}

/* A forgotten trace would otherwise look like a run that hangs. */
static bool check_input(const Plan *plan, Error *error)
{
    const FeedSettings *feed = &plan->generators.items[0].feed;
    return !feed->has_trace || feed->trace.paths.count || !isatty(STDIN_FILENO) ||
           error_usage(error, "name a trace, or generate load with --rate, --users or "
                              "--generator benchmark");
}

static bool describe_traces(const Plan *plan, Error *error)
{
    size_t described = 0;
    for (size_t i = 0; i < plan->generators.count; i++) {
        const FeedSettings *feed = &plan->generators.items[i].feed;
        if (feed->has_trace && plan->generators.count > 1)
            printf("%sgenerator %zu\n", described ? "\n" : "", i + 1);
        if (feed->has_trace && !trace_dry_run(&feed->trace, feed->request_limit, stdout, error))
            return false;
        described += feed->has_trace;
    }
    return described > 0 || error_usage(error, "--dry-run describes traces, and this run has none");
}

bool run_plan(const Plan *plan, Error *error)
{
    if (!check_input(plan, error))
        return false;
    if (plan->run.is_dry_run)
        return describe_traces(plan, error);
    if (!check_output(plan, error))
        return false;
    Engine engine;
    OutletList *groups = memory_new(plan->groups.count, sizeof *groups);
    const bool is_done =
        engine_open(&engine, plan, error) &&
        (plan->run.is_simulated ? run_simulation : run_live)(&engine, groups, error);
    engine_close(&engine);
    for (size_t i = 0; i < plan->groups.count; i++)
        free(groups[i].items);
    free(groups);
    return is_done;
}
