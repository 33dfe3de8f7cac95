/* The one summary that a report is made from, read as often as the report needs. */
#pragma once

#include "common/summary/file.h"
#include "common/summary/merge.h"

typedef struct {
    SummaryFile file;
    SummaryReader *unused_reader; /* past the header, until the first pass takes it */
    int64_t stored_interval_us;
    SummaryHeader header;    /* at the report's window length */
    ThreadTimeline timeline; /* likewise */
    SummaryTrailer trailer;  /* known after a pass */
} Feed;

/* `interval_us` is 0 for the summary's own. A pipe can be read only once unless `will_repeat`.
 * feed_close is needed from here on. */
MUST_CHECK bool feed_open(Feed *feed, const char *path, int64_t interval_us, bool will_repeat,
                          Error *error);
void feed_close(Feed *feed);

/* The window lasts for the call. */
typedef void WindowVisitor(void *context, const Window *window);

/* Reads the whole summary, and shows the windows in `range`, at the length `interval_us`. */
MUST_CHECK bool feed_visit(Feed *feed, TimeRange range, int64_t interval_us, WindowVisitor *visit,
                           void *context, Error *error);
