/* The quick reader of XML against expat, which reads all of a text that comes a byte at a time. */
#include "common/jtl/xml_quick.h"
#include "common/random.h"
#include "tests/support/unit.h"
#include "tests/support/xml_witness.h"

#define SAMPLES                                                                             \
    "<httpSample t=\"1\" ts=\"17\" lb=\"a &amp; b&lt;\" rm=\"caf\xc3\xa9 ]]>\" tn=\"\">\n"  \
    "  <java.net.URL>http://h/?a=1&amp;b=[2]</java.net.URL>\r\n"                            \
    "  <method class=\"x\">G\r\nE<i>\tT</i></method>\n"                                     \
    "</httpSample>\r\n"                                                                     \
    "<sample t=\"2\" rm=\"Number of samples in transaction\" lb=\"&quot;&apos;&gt;\">\n"    \
    "  <httpSample t=\"3\" lb=\"\xf0\x9f\x98\x80\" s=\"false\"/>\n"                         \
    "  <assertionResult><failureMessage>no\n&lt;p&gt;</failureMessage></assertionResult>\n" \
    "</sample>\n"                                                                           \
    "<sample t=\"4\" ts=\"5\" tt=\"6\" lb=\"the last of these\" rc=\"200\" some-name_1.x=\"\"/>\n"

static void assert_agrees(Text text, size_t piece_size, size_t sample_limit)
{
    Buffer careful = read_in_pieces(text, 1, sample_limit);
    Buffer quick = read_in_pieces(text, piece_size, sample_limit);
    assert_text_equal(buffer_text(&quick), buffer_string(&careful));
    buffer_free(&careful);
    buffer_free(&quick);
}

static void usual_samples_are_read_quickly(void **state)
{
    char text[] = SAMPLES "<!-- the end -->";
    Witness witness = {.samples_left = 10};
    XmlSamples samples = {XML_ParserCreate(NULL),
                          .listener = {.take = witness_take, .context = &witness}};
    uint64_t lines = 0;
    assert_int_equal(xml_quick_read(&samples, text, strlen(text), &lines), strlen(SAMPLES) - 1);
    assert_int_equal(witness.samples_left, 10 - 4);
    assert_int_equal(lines, 10);
    XML_ParserFree(samples.parser);
    xml_samples_free(&samples);
    buffer_free(&witness.seen);
}

static void pieces_cuts_and_halts_change_nothing(void **state)
{
    const Text text = TEXT("<testResults>\n" SAMPLES SAMPLES "</testResults>\n");
    for (size_t size = 2; size <= text.size; size++) {
        assert_agrees(text, size, SIZE_MAX);
        assert_agrees(text_head(text, size), size, SIZE_MAX);
    }
    for (size_t limit = 1; limit <= 8; limit++)
        assert_agrees(text, text.size, limit);
}

static void damage_is_judged_as_by_expat(void **state)
{
    static const char *const insertions[] = {"<",
                                             ">",
                                             "\"",
                                             "'",
                                             "&",
                                             "/",
                                             "=",
                                             " ",
                                             "\n",
                                             "\r",
                                             "\t",
                                             "]]>",
                                             "\x01",
                                             "\xff",
                                             "\xc3",
                                             "a",
                                             "1",
                                             ":",
                                             "&#10;",
                                             "&x;",
                                             " t=\"9\"",
                                             "<a>",
                                             "</a>",
                                             "<b/>",
                                             "<!-- -->",
                                             "<![CDATA[<]]>",
                                             "\xef\xbf\xbe",
                                             "\xed\xa0\x80",
                                             "<testResults>",
                                             "</testResults>",
                                             ""};
    const Text clean = TEXT("<testResults>\n" SAMPLES SAMPLES);
    Random random = {1};
    Buffer text = {0};
    for (int round = 0; round < 5000; round++) {
        const size_t at = 14 + random_below(&random, clean.size - 16);
        text.size = 0;
        buffer_append(&text, text_head(clean, at));
        buffer_append(&text, text_of(insertions[random_below(&random, COUNT_OF(insertions))]));
        buffer_append(&text, text_after(clean, at + random_below(&random, 2)));
        assert_agrees(buffer_text(&text), text.size, SIZE_MAX);
    }
    buffer_free(&text);
}

static void what_follows_the_last_root_is_judged_alike(void **state)
{
    const Text texts[] = {TEXT("<testResults></testResults></testResults>\r\n\r\njunk"),
                          TEXT("<testResults></testResults></testResults> junk\xc9"),
                          TEXT("<testResults></testResults></testResults>\"\n\n\"x")};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_agrees(texts[i], texts[i].size, SIZE_MAX);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(usual_samples_are_read_quickly),
        cmocka_unit_test(pieces_cuts_and_halts_change_nothing),
        cmocka_unit_test(damage_is_judged_as_by_expat),
        cmocka_unit_test(what_follows_the_last_root_is_judged_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
