#include "replay/loader/exec/worker.h"

#include <errno.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "replay/loader/exec/line.h"

#define READ_SIZE (4 * KIB)
#define LONGEST_REPLY MIB

static bool watch(Worker *worker, int change, int fd, uint32_t events)
{
    return epoll_ctl(worker->crew->epoll, change, fd,
                     &(struct epoll_event){events, {.ptr = worker}}) == 0;
}

static void stop(Worker *worker, Buffer *ending)
{
    program_stop(&worker->program, ending);
    worker->awaits_room = false;
}

bool worker_launch(Worker *worker, Error *error)
{
    Program *program = &worker->program;
    if (!program_start(program, worker->crew->command, worker->crew->environment, error))
        return false;
    /* If it has exited already, the end of its output will tell. */
    if ((write(program->input, " ", 1) == 1 || errno == EPIPE) &&
        watch(worker, EPOLL_CTL_ADD, program->output, EPOLLIN))
        return true;
    error_errno(error, "cannot talk to the --command");
    stop(worker, NULL);
    return false;
}

static void finish(Worker *worker)
{
    Job *job = worker->job;
    worker->job = NULL;
    job_finish(job);
}

static void break_off(Worker *worker, const char *code, Text cause)
{
    stop(worker, NULL);
    job_fail(worker->job, code, cause);
    finish(worker);
}

static void report_death(Worker *worker)
{
    Buffer *cause = &worker->job->scratch;
    buffer_append(cause, TEXT("the command ended without a reply ("));
    stop(worker, cause);
    buffer_append_byte(cause, ')');
    break_off(worker, "died", buffer_text(cause));
}

static void send_request(Worker *worker)
{
    const int input = worker->program.input;
    const Text rest = text_after(buffer_text(&worker->request), worker->written);
    const ssize_t count = write(input, rest.data, rest.size);
    if (count < 0 && errno != EAGAIN && errno != EINTR) {
        report_death(worker);
        return;
    }
    worker->written += (size_t)MAX(count, 0);
    const bool has_more = worker->written < worker->request.size;
    if (has_more != worker->awaits_room &&
        watch(worker, has_more ? EPOLL_CTL_ADD : EPOLL_CTL_DEL, input, EPOLLOUT))
        worker->awaits_room = has_more;
}

void worker_start(Worker *worker, Job *job)
{
    Error error;
    worker->request.size = worker->reply.size = worker->written = 0;
    const char *refusal = line_append_request(&worker->request, &job->request);
    if (!refusal && !worker->program.pid && !worker_launch(worker, &error))
        refusal = error.message;
    if (refusal) {
        job_refuse(job, refusal);
        return;
    }
    worker->job = job;
    send_request(worker);
}

/* The reply has `fresh_size` new bytes at its end. */
static void take_reply(Worker *worker, size_t fresh_size)
{
    const Text reply = buffer_text(&worker->reply);
    const char *end = memchr(reply.data + reply.size - fresh_size, '\n', fresh_size);
    if (!end) {
        if (reply.size > LONGEST_REPLY)
            break_off(worker, "bad reply", TEXT("it is longer than 1 MB"));
        return;
    }
    const Text line = {reply.data, (size_t)(end - reply.data)};
    if (!line_take_reply(worker->job, line)) {
        stop(worker, NULL);
        finish(worker);
    } else if (line.size + 1 < reply.size || worker->written < worker->request.size) {
        break_off(worker, "bad reply", TEXT("expected one line, after the whole request"));
    } else {
        finish(worker);
    }
}

/* No row will tell of this. */
static void stop_idle(Worker *worker, bool has_spoken)
{
    if (!worker->crew->has_warned)
        notice("the --command %s between requests, and will be started again",
               has_spoken ? "wrote to stdout" : "ended");
    worker->crew->has_warned = true;
    stop(worker, NULL);
}

void worker_attend(Worker *worker)
{
    if (worker->job && worker->awaits_room)
        send_request(worker);
    if (!worker->program.pid)
        return;
    const ssize_t count =
        read(worker->program.output, buffer_reserve(&worker->reply, READ_SIZE), READ_SIZE);
    if (count < 0 && (errno == EAGAIN || errno == EINTR))
        return;
    if (!worker->job) {
        stop_idle(worker, count > 0);
    } else if (count <= 0) {
        report_death(worker);
    } else {
        worker->reply.size += (size_t)count;
        take_reply(worker, (size_t)count);
    }
}

void worker_time_out(Worker *worker)
{
    break_off(worker, "timeout", TEXT("no reply within --timeout (does the command flush?)"));
}

void worker_free(Worker *worker)
{
    stop(worker, NULL);
    buffer_free(&worker->request);
    buffer_free(&worker->reply);
}
