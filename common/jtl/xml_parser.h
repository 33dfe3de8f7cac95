/* JMeter's XML, streamed through expat and, where it is plain, a quicker reader. The text is
 * wrapped in a root of our own, so that it may have several roots or leave one open, and so that no
 * document type can declare an entity. */
#pragma once

#include "common/input/input.h"
#include "common/jtl/xml_samples.h"

typedef enum {
    JTL_XML_OTHER,
    JTL_XML_RESULTS,
    JTL_XML_WITH_DOCTYPE,
} JtlXmlKind;

JtlXmlKind jtl_xml_recognise(Text head);

typedef enum {
    JTL_XML_GOES_ON,
    JTL_XML_ENDED,
    JTL_XML_CUT_OFF, /* it ended inside a sample */
    JTL_XML_DAMAGED, /* what came before stands; the error has the cause and the ways out */
    JTL_XML_HALTED,  /* by the listener */
    JTL_XML_REFUSED, /* the error has the cause, without file or line */
    JTL_XML_FAILED,  /* to read; the error is whole */
} JtlXmlStatus;

typedef struct JtlXml JtlXml;

JtlXml *jtl_xml_open(const InputSettings *settings, XmlListener listener);
/* Each parses one piece, and calls the listener for the samples that end in it. */
JtlXmlStatus jtl_xml_parse(JtlXml *xml, Text text, bool is_last, Error *error);
JtlXmlStatus jtl_xml_read(JtlXml *xml, Input *input, Error *error);
/* Whether a new parser would read what comes next just as this one will. */
bool jtl_xml_is_between_samples(const JtlXml *xml);
uint64_t jtl_xml_line(const JtlXml *xml);
/* The damage, in a few words. */
const char *jtl_xml_damage(const JtlXml *xml);
void jtl_xml_close(JtlXml *xml);
