#include "replay/plan/draft.h"

const char *draft_string(Draft *draft, const char *string)
{
    return arena_copy(&draft->strings, (Text){string, strlen(string) + 1}).data;
}

Part *draft_add_part(Draft *draft, PartKind kind)
{
    LIST_PUSH(&draft->parts[kind], (Part){0});
    return &draft->parts[kind].items[draft->parts[kind].count - 1];
}

void draft_add_setting(Draft *draft, Section *section, Setting *setting)
{
    LIST_PUSH(&draft->settings, setting);
    LIST_PUSH(section, setting);
}

static void append_section(Section *to, const Section *from)
{
    for (size_t i = 0; i < from->count; i++)
        LIST_PUSH(to, from->items[i]);
}

void draft_complete_section(const Draft *draft, Section *section)
{
    Section whole = {0};
    append_section(&whole, &draft->common);
    append_section(&whole, section);
    append_section(&whole, &draft->flags);
    free(section->items);
    *section = whole;
}

void draft_free(Draft *draft)
{
    for (size_t kind = 0; kind < LISTED_PART_KINDS; kind++) {
        for (size_t i = 0; i < draft->parts[kind].count; i++) {
            Part *part = &draft->parts[kind].items[i];
            free(part->section.items);
            free(part->traces.items);
            free(part->to.items);
        }
        free(draft->parts[kind].items);
    }
    section_free_settings(&draft->settings);
    free(draft->common.items);
    free(draft->flags.items);
    arena_free(&draft->strings);
    *draft = (Draft){0};
}
