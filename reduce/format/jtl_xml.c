/* JMeter's XML results. */
#include "common/jtl/xml_parser.h"
#include "reduce/format/format.h"

static JtlXml *open_xml(const ReduceSettings *settings, bool (*take)(void *, const SampleFields *),
                        void *context)
{
    return jtl_xml_open(&settings->input,
                        (XmlListener){.keeps_subresults = settings->keeps_subresults,
                                      .take = take,
                                      .context = context});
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
    const JtlXmlKind kind = jtl_xml_recognise(reading->head);
    if (kind == JTL_XML_OTHER)
        return;
    if (kind == JTL_XML_WITH_DOCTYPE) {
        found->content = CONTENT_UNREADABLE;
        found->what =
            "XML with a DOCTYPE, which is refused because entities are never expanded; remove it";
        return;
    }
    found->content = CONTENT_RESULTS;
    JtlXml *xml = open_xml(reading->settings, see_first, found);
    Error unused;
    if (jtl_xml_parse(xml, reading->head, reading->is_short, &unused) == JTL_XML_ENDED)
        recognise_as_empty(found);
    jtl_xml_close(xml);
}

typedef struct {
    Reading *reading;
    SampleRules rules;
    JtlXml *xml;
    Error *error;
} XmlReading;

static bool note_fault(const XmlReading *state, const RowFault *fault)
{
    return collector_note_fault(state->reading->collector, fault, state->reading->name,
                                jtl_xml_line(state->xml), state->error);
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

static bool read_samples(XmlReading *state)
{
    Reading *reading = state->reading;
    JtlXmlStatus status = JTL_XML_GOES_ON;
    while (status == JTL_XML_GOES_ON && !reading_should_stop(reading)) {
        status = jtl_xml_read(state->xml, reading->input, state->error);
        if (status == JTL_XML_GOES_ON)
            reading_advance(reading, true, 0);
    }
    RowFault fault;
    if (status == JTL_XML_CUT_OFF) {
        row_skip(&fault, SKIP_CUT_OFF, "the last sample is cut off");
    } else if (status == JTL_XML_DAMAGED && reading->settings->input.salvage) {
        reading->was_salvaged = true;
        row_skip(&fault, SKIP_CUT_OFF, "all from here on, since the XML is damaged: %s",
                 jtl_xml_damage(state->xml));
    } else if (status == JTL_XML_DAMAGED || status == JTL_XML_REFUSED) {
        row_fatal(&fault, "%s", state->error->message);
    } else {
        return status == JTL_XML_GOES_ON || status == JTL_XML_ENDED;
    }
    return note_fault(state, &fault);
}

static bool read_xml(Reading *reading, const Recognition *found, Error *error)
{
    XmlReading state = {reading, sample_rules_default(reading->settings->stamp_is_end), NULL,
                        error};
    state.xml = open_xml(reading->settings, take_sample, &state);
    const bool is_good = read_samples(&state);
    jtl_xml_close(state.xml);
    return is_good;
}

const ResultFormat format_jtl_xml = {.recognise = recognise, .read = read_xml};
