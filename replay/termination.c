#include "replay/termination.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

enum { GRACE_S = 2 };

static atomic_bool requested;

static void note_termination(int number)
{
    /* timeout(1) sends it twice, so a second one is no sign of impatience. */
    if (!atomic_exchange(&requested, true))
        alarm(GRACE_S);
}

void termination_defer(void)
{
    if (signal(SIGTERM, note_termination) == SIG_IGN)
        signal(SIGTERM, SIG_IGN);
}

bool termination_requested(void)
{
    return atomic_load_explicit(&requested, memory_order_relaxed);
}

void termination_resume(void)
{
    if (termination_requested()) {
        signal(SIGTERM, SIG_DFL);
        raise(SIGTERM);
    }
}
