/* What every kind of generator, dispatcher, channel and loader begins with: its name and its own
 * options. These work as flags and as keys of a plan, and giving one selects the variant if none
 * is named. Variants may share an option's name if they agree on whether it takes a value. */
#pragma once

#include "common/options.h"

typedef struct {
    const char *name;
    const Option *options; /* ends with a zeroed row; null if it has none */
    size_t settings_size;  /* of the struct that the options fill */
    const void *defaults;  /* such a struct; null for zeroes */
} Variant;

/* The variants of one family by index, then null. The first is the default. */
typedef const Variant *VariantTable(size_t index);
