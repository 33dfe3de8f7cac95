#include "replay/termination.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

enum { GRACE_S = 2 };

static atomic_int last_signal;

static void note_termination(int number)
{
    /* timeout(1) sends it twice, so a second one is no sign of impatience. */
    if (!atomic_exchange(&last_signal, number))
        alarm(GRACE_S);
}

/* One that is ignored, as under nohup, stays so. */
static void defer(int number)
{
    if (signal(number, note_termination) == SIG_IGN)
        signal(number, SIG_IGN);
}

void termination_defer(void)
{
    defer(SIGTERM);
    defer(SIGHUP);
}

bool termination_requested(void)
{
    return atomic_load_explicit(&last_signal, memory_order_relaxed) != 0;
}

void termination_resume(void)
{
    const int number = last_signal;
    if (number) {
        signal(number, SIG_DFL);
        raise(number);
    }
}
