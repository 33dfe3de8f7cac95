/* Finds the summaries in the inputs, and checks that each is whole before anything is written. */
#pragma once

#include "merge/part.h"
#include "merge/settings.h"

typedef struct {
    PartList parts; /* in the order of the operands */
    bool has_spool; /* some came through pipes, and wait in a temporary file */
    int spool;
} Catalog;

/* catalog_free is needed from here on. */
MUST_CHECK bool catalog_read(Catalog *catalog, const StringList *paths, size_t threads,
                             Error *error);
void catalog_free(Catalog *catalog);
