/* Samples that have been parsed, and are kept until it is known that they count. */
#pragma once

#include "common/jtl/xml_parser.h"

typedef struct {
    uint64_t line;
    size_t start;     /* of its texts, which follow each other in the order of the columns */
    uint32_t present; /* a bit for each column */
    uint32_t sizes[JTL_COLUMNS];
} KeptSample;

/* Zeroed when empty. */
typedef struct {
    LIST(KeptSample) samples;
    Buffer texts;
} KeptSamples;

void kept_add(KeptSamples *kept, const SampleFields *fields, uint64_t line);
SampleFields kept_fields(const KeptSamples *kept, size_t index);
void kept_clear(KeptSamples *kept);
void kept_free(KeptSamples *kept);
