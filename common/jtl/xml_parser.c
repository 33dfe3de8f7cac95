#include "common/jtl/xml_parser.h"

#include "common/jtl/xml_quick.h"
#include "common/jtl/xml_repair.h"

#define READ_SIZE (256 * KIB)

/* It came with expat 2.6, and distributions have added it to older releases. */
/* NOLINTNEXTLINE(readability-redundant-declaration) */
XML_Bool XML_SetReparseDeferralEnabled(XML_Parser parser, XML_Bool enabled) __attribute__((weak));

struct JtlXml {
    XmlSamples samples;
    Buffer text;
    uint64_t bytes_given, bytes_parsed;
    uint64_t quick_lines; /* which expat has not seen */
    bool is_utf8;
};

JtlXmlKind jtl_xml_recognise(Text head)
{
    head = text_trim(head);
    const char *root = text_starts_with(head, TEXT("<"))
                           ? memmem(head.data, head.size, "<testResults", strlen("<testResults"))
                           : NULL;
    const Text prologue = text_head(head, root ? (size_t)(root - head.data) : 0);
    if (!root || text_contains(prologue, TEXT("<html")))
        return JTL_XML_OTHER;
    return text_contains(prologue, TEXT("<!DOCTYPE")) ? JTL_XML_WITH_DOCTYPE : JTL_XML_RESULTS;
}

JtlXml *jtl_xml_open(const InputSettings *settings, XmlListener listener)
{
    JtlXml *xml = NEW(JtlXml);
    /* --encoding has made it UTF-8 already, whatever its declaration says. */
    xml->samples.parser = XML_ParserCreate(settings->encoding ? "UTF-8" : NULL);
    if (!xml->samples.parser)
        memory_exhausted();
    /* Expat would put off parsing a piece, and so hide how far the text is whole. parse_piece
     * guards against long tags instead. */
    if (XML_SetReparseDeferralEnabled)
        XML_SetReparseDeferralEnabled(xml->samples.parser, XML_FALSE);
    xml->samples.listener = listener;
    xml->is_utf8 = settings->encoding;
    xml_samples_listen(&xml->samples);
    return xml;
}

void jtl_xml_close(JtlXml *xml)
{
    XML_ParserFree(xml->samples.parser);
    xml_samples_free(&xml->samples);
    buffer_free(&xml->text);
    free(xml);
}

static bool parse(JtlXml *xml, Text text, bool is_last)
{
    xml->bytes_given += text.size;
    if (XML_Parse(xml->samples.parser, text.data, (int)text.size, is_last) != XML_STATUS_OK)
        return false;
    xml->bytes_parsed =
        (uint64_t)MAX(XML_GetCurrentByteIndex(xml->samples.parser), (XML_Index)xml->bytes_parsed);
    return true;
}

static bool is_expat_between_samples(const JtlXml *xml)
{
    const XmlSamples *samples = &xml->samples;
    return xml->bytes_given == xml->bytes_parsed && xml->is_utf8 && samples->open_roots &&
           !samples->depth && !samples->is_in_cdata && !samples->is_url_encoded;
}

/* Up to a line that begins with a start tag, as only top-level samples do, beyond `least` bytes. */
static size_t size_until_sample(Text text, size_t least)
{
    for (size_t at = least; at + 2 < text.size; at++) {
        const char *end = memchr(text.data + at, '\n', text.size - 2 - at);
        if (!end)
            break;
        at = (size_t)(end - text.data);
        if (end[1] == '<' && is_letter(end[2]))
            return at + 1;
    }
    return text.size;
}

/* The quick reader and expat take turns. Expat's grow for as long as the other gets nowhere. */
static bool parse_in_turns(JtlXml *xml, size_t size, bool is_last)
{
    enum { LEAST_CAREFUL_SIZE = 4 };
    buffer_reserve(&xml->text, 0);
    size_t careful_size = 0;
    for (size_t at = 0;;) {
        char *rest = xml->text.data + at;
        const size_t quick_size =
            is_expat_between_samples(xml)
                ? xml_quick_read(&xml->samples, rest, size - at, &xml->quick_lines)
                : 0;
        if (xml->samples.is_halted)
            return false;
        at += quick_size;
        careful_size = LEAST_CAREFUL_SIZE + (quick_size ? 0 : 4 * careful_size);
        Text careful = {rest + quick_size, size - at};
        careful.size = size_until_sample(careful, careful_size);
        at += careful.size;
        if (!parse(xml, careful, is_last && at == size))
            return false;
        if (at == size)
            return true;
    }
}

/* Parses what is ready of `xml->text`, and keeps the rest. */
static bool parse_text(JtlXml *xml, bool is_last)
{
    if (!xml->bytes_given) {
        const Text text = buffer_text(&xml->text);
        const char *end =
            text_starts_with(text, TEXT("<?xml ")) ? memchr(text.data, '>', text.size) : NULL;
        const Text declaration = text_head(text, end ? (size_t)(end + 1 - text.data) : 0);
        if (!parse(xml, declaration, false) || !parse(xml, TEXT("<testResults>"), false))
            return false;
        xml->is_utf8 |= !text_contains(declaration, TEXT("encoding")) ||
                        text_contains(declaration, TEXT("UTF-8")) ||
                        text_contains(declaration, TEXT("utf-8"));
        buffer_drop(&xml->text, declaration.size);
    }
    const size_t ready_size = xml_repair(&xml->text, is_last);
    const bool is_good = parse_in_turns(xml, ready_size, is_last);
    buffer_drop(&xml->text, ready_size);
    return is_good;
}

/* The text always ends inside our root, so expat always ends on one of these. */
static bool is_mere_end(enum XML_Error code)
{
    return code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN ||
           code == XML_ERROR_PARTIAL_CHAR || code == XML_ERROR_UNCLOSED_CDATA_SECTION;
}

/* Expat has stopped: at the end of the text, at damage, or because a handler told it to. */
static JtlXmlStatus judge_stop(const JtlXml *xml, Error *error)
{
    const enum XML_Error code = XML_GetErrorCode(xml->samples.parser);
    if (code == XML_ERROR_NO_MEMORY)
        memory_exhausted();
    if (xml->samples.is_too_deep) {
        error_format(error, STATUS_FAILED, "the XML is nested deeper than the limit of %d",
                     XML_DEPTH_LIMIT);
        return JTL_XML_REFUSED;
    }
    if (xml->samples.has_root_in_sample) {
        error_format(error, STATUS_FAILED, "%s; name the files one by one instead of joining them",
                     jtl_xml_damage(xml));
        return JTL_XML_DAMAGED;
    }
    if (xml->samples.is_halted)
        return JTL_XML_HALTED;
    /* An end tag too many closes our root, and nothing may begin after that. */
    if (is_mere_end(code) && xml->samples.open_roots)
        return xml->samples.depth || code != XML_ERROR_NO_ELEMENTS ? JTL_XML_CUT_OFF
                                                                   : JTL_XML_ENDED;
    error_format(error, STATUS_FAILED,
                 "bad XML: %s; if the file is not UTF-8, use --encoding, and if it is damaged, "
                 "--salvage keeps what comes before",
                 XML_ErrorString(code));
    return code == XML_ERROR_UNKNOWN_ENCODING ? JTL_XML_REFUSED : JTL_XML_DAMAGED;
}

static JtlXmlStatus parse_piece(JtlXml *xml, bool is_last, Error *error)
{
    /* Expat starts an unfinished tag over with each piece, so the pieces grow with it. A
     * declaration must be whole before anything is parsed. */
    const Text held = buffer_text(&xml->text);
    if (!is_last &&
        (xml->bytes_given ? 2 * held.size + READ_SIZE < xml->bytes_given - xml->bytes_parsed
                          : held.size < READ_SIZE && !text_contains(held, TEXT(">"))))
        return JTL_XML_GOES_ON;
    if (!parse_text(xml, is_last))
        return judge_stop(xml, error);
    if (is_last)
        return JTL_XML_ENDED;
    if (xml->bytes_given - xml->bytes_parsed <= CSV_RECORD_LIMIT)
        return JTL_XML_GOES_ON;
    error_format(error, STATUS_FAILED, "this tag is longer than the limit of %zu MB",
                 CSV_RECORD_LIMIT / MIB);
    return JTL_XML_REFUSED;
}

JtlXmlStatus jtl_xml_parse(JtlXml *xml, Text text, bool is_last, Error *error)
{
    buffer_append(&xml->text, text);
    return parse_piece(xml, is_last, error);
}

JtlXmlStatus jtl_xml_read(JtlXml *xml, Input *input, Error *error)
{
    size_t size;
    if (!input_read(input, buffer_reserve(&xml->text, READ_SIZE), READ_SIZE, &size, error))
        return JTL_XML_FAILED;
    xml->text.size += size;
    return parse_piece(xml, size < READ_SIZE, error);
}

bool jtl_xml_is_between_samples(const JtlXml *xml)
{
    return !xml->text.size && is_expat_between_samples(xml);
}

uint64_t jtl_xml_line(const JtlXml *xml)
{
    /* Past an end tag too many, that tag is what is wrong. */
    const XmlSamples *samples = &xml->samples;
    return xml->quick_lines + (samples->last_root_line ? samples->last_root_line
                                                       : XML_GetCurrentLineNumber(samples->parser));
}

const char *jtl_xml_damage(const JtlXml *xml)
{
    if (xml->samples.has_root_in_sample)
        return "another file begins inside a sample that was cut off";
    return XML_ErrorString(XML_GetErrorCode(xml->samples.parser));
}
