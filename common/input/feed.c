#include "common/input/feed.h"

#include "common/file.h"

/* Of a stream, enough that inflating runs at full speed. Of a file, little enough that a header
 * between two skips is cheap. */
#define STREAMED_BLOCK_SIZE (256 * KIB)
#define LOCATED_BLOCK_SIZE (64 * KIB)

static bool next_streamed(Feed *feed, Text *bytes)
{
    if (!stream_peek(feed->packed, 1, STREAMED_BLOCK_SIZE, bytes, &feed->failure))
        return false;
    stream_take(feed->packed, bytes->size);
    return true;
}

static uint64_t located_size(const Feed *feed)
{
    return feed->range.end - feed->range.start;
}

static bool next_located(Feed *feed, Text *bytes)
{
    const size_t size = (size_t)MIN(LOCATED_BLOCK_SIZE, located_size(feed) - feed->position);
    char *buffer = buffer_reserve(&feed->block, size);
    const uint64_t offset = feed->range.start + feed->position;
    const ssize_t got = file_read(feed->range.fd, buffer, size, (off_t)offset);
    if (got < 0)
        return error_errno(&feed->failure, "%s: cannot read", feed->packed->name);
    if ((size_t)got < size)
        return error_set(&feed->failure, "%s: the file shrank while it was being read",
                         feed->packed->name);
    feed->packed->origin->file_position = offset + (uint64_t)got;
    *bytes = (Text){buffer, (size_t)got};
    return true;
}

static void note_read(Feed *feed, Text bytes)
{
    size_t unpadded = bytes.size;
    while (unpadded && !bytes.data[unpadded - 1])
        unpadded--;
    if (unpadded)
        feed->padding_start = feed->position + unpadded;
    feed->position += bytes.size;
    /* Dropped seldom, since a pipe may bring a few bytes at a time. */
    if (feed->tail.size > 4 * feed->tail_size)
        buffer_drop(&feed->tail, feed->tail.size - feed->tail_size);
    const size_t added = MIN(bytes.size, feed->tail_size);
    buffer_append(&feed->tail, text_after(bytes, bytes.size - added));
}

static la_ssize_t read_block(struct archive *archive, void *data, const void **block)
{
    Feed *feed = data;
    Text bytes;
    feed->has_failed =
        feed->has_failed || !(feed->is_located ? next_located : next_streamed)(feed, &bytes);
    if (feed->has_failed)
        return ARCHIVE_FATAL;
    note_read(feed, bytes);
    *block = bytes.data;
    return (la_ssize_t)bytes.size;
}

/* Never past the end, so that libarchive notices a member that is cut off. */
static la_int64_t skip(struct archive *archive, void *data, la_int64_t request)
{
    Feed *feed = data;
    const uint64_t size = MIN((uint64_t)request, located_size(feed) - feed->position);
    feed->position += size;
    return (la_int64_t)size;
}

static la_int64_t seek(struct archive *archive, void *data, la_int64_t offset, int whence)
{
    Feed *feed = data;
    const uint64_t size = located_size(feed);
    const uint64_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? feed->position : size;
    uint64_t target;
    if (__builtin_add_overflow(base, offset, &target) || target > size)
        return ARCHIVE_FATAL;
    feed->position = target;
    return (la_int64_t)target;
}

int input_feed_open(Feed *feed, const Libarchive *library, struct archive *archive)
{
    feed->is_located = stream_locate(feed->packed, &feed->range);
    library->read_set_read_callback(archive, read_block);
    if (feed->is_located) {
        library->read_set_skip_callback(archive, skip);
        library->read_set_seek_callback(archive, seek);
    }
    if (library->read_set_callback_data(archive, feed) != ARCHIVE_OK)
        memory_exhausted();
    return library->read_open1(archive);
}

bool input_feed_ends_at(Feed *feed, uint64_t position)
{
    const void *block;
    while (feed->padding_start <= position && read_block(NULL, feed, &block) > 0)
        continue;
    return feed->padding_start <= position && !feed->has_failed;
}

bool input_feed_go_to_end(Feed *feed, Error *error)
{
    const void *block;
    if (feed->is_located) {
        feed->position = located_size(feed) - MIN(located_size(feed), feed->tail_size);
        feed->tail.size = 0;
    }
    while (read_block(NULL, feed, &block) > 0)
        continue;
    if (feed->has_failed)
        *error = feed->failure;
    if (feed->tail.size > feed->tail_size)
        buffer_drop(&feed->tail, feed->tail.size - feed->tail_size);
    return !feed->has_failed;
}

void input_feed_close(Feed *feed)
{
    stream_close(feed->packed);
    buffer_free(&feed->block);
    buffer_free(&feed->tail);
}
