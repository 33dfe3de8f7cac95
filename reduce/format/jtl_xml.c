/* JMeter's XML, streamed through expat. The text is wrapped in a root of our own, so that it may
 * have several roots or leave one open, and so that no document type can declare an entity. */
#include <inttypes.h>

#include "reduce/format/format.h"
#include "reduce/xml/repair.h"
#include "reduce/xml/samples.h"

#define READ_SIZE (256 * KIB)

typedef struct {
    XmlSamples samples;
    Buffer text;
    uint64_t bytes_given;
} XmlParser;

static bool parse(XmlParser *xml, Text text, bool is_last)
{
    xml->bytes_given += text.size;
    return XML_Parse(xml->samples.parser, text.data, (int)text.size, is_last) == XML_STATUS_OK;
}

static XmlParser *xml_open(const ReduceSettings *settings,
                           bool (*take)(void *, const SampleFields *), void *context)
{
    XmlParser *xml = NEW(XmlParser);
    /* --encoding has made it UTF-8 already, whatever its declaration says. */
    xml->samples.parser = XML_ParserCreate(settings->input.encoding ? "UTF-8" : NULL);
    if (!xml->samples.parser)
        memory_exhausted();
    xml->samples.keeps_subresults = settings->keeps_subresults;
    xml->samples.take = take;
    xml->samples.context = context;
    xml_samples_listen(&xml->samples);
    return xml;
}

static void xml_close(XmlParser *xml)
{
    XML_ParserFree(xml->samples.parser);
    xml_samples_free(&xml->samples);
    buffer_free(&xml->text);
    free(xml);
}

/* Parses what is ready of `xml->text`, and keeps the rest. */
static bool parse_text(XmlParser *xml, bool is_last)
{
    if (!xml->bytes_given) {
        const Text text = buffer_text(&xml->text);
        const char *end =
            text_starts_with(text, TEXT("<?xml ")) ? memchr(text.data, '>', text.size) : NULL;
        const Text declaration = text_head(text, end ? (size_t)(end + 1 - text.data) : 0);
        if (!parse(xml, declaration, false) || !parse(xml, TEXT("<testResults>"), false))
            return false;
        buffer_drop(&xml->text, declaration.size);
    }
    const Text ready = {xml->text.data, xml_repair(&xml->text, is_last)};
    const bool is_good = parse(xml, ready, is_last);
    buffer_drop(&xml->text, ready.size);
    return is_good;
}

/* The text always ends inside our root, so expat always ends on one of these. */
static bool is_mere_end(enum XML_Error code)
{
    return code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN ||
           code == XML_ERROR_PARTIAL_CHAR || code == XML_ERROR_UNCLOSED_CDATA_SECTION;
}

static bool is_cut_off(const XmlParser *xml)
{
    return xml->samples.depth || XML_GetErrorCode(xml->samples.parser) != XML_ERROR_NO_ELEMENTS;
}

static bool see_first(void *context, const SampleFields *fields)
{
    Recognition *found = context;
    if (looks_like_perfmon(fields))
        recognise_as_perfmon(found);
    return false;
}

static void recognise(const Reading *reading, Recognition *found)
{
    const Text head = text_trim(reading->head);
    const char *root = text_starts_with(head, TEXT("<"))
                           ? memmem(head.data, head.size, "<testResults", strlen("<testResults"))
                           : NULL;
    if (!root || text_contains(text_head(head, (size_t)(root - head.data)), TEXT("<html")))
        return;
    if (text_contains(text_head(head, (size_t)(root - head.data)), TEXT("<!DOCTYPE"))) {
        found->content = CONTENT_UNREADABLE;
        found->what =
            "XML with a DOCTYPE, which is refused because entities are never expanded; remove it";
        return;
    }
    found->content = CONTENT_RESULTS;
    XmlParser *xml = xml_open(reading->settings, see_first, found);
    buffer_append(&xml->text, reading->head);
    if (!parse_text(xml, reading->is_short) && !is_cut_off(xml))
        recognise_as_empty(found);
    xml_close(xml);
}

typedef struct {
    Reading *reading;
    SampleRules rules;
    XmlParser *xml;
    Error *error;
} XmlReading;

static uint64_t current_line(const XmlReading *state)
{
    return XML_GetCurrentLineNumber(state->xml->samples.parser);
}

static bool note_fault(const XmlReading *state, const RowFault *fault)
{
    return collector_note_fault(state->reading->collector, fault, state->reading->name,
                                current_line(state), state->error);
}

static bool take_sample(void *context, const SampleFields *fields)
{
    const XmlReading *state = context;
    Collector *collector = state->reading->collector;
    RowFault fault;
    Route route;
    return (collector_add(collector, &state->rules, fields, &route, &fault) ||
            note_fault(state, &fault)) &&
           collector_tidy(collector, 1, state->error);
}

/* Expat has stopped: at the end of the text, at damage, or because a handler told it to. */
static bool judge_stop(XmlReading *state)
{
    Reading *reading = state->reading;
    const enum XML_Error code = XML_GetErrorCode(state->xml->samples.parser);
    RowFault fault;
    if (state->xml->samples.is_too_deep) {
        row_fatal(&fault, "the XML is nested deeper than the limit of %d", XML_DEPTH_LIMIT);
    } else if (code == XML_ERROR_ABORTED) {
        return false;
    } else if (is_mere_end(code)) {
        if (!is_cut_off(state->xml))
            return true;
        row_skip(&fault, SKIP_CUT_OFF, "the last sample is cut off");
    } else if (reading->settings->input.salvage && code != XML_ERROR_UNKNOWN_ENCODING) {
        reading->was_salvaged = true;
        row_skip(&fault, SKIP_CUT_OFF, "all from here on, since the XML is damaged: %s",
                 XML_ErrorString(code));
    } else {
        row_fatal(&fault,
                  "bad XML: %s; if the file is not UTF-8, use --encoding, and if it is damaged, "
                  "--salvage keeps what comes before",
                  XML_ErrorString(code));
    }
    return note_fault(state, &fault);
}

static bool read_samples(XmlReading *state)
{
    Reading *reading = state->reading;
    XmlParser *xml = state->xml;
    uint64_t parsed = 0;
    while (!reading_should_stop(reading)) {
        /* Expat starts an unfinished tag over with each piece, so the pieces grow with it. */
        const size_t wanted = MAX(READ_SIZE, (xml->bytes_given - parsed) / 2);
        size_t size;
        if (!input_read(reading->input, buffer_reserve(&xml->text, wanted), wanted, &size,
                        state->error))
            return false;
        xml->text.size += size;
        if (!parse_text(xml, size < wanted))
            return judge_stop(state);
        if (size < wanted)
            break;
        parsed = (uint64_t)MAX(XML_GetCurrentByteIndex(xml->samples.parser), (XML_Index)parsed);
        if (xml->bytes_given - parsed > CSV_RECORD_LIMIT)
            return error_set(state->error,
                             "%s:%" PRIu64 ": this tag is longer than the limit of %zu MB",
                             reading->name, current_line(state), CSV_RECORD_LIMIT / MIB);
        reading_advance(reading, true, 0);
    }
    return true;
}

static bool read_xml(Reading *reading, const Recognition *found, Error *error)
{
    XmlReading state = {reading, sample_rules_default(reading->settings->stamp_is_end), NULL,
                        error};
    state.xml = xml_open(reading->settings, take_sample, &state);
    const bool is_good = read_samples(&state);
    xml_close(state.xml);
    return is_good;
}

const ResultFormat format_jtl_xml = {.recognise = recognise, .read = read_xml};
