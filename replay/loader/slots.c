#include "replay/loader/slots.h"

#include "replay/due_queue.h"
#include "replay/loader/threads.h"
#include "replay/ticket.h"

typedef struct Slot Slot;

struct Slot {
    Job job;
    Ticket *ticket;
    bool waited;
    Slot *next_free;
};

struct Slots {
    SlotsSetup setup;
    const LoaderKind *kind; /* the threads' in place of a loader that blocks */
    void *state;
    bool refuses_writes; /* a plan may allow them in a trace, and not in the group that it feeds */
    Tickets tickets;
    DueQueue queue;
    LIST(Slot *) made; /* as they are first needed */
    Slot *first_free;
    uint32_t free_count;
    int64_t now_ns;         /* as last seen */
    int64_t full_until_ns;  /* when a slot last became the only free one */
    uint32_t instant_count; /* of jobs that took no time, since the clock was read for one */
    FreshResults fresh;
};

bool slots_open(Slots **slots, const SlotsSetup *setup, Error *error)
{
    Slots *made = NEW(Slots);
    const LoaderKind *kind = setup->kind;
    made->setup = *setup;
    made->kind = kind->run ? &threads_loader : kind;
    made->refuses_writes = kind->has_effects && !setup->loader.allows_writes;
    made->free_count = setup->loader.slot_count;
    made->full_until_ns = INT64_MIN;
    const LoaderSetup *loader = &made->setup.loader;
    if (kind->run ? threads_open(kind, loader, &made->state, error)
                  : !kind->open || kind->open(loader, &made->state, error)) {
        *slots = made;
        return true;
    }
    free(made);
    return false;
}

void slots_accept(Slots *slots, const RequestRecord *request)
{
    Ticket *ticket = tickets_issue(&slots->tickets, request);
    ticket->source = request->id;
    due_queue_push(&slots->queue, request->due_ns, ticket);
}

static int64_t read_clock(Slots *slots)
{
    if (!slots->setup.has_virtual_clock)
        slots->now_ns = clock_now_ns();
    return slots->now_ns;
}

static void conclude(Slots *slots, Ticket *ticket, ResultRecord *result)
{
    result->id = ticket->source;
    result->loader_plus_one = 1;
    slots->fresh.count++;
    slots->fresh.is_awaited |= (ticket->request->flags & REQUEST_IS_AWAITED) != 0;
    tickets_release(&slots->tickets, ticket);
}

void job_finish_at(Job *job, int64_t end_ns)
{
    Slots *slots = job->owner;
    Slot *slot = (Slot *)job;
    ResultRecord *result = result_record_append(slots->setup.results, &job->result);
    result->start_ns = job->start_ns;
    result->end_ns = end_ns;
    if (slot->waited)
        result->flags |= RESULT_WAITED_FOR_SLOT;
    const int64_t next_due_ns = due_queue_first(&slots->queue).due_ns;
    /* Slots that come free together have all been in the way. */
    if (next_due_ns < end_ns && (!slots->free_count || next_due_ns < slots->full_until_ns))
        result->flags |= RESULT_KEPT_OTHERS_WAITING;
    if (!slots->free_count)
        slots->full_until_ns = end_ns;
    conclude(slots, slot->ticket, result);
    slot->ticket = NULL;
    slot->next_free = slots->first_free;
    slots->first_free = slot;
    slots->free_count++;
}

void job_finish(Job *job)
{
    job_finish_at(job, read_clock(job->owner));
}

void job_finish_instantly(Job *job)
{
    /* So few take well under the microsecond that rows count in, and a reading costs as much as
     * one. */
    enum { JOBS_PER_READING = 8 };
    Slots *slots = job->owner;
    job_finish_at(job,
                  ++slots->instant_count % JOBS_PER_READING ? job->start_ns : read_clock(slots));
}

/* Within one page: the same few are written for every request, and a store that straddles two pages
 * takes longer than all the rest of a start. */
static Slot *new_slot(Slots *slots)
{
    enum { SLOT_ROOM = 512 };
    _Static_assert(sizeof(Slot) <= SLOT_ROOM, "a slot must fit its room");
    Slot *slot = aligned_alloc(SLOT_ROOM, SLOT_ROOM);
    if (!slot)
        memory_exhausted();
    *slot = (Slot){.job = {.slot = (uint32_t)slots->made.count, .owner = slots}};
    LIST_PUSH(&slots->made, slot);
    return slot;
}

static Slot *take_slot(Slots *slots)
{
    Slot *slot = slots->first_free ? slots->first_free : new_slot(slots);
    slots->first_free = slot->next_free;
    slots->free_count--;
    return slot;
}

static void start(Slots *slots, Ticket *ticket)
{
    Slot *slot = take_slot(slots);
    slot->ticket = ticket;
    slot->waited = ticket->request->due_ns < slots->full_until_ns ||
                   (ticket->request->flags & REQUEST_WAITED_FOR_SLOT);
    request_record_view(ticket->request, &slot->job.request);
    slot->job.result = (Result){0};
    slot->job.scratch.size = 0;
    slot->job.start_ns = slots->now_ns;
    if (UNLIKELY(slots->refuses_writes && request_is_write(&slot->job.request)))
        job_refuse(&slot->job, "it may change the target; see --allow-writes");
    else
        slots->kind->start(slots->state, &slot->job);
    /* A job that is over already has seen to the clock. */
    if (slot->ticket)
        read_clock(slots);
}

static void give_up(Slots *slots, Ticket *ticket)
{
    const bool was_full = !slots->free_count || ticket->request->due_ns < slots->full_until_ns;
    ResultRecord result =
        overload_give_up(&slots->setup.overload, ticket->request, !was_full, slots->now_ns);
    conclude(slots, ticket, &result);
    buffer_append(slots->setup.results, frame_bytes(&result.frame));
}

static int64_t limit_ns(const Slots *slots, const Ticket *ticket)
{
    return overload_limit_ns(&slots->setup.overload, ticket->request, slots->free_count > 0);
}

/* Whether any was started. */
static bool start_due(Slots *slots)
{
    bool has_started = false;
    for (DueEntry first;
         (first = due_queue_first(&slots->queue)).item && first.due_ns <= slots->now_ns;) {
        if (limit_ns(slots, first.item) <= slots->now_ns) {
            give_up(slots, due_queue_pop(&slots->queue));
        } else if (slots->free_count) {
            start(slots, due_queue_pop(&slots->queue));
            has_started = true;
        } else {
            break;
        }
    }
    return has_started;
}

int64_t slots_next_start_ns(const Slots *slots)
{
    return slots->free_count ? due_queue_first(&slots->queue).due_ns : NEVER;
}

int64_t slots_advance(Slots *slots, int64_t now_ns)
{
    const LoaderKind *kind = slots->kind;
    int64_t wake_ns = NEVER;
    slots->now_ns = now_ns;
    if (kind->advance) {
        wake_ns = kind->advance(slots->state, now_ns);
        read_clock(slots);
    }
    if (start_due(slots) && kind->advance)
        wake_ns = kind->advance(slots->state, slots->now_ns);
    const DueEntry first = due_queue_first(&slots->queue);
    const int64_t next_ns =
        first.item && !slots->free_count ? limit_ns(slots, first.item) : first.due_ns;
    return MIN(wake_ns, next_ns);
}

int slots_descriptor(const Slots *slots)
{
    return slots->kind->descriptor ? slots->kind->descriptor(slots->state) : -1;
}

size_t slots_queued(const Slots *slots)
{
    return due_queue_count(&slots->queue);
}

FreshResults *slots_fresh_results(Slots *slots)
{
    return &slots->fresh;
}

void slots_drain(Slots *slots)
{
    slots->setup.overload.is_draining = true;
}

void slots_close(Slots *slots)
{
    if (!slots)
        return;
    if (slots->kind->close)
        slots->kind->close(slots->state);
    for (size_t i = 0; i < slots->made.count; i++) {
        buffer_free(&slots->made.items[i]->job.scratch);
        free(slots->made.items[i]);
    }
    free(slots->made.items);
    due_queue_free(&slots->queue);
    tickets_free(&slots->tickets);
    free(slots);
}
