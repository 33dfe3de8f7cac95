#include "common/input/zip_end.h"

#include "common/word.h"

/* The last record places the index. In Zip64, a locator before it places a wider record. */
enum { RECORD_SIZE = 22, INDEX_SIZE_AND_START = 12 };
enum { LOCATOR_SIZE = 20, WIDE_RECORD_START = 8, WIDE_RECORD_SIZE = 56 };

_Static_assert(ZIP_END_SIZE == LOCATOR_SIZE + RECORD_SIZE, "both are looked at");

bool zip_end_is_misplaced(const char end[ZIP_END_SIZE], uint64_t size)
{
    const char *record = end + LOCATOR_SIZE;
    if (memcmp(record, "PK\5\6", 4) != 0)
        return false;
    if (memcmp(end, "PK\6\7", 4) == 0)
        return word_load(end + WIDE_RECORD_START) + WIDE_RECORD_SIZE != size - ZIP_END_SIZE;
    const uint64_t both = word_load(record + INDEX_SIZE_AND_START);
    const uint32_t index_size = (uint32_t)both, index_start = (uint32_t)(both >> 32);
    /* Writers without Zip64 let the offsets of a large file wrap, or leave them unset. */
    return index_start != UINT32_MAX && index_start + index_size != (uint32_t)(size - RECORD_SIZE);
}
