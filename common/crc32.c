#include "common/crc32.h"

#ifdef HAVE_ISAL
#include <isa-l/crc.h>
#define CRC32 crc32_gzip_refl
#else
#include <zlib.h>
#define CRC32 crc32_z
#endif

uint32_t crc32_extend(uint32_t crc, Text bytes)
{
    return bytes.size ? (uint32_t)CRC32(crc, (const unsigned char *)bytes.data, bytes.size) : crc;
}
