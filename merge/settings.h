/* The command line of ts-merge. */
#pragma once

#include "common/options.h"

typedef enum { ALIGN_CLOCK, ALIGN_START } Alignment;

typedef struct {
    StringList paths; /* at least one; free `items` */
    const char *output_path;
    int64_t interval_us; /* 0 for the longest of the inputs */
    uint32_t threads;    /* of the peak period; 0 for the whole run */
    Alignment alignment;
    bool is_same_worker;
    bool is_distinct;
    bool is_dry_run;
    uint32_t jobs; /* 0 for every core */
} MergeSettings;

OptionsResult merge_settings_parse(MergeSettings *settings, int argc, char **argv, Error *error);
