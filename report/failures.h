/* The failures of all labels in one list. */
#pragma once

#include "report/rows.h"

typedef struct {
    const Row *row;
    Text code, message; /* the message of those beyond KEY_COUNT_LIMIT says so */
    uint64_t count;
    double percent; /* of the label's requests */
} Failure;

typedef LIST(Failure) FailureList;

/* The most frequent first. It points into the rows; free `items`. */
FailureList failures_list(const RowSet *rows);
