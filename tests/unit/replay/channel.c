/* One contract for every kind of channel, and the door of the TCP one. */
#include "replay/channel/channel.h"

#include <signal.h>

#include "common/random.h"
#include "replay/channel/tcp.h"
#include "replay/plan/setting.h"
#include "replay/thread.h"
#include "tests/support/unit.h"

/* Far longer than anything takes, unless a wake-up is lost. */
#define PATIENCE_NS (60 * NS_PER_S)
#define LARGEST_BODY (700 * KIB)
enum { RECORDS = 3000 };

typedef struct {
    const ChannelKind *kind;
    const char *socket_family;
} Case;

typedef struct {
    Channel near, far;
    Poller poller;
} Pair;

static char pattern[LARGEST_BODY + RECORDS];

static int open_pair(void **state)
{
    const Case *chosen = *state;
    Section section = {0};
    if (chosen->socket_family)
        LIST_PUSH(&section, setting_new("socket", chosen->socket_family, NULL));
    Pair *pair = *state = NEW(Pair);
    FarEnd far = {0};
    void *settings;
    Error error;
    assert_true(section_configure(&section, &chosen->kind->variant, &settings, &error));
    assert_true(chosen->kind->create(settings, 0, &pair->near, &far, &error));
    assert_true(chosen->kind->join(&far, &pair->far, &error));
    variant_free_settings(&chosen->kind->variant, settings);
    section_free_settings(&section);
    return 0;
}

static int close_pair(void **state)
{
    Pair *pair = *state;
    channel_close(&pair->near);
    channel_close(&pair->far);
    poller_free(&pair->poller);
    free(pair);
    return 0;
}

/* Now and then one that no pipe or ring can hold. */
static Text body_of(uint64_t number)
{
    Random random = {number};
    const uint64_t limit = number % 200 == 7 ? LARGEST_BODY : 300;
    return (Text){pattern + number, random_below(&random, limit)};
}

static void put_record(Channel *channel, uint64_t number)
{
    request_record_append(&channel->outbox, &(Request){.offset = number, .body = body_of(number)});
}

static void check_record(const Frame *frame, uint64_t number)
{
    const RequestRecord *record = (const RequestRecord *)frame;
    assert_int_equal(record->offset, number);
    assert_true(text_equal(request_record_text(record, REQUEST_BODY), body_of(number)));
}

/* Null if the channel has ended. */
static const Frame *await_frame(Channel *channel, Poller *poller)
{
    const int64_t until_ns = clock_now_ns() + PATIENCE_NS;
    const Frame *frame;
    while (!(frame = channel_next(channel)) && !channel->has_ended) {
        channel_flush(channel);
        channel_wait(channel, poller, until_ns);
        if (clock_now_ns() >= until_ns)
            abort(); /* cmocka cannot fail a test from another thread */
        channel_receive(channel);
    }
    return frame;
}

static void *echo(void *argument)
{
    Channel *channel = argument;
    Poller poller = {0};
    for (const Frame *frame; (frame = await_frame(channel, &poller));)
        buffer_append(&channel->outbox, frame_bytes(frame));
    poller_free(&poller);
    return NULL;
}

static void echo_in_bursts(Pair *pair, uint64_t burst)
{
    pthread_t thread;
    Error error;
    assert_true(thread_start(&thread, echo, &pair->far, &error));
    for (uint64_t first = 0; first < RECORDS; first += burst) {
        for (uint64_t i = first; i < first + burst; i++)
            put_record(&pair->near, i);
        for (uint64_t i = first; i < first + burst; i++)
            check_record(await_frame(&pair->near, &pair->poller), i);
    }
    channel_close(&pair->near);
    pthread_join(thread, NULL);
    assert_true(pair->far.has_ended);
    assert_false(pair->far.is_damaged);
}

static void no_wake_up_is_lost(void **state)
{
    echo_in_bursts(*state, 1);
}

static void a_flood_comes_back_whole(void **state)
{
    echo_in_bursts(*state, RECORDS);
}

static void both_sides_can_be_full_at_once(void **state)
{
    Pair *pair = *state;
    Channel *sides[] = {&pair->near, &pair->far};
    uint64_t sent[2] = {0}, received[2] = {0};
    for (size_t side = 0; side < 2; side++) {
        for (; sent[side] < RECORDS && !sides[side]->is_full; sent[side]++) {
            put_record(sides[side], sent[side] % RECORDS);
            put_record(sides[side], 7);
            channel_flush(sides[side]);
        }
        assert_true(sides[side]->is_full);
    }
    while (received[0] < 2 * sent[1] || received[1] < 2 * sent[0]) {
        for (size_t side = 0; side < 2; side++) {
            channel_flush(sides[side]);
            channel_watch(sides[side], &pair->poller);
        }
        poller_wait(&pair->poller, NEVER);
        for (size_t side = 0; side < 2; side++) {
            channel_receive(sides[side]);
            for (const Frame *frame; (frame = channel_next(sides[side])); received[side]++)
                check_record(frame, received[side] % 2 ? 7 : received[side] / 2);
        }
    }
}

static void what_was_sent_before_a_close_arrives(void **state)
{
    Pair *pair = *state;
    put_record(&pair->far, 1);
    channel_flush(&pair->far);
    channel_close(&pair->far);
    check_record(await_frame(&pair->near, &pair->poller), 1);
    assert_null(await_frame(&pair->near, &pair->poller));
    assert_false(pair->near.is_damaged);
}

static void an_idle_side_sleeps(void **state)
{
    Pair *pair = *state;
    put_record(&pair->far, 1);
    channel_flush(&pair->far);
    check_record(await_frame(&pair->near, &pair->poller), 1);
    int waits = 0;
    for (const int64_t until_ns = clock_now_ns() + 30 * NS_PER_MS; clock_now_ns() < until_ns;
         waits++) {
        channel_wait(&pair->near, &pair->poller, until_ns);
        assert_false(channel_receive(&pair->near));
    }
    assert_in_range(waits, 0, 5);
}

static void a_wild_length_is_refused_without_allocating(void **state)
{
    Pair *pair = *state;
    const Frame wild = {UINT32_MAX - 7, FRAME_REQUEST};
    buffer_append(&pair->far.outbox, (Text){(const char *)&wild, sizeof wild});
    channel_flush(&pair->far);
    assert_null(await_frame(&pair->near, &pair->poller));
    assert_true(pair->near.is_damaged);
    assert_true(pair->near.inbox.capacity < MIB);
}

static void tcp_admits_only_the_peer_with_the_secret(void **state)
{
    Pair pair = {0};
    Channel stranger, latecomer;
    FarEnd far = {0};
    Error error;
    assert_true(tcp_listen("127.0.0.1", 0, &pair.near, &far, &error));
    FarEnd wrong = far;
    wrong.secret[SECRET_SIZE - 1] ^= 1;
    assert_true(tcp_connect(&wrong, &stranger, &error));
    put_record(&stranger, 1);
    channel_flush(&stranger);
    assert_true(tcp_connect(&far, &pair.far, &error));
    put_record(&pair.far, 2);
    channel_flush(&pair.far);
    put_record(&pair.near, 3);

    check_record(await_frame(&pair.near, &pair.poller), 2);
    channel_flush(&pair.near);
    check_record(await_frame(&pair.far, &pair.poller), 3);
    assert_null(await_frame(&stranger, &pair.poller));
    assert_false(tcp_connect(&far, &latecomer, &error));
    channel_close(&stranger);
    channel_close(&pair.near);
    channel_close(&pair.far);
    poller_free(&pair.poller);
}

static void a_socket_listens_on_loopback_unless_told_otherwise(void **state)
{
    Section section = {0};
    LIST_PUSH(&section, setting_new("socket", "tcp", NULL));
    Channel near = {0};
    FarEnd far = {0};
    void *settings;
    Error error;
    assert_true(section_configure(&section, &socket_channel.variant, &settings, &error));
    assert_true(socket_channel.create(settings, 0, &near, &far, &error));
    assert_string_equal(far.host, "127.0.0.1");
    channel_close(&near);
    free(settings);
    section_free_settings(&section);
}

#define ON(kind, test)                                         \
    {                                                          \
#kind ": " #test, test, open_pair, close_pair, &(kind) \
    }
#define CONTRACT(kind)                                                                            \
    ON(kind, no_wake_up_is_lost), ON(kind, a_flood_comes_back_whole),                             \
        ON(kind, both_sides_can_be_full_at_once), ON(kind, what_was_sent_before_a_close_arrives), \
        ON(kind, an_idle_side_sleeps), ON(kind, a_wild_length_is_refused_without_allocating)

int main(void)
{
    static Case fifo = {&fifo_channel, NULL}, shm = {&shm_channel, NULL},
                local = {&local_channel, NULL}, unix_socket = {&socket_channel, "unix"},
                tcp = {&socket_channel, "tcp"};
    Random random = {1};
    for (size_t i = 0; i < sizeof pattern; i++)
        pattern[i] = (char)random_next(&random);
    signal(SIGPIPE, SIG_IGN);
    const struct CMUnitTest tests[] = {
        CONTRACT(fifo),
        CONTRACT(shm),
        CONTRACT(local),
        CONTRACT(unix_socket),
        CONTRACT(tcp),
        cmocka_unit_test(tcp_admits_only_the_peer_with_the_secret),
        cmocka_unit_test(a_socket_listens_on_loopback_unless_told_otherwise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
