#include "replay/trace/pass.h"

#include "common/intern.h"

#define USUAL_WINDOW (16 * MIB)
#define SMALL_WINDOW (256 * KIB)

/* A slow pipe's requests leave the window this long before they are due. */
#define SLOW_PIPE_LEAD_NS (300 * NS_PER_MS)
/* How long its first request waits. Less the lead, this is the time that a live log has to finish
 * each second and to bring the lines that it writes late. */
#define SLOW_PIPE_START_NS (1500 * NS_PER_MS)
#define SLOW_PIPE_BLOCK_SIZE MIB

bool pass_open(Pass *pass, const TraceSettings *settings, Tally *tally, Error *error)
{
    *pass = (Pass){.settings = settings, .tally = tally, .began_ns = NEVER, .dry_since_ns = NEVER};
    if (!merge_open(&pass->merge, settings, tally, error))
        return false;
    const MergeFacts facts = merge_facts(pass->merge);
    const size_t usual_bytes = facts.is_nearly_ordered ? SMALL_WINDOW : USUAL_WINDOW;
    pass->order = (Order){
        .capacity_bytes = settings->reorder_bytes ? (size_t)settings->reorder_bytes : usual_bytes,
        .spread = settings->spread,
        .random = {settings->seed},
        .tally = tally,
    };
    if (settings->from.instant && facts.has_offsets && !facts.has_dates)
        return error_usage(error, "--from %s: the trace has no dates; give an offset such as 10m",
                           settings->from.instant);
    return true;
}

static bool set_origin(Pass *pass, Error *error)
{
    const int64_t first_ns = order_first_ns(&pass->order);
    const TraceSettings *settings = pass->settings;
    const MergeFacts facts = merge_facts(pass->merge);
    const int64_t start_ns = facts.has_offsets ? MIN(first_ns, facts.start_ns) : first_ns;
    pass->origin_ns = start_ns + settings->from.offset_us * NS_PER_US;
    if (settings->from.instant) {
        const TimestampSettings in_zone = {.zone = settings->stamps.zone};
        int64_t from_us;
        const TimestampStatus status =
            timestamp_parse_typed(&in_zone, text_of(settings->from.instant), &from_us);
        if (status != TIMESTAMP_OK)
            return error_usage(error, "--from %s %s", settings->from.instant,
                               timestamp_problem(status));
        pass->origin_ns = MAX(start_ns, MIN(from_us, LATEST_STAMP_NS / NS_PER_US) * NS_PER_US);
    }
    pass->recorded_ns = pass->origin_ns;
    pass->has_origin = true;
    return true;
}

/* Turns a recorded time, no earlier than the last, into one of the replay. */
static ALWAYS_INLINE int64_t paced_ns(const Pass *pass, int64_t recorded_ns)
{
    const int64_t max_gap_us = pass->settings->max_gap_us;
    const int64_t longest_gap_ns = max_gap_us == NOT_GIVEN ? LONGEST_NS : max_gap_us * NS_PER_US;
    return MIN(pass->last_ns + MIN(recorded_ns - pass->recorded_ns, longest_gap_ns), LONGEST_NS);
}

static bool is_in_shard(Pass *pass, const RequestRecord *request)
{
    const Shard shard = pass->settings->shard;
    const Text user = request_record_text(request, REQUEST_USER);
    if (!user.size)
        return pass->userless_count++ % shard.count == shard.index;
    /* Not the plain remainder, by which a dispatcher then shares these users among its loaders. */
    Random mixer = {text_hash(user)};
    return random_below(&mixer, shard.count) == shard.index;
}

static ALWAYS_INLINE Fate pace(Pass *pass, RequestRecord *request)
{
    const int64_t recorded_ns = request->due_ns;
    if (recorded_ns < pass->origin_ns)
        return SKIP_BEFORE_START;
    request->due_ns = pass->last_ns = paced_ns(pass, recorded_ns);
    pass->recorded_ns = recorded_ns;
    if (pass->count++ == 0)
        pass->first_ns = pass->last_ns;
    return !pass->settings->shard.count || is_in_shard(pass, request) ? KEPT : SKIP_OTHER_SHARD;
}

/* Moves the window's first request to the block, unless it is skipped. */
static ALWAYS_INLINE bool take_first(Pass *pass, Buffer *block)
{
    RequestRecord *request = order_first(&pass->order);
    const Fate fate = pace(pass, request);
    if (fate == KEPT) {
        /* The block was last read on another core. */
        __builtin_prefetch(buffer_reserve(block, KIB) + KIB / 2, 1);
        buffer_append(block, frame_bytes(&request->frame));
        if (UNLIKELY(pass->began_ns == NEVER))
            pass->began_ns = clock_now_ns();
    } else {
        pass->tally->counts[fate]++;
    }
    order_drop_first(&pass->order);
    return fate == KEPT;
}

static bool settle(Pass *pass, Error *error)
{
    order_settle(&pass->order);
    return pass->has_origin || order_is_empty(&pass->order) || set_origin(pass, error);
}

static bool is_first_needed(const Pass *pass, int64_t now_ns)
{
    const double speed = pass->settings->speed;
    return pass->began_ns == NEVER || speed == 0 ||
           (double)paced_ns(pass, order_first_ns(&pass->order)) <=
               (double)(now_ns - pass->began_ns + SLOW_PIPE_LEAD_NS) * speed;
}

/* Takes what cannot wait for a slow pipe to fill the window. */
static TraceStep take_needed(Pass *pass, Buffer *block, Error *error)
{
    const int64_t now_ns = clock_now_ns();
    pass->dry_since_ns = MIN(pass->dry_since_ns, now_ns);
    if (now_ns - pass->dry_since_ns < (pass->began_ns == NEVER ? SLOW_PIPE_START_NS : SLOW_PIPE_NS))
        return TRACE_PAUSE;
    if (!settle(pass, error))
        return TRACE_FAILED;
    while (block->size < SLOW_PIPE_BLOCK_SIZE && !order_is_empty(&pass->order) &&
           is_first_needed(pass, now_ns))
        take_first(pass, block);
    return TRACE_PAUSE;
}

TraceStep pass_read(Pass *pass, Buffer *block, size_t size, int64_t end_ns, Error *error)
{
    Order *order = &pass->order;
    while (block->size < size) {
        if (!pass->is_read && (pass->is_filling || order_has_room_for_batch(order))) {
            const TraceStep step = merge_fill(pass->merge, order, error);
            pass->is_filling = step == TRACE_PAUSE;
            if (step == TRACE_PAUSE && pass->settings->is_live)
                return take_needed(pass, block, error);
            if (step == TRACE_PAUSE || step == TRACE_FAILED)
                return step;
            if (!settle(pass, error))
                return TRACE_FAILED;
            pass->is_read = step == TRACE_END;
            pass->dry_since_ns = NEVER;
        }
        if (order_is_empty(order))
            return TRACE_END;
        if (take_first(pass, block) && pass->last_ns >= end_ns)
            break;
    }
    return TRACE_ENTRY;
}

void pass_close(Pass *pass)
{
    order_free(&pass->order);
    merge_close(pass->merge);
    pass->merge = NULL;
}
