/* All kernels, compiled for the instruction set of the file that includes this. */
#pragma once

#include "common/csv/simd/digits.h"
#include "common/csv/simd/keys.h"
#include "common/csv/simd/mark.h"

#define DEFINE_KERNELS(set)                \
    const CsvKernels csv_kernels_##set = { \
        .name = #set,                      \
        .is_supported = is_supported,      \
        .mark = mark,                      \
        .parse_numbers = parse_numbers,    \
        .parse_stamps = parse_stamps,      \
        .find_keys = find_keys,            \
    }
