/* Finds inputs that would count the same samples twice. For inputs that were found, not named: in
 * a directory, copies of a log and errors-only logs lie beside the real ones. */
#pragma once

#include "common/error.h"
#include "common/summary/model.h"

typedef struct {
    char *name;
    uint64_t samples, failures, checksum;
    Span span;
    size_t input; /* the same for an input and its parts */
    bool is_part; /* one of several workers, which another input may hold alone */
} Footprint;

/* Zeroed when empty. */
typedef LIST(Footprint) FootprintList;

/* Notes one input by its workers. */
void footprints_add(FootprintList *list, const char *name, const WorkerList *workers);
void footprints_move(FootprintList *into, FootprintList *from);
/* Fails on two inputs with the same samples, or on one with only failures beside one with
 * successes. The message names them and ends with `way_out`. */
MUST_CHECK bool footprints_check(FootprintList *list, const char *way_out, Error *error);
void footprints_free(FootprintList *list);
