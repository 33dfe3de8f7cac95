#include "tests/tools/generate-jtl/tally.h"

#include <inttypes.h>

#include "common/output.h"
#include "tests/tools/generate-jtl/rows.h"

typedef struct {
    uint64_t failures;
    uint32_t longest_ms;
    uint64_t successes[TIMEOUT_MS + 1]; /* pages that stay zero cost no memory */
} LabelTally;

struct Tally {
    uint32_t label_count;
    LabelTally *labels;
};

Tally *tally_new(uint32_t label_count)
{
    Tally *tally = NEW(Tally);
    *tally = (Tally){label_count, memory_new(label_count, sizeof(LabelTally))};
    return tally;
}

void tally_add(Tally *tally, const Request *request)
{
    LabelTally *label = &tally->labels[request->label];
    if (!outcome_is_success(request->outcome)) {
        label->failures++;
        return;
    }
    const uint32_t elapsed_ms = (uint32_t)(request->elapsed_us / US_PER_MS);
    label->successes[elapsed_ms]++;
    label->longest_ms = MAX(label->longest_ms, elapsed_ms);
}

static void print_label(const LabelTally *label, const char *name, FILE *out)
{
    if (label->failures)
        fprintf(out, "%s\terror\t%" PRIu64 "\n", name, label->failures);
    for (uint32_t ms = 0; ms <= label->longest_ms; ms++) {
        if (label->successes[ms])
            fprintf(out, "%s\t%" PRIu32 "\t%" PRIu64 "\n", name, ms, label->successes[ms]);
    }
}

bool tally_save(const Tally *tally, const char *path, Error *error)
{
    Output output;
    bool ok = output_open(&output, path, error);
    for (uint32_t i = 0; ok && i < tally->label_count; i++) {
        char *name = rows_label_name(i);
        print_label(&tally->labels[i], name, output.stream);
        free(name);
    }
    ok = ok && output_commit(&output, error);
    output_close(&output);
    return ok;
}

void tally_free(Tally *tally)
{
    if (tally)
        free(tally->labels);
    free(tally);
}
