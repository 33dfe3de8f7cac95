/* Writes a summary: the header, the windows in ascending time, the trailer. */
#pragma once

#include <stdio.h>

#include "common/error.h"
#include "common/summary/model.h"

typedef struct {
    FILE *stream;
    const char *name;
    Buffer pending;
    uint32_t crc;
    uint64_t windows, samples;
} SummaryWriter;

/* `name` is the stream's, for messages. summary_writer_free is needed from here on. */
MUST_CHECK bool summary_write_header(SummaryWriter *writer, FILE *stream, const char *name,
                                     const SummaryHeader *header, Error *error);
MUST_CHECK bool summary_write_window(SummaryWriter *writer, const Window *window, Error *error);
/* For a window that window_encode has already turned into a record. */
MUST_CHECK bool summary_write_record(SummaryWriter *writer, Text record, uint64_t samples,
                                     Error *error);
/* Also flushes the stream. */
MUST_CHECK bool summary_write_trailer(SummaryWriter *writer, const SummaryTrailer *trailer,
                                      Error *error);
void summary_writer_free(SummaryWriter *writer);
