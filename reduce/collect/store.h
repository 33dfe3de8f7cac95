/* The windows of a reduction, shared by its threads and kept as encoded records, the most compact
 * form that they have. Past a memory limit the records move to a temporary file. */
#pragma once

#include "common/summary/window_merge.h"
#include "common/summary/writer.h"

typedef struct WindowStore WindowStore;

/* Some of a window's samples, as a record. */
typedef struct {
    char *bytes; /* null once it is in the file */
    uint64_t offset;
    size_t size;
    uint64_t samples;
} WindowPart;

typedef LIST(WindowPart) WindowPartList;

/* A thread's working memory for merging parts; zeroed at first. */
typedef struct {
    WindowMerger *merger;
    WindowPartList parts;
    LIST(Window) sources;
    Arena arena;
    Buffer record;
} StoreScratch;

void store_scratch_free(StoreScratch *scratch);

WindowStore *window_store_new(int64_t interval_us, uint64_t memory_limit);
void window_store_free(WindowStore *store);
int64_t window_store_interval_us(const WindowStore *store);

/* From any thread. Takes over the record's memory. */
MUST_CHECK bool window_store_add(WindowStore *store, int64_t start_us, Buffer *record,
                                 uint64_t samples, StoreScratch *scratch, Error *error);
/* Merges each window's parts, on up to `threads` threads, and writes the windows in order. */
MUST_CHECK bool window_store_write(WindowStore *store, size_t threads, SummaryWriter *writer,
                                   Error *error);
