/* Runs a reduction in memory, for the property tests and the fuzzer. */
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include "common/file.h"
#include "reduce/reduce.h"

static inline int memory_file_with(Text bytes)
{
    const int fd = memfd_create("test", 0);
    if (fd < 0 || !file_write(fd, bytes, 0))
        abort();
    return fd;
}

static inline void append_file(Buffer *out, int fd)
{
    const size_t size = (size_t)lseek(fd, 0, SEEK_END);
    if (file_read(fd, buffer_reserve(out, size), size, 0) != (ssize_t)size)
        abort();
    out->size += size;
}

/* Replaces `summary` with that of what `input` holds; after a failure it is empty. */
static inline bool reduce_descriptor(ReduceSettings settings, int input, Buffer *summary,
                                     Error *error)
{
    const int output = memory_file_with(TEXT(""));
    char *input_path = memory_printf("/dev/fd/%d", input),
         *output_path = memory_printf("/dev/fd/%d", output);
    const char *operand = input_path;
    settings.output = output_path;
    const bool is_good = reduce(&settings, &(StringList){&operand, 1, 1}, error);
    summary->size = 0;
    if (is_good)
        append_file(summary, output);
    free(input_path);
    free(output_path);
    close(output);
    return is_good;
}

static inline bool reduce_text(ReduceSettings settings, Text text, Buffer *summary, Error *error)
{
    const int input = memory_file_with(text);
    const bool is_good = reduce_descriptor(settings, input, summary, error);
    close(input);
    return is_good;
}

/* One thread, one block, the portable kernels, and any number of bad rows. */
static inline ReduceSettings plainest_settings(void)
{
    ReduceSettings settings = reduce_settings_default();
    settings.threads = 1;
    settings.block_size = 8 * MIB;
    settings.kernels = csv_kernels_at(0);
    settings.skip_limit.rows = UINT64_MAX;
    return settings;
}
