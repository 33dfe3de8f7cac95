/* Does what a command line asks: builds the report or the trend, and writes it. */
#pragma once

#include "report/command.h"

/* A failed check is no failure here, but the verdict of `report`. That is zeroed if the command
 * makes none, and is the caller's to free. */
MUST_CHECK bool report_run(const ReportCommand *command, Report *report, Error *error);
