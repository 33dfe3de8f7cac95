/* Any bytes as a file that may be compressed, archived or in another encoding. What is read must
 * not depend on the size of the reads, and --salvage must change nothing of a whole file. */
#include "common/input/input.h"

#include "tests/support/fuzz.h"
#include "tests/support/reduction.h"

/* Beyond this, a file that unpacks to much is only slow. */
#define MOST_BYTES (256 * KIB)

static bool read_members(Source *source, size_t piece_size, Buffer *out, Error *error)
{
    for (Input *input; source_next(source, &input, error);) {
        if (!input)
            return true;
        buffer_printf(out, "\n%s\n", input_name(input));
        for (size_t size = piece_size; size == piece_size; out->size += size) {
            if (out->size > MOST_BYTES)
                return error_set(error, "too long");
            if (!input_read(input, buffer_reserve(out, piece_size), piece_size, &size, error))
                return false;
        }
    }
    return false;
}

static bool read_file(const InputFile *file, InputSettings settings, size_t piece_size, Buffer *out)
{
    Source *source;
    Error error = {0};
    out->size = 0;
    const bool is_read = source_open(&source, file, &settings, &error) &&
                         read_members(source, piece_size, out, &error);
    require(is_read || *error.message);
    source_close(source);
    return is_read;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const encodings[] = {NULL, NULL, "UTF-16", "windows-1258"};
    if (!size)
        return 0;
    const int fd = memory_file_with((Text){(const char *)data + 1, size - 1});
    const InputFile file = {.path = memory_printf("/dev/fd/%d", fd)};
    InputSettings settings = {.encoding = encodings[data[0] % COUNT_OF(encodings)]};
    Buffer whole = {0}, pieced = {0};
    const bool is_whole = read_file(&file, settings, 64 * KIB, &whole) && whole.size < MOST_BYTES;
    settings.salvage = data[0] & 4;
    const bool is_read = read_file(&file, settings, 1U + data[0], &pieced);
    require(!is_whole || (is_read && text_equal(buffer_text(&whole), buffer_text(&pieced))));
    buffer_free(&whole);
    buffer_free(&pieced);
    free(file.path);
    close(fd);
    return 0;
}
