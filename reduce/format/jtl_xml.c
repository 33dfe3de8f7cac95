/* JMeter's XML results. */
#include "common/jtl/xml_parser.h"
#include "reduce/format/format.h"
#include "reduce/xml/parallel.h"

typedef struct {
    size_t samples, readings; /* of a server's metric */
} Census;

static bool see_sample(void *context, const SampleFields *fields)
{
    Census *census = context;
    census->readings += looks_like_perfmon(fields);
    return ++census->samples == census->readings;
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
    Census census = {0};
    JtlXml *xml = jtl_xml_open(&reading->settings->input,
                               (XmlListener){.take = see_sample, .context = &census});
    Error unused;
    const JtlXmlStatus status = jtl_xml_parse(xml, reading->head, reading->is_short, &unused);
    if (census.samples && census.samples == census.readings)
        recognise_as_perfmon(found);
    else if (!census.samples && status == JTL_XML_ENDED)
        recognise_as_empty(found);
    jtl_xml_close(xml);
}

static bool read_xml(Reading *reading, const Recognition *found, Error *error)
{
    return xml_read(reading, error);
}

const ResultFormat format_jtl_xml = {.recognise = recognise, .read = read_xml};
