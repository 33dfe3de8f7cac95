/* The sentences that several formats share. Each appends plain text, without a line end. */
#pragma once

#include "report/report.h"

/* "runtime: 71.8s samples: 373 threads: 10" */
void prose_overview(Buffer *out, const Overview *overview);
/* "median: 0.05ms 99th: 0.11ms max: 1.2ms" */
void prose_start_delay(Buffer *out, const StartDelay *delay);
/* After the name of its run, unless that is empty. */
void prose_note(Buffer *out, const Note *note, Text run_name);
/* "2 of 5 checks failed" */
void prose_verdict(Buffer *out, const Report *report);
/* "last.tsh, from 2016-07-21T21:06:10Z, runtime: ..." */
void prose_baseline(Buffer *out, const Report *baseline);

size_t checks_with_verdict(const Report *report, Verdict verdict);
