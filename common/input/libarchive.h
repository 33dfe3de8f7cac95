/* libarchive, loaded when it is first needed. With the dozen libraries that it brings along, it
 * takes longer to load than a small file takes to reduce. */
#pragma once

#include <archive.h>
#include <archive_entry.h>

#include "common/error.h"

#define LIBARCHIVE_FUNCTIONS(X)  \
    X(entry_filetype)            \
    X(entry_hardlink)            \
    X(entry_is_encrypted)        \
    X(entry_pathname)            \
    X(entry_size)                \
    X(entry_sparse_count)        \
    X(error_string)              \
    X(filter_bytes)              \
    X(filter_code)               \
    X(read_data_block)           \
    X(read_free)                 \
    X(read_header_position)      \
    X(read_new)                  \
    X(read_next_header)          \
    X(read_open1)                \
    X(read_set_callback_data)    \
    X(read_set_options)          \
    X(read_set_read_callback)    \
    X(read_set_seek_callback)    \
    X(read_set_skip_callback)    \
    X(read_support_filter_bzip2) \
    X(read_support_filter_xz)    \
    X(read_support_filter_zstd)  \
    X(read_support_format_empty) \
    X(read_support_format_raw)   \
    X(read_support_format_tar)   \
    X(read_support_format_zip)

/* archive_read_new is `read_new`, and so on. */
typedef struct {
#define X(name) __typeof__(archive_##name) *name; /* NOLINT(bugprone-macro-parentheses) */
    LIBARCHIVE_FUNCTIONS(X)
#undef X
} Libarchive;

/* From any thread. */
MUST_CHECK bool libarchive_load(const Libarchive **library, Error *error);
