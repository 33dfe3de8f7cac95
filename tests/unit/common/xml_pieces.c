/* The XML parser on text that comes in pieces. */
#include "common/jtl/xml_parser.h"
#include "tests/support/unit.h"

static bool count_sample(void *count, const SampleFields *fields)
{
    ++*(size_t *)count;
    return true;
}

/* Left to itself, expat waits until an unfinished tag has doubled before it looks again. */
static void a_sample_is_handed_over_with_its_last_byte(void **state)
{
    const Text sample = TEXT("<sample t=\"1\" ts=\"1700002800000\" lb=\"log in\"/>\n");
    const InputSettings settings = {0};
    size_t count = 0;
    Error error;
    JtlXml *xml = jtl_xml_open(&settings, (XmlListener){.take = count_sample, .context = &count});
    assert_int_equal(jtl_xml_parse(xml, TEXT("<testResults>"), false, &error), JTL_XML_GOES_ON);
    for (size_t cut = 1; cut < sample.size; cut++) {
        const Text pieces[] = {text_head(sample, cut), text_after(sample, cut)};
        for (size_t i = 0; i < COUNT_OF(pieces); i++)
            assert_int_equal(jtl_xml_parse(xml, pieces[i], false, &error), JTL_XML_GOES_ON);
        assert_int_equal(count, cut);
        assert_true(jtl_xml_is_between_samples(xml));
    }
    jtl_xml_close(xml);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sample_is_handed_over_with_its_last_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
