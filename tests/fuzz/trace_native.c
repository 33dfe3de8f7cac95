/* Native traces, through sorting, pacing, sharding and looping. */
#include "tests/support/traces.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_trace("time_ms", data, size,
                      size % 2 ? FLAGS("--reorder", "1", "--from", "1ms", "--max-gap", "1h")
                               : FLAGS("--allow-writes", "--loop", "2", "--shard", "1/2"));
}
