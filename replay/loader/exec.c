/* The exec loader: runs the user's program once for each slot, and exchanges a JSON line with it
 * for each request. A trace's text goes only into those lines. */
#include <sys/epoll.h>
#include <unistd.h>

#include "replay/loader/exec/worker.h"

#define START_PATIENCE_NS (5 * NS_PER_S)
/* Less than the main process waits for a loader to exit. */
#define EXIT_PATIENCE_NS (2 * NS_PER_S)
enum { EVENT_BATCH = 256, OWN_VARIABLES = 2 };

typedef struct {
    const char *command;
} ExecSettings;

typedef struct {
    Crew crew;
    Worker *workers; /* by slot */
    uint32_t worker_count;
    int64_t timeout_ns;
    int64_t check_ns; /* no request times out before this */
} ExecLoader;

static const Option options[] = {
    {"command", 0, "COMMAND",
     "run this once for each slot; it reads requests and writes replies, a JSON line each",
     option_string, .offset = offsetof(ExecSettings, command)},
    {0},
};

/* The first OWN_VARIABLES strings are new. */
static char **new_environment(const LoaderSetup *setup)
{
    LIST(char *) variables = {0};
    LIST_PUSH(&variables, memory_printf("TS_REPLAY_TARGET=%s", setup->target ? setup->target : ""));
    LIST_PUSH(&variables, memory_printf("TS_REPLAY_ALLOW_WRITES=%d", setup->allows_writes));
    for (char **variable = environ; *variable; variable++) {
        if (!text_starts_with(text_of(*variable), TEXT("TS_REPLAY_TARGET=")) &&
            !text_starts_with(text_of(*variable), TEXT("TS_REPLAY_ALLOW_WRITES=")))
            LIST_PUSH(&variables, *variable);
    }
    LIST_PUSH(&variables, NULL);
    return variables.items;
}

static bool await(bool (*is_so)(const Program *), const Program *program, int64_t until_ns)
{
    const struct timespec pause = clock_timespec(NS_PER_MS / 2);
    while (!is_so(program)) {
        if (clock_now_ns() >= until_ns)
            return false;
        nanosleep(&pause, NULL);
    }
    return true;
}

static void close_exec(void *state)
{
    ExecLoader *loader = state;
    for (uint32_t i = 0; i < loader->worker_count; i++)
        program_dismiss(&loader->workers[i].program);
    const int64_t until_ns = clock_now_ns() + EXIT_PATIENCE_NS;
    for (uint32_t i = 0; i < loader->worker_count; i++) {
        await(program_has_exited, &loader->workers[i].program, until_ns);
        worker_free(&loader->workers[i]);
    }
    for (size_t i = 0; i < OWN_VARIABLES; i++)
        free(loader->crew.environment[i]);
    close(loader->crew.epoll);
    free(loader->crew.environment);
    free(loader->workers);
    free(loader);
}

static bool has_read_or_exited(const Program *program)
{
    return program_has_read(program) || program_has_exited(program);
}

static bool await_ready(Program *program, Error *error)
{
    /* The main process gives up on a loader that takes too long to open. */
    if (!await(has_read_or_exited, program, clock_now_ns() + START_PATIENCE_NS)) {
        notice("waiting for the --command to begin reading its stdin");
        await(has_read_or_exited, program, NEVER);
    }
    if (!program_has_exited(program))
        return true;
    Buffer ending = {0};
    program_stop(program, &ending);
    error_set(error,
              "the --command ended before its first request (%s); it must read them in a loop",
              buffer_string(&ending));
    buffer_free(&ending);
    return false;
}

/* The run waits until all are ready, so that their start is in no request's time. */
static bool launch(ExecLoader *loader, uint32_t from, uint32_t until, Error *error)
{
    for (uint32_t i = from; i < until; i++) {
        loader->workers[i].crew = &loader->crew;
        if (!worker_launch(&loader->workers[i], error))
            return false;
    }
    for (uint32_t i = from; i < until; i++) {
        if (!await_ready(&loader->workers[i].program, error))
            return false;
    }
    return true;
}

static bool open_exec(const LoaderSetup *setup, void **state, Error *error)
{
    const char *command = ((const ExecSettings *)setup->settings)->command;
    if (!command)
        return error_usage(error, "the exec loader needs a --command");
    if (!loader_make_room_for_files(setup, PROGRAM_DESCRIPTORS, error))
        return false;
    const int epoll = epoll_create1(EPOLL_CLOEXEC);
    if (epoll < 0)
        return error_errno(error, "cannot make an epoll");
    ExecLoader *loader = *state = NEW(ExecLoader);
    *loader = (ExecLoader){.crew = {command, new_environment(setup), epoll, false},
                           .workers = memory_new(setup->slot_count, sizeof(Worker)),
                           .worker_count = setup->slot_count,
                           .timeout_ns = setup->timeout_us * NS_PER_US,
                           .check_ns = NEVER};
    /* One goes first, so that a wrong command complains once. */
    if (launch(loader, 0, 1, error) && launch(loader, 1, loader->worker_count, error))
        return true;
    close_exec(loader);
    return false;
}

static void start(void *state, Job *job)
{
    ExecLoader *loader = state;
    loader->check_ns = MIN(loader->check_ns, job->start_ns + loader->timeout_ns);
    worker_start(&loader->workers[job->slot], job);
}

static int descriptor(void *state)
{
    return ((ExecLoader *)state)->crew.epoll;
}

static void time_out_late(ExecLoader *loader, int64_t now_ns)
{
    loader->check_ns = NEVER;
    for (uint32_t i = 0; i < loader->worker_count; i++) {
        Worker *worker = &loader->workers[i];
        const int64_t limit_ns = worker->job ? worker->job->start_ns + loader->timeout_ns : NEVER;
        if (limit_ns <= now_ns)
            worker_time_out(worker);
        else
            loader->check_ns = MIN(loader->check_ns, limit_ns);
    }
}

static int64_t advance(void *state, int64_t now_ns)
{
    ExecLoader *loader = state;
    struct epoll_event events[EVENT_BATCH];
    const int count = epoll_wait(loader->crew.epoll, events, EVENT_BATCH, 0);
    for (int i = 0; i < count; i++)
        worker_attend(events[i].data.ptr);
    if (loader->check_ns <= now_ns)
        time_out_late(loader, now_ns);
    return loader->check_ns;
}

const LoaderKind exec_loader = {
    .variant = {.name = "exec", .options = options, .settings_size = sizeof(ExecSettings)},
    .has_effects = true,
    .usual_slots = 16,
    .open = open_exec,
    .start = start,
    .descriptor = descriptor,
    .advance = advance,
    .close = close_exec,
};
