/* JMeter's XML results as a trace: its top-level samples, and the children of transactions. */
#include "common/arena.h"
#include "common/jtl/xml_parser.h"
#include "replay/trace/format/jtl_sample.h"

/* Expat hands over all the samples of a piece of text at once, so they wait in a list. */
typedef struct {
    Text values[JTL_SAMPLE_COLUMN_COUNT];
    uint64_t line;
} Waiting;

typedef struct {
    const InputSettings *settings;
    Input *input;
    JtlXml *xml;
    JtlXmlStatus status;
    Error problem; /* that goes with the status */
    LIST(Waiting) waiting;
    size_t taken;
    Arena texts;
    JtlSamples samples;
    SampleFields fields;
} XmlTrace;

static bool recognise(void *state, TraceHead head, const TraceSettings *settings)
{
    XmlTrace *trace = state;
    if (jtl_xml_recognise(head.bytes) != JTL_XML_RESULTS)
        return false;
    trace->settings = &settings->input;
    jtl_samples_init(&trace->samples, settings, text_contains(head.bytes, TEXT("<java.net.URL>")));
    return true;
}

static bool take(void *context, const SampleFields *fields)
{
    XmlTrace *trace = context;
    LIST_RESERVE(&trace->waiting, trace->waiting.count + 1);
    Waiting *sample = &trace->waiting.items[trace->waiting.count++];
    sample->line = jtl_xml_line(trace->xml);
    for (size_t i = 0; i < JTL_SAMPLE_COLUMN_COUNT; i++) {
        const Text value = fields->of[jtl_sample_columns[i]];
        sample->values[i] = value.size ? arena_copy(&trace->texts, value) : (Text){0};
    }
    return true;
}

static bool open_xml(void *state, Input *input, Error *error)
{
    XmlTrace *trace = state;
    trace->input = input;
    trace->xml = jtl_xml_open(
        trace->settings, (XmlListener){.wants_requests = true, .take = take, .context = trace});
    return true;
}

static TraceStep finish(XmlTrace *trace, TraceEntry *entry, Error *error)
{
    const JtlXmlStatus status = trace->status;
    trace->status = JTL_XML_ENDED;
    if (status == JTL_XML_ENDED)
        return TRACE_END;
    entry->line = status == JTL_XML_FAILED ? 0 : jtl_xml_line(trace->xml);
    if (status == JTL_XML_CUT_OFF)
        return trace_malformed(error, "the last sample is cut off");
    if (status == JTL_XML_DAMAGED && trace->settings->salvage)
        return trace_malformed(error, "the rest of the file: %s", jtl_xml_damage(trace->xml));
    *error = trace->problem;
    return TRACE_FAILED;
}

static TraceStep next(void *state, TraceEntry *entry, Error *error)
{
    XmlTrace *trace = state;
    while (trace->taken == trace->waiting.count) {
        if (trace->status != JTL_XML_GOES_ON)
            return finish(trace, entry, error);
        trace->taken = trace->waiting.count = 0;
        arena_reset(&trace->texts);
        trace->status = jtl_xml_read(trace->xml, trace->input, &trace->problem);
    }
    const Waiting *sample = &trace->waiting.items[trace->taken++];
    for (size_t i = 0; i < JTL_SAMPLE_COLUMN_COUNT; i++)
        trace->fields.of[jtl_sample_columns[i]] = sample->values[i];
    entry->line = sample->line;
    return jtl_sample_read(&trace->samples, trace->fields.of, entry, error);
}

static void close_xml(void *state)
{
    XmlTrace *trace = state;
    jtl_xml_close(trace->xml);
    free(trace->waiting.items);
    arena_free(&trace->texts);
    jtl_samples_free(&trace->samples);
}

const TraceFormat jtl_xml_format = {
    .state_size = sizeof(XmlTrace),
    .recognise = recognise,
    .open = open_xml,
    .next = next,
    .close = close_xml,
};
