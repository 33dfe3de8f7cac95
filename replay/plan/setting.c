#include "replay/plan/setting.h"

Setting *setting_new(const char *name, const char *value, char *place)
{
    Setting *setting = NEW(Setting);
    setting->name = memory_copy_string(name);
    setting->value = memory_copy_string(value);
    setting->place = place;
    return setting;
}

void section_free_settings(Section *section)
{
    for (size_t i = 0; i < section->count; i++) {
        Setting *setting = section->items[i];
        free(setting->name);
        free(setting->value);
        free(setting->place);
        free(setting);
    }
    free(section->items);
    *section = (Section){0};
}

const Option *option_named(const Option *options, const char *name)
{
    for (const Option *option = options; option && option->name; option++) {
        if (strcmp(option->name, name) == 0)
            return option;
    }
    return NULL;
}

static bool apply(const Setting *setting, const Option *option, void *field, Error *error)
{
    if (option->value_name)
        return option->parse(option, setting->value, field, error) ||
               error_prefix(error, "%s %.200s: ", setting->place, setting->value);
    if (strcmp(setting->value, "false") != 0)
        return option->parse(option, NULL, field, error) ||
               error_prefix(error, "%s: ", setting->place);
    if (option->parse == option_flag)
        *(bool *)field = false;
    return true;
}

bool section_apply(const Section *section, const Option *options, void *fields, Error *error)
{
    for (size_t i = 0; i < section->count; i++) {
        Setting *setting = section->items[i];
        const Option *option = option_named(options, setting->name);
        if (option && !apply(setting, option, (char *)fields + option->offset, error))
            return false;
        setting->is_used |= option != NULL;
    }
    return true;
}

void options_free_lists(const Option *options, void *fields)
{
    for (const Option *option = options; option && option->name; option++) {
        if (option->parse == option_strings) {
            StringList *list = (StringList *)((char *)fields + option->offset);
            free(list->items);
            *list = (StringList){0};
        }
    }
}

const Variant *section_choose(const Section *section, VariantTable *table, uint32_t named,
                              const Variant *usual)
{
    if (named != NOT_NAMED)
        return table(named);
    const Variant *best = usual;
    size_t most = 0;
    for (size_t index = 0; table(index); index++) {
        size_t count = 0;
        for (size_t i = 0; i < section->count; i++) {
            const Setting *setting = section->items[i];
            count += !setting->is_shared && option_named(table(index)->options, setting->name);
        }
        if (count > most) {
            best = table(index);
            most = count;
        }
    }
    return best;
}

bool section_configure(const Section *section, const Variant *variant, void **settings,
                       Error *error)
{
    *settings = memory_new(1, MAX(variant->settings_size, 1));
    if (variant->defaults)
        memcpy(*settings, variant->defaults, variant->settings_size);
    return section_apply(section, variant->options, *settings, error);
}

void variant_free_settings(const Variant *variant, void *settings)
{
    if (settings)
        options_free_lists(variant->options, settings);
    free(settings);
}

void section_write(const Section *section, Buffer *out)
{
    for (size_t i = 0; i < section->count; i++)
        buffer_printf(out, "%s%c%s%c", section->items[i]->name, 0, section->items[i]->value, 0);
}

void section_read(Section *section, Text text)
{
    /* A piece is followed by its NUL if anything is left. */
    for (Text name, value;
         text_split(&text, '\0', &name) && text_split(&text, '\0', &value) && text.data;)
        LIST_PUSH(section, setting_new(name.data, value.data, memory_printf("--%s", name.data)));
}
