#include "reduce/threads/relay.h"

#include "common/turns.h"

typedef struct {
    Reading *reading;
    const RelaySteps *steps;
    void *job;
    BlockFeed feed;
    Turns turns; /* at the job and the rest */
    bool is_broken;
} Relay;

static bool run_blocks(Relay *relay, void *hand, Block *block, bool is_owner, Error *error)
{
    for (;;) {
        if (reading_should_stop(relay->reading))
            block_feed_stop(&relay->feed);
        const BlockStatus status = block_feed_next(&relay->feed, is_owner, block, error);
        if (status == BLOCK_NONE || status == BLOCK_STREAM_FAILED)
            return status == BLOCK_NONE;
        if (status == BLOCK_READ)
            relay->steps->guess(hand, block);
        turns_wait(&relay->turns, block->number);
        const bool was_broken = relay->is_broken;
        const bool is_good =
            was_broken || (status == BLOCK_READ && relay->steps->take_turn(hand, block, error));
        relay->is_broken |= !is_good;
        turns_pass(&relay->turns);
        if (was_broken || !is_good)
            return is_good;
        if (!relay->steps->count(hand, error))
            return false;
        reading_advance(relay->reading, is_owner, relay->feed.is_range ? block->text.size : 0);
    }
}

static void work(Relay *relay, Collector *collector, bool is_owner)
{
    void *hand = relay->steps->new_hand(relay->job, collector);
    Block block = {0};
    Error error;
    if (!run_blocks(relay, hand, &block, is_owner, &error))
        reading_fail(relay->reading, block.number, &error);
    block_feed_stop(&relay->feed);
    relay->steps->free_hand(hand);
    buffer_free(&block.memory);
}

static void help(void *context, Collector *collector)
{
    Relay *relay = context;
    block_feed_join(&relay->feed);
    work(relay, collector, false);
    reading_take_from(relay->reading, collector);
}

bool relay_run(Reading *reading, const RelaySteps *steps, void *job, Error *error)
{
    const size_t block_size = reading->settings->block_size;
    const bool is_one_block = reading->is_short && reading->head.size < block_size;
    Relay relay = {.reading = reading, .steps = steps, .job = job, .turns = TURNS_INIT};
    block_feed_open(&relay.feed, reading->input,
                    is_one_block ? reading->head.size + 1 : block_size);
    Offer offer = {
        .help = help, .context = &relay, .room = is_one_block ? 0 : block_feed_room(&relay.feed)};
    crew_offer(reading->crew, &offer);
    work(&relay, reading->collector, true);
    crew_withdraw(reading->crew, &offer);
    block_feed_close(&relay.feed);
    return reading_succeeded(reading, error);
}
