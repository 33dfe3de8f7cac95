#include "replay/trace/tally.h"

#include <inttypes.h>

enum { NAMED_LIMIT = 5 };

void tally_malformed(Tally *tally, const char *name, uint64_t line, const char *cause)
{
    const uint64_t count = ++tally->counts[SKIP_MALFORMED];
    if (!tally->is_silent && count <= NAMED_LIMIT)
        notice("%s:%" PRIu64 ": skipped: %s%s", name, line, cause,
               count == NAMED_LIMIT ? " (any more are only counted)" : "");
}

TraceSkips tally_skips(const Tally *tally)
{
    TraceSkips skips = {.malformed = tally->counts[SKIP_MALFORMED]};
    for (Fate fate = SKIP_WRITE; fate < NOTE_STRAGGLER; fate++)
        skips.filtered += tally->counts[fate];
    return skips;
}

TallyLine tally_describe(const Tally *tally, Fate fate)
{
    static const char *const descriptions[FATE_COUNT] = {
        [KEPT] = "kept",
        [SKIP_MALFORMED] = "malformed",
        [SKIP_WRITE] = "filtered: writes, which --allow-writes sends",
        [SKIP_LABEL] = "filtered: by --include or --exclude",
        [SKIP_ORIGIN] = "filtered: by --origin",
        [SKIP_BEFORE_START] = "filtered: before --from",
        [SKIP_OTHER_SHARD] = "filtered: in other shards",
        [SKIP_NOT_HTTP] = "filtered: without an HTTP URL",
        [SKIP_NOT_SENT] = "filtered: cached or blocked, so never sent when recorded",
        [SKIP_TRANSACTION] = "filtered: transactions, which only sum up other rows",
        [SKIP_SUB_RESULT] = "filtered: sub-results that repeat their parent's request",
        [SKIP_UNDATED] = "filtered: stamped 0, so never started when recorded",
        [NOTE_STRAGGLER] = "too far out of order, and sent at once; a larger --reorder sorts more",
        [NOTE_HEADER_DROPPED] = "credential or forwarding headers dropped; see --keep-header",
        [NOTE_BLANK] = "read without a path, op or body; check the trace's columns",
    };
    TallyLine line;
    snprintf(line.text, sizeof line.text, "%" PRIu64 " %s", tally->counts[fate],
             descriptions[fate]);
    return line;
}
