#include "replay/plan/catalogue.h"

#include <stdio.h>

#include "replay/plan/plan.h"

enum {
    GENERATORS = 1 << PART_GENERATOR,
    DISPATCHERS = 1 << PART_DISPATCHER,
    GROUPS = 1 << PART_GROUP,
};

static void add(Catalogue *catalogue, const Option *options, unsigned parts, const char *title)
{
    Shelf shelf = {.options = options, .parts = parts};
    snprintf(shelf.title, sizeof shelf.title, "%s", title);
    LIST_PUSH(catalogue, shelf);
}

static void add_variants(Catalogue *catalogue, VariantTable *table, unsigned parts,
                         const char *family)
{
    for (size_t i = 0; table(i); i++) {
        Shelf shelf = {.options = table(i)->options, .parts = parts, .is_variant = true};
        snprintf(shelf.title, sizeof shelf.title, "The %s %s", table(i)->name, family);
        if (shelf.options)
            LIST_PUSH(catalogue, shelf);
    }
}

Catalogue catalogue_list(void)
{
    Catalogue catalogue = {0};
    add(&catalogue, run_options, 0, "The run");
    add(&catalogue, feed_options, GENERATORS, "Generators");
    add_variants(&catalogue, generator_variant, GENERATORS, "generator");
    add(&catalogue, trace_options, GENERATORS, "Traces");
    add(&catalogue, label_filter_options, GENERATORS, "");
    add(&catalogue, timestamp_options, GENERATORS, "");
    add(&catalogue, input_options, GENERATORS, "");
    add(&catalogue, dispatch_options, DISPATCHERS | GROUPS, "Dispatch and overload");
    add(&catalogue, overload_options, DISPATCHERS | GROUPS, "");
    add_variants(&catalogue, dispatch_variant, DISPATCHERS | GROUPS, "dispatcher");
    add(&catalogue, group_options, GROUPS, "Loaders");
    add_variants(&catalogue, loader_variant, GROUPS, "loader");
    add_variants(&catalogue, channel_variant, GROUPS, "channel");
    return catalogue;
}

const Shelf *catalogue_find(const Catalogue *catalogue, PartKind part, const char *name)
{
    for (size_t i = 0; i < catalogue->count; i++) {
        const Shelf *shelf = &catalogue->items[i];
        if ((part == PART_RUN || shelf->parts & 1U << part) && option_named(shelf->options, name))
            return shelf;
    }
    return NULL;
}
