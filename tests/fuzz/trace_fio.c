/* fio's iologs. */
#include "tests/support/traces.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_trace("fio version ", data, size,
                      size % 2 ? FLAGS("--fio-wait", "relative-us") : FLAGS("--allow-writes"));
}
