#include "replay/generator/supply.h"

#include <stdatomic.h>
#include <unistd.h>

#include "common/interrupt.h"
#include "replay/termination.h"
#include "replay/thread.h"

#define BLOCK_SIZE (128 * KIB)
#define STOP_PATIENCE_NS (500 * NS_PER_MS)
enum { SIGNAL_PATIENCE_MS = 100, BLANKS_PER_BLOCK = 32 };

typedef enum { READER_RUNNING, READER_JOINED, READER_LEFT_BEHIND } ReaderState;

struct TraceThread {
    Trace *trace;
    pthread_t thread;
    ReaderState state;
    Handoff handoff;
    int bell;
    _Atomic uint64_t filtered, malformed;
    bool has_failed; /* these two are set before the reader closes the handoff */
    Error error;
};

static void *read_ahead(void *argument)
{
    TraceThread *reader = argument;
    Buffer block = {0};
    for (bool has_more = true; has_more;) {
        reader->has_failed = !trace_read(reader->trace, &block, BLOCK_SIZE, &reader->error);
        has_more = !reader->has_failed && !trace_has_ended(reader->trace);
        const TraceSkips skips = trace_skips(reader->trace);
        reader->filtered = skips.filtered;
        reader->malformed = skips.malformed;
        if (!block.size)
            has_more &= !handoff_is_closed(&reader->handoff);
        else if (handoff_put(&reader->handoff, &block, true) == HANDOFF_CLOSED)
            has_more = false;
        else
            bell_ring(reader->bell);
    }
    buffer_free(&block);
    handoff_close(&reader->handoff);
    bell_ring(reader->bell);
    return NULL;
}

static bool start_reader(Supply *supply, const TraceSettings *trace, Error *error)
{
    TraceThread *reader = supply->reader = NEW(TraceThread);
    reader->state = READER_JOINED;
    handoff_init(&reader->handoff);
    if (!bell_open(&reader->bell, error) || !trace_open(&reader->trace, trace, error))
        return false;
    supply->is_piped = trace_is_piped(reader->trace);
    if (!thread_start(&reader->thread, read_ahead, reader, error))
        return false;
    reader->state = READER_RUNNING;
    return true;
}

bool supply_open(Supply *supply, const TraceSettings *trace, bool may_wait, Error *error)
{
    *supply = (Supply){.may_wait = true};
    for (size_t i = 0; !trace && i < BLANKS_PER_BLOCK; i++)
        request_record_append(&supply->block, &(Request){.label = TEXT("request")});
    if (trace && !start_reader(supply, trace, error))
        return false;
    if (!supply_peek(supply) && supply_failure(supply)) {
        *error = *supply_failure(supply);
        return false;
    }
    supply->may_wait = may_wait;
    return true;
}

static void take_block(Supply *supply)
{
    if (supply->is_starved)
        bell_silence(supply->reader->bell);
    const HandoffStatus status = handoff_take(&supply->reader->handoff, &supply->block, false);
    supply->is_starved = status == HANDOFF_WOULD_WAIT;
    supply->has_ended = status == HANDOFF_CLOSED;
}

/* False if the run is to stop instead. The wait is short, as a signal may come just before it. */
static bool await_reader(const Supply *supply)
{
    poll(&(struct pollfd){.fd = supply->reader->bell, .events = POLLIN}, 1, SIGNAL_PATIENCE_MS);
    return !interrupt_requested() && !termination_requested();
}

const RequestRecord *supply_refill(Supply *supply)
{
    if (supply->has_ended)
        return NULL;
    supply->taken = 0;
    if (supply->reader) {
        do
            take_block(supply);
        while (supply->is_starved && supply->may_wait && await_reader(supply));
    }
    return supply->block.size ? request_record_at(&supply->block, 0) : NULL;
}

void supply_watch(const Supply *supply, Poller *poller)
{
    if (supply->is_starved)
        poller_add(poller, supply->reader->bell, POLLIN, NULL);
}

const Error *supply_failure(const Supply *supply)
{
    return supply->has_ended && supply->reader->has_failed ? &supply->reader->error : NULL;
}

TraceSkips supply_stop(Supply *supply)
{
    TraceThread *reader = supply->reader;
    if (!reader)
        return (TraceSkips){0};
    if (reader->state == READER_RUNNING) {
        handoff_close(&reader->handoff);
        const struct timespec until =
            clock_timespec(clock_read_ns(CLOCK_REALTIME) + STOP_PATIENCE_NS);
        const bool is_joined =
            (supply->has_ended ? pthread_join(reader->thread, NULL)
                               : pthread_timedjoin_np(reader->thread, NULL, &until)) == 0;
        reader->state = is_joined ? READER_JOINED : READER_LEFT_BEHIND;
        if (!is_joined)
            pthread_detach(reader->thread);
    }
    return (TraceSkips){.filtered = reader->filtered, .malformed = reader->malformed};
}

void supply_print_notes(const Supply *supply)
{
    if (supply->reader && supply->reader->state == READER_JOINED)
        trace_print_notes(supply->reader->trace);
}

void supply_close(Supply *supply)
{
    TraceThread *reader = supply->reader;
    supply_stop(supply);
    if (reader && reader->state == READER_JOINED) {
        if (reader->trace)
            trace_close(reader->trace);
        if (reader->bell >= 0)
            close(reader->bell);
        handoff_free(&reader->handoff);
        free(reader);
    }
    buffer_free(&supply->block);
    *supply = (Supply){0};
}
