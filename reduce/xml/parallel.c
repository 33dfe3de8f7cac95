/* JMeter starts each top-level sample on a new line, unindented. A thread guesses that its block
 * has whole samples from the first such line to the last, and gives them a parser of their own. One
 * parser, passed from turn to turn, reads all the rest. If it is between two samples where the
 * guess begins, the guess was right; if not, it reads that part too. */
#include "reduce/xml/parallel.h"

#include "reduce/collect/count.h"
#include "reduce/threads/relay.h"
#include "reduce/xml/kept.h"

/* A parser, and where its samples go. */
typedef struct {
    JtlXml *xml;
    KeptSamples *kept;
    uint64_t lines_missed; /* which other parsers read */
} Parser;

typedef struct {
    Reading *reading;
    Parser parser;
    bool has_ended;
} Job;

typedef struct {
    Job *job;
    Collector *collector;
    Text guessed; /* empty if there is no guess */
    uint64_t guessed_lines;
    KeptSamples before, within, after;
    uint64_t lines_before; /* the guess */
    bool has_fault;
    RowFault fault; /* that ended the input */
    uint64_t fault_line;
} Hand;

static uint64_t line_of(const Parser *parser)
{
    return jtl_xml_line(parser->xml) + parser->lines_missed;
}

static bool keep_sample(void *context, const SampleFields *fields)
{
    Parser *parser = context;
    kept_add(parser->kept, fields, line_of(parser));
    return true;
}

static void open_parser(Parser *parser, const ReduceSettings *settings)
{
    const XmlListener listener = {
        .keeps_subresults = settings->keeps_subresults, .take = keep_sample, .context = parser};
    parser->xml = jtl_xml_open(&settings->input, listener);
}

static bool starts_sample(const char *line_end, const char *end)
{
    const Text rest = {line_end, (size_t)(end - line_end)};
    return text_starts_with(rest, TEXT("\n<httpSample ")) ||
           text_starts_with(rest, TEXT("\n<sample "));
}

static Text whole_samples_in(Text text)
{
    const char *end = text.data + text.size;
    const char *first = memchr(text.data, '\n', text.size);
    while (first && !starts_sample(first, end))
        first = memchr(first + 1, '\n', (size_t)(end - first - 1));
    if (!first)
        return (Text){0};
    const char *last = end;
    do
        last = memrchr(first, '\n', (size_t)(last - first));
    while (!starts_sample(last, end));
    return (Text){first + 1, (size_t)(last - first)};
}

static void guess(void *context, const Block *block)
{
    Hand *hand = context;
    const Text samples = whole_samples_in(block->text);
    kept_clear(&hand->within);
    hand->guessed = (Text){0};
    /* A root can change how what follows is read. */
    if (!samples.size || text_contains(samples, TEXT("testResults")))
        return;
    Parser parser = {.kept = &hand->within};
    Error unused;
    open_parser(&parser, hand->collector->settings);
    if (jtl_xml_parse(parser.xml, samples, false, &unused) == JTL_XML_GOES_ON &&
        jtl_xml_is_between_samples(parser.xml)) {
        hand->guessed = samples;
        hand->guessed_lines = line_of(&parser) - 1;
    }
    jtl_xml_close(parser.xml);
}

static void parse_in_turn(Hand *hand, Text text, bool is_last, KeptSamples *kept)
{
    Job *job = hand->job;
    Error error;
    if (job->has_ended)
        return;
    job->parser.kept = kept;
    const JtlXmlStatus status = jtl_xml_parse(job->parser.xml, text, is_last, &error);
    job->has_ended = status != JTL_XML_GOES_ON;
    hand->has_fault = job->has_ended && status != JTL_XML_ENDED;
    hand->fault_line = line_of(&job->parser);
    if (status == JTL_XML_CUT_OFF) {
        row_skip(&hand->fault, SKIP_CUT_OFF, "the last sample is cut off");
    } else if (status == JTL_XML_DAMAGED && job->reading->settings->input.salvage) {
        job->reading->was_salvaged = true;
        row_skip(&hand->fault, SKIP_CUT_OFF, "all from here on, since the XML is damaged: %s",
                 jtl_xml_damage(job->parser.xml));
    } else if (hand->has_fault) {
        row_fatal(&hand->fault, "%s", error.message);
    }
}

static bool take_turn(void *context, const Block *block, Error *error)
{
    Hand *hand = context;
    Job *job = hand->job;
    Text text = block->text;
    kept_clear(&hand->before);
    kept_clear(&hand->after);
    hand->has_fault = false;
    if (hand->guessed.size) {
        const Text before = text_head(text, (size_t)(hand->guessed.data - text.data));
        parse_in_turn(hand, before, false, &hand->before);
        text = text_after(text, before.size);
    }
    if (hand->guessed.size && !job->has_ended && jtl_xml_is_between_samples(job->parser.xml)) {
        hand->lines_before = line_of(&job->parser) - 1;
        job->parser.lines_missed += hand->guessed_lines;
        text = text_after(text, hand->guessed.size);
    } else {
        kept_clear(&hand->within);
    }
    parse_in_turn(hand, text, block->is_last, &hand->after);
    return true;
}

static bool count_kept(const Hand *hand, const KeptSamples *kept, uint64_t lines_before,
                       Error *error)
{
    Collector *collector = hand->collector;
    const SampleRules rules = sample_rules_default(collector->settings->stamp_is_end);
    for (size_t i = 0; i < kept->samples.count; i++) {
        const SampleFields fields = kept_fields(kept, i);
        const uint64_t line = lines_before + kept->samples.items[i].line;
        RowFault fault;
        Route route;
        if (!collector_add(collector, &rules, &fields, NULL, &route, &fault) &&
            !collector_note_fault(collector, &fault, hand->job->reading->name, line, error))
            return false;
    }
    return collector_tidy(collector, kept->samples.count, error);
}

static bool count(void *context, Error *error)
{
    const Hand *hand = context;
    return count_kept(hand, &hand->before, 0, error) &&
           count_kept(hand, &hand->within, hand->lines_before, error) &&
           count_kept(hand, &hand->after, 0, error) &&
           (!hand->has_fault ||
            collector_note_fault(hand->collector, &hand->fault, hand->job->reading->name,
                                 hand->fault_line, error));
}

static void *new_hand(void *job, Collector *collector)
{
    Hand *hand = NEW(Hand);
    hand->job = job;
    hand->collector = collector;
    return hand;
}

static void free_hand(void *context)
{
    Hand *hand = context;
    kept_free(&hand->before);
    kept_free(&hand->within);
    kept_free(&hand->after);
    free(hand);
}

bool xml_read(Reading *reading, Error *error)
{
    static const RelaySteps steps = {.new_hand = new_hand,
                                     .guess = guess,
                                     .take_turn = take_turn,
                                     .count = count,
                                     .free_hand = free_hand};
    Job job = {.reading = reading};
    open_parser(&job.parser, reading->settings);
    const bool is_good = relay_run(reading, &steps, &job, error);
    jtl_xml_close(job.parser.xml);
    return is_good;
}
