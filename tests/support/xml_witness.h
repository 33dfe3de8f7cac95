/* Writes down all that the XML reader reports of a text, for the unit tests and the fuzzer. */
#pragma once

#include <inttypes.h>

#include "common/jtl/xml_parser.h"

typedef struct {
    JtlXml *xml;
    Buffer seen;
    size_t samples_left; /* before the listener halts */
} Witness;

static inline bool witness_take(void *context, const SampleFields *fields)
{
    Witness *witness = context;
    buffer_printf(&witness->seen, "%" PRIu64, witness->xml ? jtl_xml_line(witness->xml) : 0);
    for (size_t i = 0; i < JTL_COLUMNS; i++) {
        if (fields->of[i].data)
            buffer_printf(&witness->seen, " %zu[%.*s]", i, TEXT_ARGS(fields->of[i]));
    }
    buffer_append_byte(&witness->seen, '\n');
    return --witness->samples_left > 0;
}

static inline Buffer read_in_pieces(Text text, size_t piece_size, size_t sample_limit)
{
    Witness witness = {.samples_left = sample_limit};
    witness.xml = jtl_xml_open(
        &(InputSettings){0},
        (XmlListener){.wants_requests = true, .take = witness_take, .context = &witness});
    Error error;
    JtlXmlStatus status = JTL_XML_GOES_ON;
    while (status == JTL_XML_GOES_ON) {
        const Text piece = text_head(text, piece_size);
        text = text_after(text, piece.size);
        status = jtl_xml_parse(witness.xml, piece, !text.size, &error);
    }
    buffer_printf(&witness.seen, "status %d at %" PRIu64, status, jtl_xml_line(witness.xml));
    jtl_xml_close(witness.xml);
    return witness.seen;
}
