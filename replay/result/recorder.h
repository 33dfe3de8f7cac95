/* Turns each result into a row and an entry in the account. */
#pragma once

#include "replay/result/account.h"
#include "replay/result/row.h"
#include "replay/result/sink.h"

typedef struct {
    Account account;
    Sink *sink;
    RowWriter writer;
    Buffer block;
    size_t last_row_size; /* at the end of the block, unless that has none */
    int64_t flush_by_ns;
    int64_t origin_ns;
    int64_t origin_us; /* the same moment, since the epoch */
} Recorder;

/* Takes over the sink. */
void recorder_open(Recorder *recorder, Sink *sink, int64_t origin_ns, int64_t origin_us);
/* Fills in the row's times. */
void recorder_add(Recorder *recorder, Row *row);
/* Sees to it that rows do not linger, but holds back one that may turn out to be the last. Returns
 * when to be called again, or NEVER. */
int64_t recorder_flush(Recorder *recorder, int64_t now_ns, bool expects_more);
/* Closes the sink; the account remains, for account_free. */
MUST_CHECK bool recorder_close(Recorder *recorder, bool is_finished, Error *error);
