/* Loaders run requests. A loader is opened once in each loader process, and is handed each request
 * when it is due and a slot is free; the waiting and the time stamps are done for it.
 *
 * With `--channel local` several are open in one process, each on its own thread. SIGINT and
 * SIGPIPE are ignored. A loader process is killed when the main process dies, so a child of its
 * own needs PR_SET_PDEATHSIG. Descriptors must be close-on-exec. */
#pragma once

#include "common/buffer.h"
#include "replay/request.h"
#include "replay/variant.h"

typedef struct Slots Slots;

/* A request in its slot. It stays in place, with its texts, until it is finished. */
typedef struct {
    Request request;
    Result result;  /* zeroed at the start, for the loader to fill in */
    uint32_t slot;  /* below `slot_count` */
    bool has_begun; /* set by `run_at_once` if the work goes on, so that its time counts */
    Buffer scratch; /* emptied at the start; for the result's texts */
    int64_t start_ns;
    Slots *owner;
} Job;

/* What it points to outlives the loader. */
typedef struct {
    const void *settings; /* the struct that the loader's own options filled */
    const char *target;   /* null without --target */
    bool allows_writes;
    int64_t timeout_us;
    uint32_t slot_count;
    uint64_t seed; /* different in each loader process */
} LoaderSetup;

/* A loader has either `run`, or `start` and what else it needs of the two after it. */
typedef struct {
    Variant variant;
    /* Whether requests act on something outside, so that writes must be asked for. */
    bool has_effects;
    /* Optional: the default of -c, if slots are costly. */
    uint32_t usual_slots;
    /* Optional: whether this --target selects the loader. The first in the table to claim wins. */
    bool (*claims)(const char *target);
    /* Optional: called once on each host, before its loaders open. A descriptor that it puts in
     * `*claim` stays open until they have ended. */
    bool (*reserve)(const char *target, bool allows_writes, int *claim, Error *error);
    /* Optional, as is `close`. A failure, error_usage included, ends the run before it starts. */
    bool (*open)(const LoaderSetup *setup, void **state, Error *error);

    /* Blocks until the job is done. Called on up to `slot_count` threads at once. */
    void (*run)(void *state, Job *job);
    /* Optional beside `run`: does the job on the loader's own thread if that takes no waiting,
     * which saves waking another. False leaves it to `run`. */
    bool (*run_at_once)(void *state, Job *job);

    /* Must not block. Calls job_finish, now or from a later `advance`. */
    void (*start)(void *state, Job *job);
    /* One descriptor, such as an epoll's, that is readable when `advance` has work. */
    int (*descriptor)(void *state);
    /* Does what can be done without blocking, and returns when to be called again at the latest,
     * or NEVER. Called after every batch of starts and every wait, whatever ended it. */
    int64_t (*advance)(void *state, int64_t now_ns);

    /* Started jobs may be left, if the run was cut off. No `run` is under way. */
    void (*close)(void *state);
} LoaderKind;

/* Stamps the end, copies the result and frees the slot. It never calls back into the loader. */
void job_finish(Job *job);
/* The same from `start`, for a job that did no work. */
void job_finish_instantly(Job *job);

/* Marks the result as failed. The texts must last until the job is finished. */
static inline void job_fail(Job *job, const char *code, Text cause)
{
    job->result.has_failed = true;
    job->result.code = text_of(code);
    job->result.failure = cause;
}

/* Finishes, as failed, a job that `start` cannot send. */
static inline void job_refuse(Job *job, const char *cause)
{
    job_fail(job, "unsent", text_of(cause));
    job_finish(job);
}

/* Raises the limit on open files, and fails if it is still too low for all the slots. */
MUST_CHECK bool loader_make_room_for_files(const LoaderSetup *setup, uint32_t files_per_slot,
                                           Error *error);

VariantTable loader_variant;
/* The loader that --target implies, or null. */
const LoaderKind *loader_for_target(const char *target);

extern const LoaderKind sleep_loader, null_loader, busy_loader, http_loader, file_loader,
    exec_loader;
