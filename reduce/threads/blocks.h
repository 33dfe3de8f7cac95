/* An input as numbered blocks, for several threads. From a plain file each thread reads its own.
 * Anything else is read ahead by the input's owner, so inflating overlaps with parsing. */
#pragma once

#include <pthread.h>

#include "common/buffer.h"
#include "common/input/input.h"

/* Zeroed at first, and used again. */
typedef struct {
    size_t number;
    Text text; /* padded for the kernels */
    bool is_last;
    Buffer memory;
} Block;

typedef struct {
    Input *input;
    bool is_range;
    InputRange range;
    size_t block_size;

    pthread_mutex_t lock;
    pthread_cond_t changed;
    size_t next_number;
    bool has_ended; /* no block is left to read */
    size_t helpers;
    LIST(Block) ready; /* read ahead, oldest first */
    LIST(Block) spare;
} BlockFeed;

void block_feed_open(BlockFeed *feed, Input *input, size_t block_size);
void block_feed_close(BlockFeed *feed);
/* How many threads besides the owner could be kept busy. */
size_t block_feed_room(const BlockFeed *feed);

typedef enum {
    BLOCK_READ,
    BLOCK_NONE,
    BLOCK_FAILED,        /* it has a number all the same */
    BLOCK_STREAM_FAILED, /* it has none */
} BlockStatus;

/* Blocks are handed out in order. A helper must have joined first. */
BlockStatus block_feed_next(BlockFeed *feed, bool is_owner, Block *block, Error *error);
void block_feed_join(BlockFeed *feed);
/* No more blocks will be read. */
void block_feed_stop(BlockFeed *feed);

/* Gives `buffer` its front padding if it is empty, appends `more`, and pads the end. Returns all
 * that it holds between the paddings. */
Text padded_append(Buffer *buffer, Text more);
