#include "replay/trace/pass.h"

#include "common/intern.h"

#define USUAL_WINDOW (16 * MIB)
#define SMALL_WINDOW (256 * KIB)

bool pass_open(Pass *pass, const TraceSettings *settings, Tally *tally, Error *error)
{
    *pass = (Pass){.settings = settings, .tally = tally};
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

static ALWAYS_INLINE bool fill_window(Pass *pass, Error *error)
{
    while (!pass->is_read && order_has_room(&pass->order)) {
        const TraceEntry *entry;
        if (!merge_next(pass->merge, &entry, error))
            return false;
        pass->is_read = !entry;
        if (entry)
            order_add(&pass->order, entry);
    }
    return true;
}

static bool set_origin(Pass *pass, Error *error)
{
    const int64_t first_ns = due_queue_first(&pass->order.waiting).due_ns;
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

/* Turns a recorded time into one of the replay. */
static ALWAYS_INLINE void pace(Pass *pass, Request *request)
{
    const int64_t max_gap_us = pass->settings->max_gap_us;
    const int64_t longest_gap_ns = max_gap_us == NOT_GIVEN ? LONGEST_NS : max_gap_us * NS_PER_US;
    const int64_t gap_ns = MIN(request->time_ns - pass->recorded_ns, longest_gap_ns);
    pass->recorded_ns = request->time_ns;
    request->time_ns = pass->last_ns = MIN(pass->last_ns + gap_ns, LONGEST_NS);
    if (pass->count++ == 0)
        pass->first_ns = pass->last_ns;
}

static bool is_in_shard(Pass *pass, const Request *request)
{
    const Shard shard = pass->settings->shard;
    if (!request->user.size)
        return pass->userless_count++ % shard.count == shard.index;
    /* Not the plain remainder, by which a dispatcher then shares these users among its loaders. */
    Random mixer = {text_hash(request->user)};
    return random_below(&mixer, shard.count) == shard.index;
}

bool pass_next(Pass *pass, Request *request, bool *has_request, Error *error)
{
    while (fill_window(pass, error)) {
        *has_request = !order_is_empty(&pass->order);
        if (!*has_request)
            return true;
        if (UNLIKELY(!pass->has_origin) && !set_origin(pass, error))
            return false;
        order_take(&pass->order, request);
        if (request->time_ns < pass->origin_ns) {
            pass->tally->counts[SKIP_BEFORE_START]++;
            continue;
        }
        pace(pass, request);
        if (!pass->settings->shard.count || is_in_shard(pass, request))
            return true;
        pass->tally->counts[SKIP_OTHER_SHARD]++;
    }
    return false;
}

void pass_close(Pass *pass)
{
    order_free(&pass->order);
    merge_close(pass->merge);
    pass->merge = NULL;
}
