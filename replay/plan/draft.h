/* A run as the user wrote it, in flags or in a plan file, before anything is checked. */
#pragma once

#include "common/arena.h"
#include "replay/plan/setting.h"

typedef enum { PART_GENERATOR, PART_DISPATCHER, PART_GROUP, PART_RUN } PartKind;
enum { LISTED_PART_KINDS = PART_RUN };

typedef struct {
    const char *name;  /* may be null */
    const char *place; /* for messages: "plan.json: loaders[1]"; null for flags */
    Section section;
    StringList traces;
    StringList to; /* the names of dispatchers and groups */
} Part;

/* A zeroed Draft is empty. */
typedef struct {
    Section settings; /* owns all of them */
    Section common;   /* at the top of the plan file, for every part */
    Section flags;
    LIST(Part) parts[LISTED_PART_KINDS];
    Arena strings;
} Draft;

/* A copy that lasts as long as the draft. */
const char *draft_string(Draft *draft, const char *string);
/* It stays in place until the next of its kind is added. */
Part *draft_add_part(Draft *draft, PartKind kind);
/* Takes over the setting. */
void draft_add_setting(Draft *draft, Section *section, Setting *setting);
/* Puts the common settings before those that the section has, and the flags after them. */
void draft_complete_section(const Draft *draft, Section *section);
void draft_free(Draft *draft);
