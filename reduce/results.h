/* What reading each file came to. Threads fill in one result a file; they are put together in the
 * order of the files, so that messages do not depend on which thread was quicker. */
#pragma once

#include "common/options.h"
#include "common/summary/double_count.h"
#include "common/summary/workers.h"

typedef struct {
    char *name; /* of an input that was passed over; null for any other notice */
    char *text; /* why it was, or the notice */
} Remark;

/* The sum over some inputs; zeroed when empty. */
typedef struct {
    WorkerList workers;
    SummaryTrailer trailer;
    FootprintList members; /* of archives and directories */
    uint64_t result_inputs, filtered_rows;
    bool was_piped;
} Harvest;

typedef struct {
    Harvest harvest;
    LIST(Remark) remarks;
    bool is_listed; /* it holds results, or would be refused */
    Error *failure;
} FileResult;

/* Takes over `text`, from malloc. */
void file_result_remark(FileResult *result, const char *passed_over, char *text);
void file_result_fail(FileResult *result, const Error *error);
void file_results_free(FileResult *results, size_t count);

/* Prints the remarks and moves the results into `harvest`, up to the first failure. */
MUST_CHECK bool harvest_results(Harvest *harvest, FileResult *results, size_t count, Error *error);
/* Refuses a harvest with no samples, or with some that would count twice. */
MUST_CHECK bool harvest_check(Harvest *harvest, const StringList *operands, Error *error);
void harvest_free(Harvest *harvest);
