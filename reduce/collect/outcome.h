/* How a sample ended: all that its cell needs to know of it, apart from its label and numbers. */
#pragma once

#include "reduce/sample.h"

/* An outcome's key is this, then the code, then the message. */
typedef struct {
    uint8_t has_failed, is_transaction, totals, code_size;
} OutcomePrefix;

typedef struct {
    bool has_failed, is_transaction;
    uint8_t totals; /* a VALUE_BIT for each that its rows have */
    Text code, message;
    Text key;             /* which holds those two */
    uint32_t pool_number; /* 0 until it is needed */
} Outcome;

static inline Outcome outcome_of_key(Text key)
{
    OutcomePrefix prefix;
    memcpy(&prefix, key.data, sizeof prefix);
    const Text texts = text_after(key, sizeof prefix);
    return (Outcome){
        .has_failed = prefix.has_failed,
        .is_transaction = prefix.is_transaction,
        .totals = prefix.totals,
        .code = text_head(texts, prefix.code_size),
        .message = text_after(texts, prefix.code_size),
        .key = key,
    };
}

/* Twice a label's id or rank, plus one for a transaction: the order of a window's cells. */
static inline uint32_t cell_number(uint32_t label, bool is_transaction)
{
    return 2 * label + is_transaction;
}

/* Samples of one label, window and outcome. */
typedef struct {
    const Outcome *outcome;
    Span span;
    Times times;
    uint64_t totals[TOTAL_KINDS];
} CellPart;
