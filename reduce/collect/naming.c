#include "reduce/collect/naming.h"

#include "common/label_ids.h"
#include "common/unicode.h"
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
    return label_table_add(naming->labels, label, &shaped->label) ||
           row_fatal(fault, "there are more than a million labels, which is the limit; join them "
                            "with --collapse-ids or --rename");
}

static Text replace_ids(Naming *naming, void (*replace)(Buffer *, Text), Text text)
{
    naming->without_ids.size = 0;
    replace(&naming->without_ids, text);
    naming->has_met_ids |= !text_equal(text, buffer_text(&naming->without_ids));
    return buffer_text(&naming->without_ids);
}

bool naming_shape_label(Naming *naming, const SampleRules *rules, const SampleFields *fields,
                        ShapedLabel *shaped, RowFault *fault)
{
    Text label = fields->of[JTL_LABEL];
    naming->has_met_ids = false;
    /* Before the cache, which would otherwise grow with every id. */
    if (naming->settings->collapses_ids)
        label = replace_ids(naming, label_collapse_ids, label);
    Text group = {0}, key = label;
    if (naming->settings->by_group) {
        const Text thread = fields->of[JTL_THREAD_NAME];
        group =
            rules->thread_is_group ? thread : thread_group_name(thread, fields->of[JTL_HOSTNAME]);
        naming->key.size = 0;
        buffer_append(&naming->key, (Text){(const char *)&group.size, sizeof group.size});
        buffer_append(&naming->key, group);
        buffer_append(&naming->key, label);
        key = buffer_text(&naming->key);
    }
    uint32_t number;
    if (intern_find(&naming->raw_labels, key, &number)) {
        *shaped = naming->shaped.items[number];
        return true;
    }
    if (!shape_new_label(naming, label, group, shaped, fault))
        return false;
    intern(&naming->raw_labels, key);
    LIST_PUSH(&naming->shaped, *shaped);
    return true;
}

/* A series' key is this, then the code, then the message. */
typedef struct {
    uint32_t label;
    uint8_t has_failed, is_transaction, totals, code_size;
} KeyPrefix;

static void append_message(Naming *naming, const SampleFields *fields)
{
    /* Masking shortens, so it is given more than will be kept. */
    const Text failure = fields->of[JTL_FAILURE_MESSAGE];
    const Text message = text_head(failure.size ? failure : fields->of[JTL_RESPONSE_MESSAGE],
                                   4 * MESSAGE_SIZE_LIMIT);
    unicode_append_repaired(&naming->key, replace_ids(naming, label_mask_message, message),
                            MESSAGE_SIZE_LIMIT);
}

static Series *new_series(Naming *naming, const ShapedLabel *label, KeyPrefix prefix, Text key)
{
    const Text texts = text_after(key, sizeof prefix);
    Series *series = arena_take(&naming->arena, sizeof *series);
    *series = (Series){
        .has_failed = prefix.has_failed,
        .is_transaction = prefix.is_transaction,
        .totals = prefix.totals,
        .label = label->label,
        .code = text_head(texts, prefix.code_size),
        .message = text_after(texts, prefix.code_size),
    };
    series_forget_tally(series);
    return series;
}

Series *naming_find_series(Naming *naming, const ShapedLabel *label, const SampleFields *fields,
                           const Sample *sample, bool has_failed)
{
    KeyPrefix prefix = {label->label.id, has_failed, sample->is_transaction,
                        sample->present % VALUE_BIT(TOTAL_KINDS), 0};
    Buffer *key = &naming->key;
    key->size = 0;
    buffer_append(key, (Text){(const char *)&prefix, sizeof prefix});
    unicode_append_repaired(key, fields->of[JTL_RESPONSE_CODE], CODE_SIZE_LIMIT);
    prefix.code_size = (uint8_t)(key->size - sizeof prefix);
    key->data[offsetof(KeyPrefix, code_size)] = (char)prefix.code_size;
    if (has_failed)
        append_message(naming, fields);

    const uint32_t number = intern(&naming->series_keys, buffer_text(key));
    if (number == naming->series.count)
        LIST_PUSH(&naming->series,
                  new_series(naming, label, prefix, naming->series_keys.texts.items[number]));
    return naming->series.items[number];
}

size_t naming_memory(const Naming *naming)
{
    enum { PER_ENTRY = 64 }; /* in lists and slots */
    return naming->raw_labels.arena.used + naming->series_keys.arena.used + naming->arena.used +
           PER_ENTRY * (naming->shaped.count + naming->series.count);
}

void naming_clear(Naming *naming)
{
    intern_free(&naming->raw_labels);
    intern_free(&naming->series_keys);
    free(naming->shaped.items);
    free(naming->series.items);
    arena_free(&naming->arena);
    buffer_free(&naming->key);
    buffer_free(&naming->without_ids);
    buffer_free(&naming->joined);
    buffer_free(&naming->renamed);
    *naming = (Naming){.settings = naming->settings, .labels = naming->labels};
}
