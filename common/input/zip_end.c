#include "common/input/zip_end.h"

#include "common/word.h"

/* The last record places the index. In Zip64, a locator before it places a wider record. */
enum { RECORD_SIZE = 22, INDEX_SIZE_AND_START = 12, COMMENT_SIZE = 20 };
enum { LOCATOR_SIZE = 20, WIDE_RECORD_START = 8, WIDE_RECORD_SIZE = 56 };

/* The last record whose comment fits, or null. Like libarchive, it lets anything follow. */
static const char *find_record(Text tail)
{
    for (size_t end = tail.size; end >= LOCATOR_SIZE + RECORD_SIZE; end--) {
        const char *record = tail.data + end - RECORD_SIZE;
        uint16_t comment_size;
        memcpy(&comment_size, record + COMMENT_SIZE, sizeof comment_size);
        if (memcmp(record, "PK\5\6", 4) == 0 && end + comment_size <= tail.size)
            return record;
    }
    return NULL;
}

bool zip_end_is_misplaced(Text tail, uint64_t size)
{
    const char *record = find_record(tail);
    if (!record)
        return false;
    const uint64_t place = size - (size_t)(tail.data + tail.size - record);
    const char *locator = record - LOCATOR_SIZE;
    if (memcmp(locator, "PK\6\7", 4) == 0)
        return word_load(locator + WIDE_RECORD_START) + WIDE_RECORD_SIZE != place - LOCATOR_SIZE;
    const uint64_t both = word_load(record + INDEX_SIZE_AND_START);
    const uint32_t index_size = (uint32_t)both, index_start = (uint32_t)(both >> 32);
    /* Writers without Zip64 let the offsets of a large file wrap, or leave them unset. */
    return index_start != UINT32_MAX && index_start + index_size != (uint32_t)place;
}
