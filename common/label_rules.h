/* --include, --exclude and --rename. Patterns are POSIX extended regular expressions, which match
 * anywhere in a label unless anchored, and see UTF-8 characters whatever the user's locale. Rules
 * may be used by many threads at once, but are slow enough to be run once per distinct label. */
#pragma once

#include "common/buffer.h"
#include "common/options.h"

typedef struct LabelRule LabelRule;
typedef LIST(LabelRule *) LabelRules;

/* Zeroed, it keeps everything. */
typedef struct {
    LabelRules include, exclude;
} LabelFilter;

/* --include and --exclude, for an OptionGroup whose struct is a LabelFilter. */
extern const Option label_filter_options[];
/* Each appends to a LabelRules. */
OptionParser option_label_pattern; /* REGEX */
OptionParser option_label_rename;  /* REGEX=NAME, split at the last = that is not written \= */

static inline bool label_filter_is_empty(const LabelFilter *filter)
{
    return filter->include.count + filter->exclude.count == 0;
}

bool label_rules_match(const LabelRules *rules, Text label);
/* Whether it matches an `include` (if there are any) and no `exclude`. */
bool label_filter_keeps(const LabelFilter *filter, Text label);
void label_filter_free(LabelFilter *filter);

/* The first rule that matches gives the whole new label: its NAME, with \1 to \9 for groups and \0
 * for the match. Returns the contents of `scratch`, which is overwritten, or else `label`. */
Text label_rename(const LabelRules *renames, Text label, Buffer *scratch);
void label_rules_free(LabelRules *rules);
