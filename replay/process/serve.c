#include "replay/process/serve.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "replay/channel/stream.h"
#include "replay/process/greeting.h"
#include "replay/process/process.h"

#define FAREWELL_PATIENCE_NS NS_PER_S

static bool await_briefing(Channel *control, Briefing *briefing, Section *section)
{
    Poller poller = {0};
    const Frame *frame;
    while (!(frame = channel_next(control)) && !control->has_ended) {
        channel_wait(control, &poller, NEVER);
        channel_receive(control);
    }
    poller_free(&poller);
    if (!frame || frame->type != FRAME_CONFIGURE)
        return false;
    const Text text = message_text((const Message *)frame);
    if (text.size < sizeof *briefing)
        return false;
    memcpy(briefing, text.data, sizeof *briefing);
    section_read(section, text_after(text, sizeof *briefing));
    FarEnd *far = &briefing->data;
    far->host[sizeof far->host - 1] = far->port[sizeof far->port - 1] = '\0';
    return far->descriptor_count <= FAR_END_DESCRIPTORS;
}

static bool join_data(Uplink *uplink, const Briefing *briefing, const GroupPlan *group,
                      Channel *data, Error *error)
{
    if (!briefing->has_data_channel)
        return true;
    if (group->channel->is_in_process)
        return error_set(error, "a %s channel cannot lead here", group->channel->variant.name);
    uplink->data = data;
    return group->channel->join(&briefing->data, data, error);
}

static void finish_sending(Channel *control)
{
    Poller poller = {0};
    const int64_t until_ns = clock_now_ns() + FAREWELL_PATIENCE_NS;
    for (channel_flush(control); control->is_full && clock_now_ns() < until_ns;
         channel_flush(control))
        channel_wait(control, &poller, until_ns);
    poller_free(&poller);
}

static void play_role(Channel *control, const Briefing *briefing, const Section *section)
{
    Uplink uplink = {.control = control, .data = control};
    Channel data = {0};
    GroupPlan group;
    Error error;
    int64_t cpu_ns = 0;
    if (group_plan_build(&group, section, &error) &&
        join_data(&uplink, briefing, &group, &data, &error) &&
        (briefing->is_host ? serve_host(&uplink, &group, briefing->seed, &cpu_ns, &error)
                           : serve_loader(&uplink, &group, briefing->seed, &cpu_ns, &error)))
        message_append(&control->outbox, FRAME_STOPPED, cpu_ns, 0, TEXT(""));
    else
        uplink_send_failure(&uplink, &error);
    finish_sending(control);
    channel_close(&data);
    group_plan_free(&group);
}

void serve(Channel *control)
{
    Briefing briefing;
    Section section = {0};
    if (await_briefing(control, &briefing, &section))
        play_role(control, &briefing, &section);
    section_free_settings(&section);
    channel_close(control);
}

/* Moves the channel out of reach of whatever a loader, or a child of it, reads or prints. */
static bool take_standard_streams(Channel *control, Error *error)
{
    if (isatty(STDIN_FILENO))
        return error_usage(error, "%s is for --remote to start, and not on a terminal",
                           SERVE_ARGUMENT);
    const int in = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
    const int out = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    /* If the other side has given up already, it has said why. */
    if (in < 0 || out < 0 || close(STDIN_FILENO) != 0 || open("/dev/null", O_RDONLY) < 0 ||
        dup2(STDERR_FILENO, STDOUT_FILENO) < 0 || !(greeting_write(out) || errno == EPIPE))
        return error_errno(error, "cannot use stdin and stdout");
    stream_open(control, in, out);
    return true;
}

int serve_standard_streams(void)
{
    Channel control;
    Error error;
    signal(SIGINT, SIG_IGN);
    if (!take_standard_streams(&control, &error))
        return error_report(&error);
    serve(&control);
    return STATUS_DONE;
}
