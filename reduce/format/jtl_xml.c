/* JMeter's XML results. */
#include "common/jtl/xml_parser.h"
#include "reduce/format/format.h"
#include "reduce/xml/parallel.h"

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
    JtlXml *xml =
        jtl_xml_open(&reading->settings->input, (XmlListener){.take = see_first, .context = found});
    Error unused;
    if (jtl_xml_parse(xml, reading->head, reading->is_short, &unused) == JTL_XML_ENDED)
        recognise_as_empty(found);
    jtl_xml_close(xml);
}

static bool read_xml(Reading *reading, const Recognition *found, Error *error)
{
    return xml_read(reading, error);
}

const ResultFormat format_jtl_xml = {.recognise = recognise, .read = read_xml};
