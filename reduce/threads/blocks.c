#include "reduce/threads/blocks.h"

#include "common/csv/simd.h"
#include "common/file.h"

/* No unpacker or pipe feeds more parsers than this. */
enum { STREAM_HELPER_LIMIT = 3 };

Text padded_append(Buffer *buffer, Text more)
{
    if (!buffer->size) {
        memset(buffer_reserve(buffer, CSV_PADDING), 0, CSV_PADDING);
        buffer->size = CSV_PADDING;
    }
    buffer_append(buffer, more);
    memset(buffer_reserve(buffer, CSV_PADDING), 0, CSV_PADDING);
    return text_after(buffer_text(buffer), CSV_PADDING);
}

/* Aligned, since both the copy into it and the scan are then faster. */
static char *room_in(Block *block, size_t size)
{
    enum { ALIGNMENT = 64 };
    char *start = buffer_reserve(&block->memory, size + 2 * CSV_PADDING + ALIGNMENT);
    start += -(uintptr_t)start % ALIGNMENT;
    memset(start, 0, CSV_PADDING);
    return start + CSV_PADDING;
}

static void set_text(Block *block, char *room, size_t size)
{
    memset(room + size, 0, CSV_PADDING);
    block->text = (Text){room, size};
}

void block_feed_open(BlockFeed *feed, Input *input, size_t block_size)
{
    *feed = (BlockFeed){
        .input = input,
        .block_size = block_size,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
    };
    feed->is_range = input_range(input, &feed->range);
}

void block_feed_close(BlockFeed *feed)
{
    for (size_t i = 0; i < feed->ready.count; i++)
        buffer_free(&feed->ready.items[i].memory);
    for (size_t i = 0; i < feed->spare.count; i++)
        buffer_free(&feed->spare.items[i].memory);
    free(feed->ready.items);
    free(feed->spare.items);
}

size_t block_feed_room(const BlockFeed *feed)
{
    return feed->is_range ? (feed->range.end - feed->range.start) / feed->block_size / 2
                          : STREAM_HELPER_LIMIT;
}

static BlockStatus next_in_range(BlockFeed *feed, Block *block, Error *error)
{
    pthread_mutex_lock(&feed->lock);
    const bool has_ended = feed->has_ended;
    block->number = feed->next_number;
    const uint64_t offset = feed->range.start + block->number * feed->block_size;
    if (!has_ended) {
        feed->next_number++;
        block->is_last = feed->has_ended = offset + feed->block_size >= feed->range.end;
    }
    pthread_mutex_unlock(&feed->lock);
    if (has_ended)
        return BLOCK_NONE;
    const size_t size = MIN(feed->block_size, feed->range.end - offset);
    char *room = room_in(block, size);
    const ssize_t got = file_read(feed->range.fd, room, size, (off_t)offset);
    set_text(block, room, size);
    if (got < 0)
        error_errno(error, "%s", input_name(feed->input));
    else if ((size_t)got < size)
        error_set(error, "%s: the file shrank while it was being read", input_name(feed->input));
    return got == (ssize_t)size ? BLOCK_READ : BLOCK_FAILED;
}

/* Called and left with the lock held. */
static bool read_ahead(BlockFeed *feed, Error *error)
{
    Block block = feed->spare.count ? feed->spare.items[--feed->spare.count] : (Block){0};
    pthread_mutex_unlock(&feed->lock);
    char *room = room_in(&block, feed->block_size);
    size_t size = 0;
    const bool is_good = input_read(feed->input, room, feed->block_size, &size, error);
    set_text(&block, room, size);
    pthread_mutex_lock(&feed->lock);
    block.number = feed->next_number++;
    block.is_last = size < feed->block_size;
    feed->has_ended |= block.is_last || !is_good;
    if (is_good)
        LIST_PUSH(&feed->ready, block);
    else
        LIST_PUSH(&feed->spare, block);
    pthread_cond_broadcast(&feed->changed);
    return is_good;
}

static BlockStatus next_in_stream(BlockFeed *feed, bool is_owner, Block *block, Error *error)
{
    bool is_good = true;
    pthread_mutex_lock(&feed->lock);
    /* The owner parses only once the helpers have all that they can use. */
    while (is_owner && !feed->has_ended && feed->ready.count < 1 + 4 * feed->helpers)
        is_good = read_ahead(feed, error);
    while (!feed->has_ended && !feed->ready.count)
        pthread_cond_wait(&feed->changed, &feed->lock);
    const bool has_block = is_good && feed->ready.count;
    if (has_block) {
        LIST_PUSH(&feed->spare, *block);
        *block = feed->ready.items[0];
        memmove(feed->ready.items, feed->ready.items + 1, --feed->ready.count * sizeof *block);
    }
    pthread_mutex_unlock(&feed->lock);
    return has_block ? BLOCK_READ : is_good ? BLOCK_NONE : BLOCK_STREAM_FAILED;
}

BlockStatus block_feed_next(BlockFeed *feed, bool is_owner, Block *block, Error *error)
{
    return feed->is_range ? next_in_range(feed, block, error)
                          : next_in_stream(feed, is_owner, block, error);
}

void block_feed_join(BlockFeed *feed)
{
    pthread_mutex_lock(&feed->lock);
    feed->helpers++;
    pthread_mutex_unlock(&feed->lock);
}

void block_feed_stop(BlockFeed *feed)
{
    pthread_mutex_lock(&feed->lock);
    feed->has_ended = true;
    pthread_cond_broadcast(&feed->changed);
    pthread_mutex_unlock(&feed->lock);
}
