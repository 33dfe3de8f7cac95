#include "reduce/collect/naming.h"

#include "common/label_ids.h"
#include "common/unicode.h"
#include "common/varint.h"
#include "reduce/collect/hosts.h"

static bool shape_new_label(Naming *naming, Text label, Text group, ShapedLabel *shaped,
                            RowFault *fault)
{
    const ReduceSettings *settings = naming->settings;
    if (!unicode_is_valid(label) || !unicode_is_valid(group)) {
        row_fatal(fault,
                  "the label \"%.*s\" is not UTF-8; name the file's encoding, as in --encoding "
                  "WINDOWS-1252",
                  TEXT_ARGS(text_head(unicode_is_valid(label) ? group : label, 80)));
        fault->may_be_cut = true;
        return false;
    }
    Buffer *whole = &naming->joined;
    whole->size = 0;
    unicode_append_nfc(whole, group);
    if (group.size)
        buffer_append_byte(whole, ':');
    unicode_append_nfc(whole, label);
    label = text_trim(label_rename(&settings->renames, buffer_text(whole), &naming->renamed));
    *shaped = (ShapedLabel){.weight = text_hash(label) | 1,
                            .is_kept = label_filter_keeps(&settings->filter, label)};
    if (!shaped->is_kept)
        return true;
    if (label.size > LABEL_SIZE_LIMIT)
        return row_fatal(
            fault, "a label of %zu bytes is over the limit of %d (4 KB); shorten it with --rename",
            label.size, LABEL_SIZE_LIMIT);
    if (!unicode_is_valid(label))
        return row_fatal(fault, "--rename made a label that is not UTF-8");
    return label_table_add(naming->labels, label, &shaped->id) ||
           row_fatal(fault, "there are more than a million labels, which is the limit; join them "
                            "with --collapse-ids or --rename");
}

static Text replace_ids(Naming *naming, void (*replace)(Buffer *, Text), Text text)
{
    naming->without_ids.size = 0;
    replace(&naming->without_ids, text);
    return buffer_text(&naming->without_ids);
}

/* With --by-group a key is the size of the group, the group and the label. */
Text naming_label_key(Naming *naming, const SampleRules *rules, Text label, Text thread, Text host)
{
    /* Before the cache, which would otherwise grow with every id. */
    if (naming->settings->collapses_ids)
        label = replace_ids(naming, label_collapse_ids, label);
    if (!naming->settings->by_group)
        return label;
    const Text group = rules->thread_is_group ? thread : thread_group_name(thread, host);
    naming->key.size = 0;
    varint_append(&naming->key, group.size);
    buffer_append(&naming->key, group);
    buffer_append(&naming->key, label);
    return buffer_text(&naming->key);
}

void naming_find_labels(Naming *naming, const Text *keys, size_t count, ShapedLabel **labels)
{
    uint32_t numbers[INTERN_BATCH_LIMIT];
    intern_find_each(&naming->label_keys, keys, count, numbers);
    for (size_t i = 0; i < count; i++) {
        labels[i] = numbers[i] == INTERN_NOT_FOUND ? NULL : &naming->shaped.items[numbers[i]];
        __builtin_prefetch(labels[i]);
    }
}

ShapedLabel *naming_shape_label(Naming *naming, const SampleRules *rules,
                                const SampleFields *fields, RowFault *fault)
{
    const Text key = naming_label_key(naming, rules, fields->of[JTL_LABEL],
                                      fields->of[JTL_THREAD_NAME], fields->of[JTL_HOSTNAME]);
    naming->has_met_ids = false;
    uint32_t number;
    if (!intern_find(&naming->label_keys, key, &number)) {
        Text rest = key;
        uint64_t group_size = 0;
        if (naming->settings->by_group)
            varint_take(&rest, &group_size);
        ShapedLabel shaped;
        if (!shape_new_label(naming, text_after(rest, group_size), text_head(rest, group_size),
                             &shaped, fault))
            return NULL;
        number = intern(&naming->label_keys, key);
        LIST_PUSH(&naming->shaped, shaped);
    }
    return &naming->shaped.items[number];
}

static void append_message(Naming *naming, const SampleFields *fields)
{
    /* Masking shortens, so it is given more than will be kept. */
    const Text failure = fields->of[JTL_FAILURE_MESSAGE];
    const Text message = text_head(failure.size ? failure : fields->of[JTL_RESPONSE_MESSAGE],
                                   4 * MESSAGE_SIZE_LIMIT);
    const Text masked = replace_ids(naming, label_mask_message, message);
    naming->has_met_ids = !text_equal(masked, message);
    unicode_append_repaired(&naming->key, masked, MESSAGE_SIZE_LIMIT);
}

Outcome *naming_find_outcome(Naming *naming, const SampleFields *fields, const Sample *sample,
                             bool has_failed)
{
    Buffer *key = &naming->key;
    key->size = 0;
    buffer_reserve(key, sizeof(OutcomePrefix));
    key->size = sizeof(OutcomePrefix);
    unicode_append_repaired(key, fields->of[JTL_RESPONSE_CODE], CODE_SIZE_LIMIT);
    const OutcomePrefix prefix = {has_failed, sample->is_transaction,
                                  sample->present % VALUE_BIT(TOTAL_KINDS),
                                  (uint8_t)(key->size - sizeof prefix)};
    memcpy(key->data, &prefix, sizeof prefix);
    if (has_failed)
        append_message(naming, fields);
    const uint32_t number = intern(&naming->outcome_keys, buffer_text(key));
    if (number == naming->outcomes.count) {
        Outcome *outcome = arena_take(&naming->arena, sizeof *outcome);
        *outcome = outcome_of_key(naming->outcome_keys.texts.items[number]);
        LIST_PUSH(&naming->outcomes, outcome);
    }
    return naming->outcomes.items[number];
}

Series *naming_look_up_series(Naming *naming, uint32_t label, const Outcome *outcome)
{
    const uintptr_t key[] = {label, (uintptr_t)outcome};
    const uint32_t number = intern(&naming->series_keys, (Text){(const char *)key, sizeof key});
    if (number == naming->series.count) {
        Series *series = arena_take(&naming->arena, sizeof *series);
        *series = series_new(cell_number(label, outcome->is_transaction), outcome);
        LIST_PUSH(&naming->series, series);
    }
    return naming->series.items[number];
}

size_t naming_memory(const Naming *naming)
{
    enum { PER_ENTRY = 64 }; /* in lists and slots */
    return naming->label_keys.arena.used + naming->outcome_keys.arena.used +
           naming->series_keys.arena.used + naming->arena.used +
           PER_ENTRY * (naming->shaped.count + naming->outcomes.count + naming->series.count);
}

void naming_clear(Naming *naming)
{
    intern_free(&naming->label_keys);
    intern_free(&naming->outcome_keys);
    intern_free(&naming->series_keys);
    free(naming->shaped.items);
    free(naming->outcomes.items);
    free(naming->series.items);
    arena_free(&naming->arena);
    buffer_free(&naming->key);
    buffer_free(&naming->without_ids);
    buffer_free(&naming->joined);
    buffer_free(&naming->renamed);
    *naming = (Naming){.settings = naming->settings, .labels = naming->labels};
}
