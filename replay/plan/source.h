/* The settings of one generator, with its trace. */
#pragma once

#include "replay/generator/feed.h"
#include "replay/plan/setting.h"

extern const Option feed_options[];

typedef struct {
    StringList traces; /* must outlive the settings, as must the section */
    uint64_t seed;
    bool is_simulated;
    bool has_effects; /* of the loaders that it feeds */
} FeedContext;

/* Needs feed_settings_free even after a failure. */
MUST_CHECK bool feed_settings_build(FeedSettings *feed, const Section *section,
                                    const FeedContext *context, Error *error);
void feed_settings_free(FeedSettings *feed);
