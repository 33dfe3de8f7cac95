#include "common/status_line.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define ERASE_TO_END "\033[K"

static bool is_drawn; /* guarded by the lock of stderr */

bool status_line_is_possible(void)
{
    const char *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
}

void status_line_draw(const char *text)
{
    const pid_t foreground = tcgetpgrp(STDERR_FILENO);
    if (foreground >= 0 && foreground != getpgrp())
        return;
    struct winsize window;
    const bool has_width = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0;
    char line[512];
    snprintf(line, sizeof line, "%s: %s", program_invocation_short_name, text);
    flockfile(stderr);
    /* A line that wraps could not be drawn over. */
    fprintf(stderr, "\r%.*s" ERASE_TO_END, (has_width ? window.ws_col : 80) - 1, line);
    is_drawn = true;
    funlockfile(stderr);
}

void status_line_erase(void)
{
    flockfile(stderr);
    if (is_drawn)
        fputs("\r" ERASE_TO_END, stderr);
    is_drawn = false;
    funlockfile(stderr);
}
