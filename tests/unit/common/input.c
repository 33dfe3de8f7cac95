/* The input layer where shell tests cannot reach: bytes that arrive one at a time, cuts at every
 * offset, and files that change while they are read. */
#include "common/input/input.h"

#include <pthread.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>
#define ZLIB_CONST
#include <zlib.h>

#include "common/buffer.h"
#include "common/file.h"
#include "common/random.h"
#include "tests/support/unit.h"

static const InputSettings settings;
static const InputFile standard_input = {.path = (char[]){"-"}};

/* Appends a gzip member that has every optional header field. */
static void append_member(Buffer *packed, Text text, int level)
{
    z_stream state = {.next_in = (const Bytef *)text.data, .avail_in = (uInt)text.size};
    Bytef field[] = "field";
    gz_header header = {.extra = field, .extra_len = 5, .name = field, .comment = field, .hcrc = 1};
    assert_int_equal(deflateInit2(&state, level, Z_DEFLATED, MAX_WBITS + 16, 8, 0), Z_OK);
    deflateSetHeader(&state, &header);
    state.avail_out = (uInt)deflateBound(&state, text.size) + 64;
    state.next_out = (Bytef *)buffer_reserve(packed, state.avail_out);
    assert_int_equal(deflate(&state, Z_FINISH), Z_STREAM_END);
    packed->size += state.total_out;
    deflateEnd(&state);
}

static Buffer make_text(int lines)
{
    Buffer text = {0};
    for (int i = 0; i < lines; i++)
        buffer_printf(&text, "%d,row\n", i * i);
    return text;
}

/* Reads standard input in pieces of random sizes, each of which it peeks at first. */
static bool read_all(Buffer *text, Error *error)
{
    Random random = {3};
    Source *source;
    Input *input;
    bool is_well = source_open(&source, &standard_input, &settings, error) &&
                   source_next(source, &input, error);
    for (size_t wanted = 0, size = 0; is_well && size == wanted; text->size += size) {
        Text head = {0};
        wanted = 1 + random_below(&random, 300);
        is_well = input_peek(input, wanted / 2, &head, error);
        char *seen = text_copy(head);
        char *piece = buffer_reserve(text, wanted);
        is_well = is_well && input_read(input, piece, wanted, &size, error);
        assert_true(!is_well || text_starts_with((Text){piece, size}, (Text){seen, head.size}));
        free(seen);
    }
    source_close(source);
    return is_well;
}

static void put_on_standard_input(Text bytes)
{
    const int fd = memfd_create("input", 0);
    assert_true(file_write(fd, bytes, 0));
    assert_int_equal(dup2(fd, STDIN_FILENO), STDIN_FILENO);
    close(fd);
}

typedef struct {
    int fd;
    Text bytes;
} Drip;

static void *drip_bytes(void *argument)
{
    const Drip *drip = argument;
    for (size_t i = 0; i < drip->bytes.size; i++)
        send(drip->fd, drip->bytes.data + i, 1, MSG_NOSIGNAL);
    close(drip->fd);
    return NULL;
}

static void gzip_members_may_be_split_anywhere(void **state)
{
    Buffer piece = make_text(40), expected = {0}, packed = {0}, actual = {0};
    for (size_t i = 0; i < 40; i++) {
        const Text text = text_head(buffer_text(&piece), 7 * i);
        append_member(&packed, text, (int)(i % 10));
        buffer_append(&expected, text);
    }
    /* Each read of such a socket gets one packet. */
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends), 0);
    dup2(ends[0], STDIN_FILENO);
    close(ends[0]);
    Drip drip = {ends[1], buffer_text(&packed)};
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, drip_bytes, &drip), 0);
    Error error;
    if (!read_all(&actual, &error))
        fail_msg("%s", error.message);
    pthread_join(thread, NULL);
    assert_text_equal(buffer_text(&actual), buffer_string(&expected));
    buffer_free(&piece);
    buffer_free(&expected);
    buffer_free(&packed);
    buffer_free(&actual);
}

static void gzip_cut_or_changed_anywhere_is_never_misread(void **state)
{
    Buffer text = make_text(100), packed = {0}, actual = {0};
    Error error;
    append_member(&packed, buffer_text(&text), 6);
    /* Without its first two bytes it is no gzip. */
    for (size_t at = 2; at < packed.size; at++) {
        put_on_standard_input(text_head(buffer_text(&packed), at));
        assert_false(read_all(&actual, &error));
        assert_error_has(&error, "--salvage");

        packed.data[at] ^= 4;
        put_on_standard_input(buffer_text(&packed));
        packed.data[at] ^= 4;
        actual.size = 0;
        if (read_all(&actual, &error))
            assert_true(text_equal(buffer_text(&actual), buffer_text(&text)));
    }
    buffer_free(&text);
    buffer_free(&packed);
    buffer_free(&actual);
}

/* Resizes a file of 1,000 bytes once it is open. */
static bool read_resized(off_t new_size, size_t *size, Error *error)
{
    char bytes[4000] = {0};
    Source *source;
    Input *input;
    put_on_standard_input((Text){bytes, 1000});
    const bool is_read = source_open(&source, &standard_input, &settings, error) &&
                         ftruncate(STDIN_FILENO, new_size) == 0 &&
                         source_next(source, &input, error) &&
                         input_read(input, bytes, sizeof bytes, size, error);
    source_close(source);
    return is_read;
}

static void a_file_may_grow_but_not_shrink(void **state)
{
    size_t size = 0;
    Error error = {0};
    assert_true(read_resized(2000, &size, &error));
    assert_int_equal(size, 1000);
    assert_false(read_resized(900, &size, &error));
    assert_error_has(&error, "shrank");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gzip_members_may_be_split_anywhere),
        cmocka_unit_test(gzip_cut_or_changed_anywhere_is_never_misread),
        cmocka_unit_test(a_file_may_grow_but_not_shrink),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
