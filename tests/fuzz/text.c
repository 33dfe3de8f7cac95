/* Any bytes through the small parsers and escapers of text, each against what its header says. */
#include <jansson.h>

#include "common/csv/record.h"
#include "common/duration.h"
#include "common/json.h"
#include "common/jtl/xml_repair.h"
#include "common/label_ids.h"
#include "common/unicode.h"
#include "tests/support/fuzz.h"

static void check_duration(Text text)
{
    int64_t duration_us, again_us;
    if (!duration_parse(text, &duration_us))
        return;
    const DurationText written = duration_format(duration_us);
    require(duration_parse(text_of(written.text), &again_us) && again_us == duration_us);
}

static void check_number(Text text)
{
    uint64_t scaled;
    if (!text_to_scaled(text, US_PER_S, &scaled))
        return;
    char *string = text_copy(text);
    const long double miss = strtold(string, NULL) * US_PER_S - (long double)scaled;
    require(miss > -3 && miss < 3);
    free(string);
}

static void check_csv_field(Text text)
{
    Buffer line = {0}, scratch = {0};
    Text fields[2];
    CsvRecord record;
    csv_append_field(&line, text);
    buffer_append(&line, TEXT(",1\n"));
    require(csv_split_record((CsvDialect){',', '\n'}, buffer_text(&line), true, fields, 2,
                             &record) == CSV_RECORD);
    require(record.size == line.size && record.field_count == 2);
    require(text_equal(text_trim(csv_field_value(fields[0], &scratch)), text_trim(text)));
    buffer_free(&line);
    buffer_free(&scratch);
}

static void check_json_string(Text text, Text repaired)
{
    Buffer quoted = {0};
    buffer_append_byte(&quoted, '"');
    json_append_characters(&quoted, text);
    buffer_append_byte(&quoted, '"');
    json_t *value = json_loadb(quoted.data, quoted.size, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
    require(value &&
            text_equal((Text){json_string_value(value), json_string_length(value)}, repaired));
    json_decref(value);
    buffer_free(&quoted);
}

static void check_labels(Text text, Text repaired)
{
    Buffer out = {0};
    label_collapse_ids(&out, repaired);
    label_mask_message(&out, repaired);
    unicode_append_nfc(&out, repaired);
    require(unicode_is_valid(buffer_text(&out)));
    out.size = 0;
    unicode_append_printable(&out, text);
    for (Text rest = buffer_text(&out); rest.size;) {
        int32_t code;
        unicode_take(&rest, &code);
        require(unicode_is_printable(code));
    }
    buffer_free(&out);
}

static Buffer repair_xml(Text text, size_t piece_size)
{
    Buffer out = {0}, held = {0};
    while (text.size) {
        const Text piece = text_head(text, piece_size);
        text = text_after(text, piece.size);
        buffer_append(&held, piece);
        const size_t ready = xml_repair(&held, !text.size);
        buffer_append(&out, text_head(buffer_text(&held), ready));
        buffer_drop(&held, ready);
    }
    buffer_free(&held);
    return out;
}

static void check_xml_repair(Text text)
{
    Buffer whole = repair_xml(text, text.size), pieced = repair_xml(text, 1 + text.size % 16);
    require(text_equal(buffer_text(&whole), buffer_text(&pieced)));
    buffer_free(&whole);
    buffer_free(&pieced);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const Text text = {(const char *)data, size};
    Buffer repaired = {0};
    unicode_append_repaired(&repaired, text, SIZE_MAX);
    check_duration(text);
    check_number(text);
    check_csv_field(text);
    check_json_string(text, buffer_text(&repaired));
    check_labels(text, buffer_text(&repaired));
    check_xml_repair(text);
    buffer_free(&repaired);
    return 0;
}
