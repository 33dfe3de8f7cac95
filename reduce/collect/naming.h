/* From a row's texts to its series: shaping the label, bounding the code and message. The slow
 * steps run once for each distinct text. One for each thread. */
#pragma once

#include "common/intern.h"
#include "reduce/collect/tally.h"
#include "reduce/settings.h"

typedef struct {
    Label label;
    uint64_t weight;
    bool is_kept;
} ShapedLabel;

/* Set the first two and zero the rest. */
typedef struct {
    const ReduceSettings *settings;
    LabelTable *labels;
    InternTable raw_labels;
    LIST(ShapedLabel) shaped; /* by the number of the raw label */
    InternTable series_keys;
    LIST(Series *) series; /* by the number of the key */
    Arena arena;
    Buffer key, without_ids, joined, renamed;
    bool has_met_ids; /* in the label or message of the latest row */
} Naming;

MUST_CHECK bool naming_shape_label(Naming *naming, const SampleRules *rules,
                                   const SampleFields *fields, ShapedLabel *shaped,
                                   RowFault *fault);

Series *naming_find_series(Naming *naming, const ShapedLabel *label, const SampleFields *fields,
                           const Sample *sample, bool has_failed);

size_t naming_memory(const Naming *naming);
/* Forgets all, so no tally may be left. It can be used again afterwards. */
void naming_clear(Naming *naming);
