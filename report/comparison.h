/* Sets a report beside its baseline. */
#pragma once

#include "report/report.h"

/* The settings for the baseline: the same selection, as far as it can apply to another run. */
ReportSettings comparison_settings(const ReportSettings *settings);
/* Fills in the pairings. Fails if the two measure different things. */
MUST_CHECK bool comparison_pair(Report *report, Error *error);

/* In percent of `before`: infinite if that is 0 and `now` is not, NAN if either is unknown. */
double change_percent(double before, double now);
/* NAN if the label came or went. */
double pairing_change(const Pairing *pairing, const Basis *basis, Figure figure);
/* "new", "gone" or "". */
const char *pairing_status(const Pairing *pairing);
