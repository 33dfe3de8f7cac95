#include "common/interrupt.h"

#include <signal.h>
#include <stdatomic.h>

static atomic_bool requested;

static void note_interrupt(int number)
{
    atomic_store(&requested, true);
}

void interrupt_defer(void)
{
    struct sigaction action;
    if (sigaction(SIGINT, NULL, &action) != 0 || action.sa_handler == SIG_IGN)
        return;
    action = (struct sigaction){.sa_handler = note_interrupt,
                                .sa_flags = (int)(SA_RESTART | SA_RESETHAND)};
    sigaction(SIGINT, &action, NULL);
}

bool interrupt_requested(void)
{
    return atomic_load_explicit(&requested, memory_order_relaxed);
}
