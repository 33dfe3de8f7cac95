/* The CRC-32 of gzip and zip. */
#pragma once

#include "common/text.h"

/* Start with 0. */
uint32_t crc32_extend(uint32_t crc, Text bytes);
