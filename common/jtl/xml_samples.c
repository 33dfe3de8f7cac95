#include "common/jtl/xml_samples.h"

#include <ctype.h>

/* Far more than is kept of any field, so that the limits on labels still show. */
#define FIELD_SIZE_LIMIT (64 * KIB)

#define NAME(a, b, c) ((a) | (b) << 8 | (c) << 16)

/* The names in old files, and those of the elements in a sample that is saved field by field. */
static const struct {
    const char *name;
    JtlColumn column;
} long_names[] = {
    {"timeStamp", JTL_TIMESTAMP},
    {"time", JTL_ELAPSED},
    {"elapsedTime", JTL_ELAPSED},
    {"label", JTL_LABEL},
    {"responseCode", JTL_RESPONSE_CODE},
    {"responseMessage", JTL_RESPONSE_MESSAGE},
    {"threadName", JTL_THREAD_NAME},
    {"success", JTL_SUCCESS},
    {"bytes", JTL_BYTES},
    {"sentBytes", JTL_SENT_BYTES},
    {"allThreads", JTL_ALL_THREADS},
    {"latency", JTL_LATENCY},
    {"connectTime", JTL_CONNECT},
    {"idleTime", JTL_IDLE_TIME},
    {"sampleCount", JTL_SAMPLE_COUNT},
    {"errorCount", JTL_ERROR_COUNT},
};

static JtlColumn column_of_long_name(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(long_names); i++) {
        if (name[0] == long_names[i].name[0] && strcmp(name, long_names[i].name) == 0)
            return long_names[i].column;
    }
    return JTL_COLUMNS;
}

static JtlColumn column_of_attribute(const char *name, bool has_long_names)
{
    const uint8_t *bytes = (const uint8_t *)name;
    const int third = bytes[1] ? bytes[2] : 0;
    if (third && bytes[3])
        return has_long_names ? column_of_long_name(name) : JTL_COLUMNS;
    /* clang-format off */
    switch (NAME(bytes[0], bytes[1], third)) {
    case NAME('t', 's', 0):   return JTL_TIMESTAMP;
    case NAME('t', 0, 0):     return JTL_ELAPSED;
    case NAME('l', 'b', 0):   return JTL_LABEL;
    case NAME('r', 's', 0):
    case NAME('r', 'c', 0):   return JTL_RESPONSE_CODE;
    case NAME('r', 'm', 0):   return JTL_RESPONSE_MESSAGE;
    case NAME('t', 'n', 0):   return JTL_THREAD_NAME;
    case NAME('s', 0, 0):     return JTL_SUCCESS;
    case NAME('b', 'y', 0):   return JTL_BYTES;
    case NAME('s', 'b', 'y'): return JTL_SENT_BYTES;
    case NAME('n', 'a', 0):   return JTL_ALL_THREADS;
    case NAME('l', 't', 0):   return JTL_LATENCY;
    case NAME('c', 't', 0):   return JTL_CONNECT;
    case NAME('i', 't', 0):   return JTL_IDLE_TIME;
    case NAME('s', 'c', 0):   return JTL_SAMPLE_COUNT;
    case NAME('e', 'c', 0):   return JTL_ERROR_COUNT;
    case NAME('h', 'n', 0):   return JTL_HOSTNAME;
    default:                  return JTL_COLUMNS;
    }
    /* clang-format on */
}

static bool has_field(const OpenSample *sample, JtlColumn column)
{
    return sample->present >> column & 1;
}

static Text field_of(const OpenSample *sample, JtlColumn column)
{
    return text_trim(
        (Text){sample->texts.data + sample->fields[column].start, sample->fields[column].size});
}

static void begin_field(OpenSample *sample, JtlColumn column)
{
    sample->present |= UINT32_C(1) << column;
    sample->fields[column].start = (uint32_t)sample->texts.size;
    sample->fields[column].size = 0;
}

static void extend_field(OpenSample *sample, JtlColumn column, Text text)
{
    text = text_head(text, FIELD_SIZE_LIMIT - sample->fields[column].size);
    buffer_append(&sample->texts, text);
    sample->fields[column].size += (uint32_t)text.size;
}

static void extend_url_decoded(OpenSample *sample, JtlColumn column, const char *text)
{
    for (; *text; text++) {
        char byte = (char)(*text == '+' ? ' ' : *text);
        if (byte == '%' && isxdigit((uint8_t)text[1]) && isxdigit((uint8_t)text[2])) {
            byte = (char)strtol((const char[]){text[1], text[2], '\0'}, NULL, 16);
            text += 2;
        }
        extend_field(sample, column, (Text){&byte, 1});
    }
}

static ElementKind open_sample(XmlSamples *samples, const char **attributes)
{
    OpenSample *sample = &samples->samples[samples->sample_depth++];
    sample->present = 0;
    sample->texts.size = 0;
    buffer_reserve(&sample->texts, 1);
    /* In a sample that begins with `t`, as JMeter's do, a long name is a variable's. */
    const bool has_long_names = *attributes && strcmp(*attributes, "t") != 0;
    for (; *attributes; attributes += 2) {
        /* Sample variables come last and may have any name, so the first of a kind stands. */
        const JtlColumn column = column_of_attribute(attributes[0], has_long_names);
        if (column == JTL_COLUMNS || has_field(sample, column))
            continue;
        begin_field(sample, column);
        if (samples->is_url_encoded)
            extend_url_decoded(sample, column, attributes[1]);
        else
            extend_field(sample, column, text_of(attributes[1]));
    }
    return ELEMENT_SAMPLE;
}

static OpenSample *innermost(XmlSamples *samples)
{
    return &samples->samples[samples->sample_depth - 1];
}

static ElementKind open_subresult(XmlSamples *samples, const char **attributes)
{
    const OpenSample *parent = innermost(samples);
    const bool counts = samples->listener.keeps_subresults ||
                        (has_field(parent, JTL_RESPONSE_MESSAGE) &&
                         is_transaction_message(field_of(parent, JTL_RESPONSE_MESSAGE)));
    return counts ? open_sample(samples, attributes) : ELEMENT_OTHER;
}

void xml_samples_text(XmlSamples *samples, Text text)
{
    extend_field(innermost(samples), samples->field, text);
}

static void on_text(void *samples, const char *text, int size)
{
    xml_samples_text(samples, (Text){text, (size_t)size});
}

static void listen_to_text(XmlSamples *samples, bool is_in_field)
{
    samples->is_in_field = is_in_field;
    XML_SetCharacterDataHandler(samples->parser, is_in_field ? on_text : NULL);
}

/* Text is listened to only here, so that bodies cost no more than passing over them. */
static ElementKind open_field(XmlSamples *samples, JtlColumn column)
{
    OpenSample *sample = innermost(samples);
    if (column == JTL_COLUMNS || (has_field(sample, column) && sample->fields[column].size))
        return ELEMENT_OTHER;
    begin_field(sample, column);
    samples->field = column;
    listen_to_text(samples, true);
    return ELEMENT_FIELD;
}

static bool is_sample_name(const char *name)
{
    return strcmp(name, "httpSample") == 0 || strcmp(name, "sample") == 0 ||
           strcmp(name, "sampleResult") == 0 || strcmp(name, "statSample") == 0 ||
           (strchr(name, '.') && strstr(name, "Result"));
}

static ElementKind open_in_sample(XmlSamples *samples, const char *name, const char **attributes)
{
    if (is_sample_name(name))
        return open_subresult(samples, attributes);
    if (strcmp(name, "assertionResult") == 0)
        return ELEMENT_ASSERTION;
    if (strcmp(name, "assertionResults") == 0)
        return ELEMENT_ASSERTIONS;
    if (strcmp(name, "subResults") == 0)
        return ELEMENT_SUBRESULTS;
    if (samples->listener.wants_requests && strcmp(name, "method") == 0)
        return open_field(samples, JTL_METHOD);
    if (samples->listener.wants_requests && strcmp(name, "java.net.URL") == 0)
        return open_field(samples, JTL_URL);
    return open_field(samples, column_of_long_name(name));
}

static ElementKind open_element(XmlSamples *samples, const char *name, const char **attributes)
{
    switch (samples->depth ? samples->open[samples->depth - 1] : ELEMENT_ROOT) {
    case ELEMENT_ROOT:
        return open_sample(samples, attributes);
    case ELEMENT_SAMPLE:
        return open_in_sample(samples, name, attributes);
    case ELEMENT_SUBRESULTS:
        return open_subresult(samples, attributes);
    case ELEMENT_ASSERTIONS:
        return ELEMENT_ASSERTION;
    case ELEMENT_ASSERTION:
        return strcmp(name, "failureMessage") == 0 ? open_field(samples, JTL_FAILURE_MESSAGE)
                                                   : ELEMENT_OTHER;
    default:
        return ELEMENT_OTHER;
    }
}

void xml_samples_start(XmlSamples *samples, const char *name, const char **attributes)
{
    /* Roots are not counted, since those of killed runs never close and so lie within each other.
     */
    if (name[0] == 't' && strcmp(name, "testResults") == 0) {
        samples->has_root_in_sample = samples->depth;
        samples->is_url_encoded = attributes[0] && strcmp(attributes[0], "version") == 0 &&
                                  strcmp(attributes[1], "1.0") == 0;
        samples->is_too_deep = ++samples->open_roots > XML_ROOT_LIMIT;
    } else if (samples->depth + 1 < XML_DEPTH_LIMIT) {
        const ElementKind kind = open_element(samples, name, attributes);
        samples->open[samples->depth++] = kind;
    } else {
        samples->is_too_deep = true;
    }
    if (samples->is_too_deep || samples->has_root_in_sample)
        XML_StopParser(samples->parser, XML_FALSE);
}

static void close_sample(XmlSamples *samples)
{
    const OpenSample *sample = &samples->samples[--samples->sample_depth];
    SampleFields fields = {0};
    for (uint32_t left = sample->present; left; left &= left - 1) {
        const JtlColumn column = (JtlColumn)__builtin_ctz(left);
        fields.of[column] = field_of(sample, column);
    }
    samples->is_halted = !samples->listener.take(samples->listener.context, &fields);
}

void xml_samples_end(XmlSamples *samples)
{
    /* Expat still ends an empty element whose start stopped it. */
    if (samples->is_too_deep || samples->has_root_in_sample)
        return;
    const ElementKind kind = samples->depth ? samples->open[--samples->depth] : ELEMENT_ROOT;
    if (kind == ELEMENT_ROOT)
        samples->open_roots--;
    else if (kind == ELEMENT_FIELD)
        listen_to_text(samples, false);
    else if (kind == ELEMENT_SAMPLE)
        close_sample(samples);
}

static void on_start(void *samples, const char *name, const char **attributes)
{
    xml_samples_start(samples, name, attributes);
}

static void on_end(void *context, const char *name)
{
    XmlSamples *samples = context;
    xml_samples_end(samples);
    if (!samples->open_roots)
        samples->last_root_line = XML_GetCurrentLineNumber(samples->parser);
    if (samples->is_halted)
        XML_StopParser(samples->parser, XML_FALSE);
}

static void on_cdata_edge(void *context)
{
    XmlSamples *samples = context;
    samples->is_in_cdata = !samples->is_in_cdata;
}

void xml_samples_listen(XmlSamples *samples)
{
    XML_SetCdataSectionHandler(samples->parser, on_cdata_edge, on_cdata_edge);
    XML_SetUserData(samples->parser, samples);
    XML_SetElementHandler(samples->parser, on_start, on_end);
}

void xml_samples_free(XmlSamples *samples)
{
    for (size_t i = 0; i < XML_DEPTH_LIMIT; i++)
        buffer_free(&samples->samples[i].texts);
}
