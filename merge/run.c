#include "merge/run.h"

#include "common/interrupt.h"
#include "common/output.h"
#include "common/summary/workers.h"
#include "merge/catalog.h"
#include "merge/tree.h"

/* Ctrl-C leaves an old file whole, but must leave a pipeline with a report. */
static bool open_output(Output *output, const char *path, Error *error)
{
    if (!output_open_binary(output, path, error))
        return false;
    if (!output->target)
        interrupt_defer();
    return true;
}

static bool write_merged(const Catalog *catalog, const MergePlan *plan, MergeLimits limits,
                         Output *output, Error *error)
{
    /* Ctrl-C has already cut piped inputs short, so they are merged to their end. */
    const bool may_stop = !output->target && !catalog->has_spool;
    return tree_merge(&catalog->parts, plan, limits, may_stop, output->stream, output->name,
                      error) &&
           output_commit(output, error);
}

bool merge_run(const MergeSettings *settings, Error *error)
{
    const MergeLimits limits = limits_of_machine(settings->jobs);
    Output output = {0};
    Catalog catalog = {0};
    MergePlan plan = {0};
    const bool is_done =
        (settings->is_dry_run || open_output(&output, settings->output_path, error)) &&
        catalog_read(&catalog, &settings->paths, limits.threads, error) &&
        plan_merge(&plan, &catalog.parts, settings, error) &&
        (settings->is_dry_run || write_merged(&catalog, &plan, limits, &output, error));
    workers_free(&plan.header.workers);
    catalog_free(&catalog);
    output_close(&output);
    return is_done;
}
