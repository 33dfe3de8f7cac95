/* The command line of ts-report. */
#pragma once

#include "report/render/renderer.h"

typedef struct {
    ReportSettings settings;
    StringList paths; /* at least one */
    const char *output_path;
    uint32_t format; /* an index of renderer_at, if it was given */
    bool is_trend;
    bool wants_makefile;
    const Renderer *renderer;
} ReportCommand;

/* report_command_free is needed whatever the result. */
OptionsResult report_command_parse(ReportCommand *command, int argc, char **argv, Error *error);
void report_command_free(ReportCommand *command);
