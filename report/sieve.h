/* Which labels a report keeps: --include, --exclude and --no-subresults. */
#pragma once

#include "report/settings.h"

typedef struct Sieve Sieve;

/* Sub-results are told by the labels around them in `total`. Both arguments must outlive it. */
Sieve *sieve_new(const Selection *selection, const Window *total);
void sieve_free(Sieve *sieve);

bool sieve_keeps(Sieve *sieve, Text label);
/* A copy in the arena of the cells that it keeps. The start delays are left out. */
Window sieve_copy(Sieve *sieve, const Window *window, Arena *arena);
/* Whether it is "PARENT-7", where "PARENT" and "PARENT-0" are labels too. */
bool sieve_is_subresult(const Sieve *sieve, Text label);
