/* Any bytes inside JMeter's XML. The quick reader must report what expat does, which gets all of a
 * text that comes a byte at a time. */
#include "tests/support/fuzz.h"
#include "tests/support/xml_witness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Buffer text = {0};
    buffer_append(&text, TEXT("<testResults>\n"));
    buffer_append(&text, (Text){(const char *)data, size});
    Buffer careful = read_in_pieces(buffer_text(&text), 1, SIZE_MAX);
    Buffer quick = read_in_pieces(buffer_text(&text), size % 4 ? text.size : 100, SIZE_MAX);
    require(text_equal(buffer_text(&careful), buffer_text(&quick)));
    buffer_free(&careful);
    buffer_free(&quick);
    buffer_free(&text);
    return 0;
}
