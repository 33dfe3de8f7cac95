/* Channel frames: any bytes, in pieces of any size, into the near and the far end of a link. Each
 * request that the near end has sent must end exactly once. */
#include "replay/loader/slots.h"
#include "replay/process/greeting.h"
#include "replay/process/link.h"
#include "replay/process/uplink.h"
#include "replay/result/row.h"
#include "tests/support/fuzz.h"
#include "tests/support/reduction.h"

enum { OUTSTANDING = 4 };

typedef struct {
    Text rest;
    size_t piece_size;
} Script;

static ssize_t read_script(void *state, char *buffer, size_t capacity)
{
    Script *script = state;
    const Text piece = text_head(script->rest, MIN(script->piece_size, capacity));
    if (!piece.size)
        return TRANSPORT_CLOSED;
    memcpy(buffer, piece.data, piece.size);
    script->rest = text_after(script->rest, piece.size);
    return (ssize_t)piece.size;
}

static ssize_t discard(void *state, Text bytes)
{
    return (ssize_t)bytes.size;
}

static void close_script(void *state)
{
}

static const Transport scripted = {.read = read_script, .write = discard, .close = close_script};

static void write_row(void *context, Ticket *ticket, const ResultRecord *result)
{
    Buffer row = {0};
    RowWriter writer;
    row_writer_open(&writer, &row);
    row_append(&writer, &row, &(Row){.request = ticket->request, .result = result});
    buffer_free(&row);
    ((int *)context)[ticket->id]++;
}

static void stop(Process *process, int64_t patience_ns, Buffer *ending)
{
    channel_close(&process->control);
}

static void into_near_end(Script script, const GroupPlan *group, LinkState state)
{
    static const ProcessKind host = {.is_host = true, .stop = stop};
    int endings[OUTSTANDING] = {0};
    Tickets tickets = {.handle_result = write_row, .context = endings};
    Link link = {.outlet = {.outstanding = OUTSTANDING, .loader_count = 2},
                 .setup = {.group = group, .launcher = "ssh", .tickets = &tickets},
                 .kind = &host,
                 .process = {.control = {.transport = &scripted, .state = &script}},
                 .data = &link.process.control,
                 .state = state,
                 .next_ping_ns = NEVER};
    for (int i = 0; i < OUTSTANDING; i++) {
        const RequestRecord request = {.frame = {sizeof request, FRAME_REQUEST}};
        Ticket *ticket = tickets_issue(&tickets, &request);
        ticket->route[ticket->depth++] = &link.outlet;
    }
    while (link.state != LINK_CLOSED) {
        link.data->may_read = true;
        link_receive(&link, 0);
    }
    for (int i = 0; i < OUTSTANDING; i++) {
        if (endings[i] != 1)
            abort();
    }
    link_close(&link);
    tickets_free(&tickets);
}

static void accept_request(void *slots, const RequestRecord *request)
{
    slots_accept(slots, request);
}

static void into_far_end(Script script)
{
    Channel channel = {.transport = &scripted, .state = &script};
    Uplink uplink = {.control = &channel, .data = &channel};
    const SlotsSetup setup = {
        &sleep_loader, {.slot_count = 2}, {.deadline_us = 5}, true, &channel.outbox};
    Slots *slots;
    Error error;
    if (!slots_open(&slots, &setup, &error))
        abort();
    for (int64_t now_ns = 0; !uplink.is_stopping; now_ns += NS_PER_US) {
        channel.may_read = true;
        uplink_receive(&uplink, accept_request, slots);
        slots_advance(slots, now_ns);
    }
    slots_close(slots);
    channel_close(&channel);
}

/* Whole frames, which the input then overlays, so that most runs get past the first check. */
static void overlay(Buffer *frames, const uint8_t *data, size_t size)
{
    message_append(frames, FRAME_READY, 1, 1, TEXT(""));
    result_record_append(frames, &(Result){.code = TEXT("a,b"), .url = TEXT("/")})->id = 1;
    message_append(frames, FRAME_PONG, 0, 0, TEXT(""));
    message_append(frames, FRAME_FAILED, 1, 0, TEXT("cause"));
    request_record_append(frames, &(Request){.label = TEXT("label"), .service_ns = 9});
    for (size_t i = 0; i < MIN(size, frames->size); i++)
        frames->data[i] = (char)(frames->data[i] ^ (char)data[i]);
}

static void after_greeting(Script script, const GroupPlan *group)
{
    Buffer greeted = {0};
    const int fd = memory_file_with(TEXT(""));
    require(greeting_write(fd));
    append_file(&greeted, fd);
    close(fd);
    buffer_append(&greeted, script.rest);
    into_near_end((Script){buffer_text(&greeted), script.piece_size}, group, LINK_AWAITS_GREETING);
    buffer_free(&greeted);
}

/* What the far end does with the settings in its briefing. */
static void configure(Text settings)
{
    Section section = {0};
    GroupPlan group;
    Error error = {0};
    section_read(&section, settings);
    require(group_plan_build(&group, &section, &error) || *error.message);
    group_plan_free(&group);
    section_free_settings(&section);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const Section no_settings;
    GroupPlan group;
    Error error;
    if (!size || !group_plan_build(&group, &no_settings, &error))
        return 0;
    group.slot_count = 1;
    Buffer frames = {0};
    overlay(&frames, data + 1, size - 1);
    const size_t piece_size = (size_t)data[0] + 1;
    const Script raw = {{(const char *)data + 1, size - 1}, piece_size};
    into_near_end(raw, &group, LINK_AWAITS_GREETING);
    into_near_end(raw, &group, LINK_RUNNING);
    into_near_end((Script){buffer_text(&frames), piece_size}, &group, LINK_AWAITS_READY);
    into_far_end(raw);
    const size_t request_size = sizeof(RequestRecord) + FRAME_ALIGNMENT;
    into_far_end(
        (Script){text_after(buffer_text(&frames), frames.size - request_size), piece_size});
    after_greeting((Script){buffer_text(&frames), piece_size}, &group);
    configure(raw.rest);
    buffer_free(&frames);
    group_plan_free(&group);
    return 0;
}
