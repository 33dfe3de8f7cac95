/* The formats of a report. Each is one file and one row of the table in renderer.c, and only
 * formats what report.h and trend.h hold. */
#pragma once

#include <stdio.h>

#include "report/trend.h"

#define SECTION_BIT(section) (1U << (section))
#define EVERY_SECTION (SECTION_BIT(SECTION_COUNT) - 1)

typedef struct {
    const char *name;
    const char *file_ending; /* of an -o that implies it */
    unsigned sections;       /* those that it can show; asking for another is a usage error */
    unsigned always;         /* those that it shows without being asked */
    bool has_one_table;      /* it can show only one section at a time */
    bool has_no_prose;       /* notes and checks then go to stderr */
    uint32_t chart_points;   /* the most that its charts have room for */
    uint32_t chart_labels;   /* how many of the busiest labels get series of their own */
    /* Write errors need no check: the caller finds them when it flushes. */
    bool (*write)(const Report *report, FILE *out, Error *error);
    void (*write_trend)(const Trend *trend, FILE *out); /* null if it has none */
} Renderer;

/* Null past the last. The first is the default. */
const Renderer *renderer_at(size_t index);
const char *renderer_name(size_t index);
/* The one that the name of an output file implies, or the default. */
const Renderer *renderer_for_path(const char *path);
