/* Joins passes into a Trace. A later pass comes from a spool if the first was short or piped, and
 * else from the files again. */
#include "replay/trace/trace.h"

#include "common/duration.h"
#include "replay/trace/pass.h"
#include "replay/trace/spool.h"

/* A replay that will be silent for longer says so. */
#define NOTABLE_GAP_NS (300 * NS_PER_S)

struct Trace {
    const TraceSettings *settings;
    Tally tally, tally_of_repeats;
    Pass pass;
    Spool spool;
    SpoolCursor cursor;
    bool is_spooled; /* the spool has all that the first pass yielded so far */
    bool is_piped;
    uint64_t passes_done, pass_limit;
    int64_t offset_ns;      /* of the current pass */
    int64_t end_ns;         /* from which nothing is due within --duration */
    int64_t notable_gap_ns; /* in the trace's time */
    int64_t last_ns;
    bool has_yielded; /* in the current pass */
};

/* A span of the run in the trace's time. */
static int64_t before_speed(const TraceSettings *settings, int64_t span_ns)
{
    const double scaled_ns = (double)span_ns * settings->speed;
    return scaled_ns > 0 && scaled_ns < (double)LONGEST_NS ? (int64_t)scaled_ns : NEVER - 1;
}

bool trace_open(Trace **opened, const TraceSettings *settings, Error *error)
{
    Trace *trace = *opened = NEW(Trace);
    trace->settings = settings;
    trace->tally_of_repeats.is_silent = true;
    trace->pass_limit = settings->loops           ? settings->loops
                        : settings->should_repeat ? LOOP_FOREVER
                                                  : 1;
    trace->is_spooled = trace->pass_limit > 1;
    trace->end_ns = MAX(before_speed(settings, settings->duration_us * NS_PER_US), 1);
    const bool is_gap_chosen =
        settings->max_gap_us != NOT_GIVEN || settings->loop_gap_us != NOT_GIVEN;
    trace->notable_gap_ns =
        is_gap_chosen || settings->is_dry_run ? NEVER : before_speed(settings, NOTABLE_GAP_NS);
    if (!pass_open(&trace->pass, settings, &trace->tally, error)) {
        trace_close(trace);
        *opened = NULL;
        return false;
    }
    trace->is_piped = merge_facts(trace->pass.merge).is_piped;
    return true;
}

static bool keep_for_repeats(Trace *trace, Text records, Error *error)
{
    if (!trace->is_piped && spool_size(&trace->spool) >= SPOOL_MEMORY) {
        spool_free(&trace->spool);
        trace->is_spooled = false;
        return true;
    }
    if (!spool_make_room(&trace->spool, error))
        return false;
    buffer_append(&trace->spool.newest, records);
    return true;
}

static TraceStep read_repeats(Trace *trace, Buffer *block, size_t size, Error *error)
{
    while (block->size < size) {
        const RequestRecord *request;
        if (trace->cursor.position == trace->cursor.end)
            return TRACE_END;
        if (!spool_read(&trace->spool, &trace->cursor, &request, error))
            return TRACE_FAILED;
        buffer_append(block, frame_bytes(&request->frame));
    }
    return TRACE_ENTRY;
}

static TraceStep read_in_pass(Trace *trace, Buffer *block, size_t size, Error *error)
{
    if (trace->is_spooled && trace->passes_done > 0)
        return read_repeats(trace, block, size, error);
    const size_t start = block->size;
    const TraceStep step =
        pass_read(&trace->pass, block, size, trace->end_ns - trace->offset_ns, error);
    if (step != TRACE_FAILED && trace->is_spooled &&
        !keep_for_repeats(trace, text_after(buffer_text(block), start), error))
        return TRACE_FAILED;
    return step;
}

static bool refuse_empty(const Trace *trace, Error *error)
{
    Buffer causes = {0};
    for (Fate fate = SKIP_MALFORMED; fate < NOTE_STRAGGLER; fate++) {
        if (trace->tally.counts[fate])
            buffer_printf(&causes, "%s%s", causes.size ? "; " : "",
                          tally_describe(&trace->tally, fate).text);
    }
    const StringList *paths = &trace->settings->paths;
    const bool is_stdin = paths->count == 0 || input_is_stdin(paths->items[0]);
    error_format(error, STATUS_FAILED, "%s%s: nothing to replay (%s)",
                 is_stdin ? "standard input" : paths->items[0],
                 paths->count > 1 ? " and the rest" : "",
                 causes.size ? buffer_string(&causes) : "no request was found");
    buffer_free(&causes);
    return false;
}

/* From the first request of a pass to that of the next. The usual gap keeps the mean rate. */
static int64_t period_of(const Pass *pass)
{
    const int64_t span_ns = pass->last_ns - pass->first_ns;
    if (pass->settings->loop_gap_us != NOT_GIVEN)
        return span_ns + pass->settings->loop_gap_us * NS_PER_US;
    return span_ns ? span_ns + span_ns / (int64_t)MAX(pass->count - 1, 1) : NS_PER_S;
}

static bool begin_next_pass(Trace *trace, Error *error)
{
    trace->offset_ns = MIN(trace->offset_ns + period_of(&trace->pass), LONGEST_NS);
    pass_close(&trace->pass);
    if (!trace->is_spooled)
        return pass_open(&trace->pass, trace->settings, &trace->tally_of_repeats, error);
    trace->cursor.position = trace->cursor.block.size = trace->cursor.taken = 0;
    trace->cursor.end = spool_size(&trace->spool);
    return true;
}

static void warn_of_gap(Trace *trace, int64_t gap_ns)
{
    const int64_t seconds = (int64_t)((double)gap_ns / trace->settings->speed) / NS_PER_S;
    notice("the trace has a silence that lasts %s; --max-gap shortens it",
           duration_format(seconds / 60 * 60 * US_PER_S).text);
    trace->notable_gap_ns = NEVER;
}

/* Moves the records from `start` on to the time of their pass. False if --duration cuts any. */
static bool place_records(Trace *trace, Buffer *block, size_t start)
{
    for (size_t at = start; at < block->size;) {
        RequestRecord *request = request_record_at(block, at);
        const int64_t time_ns = MIN(request->due_ns + trace->offset_ns, LONGEST_NS);
        if (time_ns >= trace->end_ns) {
            block->size = at;
            return false;
        }
        if (UNLIKELY(time_ns - trace->last_ns > trace->notable_gap_ns))
            warn_of_gap(trace, time_ns - trace->last_ns);
        request->due_ns = trace->last_ns = time_ns;
        trace->has_yielded = true;
        at += request->frame.size;
    }
    return true;
}

bool trace_read(Trace *trace, Buffer *block, size_t size, Error *error)
{
    block->size = 0;
    while (block->size < size && !trace_has_ended(trace)) {
        const size_t start = block->size;
        const TraceStep step = read_in_pass(trace, block, size, error);
        if (!place_records(trace, block, start)) {
            trace->pass_limit = 0;
            return trace->has_yielded || trace->passes_done > 0 ||
                   error_set(error, "nothing to replay: the first request comes after --duration");
        }
        if (step != TRACE_END)
            return step != TRACE_FAILED;
        if (!trace->has_yielded)
            return refuse_empty(trace, error);
        trace->has_yielded = false;
        if (++trace->passes_done < trace->pass_limit && !begin_next_pass(trace, error))
            return false;
    }
    return true;
}

bool trace_has_ended(const Trace *trace)
{
    return trace->passes_done >= trace->pass_limit;
}

bool trace_is_piped(const Trace *trace)
{
    return trace->is_piped;
}

const Tally *trace_tally(const Trace *trace)
{
    return &trace->tally;
}

TraceSkips trace_skips(const Trace *trace)
{
    return tally_skips(&trace->tally);
}

void trace_print_notes(const Trace *trace)
{
    for (Fate fate = SKIP_WRITE; fate < FATE_COUNT; fate++) {
        if (trace->tally.counts[fate])
            notice("%s", tally_describe(&trace->tally, fate).text);
    }
}

void trace_close(Trace *trace)
{
    pass_close(&trace->pass);
    spool_free(&trace->spool);
    buffer_free(&trace->cursor.block);
    free(trace);
}
