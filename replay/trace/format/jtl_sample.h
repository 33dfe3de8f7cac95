/* Makes a request out of a JMeter sample, whichever way the file wrote it. */
#pragma once

#include "common/jtl/fields.h"
#include "replay/trace/format.h"

/* The columns that matter to a replay. */
enum { JTL_SAMPLE_COLUMN_COUNT = 12 };
static const JtlColumn jtl_sample_columns[JTL_SAMPLE_COLUMN_COUNT] = {
    JTL_TIMESTAMP,        JTL_ELAPSED,     JTL_LABEL,  JTL_RESPONSE_CODE,
    JTL_RESPONSE_MESSAGE, JTL_THREAD_NAME, JTL_URL,    JTL_DUE_US,
    JTL_ELAPSED_US,       JTL_WAIT_US,     JTL_METHOD, JTL_LOADER};

typedef struct {
    TimestampParser stamps;
    bool stamp_is_end;
    bool needs_url; /* a sample without one has nothing to send */
    /* The last sample that was no sub-result. */
    Buffer parent_label;
    uint64_t parent_key; /* of its thread and URL; 0 once a sub-result has repeated them */
} JtlSamples;

/* Allocates nothing. `has_urls` says whether the file saves them. */
void jtl_samples_init(JtlSamples *samples, const TraceSettings *settings, bool has_urls);
/* `values` has a text for each JtlColumn, with a null `data` for those that the file lacks. */
TraceStep jtl_sample_read(JtlSamples *samples, const Text *values, TraceEntry *entry, Error *error);
void jtl_samples_free(JtlSamples *samples);
