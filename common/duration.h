/* Durations as users write them: 250us, 500ms, 10s, 5m, 1h30m, 2d. A bare number is seconds. */
#pragma once

#include "common/text.h"

typedef struct {
    char text[32];
} DurationText;

/* A sign is allowed. False if it is no duration or is over 1,000 years. */
bool duration_parse(Text text, int64_t *duration_us);
/* Exact, in the largest unit that divides it; duration_parse reads it back. */
DurationText duration_format(int64_t duration_us);
