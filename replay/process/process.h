/* Where a loader runs: on a thread of the main process, in a local child or on a remote host. Each
 * is spawned, told what to do over its control channel, and stopped. */
#pragma once

#include <pthread.h>

#include "replay/channel/channel.h"

/* Makes ts-replay serve another over stdin and stdout. It then prints the greeting first. */
#define SERVE_ARGUMENT "--serve"

typedef struct {
    Channel control;
    pid_t pid;
    pthread_t thread;
} Process;

typedef struct {
    const FarEnd *data;   /* whose descriptors the process inherits */
    const char *launcher; /* for a remote one, as is `program`, which may be null */
    const char *program;
} ProcessSetup;

typedef struct {
    bool greets;
    /* Whether it keeps its own time and has loaders of its own. */
    bool is_host;
    bool (*spawn)(Process *process, const ProcessSetup *setup, Error *error);
    /* Closes the control channel, gives the process so long to go, and then ends it. Appends how
     * it ended, if that was by itself and says something. */
    void (*stop)(Process *process, int64_t patience_ns, Buffer *ending);
} ProcessKind;

extern const ProcessKind main_process, local_process, remote_process;

/* What a FRAME_CONFIGURE begins with. */
typedef struct {
    FarEnd data;
    uint64_t seed;
    uint32_t has_data_channel; /* if not, requests come over the control channel */
    uint32_t is_host;
} Briefing;

/* What every ts-replay process does first. */
void process_prepare(void);
