/* A setting is an option with its value, from the command line or a plan file, that has not been
 * parsed yet. Keeping it as text lets one flag reach every part that knows it, and other hosts. */
#pragma once

#include "common/buffer.h"
#include "replay/variant.h"

typedef struct {
    char *name;
    char *value;    /* "true" or "false" for a flag */
    char *place;    /* for messages: "--rate" or "plan.json: generators[0].rate" */
    bool is_shared; /* by several parts, so it selects no variant */
    bool is_used;
} Setting;

/* The settings of one part. Of two with one name, the later wins. */
typedef LIST(Setting *) Section;

/* Takes over `place`. */
Setting *setting_new(const char *name, const char *value, char *place);
/* Frees the settings too. */
void section_free_settings(Section *section);

/* `options` may be null. */
const Option *option_named(const Option *options, const char *name);
/* Parses those settings that are among `options` into the struct `fields`. */
MUST_CHECK bool section_apply(const Section *section, const Option *options, void *fields,
                              Error *error);
/* Frees the lists that repeated options have made. */
void options_free_lists(const Option *options, void *fields);

/* An index into a table of variants, before an option has set it. */
#define NOT_NAMED UINT32_MAX

/* The one that is named, or else the one with the most options in the section; else `usual`. */
const Variant *section_choose(const Section *section, VariantTable *table, uint32_t named,
                              const Variant *usual);
/* Makes the variant's own settings, which need variant_free_settings even after a failure. */
MUST_CHECK bool section_configure(const Section *section, const Variant *variant, void **settings,
                                  Error *error);
void variant_free_settings(const Variant *variant, void *settings);

/* Names and values, each ended by a NUL. */
void section_write(const Section *section, Buffer *out);
void section_read(Section *section, Text text);
