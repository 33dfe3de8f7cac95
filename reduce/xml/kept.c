#include "reduce/xml/kept.h"

void kept_add(KeptSamples *kept, const SampleFields *fields, uint64_t line)
{
    buffer_reserve(&kept->texts, 1); /* an empty field is not an absent one */
    LIST_RESERVE(&kept->samples, kept->samples.count + 1);
    KeptSample *sample = &kept->samples.items[kept->samples.count++];
    sample->line = line;
    sample->start = kept->texts.size;
    sample->present = 0;
    for (JtlColumn column = 0; column < JTL_COLUMNS; column++) {
        if (!fields->of[column].data)
            continue;
        sample->present |= UINT32_C(1) << column;
        sample->sizes[column] = (uint32_t)fields->of[column].size;
        buffer_append(&kept->texts, fields->of[column]);
    }
}

SampleFields kept_fields(const KeptSamples *kept, size_t index)
{
    const KeptSample *sample = &kept->samples.items[index];
    const char *next = kept->texts.data + sample->start;
    SampleFields fields = {0};
    for (uint32_t left = sample->present; left; left &= left - 1) {
        const int column = __builtin_ctz(left);
        fields.of[column] = (Text){next, sample->sizes[column]};
        next += sample->sizes[column];
    }
    return fields;
}

void kept_clear(KeptSamples *kept)
{
    kept->samples.count = kept->texts.size = 0;
}

void kept_free(KeptSamples *kept)
{
    free(kept->samples.items);
    buffer_free(&kept->texts);
}
