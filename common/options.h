/* Command lines. An option is one table row, which drives parsing, its range check, --help
 * and completion. */
#pragma once

#include "common/error.h"
#include "common/memory.h"

typedef struct Option Option;

/* Stores `value` (null for a flag) in `field`. A failure says what was expected; the caller adds
 * the option's name. */
typedef bool OptionParser(const Option *option, const char *value, void *field, Error *error);

struct Option {
    const char *name;       /* without the dashes */
    char letter;            /* 0 if it has no short form */
    const char *value_name; /* null for a flag; FILE and DIR complete as paths */
    const char *help;       /* states the default */
    OptionParser *parse;
    size_t offset;                       /* of the field, within the group's struct */
    int64_t min, max;                    /* for numbers; a max of 0 is no limit */
    const char *(*choice)(size_t index); /* the allowed words, then null */
};

typedef struct {
    const char *title;
    const Option *options; /* ends with a zeroed row */
    size_t offset;         /* of the group's struct, within the program's settings */
} OptionGroup;

typedef struct {
    const char *name;
    const char *operands;      /* "[FILE]..." */
    const char *description;   /* one paragraph */
    const OptionGroup *groups; /* ends with a zeroed row */
    const char *examples;      /* lines, printed as they are */
} Command;

/* The strings belong to argv; free `items`. */
typedef LIST(const char *) StringList;

OptionParser option_flag;     /* bool */
OptionParser option_string;   /* const char * */
OptionParser option_strings;  /* StringList: the option may be repeated */
OptionParser option_uint32;   /* uint32_t */
OptionParser option_uint64;   /* uint64_t */
OptionParser option_bytes;    /* uint64_t, from 4096, 64K, 200MB or 1G (powers of 1024) */
OptionParser option_duration; /* int64_t microseconds; set `min` below 0 to allow a sign */
OptionParser option_choice;   /* an enum or uint32_t: the index of the word */

typedef enum {
    OPTIONS_RUN,
    OPTIONS_ANSWERED, /* --help or --version was printed: exit 0 */
    OPTIONS_WRONG,
} OptionsResult;

/* `settings` holds the defaults. What is not an option is appended to `operands`. */
OptionsResult options_parse(const Command *command, int argc, char **argv, void *settings,
                            StringList *operands, Error *error);
