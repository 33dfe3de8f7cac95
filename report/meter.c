#include "report/meter.h"

#include "common/parallel.h"

Meter meter_new(void)
{
    return (Meter){.counter = bin_counter_new()};
}

void meter_allow_threads(Meter *meter, size_t threads)
{
    meter->helper_count = threads - 1;
    meter->helpers = memory_new(meter->helper_count, sizeof(Meter));
}

static void free_own(Meter *meter)
{
    bin_counter_free(meter->counter);
    cell_sum_free(&meter->sum);
    arena_free(&meter->arena);
}

void meter_free(Meter *meter)
{
    for (size_t i = 0; i < meter->helper_count; i++)
        free_own(&meter->helpers[i]);
    free(meter->helpers);
    free_own(meter);
}

const Cell *meter_drain(Meter *meter, CellSum *sum, Text label)
{
    Cell *cell = arena_take(&meter->arena, sizeof *cell);
    *cell = cell_sum_result(sum, meter->counter, &meter->arena);
    cell->label = label;
    cell_sum_clear(sum);
    return cell;
}

typedef struct {
    Meter *meter;
    MeterJob *job;
    void *context;
} Sharing;

static void do_slice(void *context, size_t first, size_t end, size_t thread)
{
    const Sharing *sharing = context;
    Meter *meter = thread ? &sharing->meter->helpers[thread - 1] : sharing->meter;
    if (!meter->counter)
        *meter = meter_new();
    for (size_t item = first; item < end; item++)
        sharing->job(sharing->context, item, meter);
}

void meter_share(Meter *meter, size_t count, MeterJob *job, void *context)
{
    enum { SLICE_SIZE = 512 };
    parallel_for(count, SLICE_SIZE, 1 + meter->helper_count, do_slice,
                 &(Sharing){meter, job, context});
    for (size_t i = 0; i < meter->helper_count; i++) {
        Meter *helper = &meter->helpers[i];
        if (helper->counter)
            cell_sum_add(&meter->sum, meter_drain(helper, &helper->sum, TEXT("")), meter->counter);
    }
}
