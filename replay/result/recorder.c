#include "replay/result/recorder.h"

#define BLOCK_SIZE (128 * KIB)
#define FLUSH_NS (100 * NS_PER_MS)

void recorder_open(Recorder *recorder, Sink *sink, int64_t origin_ns, int64_t origin_us)
{
    *recorder = (Recorder){
        .sink = sink, .flush_by_ns = NEVER, .origin_ns = origin_ns, .origin_us = origin_us};
    account_init(&recorder->account);
    row_writer_open(&recorder->writer, &recorder->block);
}

static void write_block(Recorder *recorder)
{
    const int64_t before_ns = clock_now_ns();
    bool has_waited;
    sink_write(recorder->sink, &recorder->block, &has_waited);
    if (has_waited)
        account_add_stall(&recorder->account, LIMIT_OUTPUT, before_ns, clock_now_ns());
    recorder->last_row_size = 0;
    recorder->flush_by_ns = NEVER;
}

void recorder_add(Recorder *recorder, Row *row)
{
    const ResultRecord *result = row->result;
    const int64_t due_ns =
        row->request->flags & REQUEST_IS_IMMEDIATE ? result->start_ns : row->request->due_ns;
    row->due_us =
        (uint64_t)recorder->origin_us + (uint64_t)(due_ns - recorder->origin_ns) / NS_PER_US;
    row->elapsed_us = (uint64_t)(result->end_ns - due_ns) / NS_PER_US;
    row->wait_us = (uint64_t)(result->start_ns - due_ns) / NS_PER_US;
    if (recorder->block.size >= BLOCK_SIZE)
        write_block(recorder);
    const size_t size_before = recorder->block.size;
    row_append(&recorder->writer, &recorder->block, row);
    recorder->last_row_size = recorder->block.size - size_before;
    account_add(&recorder->account, row->request, result);
}

int64_t recorder_flush(Recorder *recorder, int64_t now_ns, bool expects_more)
{
    const size_t held_size = expects_more ? 0 : recorder->last_row_size;
    if (recorder->block.size == held_size)
        return NEVER;
    if (recorder->flush_by_ns == NEVER)
        recorder->flush_by_ns = now_ns + FLUSH_NS;
    if (now_ns < recorder->flush_by_ns)
        return recorder->flush_by_ns;
    Buffer held = {0};
    recorder->block.size -= held_size;
    buffer_append(&held, (Text){recorder->block.data + recorder->block.size, held_size});
    write_block(recorder);
    buffer_append(&recorder->block, buffer_text(&held));
    recorder->last_row_size = held_size;
    buffer_free(&held);
    return NEVER;
}

bool recorder_close(Recorder *recorder, bool is_finished, Error *error)
{
    if (is_finished && recorder->last_row_size)
        row_mark_last(&recorder->block);
    write_block(recorder);
    buffer_free(&recorder->block);
    return sink_close(recorder->sink, error);
}
