/* The one summary that a report is made from, read as often as the report needs. */
#pragma once

#include "common/summary/file.h"
#include "common/summary/merge.h"
#include "report/window_share.h"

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

/* One reading of the whole summary. */
typedef struct {
    Feed *feed;
    SummaryReader *reader;
    SummaryMerge *merge;
} FeedPass;

/* It will yield the windows in `range`, at the length `interval_us`. feed_pass_end is needed from
 * here on. */
MUST_CHECK bool feed_pass_begin(FeedPass *pass, Feed *feed, TimeRange range, int64_t interval_us,
                                bool reads_ahead, Error *error);
/* The next window, valid until the next call; null at the end. */
MUST_CHECK bool feed_pass_next(FeedPass *pass, const Window **window, Error *error);
void feed_pass_end(FeedPass *pass);

/* The window lasts for the call. */
typedef void WindowVisitor(void *context, const Window *window);

/* A whole pass, which decodes on another core if there is one. */
MUST_CHECK bool feed_visit(Feed *feed, TimeRange range, int64_t interval_us, WindowVisitor *visit,
                           void *context, Error *error);
/* A whole pass over the windows as they are stored, which two cores share. */
MUST_CHECK bool feed_share(Feed *feed, const WindowSharer *sharer, Error *error);
