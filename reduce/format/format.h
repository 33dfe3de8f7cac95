/* The formats of result files, told by their first bytes. A new one is a file and a row in
 * format.c. */
#pragma once

#include "reduce/csv/table.h"
#include "reduce/reading.h"

typedef enum {
    CONTENT_UNKNOWN, /* to this format */
    CONTENT_RESULTS,
    CONTENT_EMPTY,      /* a log with no rows: passed over */
    CONTENT_OTHER,      /* passed over in an archive or directory; refused if it was named */
    CONTENT_UNREADABLE, /* results, it seems, so refused wherever they are found */
} Content;

typedef struct ResultFormat ResultFormat;

typedef struct {
    Content content;
    const ResultFormat *format; /* of results */
    TableStart start;           /* of results in CSV */
    const char *what;           /* anything else is */
    char way_out[1024];         /* to follow that in a refusal */
} Recognition;

struct ResultFormat {
    /* Looks at reading->head. Sets `content`, and what goes with it, if it knows the input. */
    void (*recognise)(const Reading *reading, Recognition *found);
    bool (*read)(Reading *reading, const Recognition *found, Error *error);
};

void format_recognise(const Reading *reading, Recognition *found);

/* For the formats' own use. */
void recognise_as_perfmon(Recognition *found);
void recognise_as_empty(Recognition *found);
/* Given `found->start`, tells results from an empty log and from PerfMon data. */
void recognise_table(const Reading *reading, Recognition *found);
bool read_table(Reading *reading, const Recognition *found, Error *error);
