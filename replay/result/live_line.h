/* The live line on a terminal: time, requests, rate, failures and lateness. */
#pragma once

#include "replay/result/account.h"

typedef struct {
    bool is_wanted;
    int64_t shown_ns;
    uint64_t shown_count;
} LiveLine;

/* It stays off if stderr is no terminal, or if the rows go to one. */
LiveLine live_line_open(bool has_output_file);
/* `into_ns` is the time into the run. Returns when to be called again, or NEVER. */
int64_t live_line_update(LiveLine *line, const Account *account, int64_t into_ns, int64_t now_ns,
                         bool is_stopping);
