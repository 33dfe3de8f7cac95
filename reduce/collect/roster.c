#include "reduce/collect/roster.h"

#include "common/unicode.h"
#include "reduce/collect/hosts.h"

enum { NAME_SIZE_LIMIT = 512, LEAST_SLOTS = 8, HOST_MARK = 'H', GROUP_MARK = 'G' };

static void set_slots(Origin *origin, size_t count)
{
    origin->slots = memory_resize(NULL, count, sizeof *origin->slots);
    origin->slot_mask = count - 1;
    for (size_t i = 0; i < count; i++)
        origin->slots[i] = (ThreadCount){WINDOW_UNDATED, .earliest_start_us = INT64_MAX};
}

static ThreadCount *probe(const Origin *origin, int64_t window_start_us)
{
    for (size_t i = hash_window(window_start_us);; i++) {
        ThreadCount *slot = &origin->slots[i & origin->slot_mask];
        if (slot->window_start_us == window_start_us || slot->window_start_us == WINDOW_UNDATED)
            return slot;
    }
}

static void grow(Origin *origin)
{
    ThreadCount *old = origin->slots;
    const size_t old_count = origin->slot_mask + 1;
    set_slots(origin, 2 * old_count);
    for (size_t i = 0; i < old_count; i++) {
        if (old[i].window_start_us != WINDOW_UNDATED)
            *probe(origin, old[i].window_start_us) = old[i];
    }
    free(old);
}

ThreadCount *origin_find_window(Origin *origin, int64_t window_start_us)
{
    if (2 * origin->window_count > origin->slot_mask)
        grow(origin);
    ThreadCount *home = &origin->slots[hash_window(window_start_us) & origin->slot_mask];
    ThreadCount *slot = probe(origin, window_start_us);
    origin->window_count += slot->window_start_us == WINDOW_UNDATED;
    slot->window_start_us = window_start_us;
    /* The window in use takes its home slot; probing finds the other one further on. */
    const ThreadCount found = *slot;
    *slot = *home;
    *home = found;
    return home;
}

Origin *roster_find(Roster *roster, Text host, Text thread)
{
    roster->name.size = 0;
    buffer_append_byte(&roster->name, host.size ? HOST_MARK : GROUP_MARK);
    unicode_append_repaired(&roster->name, host.size ? host : group_that_may_name_host(thread),
                            NAME_SIZE_LIMIT);
    const uint32_t number = intern(&roster->names, buffer_text(&roster->name));
    if (number == roster->origins.count) {
        Origin *origin = NEW(Origin);
        origin->first_start_us = SPAN_EMPTY.first_start_us;
        origin->last_end_us = SPAN_EMPTY.last_end_us;
        set_slots(origin, LEAST_SLOTS);
        LIST_PUSH(&roster->origins, origin);
    }
    return number < ORIGIN_LIMIT ? roster->origins.items[number] : NULL;
}

static Worker make_worker(const Origin *origin, Text name, int64_t interval_us)
{
    Worker worker = {
        .samples = origin->samples,
        .failures = origin->failures,
        .checksum = origin->checksum,
        .span = {origin->first_start_us, origin->last_end_us},
    };
    buffer_append(&worker.host, name);
    ThreadCountList counts = {0};
    for (size_t i = 0; i <= origin->slot_mask; i++) {
        const ThreadCount count = origin->slots[i];
        if (count.window_start_us == WINDOW_UNDATED)
            continue;
        LIST_PUSH(&counts, count);
        worker.span =
            span_join(worker.span, (Span){count.earliest_start_us, count.earliest_start_us});
    }
    worker_set_threads(&worker, interval_us, &counts);
    free(counts.items);
    return worker;
}

uint64_t roster_rows(const Roster *roster)
{
    uint64_t rows = 0;
    for (size_t i = 0; i < roster->origins.count; i++)
        rows += roster->origins.items[i]->samples - roster->origins.items[i]->rows_saved;
    return rows;
}

void roster_hand_over(Roster *roster, int64_t interval_us, WorkerPieceList *pieces)
{
    for (size_t i = 0; i < roster->origins.count; i++) {
        const Text name = roster->names.texts.items[i];
        const Worker worker =
            make_worker(roster->origins.items[i], text_after(name, 1), interval_us);
        LIST_PUSH(pieces, (WorkerPiece){worker, name.data[0] == GROUP_MARK});
    }
    roster_free(roster);
}

void roster_free(Roster *roster)
{
    for (size_t i = 0; i < roster->origins.count; i++) {
        free(roster->origins.items[i]->slots);
        free(roster->origins.items[i]);
    }
    free(roster->origins.items);
    intern_free(&roster->names);
    buffer_free(&roster->name);
    *roster = (Roster){0};
}
