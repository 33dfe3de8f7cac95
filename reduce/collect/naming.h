/* From a row's texts to its label, outcome and series: shaping the label, bounding the code and
 * message. The slow steps run once for each distinct text. One for each thread. */
#pragma once

#include "common/intern.h"
#include "reduce/collect/labels.h"
#include "reduce/collect/tally.h"
#include "reduce/settings.h"

typedef struct {
    uint64_t weight;       /* in an origin's checksum */
    Series *recent_series; /* or null */
    uint32_t id;           /* in the LabelTable, if it is kept */
    bool is_kept;
} ShapedLabel;

/* Set the first two and zero the rest. */
typedef struct {
    const ReduceSettings *settings;
    LabelTable *labels;
    InternTable label_keys, outcome_keys, series_keys;
    /* Each by the number of its key. */
    LIST(ShapedLabel) shaped;
    LIST(Outcome *) outcomes;
    LIST(Series *) series;
    Arena arena;
    Buffer key, without_ids, joined, renamed;
    bool has_met_ids; /* in the message of the latest row */
} Naming;

/* Whether a label is its own key. */
static inline bool naming_keys_are_plain(const Naming *naming)
{
    return !naming->settings->collapses_ids && !naming->settings->by_group;
}

/* What a label is known by: without its ids, and with its group, as the settings say. Valid until
 * the next call on `naming`. */
Text naming_label_key(Naming *naming, const SampleRules *rules, Text label, Text thread, Text host);
/* The labels of up to INTERN_BATCH_LIMIT keys; null for one that has not been shaped yet. */
void naming_find_labels(Naming *naming, const Text *keys, size_t count, ShapedLabel **labels);
/* Null after a fault. A label from either stays in place only until a new one is shaped. */
ShapedLabel *naming_shape_label(Naming *naming, const SampleRules *rules,
                                const SampleFields *fields, RowFault *fault);

Outcome *naming_find_outcome(Naming *naming, const SampleFields *fields, const Sample *sample,
                             bool has_failed);

Series *naming_look_up_series(Naming *naming, uint32_t label, const Outcome *outcome);

static inline Series *naming_find_series(Naming *naming, ShapedLabel *label, const Outcome *outcome)
{
    if (!label->recent_series || label->recent_series->outcome != outcome)
        label->recent_series = naming_look_up_series(naming, label->id, outcome);
    return label->recent_series;
}

size_t naming_memory(const Naming *naming);
/* Forgets all, so no tally may be left. It can be used again afterwards. */
void naming_clear(Naming *naming);
