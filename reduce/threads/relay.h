/* Reads one input on as many threads as are free. Where a row starts can be known only from all
 * that came before, so each thread parses its block on a guess, waits its turn to have the guess
 * checked, and only then counts the rows. The turn is short; the rest runs side by side. */
#pragma once

#include "reduce/reading.h"
#include "reduce/threads/blocks.h"

/* `job` is shared, and is changed only in `take_turn`. A `hand` is one thread's own. */
typedef struct {
    void *(*new_hand)(void *job, Collector *collector);
    void (*guess)(void *hand, const Block *block);
    bool (*take_turn)(void *hand, const Block *block, Error *error);
    bool (*count)(void *hand, Error *error);
    void (*free_hand)(void *hand);
} RelaySteps;

MUST_CHECK bool relay_run(Reading *reading, const RelaySteps *steps, void *job, Error *error);
