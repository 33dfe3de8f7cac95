/* Any bytes as a window's record: far quicker than a whole summary, so it goes deeper into the
 * decoder. What it accepts must add up, and encode to a record that it accepts too. */
#include "common/summary/window_codec.h"
#include "common/summary/window_sum.h"
#include "tests/support/fuzz.h"

#define INTERVAL_US (10 * US_PER_S)

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Window window;
    RecordExtent used;
    if (!window_decode((Text){(const char *)data, size}, INTERVAL_US, &arena, &window, &used)) {
        WindowSum *sum = window_sum_new();
        window_sum_add(sum, &window);
        window_sum_add(sum, &window);
        const Window doubled = window_sum_drain(sum, window.start_us);
        Buffer record = {0};
        Error error;
        if (used.size > size ||
            (window_encode(&doubled, &record, &error) &&
             window_decode(buffer_text(&record), INTERVAL_US, &arena, &window, &used)))
            abort();
        buffer_free(&record);
        window_sum_free(sum);
    }
    arena_free(&arena);
    return 0;
}
