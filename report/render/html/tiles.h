/* The headline figures, as a row of tiles that wraps on a phone. */
#pragma once

#include "report/render/html/chart/axis.h"
#include "report/report.h"

typedef struct {
    const Overview *overview;
    const Row *now;
    const Row *before; /* what the changes are from; null for none */
    Track track;       /* for the small lines; may be zeroed */
} Headline;

void tiles_write(Html *html, const Headline *headline);
