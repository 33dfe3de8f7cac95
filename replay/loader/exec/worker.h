/* One slot's conversation with its program: a line out, a line back. A program that dies, is late
 * or talks out of turn is killed, and started again for the slot's next request. */
#pragma once

#include "replay/loader/exec/program.h"
#include "replay/loader/loader.h"

/* What the workers of one loader share. */
typedef struct {
    const char *command;
    char **environment;
    int epoll; /* whose events point to workers */
    bool has_warned;
} Crew;

/* Zeroed, with `crew` set. */
typedef struct {
    Crew *crew;
    Program program;
    Job *job; /* null between requests */
    Buffer request, reply;
    size_t written;   /* of the request */
    bool awaits_room; /* in the program's stdin */
} Worker;

/* Starts the program and writes a space to it, which the first line will then begin with. Once
 * that has been read, the program is ready. */
MUST_CHECK bool worker_launch(Worker *worker, Error *error);
/* The job is finished now, or by one of the next two. */
void worker_start(Worker *worker, Job *job);
/* For an event on one of its pipes. */
void worker_attend(Worker *worker);
void worker_time_out(Worker *worker);
void worker_free(Worker *worker);
