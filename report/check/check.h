/* Checks as users write them, '[LABEL:]METRIC OP VALUE [for DURATION]', and their results. */
#pragma once

#include "common/error.h"
#include "common/memory.h"
#include "report/figure.h"

typedef enum {
    SUBJECT_ALL,
    SUBJECT_LABEL,
    SUBJECT_EACH_LABEL,
    /* The figures of the run as a whole. */
    SUBJECT_WORKERS,
    SUBJECT_THREADS,
    SUBJECT_RUNTIME,
    SUBJECT_SKIPPED_ROWS,
} Subject;

typedef enum {
    RELATION_AT_MOST,
    RELATION_AT_LEAST,
    RELATION_EQUAL,
    RELATION_UNEQUAL,
    RELATION_BELOW,
    RELATION_ABOVE,
} Relation;

typedef struct {
    char *text;     /* as written */
    size_t rule_at; /* where in it the metric begins */
    char *label;    /* of a SUBJECT_LABEL, normalised like those of a summary */
    Subject subject;
    Figure figure;
    Relation relation;
    double limit;     /* in the figure's unit, or a change in percent */
    bool is_relative; /* to the baseline */
    int64_t for_us;   /* how long a breach must last; 0 to judge the period as a whole */
} Check;

typedef LIST(Check) CheckList;

/* Each appends to the list. A malformed check is a usage error. */
MUST_CHECK bool checks_parse(CheckList *checks, Text text, Error *error);
/* One a line; empty lines and those that begin with # are passed over. */
MUST_CHECK bool checks_read_file(CheckList *checks, const char *path, Error *error);
void checks_free(CheckList *checks);

/* False for NAN. */
bool check_holds(const Check *check, double value);
bool check_is_on_errors(const Check *check);

/* From best to worst. */
typedef enum {
    VERDICT_PASS,
    VERDICT_UNSURE, /* too few samples to tell, which is no failure */
    VERDICT_FAIL,
} Verdict;

/* "PASS", "UNSURE" or "FAIL". */
const char *verdict_name(Verdict verdict);

/* A check on each label has a result for each. Both texts may hold users' text. */
typedef struct {
    Text name; /* "login:p95<200ms" */
    Verdict verdict;
    double value; /* in the limit's unit; NAN if there is none */
    Text finding; /* "174ms", or why there is no value */
} CheckResult;

typedef LIST(CheckResult) CheckResultList;
