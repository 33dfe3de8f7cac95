/* The text of the raw results: JMeter's 17 columns and six of our own. */
#pragma once

#include "replay/record.h"

typedef struct {
    const RequestRecord *request;
    const ResultRecord *result;
    uint64_t due_us; /* since the epoch */
    uint64_t elapsed_us, wait_us;
    uint32_t generator;
    uint32_t group_threads, all_threads;
} Row;

/* Remembers the digits of small numbers, and of the latest second. */
typedef struct {
    /* Each number below 1000 and a comma: as it is, and padded to three digits. */
    char triples[1000][4], padded_triples[1000][4];
    uint8_t triple_sizes[1000];
    uint64_t second_start_us, second_end_us;
    char second[24];
    size_t second_size;
} RowWriter;

/* Appends the header. */
void row_writer_open(RowWriter *writer, Buffer *out);
void row_append(RowWriter *writer, Buffer *out, const Row *row);
/* Sets `last` in the row that `out` ends with. */
void row_mark_last(Buffer *out);
