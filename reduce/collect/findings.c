#include "reduce/collect/findings.h"

bool findings_wants_line(const Findings *findings, const RowFault *fault)
{
    return fault->cause != SKIP_EMPTY_TRANSACTION && findings->example_count < EXAMPLE_LIMIT;
}

void findings_skip(Findings *findings, const RowFault *fault, uint64_t line)
{
    findings->rows++;
    findings->skipped[fault->cause]++;
    if (!findings_wants_line(findings, fault))
        return;
    SkipExample *example = &findings->examples[findings->example_count++];
    *example = (SkipExample){.line = line};
    memcpy(example->cause, fault->error.message,
           strnlen(fault->error.message, sizeof example->cause - 1));
}

static void insert_example(Findings *findings, const SkipExample *example)
{
    size_t at = findings->example_count;
    for (; at && findings->examples[at - 1].line > example->line; at--) {
        if (at < EXAMPLE_LIMIT)
            findings->examples[at] = findings->examples[at - 1];
    }
    if (at < EXAMPLE_LIMIT)
        findings->examples[at] = *example;
    findings->example_count = MIN(findings->example_count + 1, EXAMPLE_LIMIT);
}

void findings_add(Findings *sum, const Findings *more)
{
    sum->rows += more->rows;
    sum->filtered += more->filtered;
    sum->replays_begun += more->replays_begun;
    sum->replays_finished += more->replays_finished;
    for (SkipCause cause = 0; cause < SKIP_CAUSES; cause++)
        sum->skipped[cause] += more->skipped[cause];
    for (size_t i = 0; i < more->example_count; i++)
        insert_example(sum, &more->examples[i]);
}

uint64_t findings_malformed(const Findings *findings)
{
    uint64_t rows = 0;
    for (SkipCause cause = 0; cause < SKIP_CAUSES; cause++)
        rows += cause == SKIP_EMPTY_TRANSACTION ? 0 : findings->skipped[cause];
    return rows;
}
