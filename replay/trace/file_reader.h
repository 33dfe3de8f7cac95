/* Reads the traces in one file, one after another: the file itself, or the members of an archive.
 * What it yields has been through the screen. */
#pragma once

#include "replay/trace/screen.h"

typedef struct {
    const TraceSettings *settings;
    Source *source;
    Input *input; /* the current trace; null before the first and after the last */
    const TraceFormat *format;
    void *state;
    Screen screen;
    TraceEntry entry;
} FileReader;

/* Close it even on failure. */
MUST_CHECK bool file_reader_open(FileReader *reader, const InputFile *file,
                                 const TraceSettings *settings, Error *error);
/* Moves `input` to the next trace. Members that are none are passed over and named. */
MUST_CHECK bool file_reader_next_trace(FileReader *reader, const Tally *tally, Error *error);
/* Reads the current trace's next request into `entry`, and counts what it skips on the way, so it
 * never returns TRACE_MALFORMED. */
TraceStep file_reader_next_entry(FileReader *reader, Tally *tally, Error *error);
/* Safe on a zeroed or closed reader. */
void file_reader_close(FileReader *reader);

/* The number of traces in a file, which must be one that can be read again. */
MUST_CHECK bool file_count_traces(const InputFile *file, const TraceSettings *settings,
                                  size_t *count, Error *error);
