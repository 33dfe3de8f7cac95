/* Which windows --run, --from, --to and -t select. Each narrows what the one before it left. */
#pragma once

#include "report/settings.h"
#include "report/survey.h"

typedef struct {
    TimeRange run;   /* what --run leaves: the stretch that charts show */
    TimeRange range; /* what all four leave */
    uint32_t run_number;
    Peak peak;
} Period;

/* Takes a pass over the feed for --run. */
MUST_CHECK bool period_select(Period *period, Feed *feed, const Selection *selection, Error *error);
