/* Does what a command line asks: builds the report or the trend, and writes it. */
#pragma once

#include "report/command.h"

/* A failed check is no failure here, but the verdict. */
MUST_CHECK bool report_run(const ReportCommand *command, Verdict *verdict, Error *error);
