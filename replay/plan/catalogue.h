/* Every table of options that ts-replay has, with the parts of a plan that it applies to. */
#pragma once

#include "replay/plan/draft.h"

typedef struct {
    const Option *options;
    unsigned parts; /* a bit for each PartKind */
    char title[48]; /* for --help; empty to go on under the one before */
    bool is_variant;
} Shelf;

typedef LIST(Shelf) Catalogue;

/* In the order of --help. Free `items`. */
Catalogue catalogue_list(void);
/* The first shelf that has the option for this kind of part, or null. All apply to PART_RUN. */
const Shelf *catalogue_find(const Catalogue *catalogue, PartKind part, const char *name);
