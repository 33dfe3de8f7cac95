#include "replay/loader/exec/program.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "replay/process/child.h"

enum { READ_END, WRITE_END };

typedef struct {
    int input[2], output[2], lifeline[2];
} Pipes;

static void close_if_open(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

/* In a group of its own, it is spared the Ctrl-C that asks ts-replay to drain. */
static bool spawn(pid_t *pid, const char *command, char *const *environment, const Pipes *pipes)
{
    const char *const arguments[] = {"sh", "-c", command, NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, pipes->input[READ_END], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, pipes->output[WRITE_END], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, pipes->lifeline[READ_END],
                                     pipes->lifeline[READ_END]);
    posix_spawnattr_t attributes;
    sigset_t all, none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF |
                                              POSIX_SPAWN_SETSIGMASK);
    const int cause =
        posix_spawn(pid, "/bin/sh", &actions, &attributes, (char *const *)arguments, environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    errno = cause;
    return !cause;
}

/* The kernel signals the owner of a pipe's reading end when the last writer goes. Unlike
 * PR_SET_PDEATHSIG, that reaches the children of the shell too. */
static void tie_lifeline(int read_end, pid_t group)
{
    fcntl(read_end, F_SETOWN, -group);
    fcntl(read_end, F_SETSIG, SIGKILL);
    fcntl(read_end, F_SETFL, O_ASYNC);
}

static void close_our_ends(Program *program)
{
    close_if_open(&program->input);
    close_if_open(&program->output);
    close_if_open(&program->lifeline);
    program->pid = 0;
}

bool program_start(Program *program, const char *command, char *const *environment, Error *error)
{
    Pipes pipes = {{-1, -1}, {-1, -1}, {-1, -1}};
    pid_t pid = 0;
    const bool has_started =
        pipe2(pipes.input, O_CLOEXEC) == 0 && pipe2(pipes.output, O_CLOEXEC) == 0 &&
        pipe2(pipes.lifeline, O_CLOEXEC) == 0 && spawn(&pid, command, environment, &pipes);
    *program = (Program){.pid = pid,
                         .input = pipes.input[WRITE_END],
                         .output = pipes.output[READ_END],
                         .lifeline = pipes.lifeline[WRITE_END]};
    if (has_started) {
        tie_lifeline(pipes.lifeline[READ_END], pid);
        fcntl(program->input, F_SETFL, O_NONBLOCK);
        fcntl(program->output, F_SETFL, O_NONBLOCK);
    } else {
        error_errno(error, "cannot start the --command");
        close_our_ends(program);
    }
    close_if_open(&pipes.input[READ_END]);
    close_if_open(&pipes.output[WRITE_END]);
    close_if_open(&pipes.lifeline[READ_END]);
    return has_started;
}

bool program_has_exited(const Program *program)
{
    /* It is not reaped yet, so that its number cannot go to another group before the kill. */
    siginfo_t news = {0};
    return !program->pid ||
           waitid(P_PID, (id_t)program->pid, &news, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           news.si_pid;
}

bool program_has_read(const Program *program)
{
    int unread = 0;
    ioctl(program->input, FIONREAD, &unread);
    return !unread;
}

void program_dismiss(Program *program)
{
    if (program->pid)
        close_if_open(&program->input);
}

void program_stop(Program *program, Buffer *ending)
{
    if (!program->pid)
        return;
    int status = 0;
    kill(-program->pid, SIGKILL);
    /* It may have left its group, or be out of our reach, as under sudo. */
    const int patience = kill(program->pid, SIGKILL) == 0 ? 0 : WNOHANG;
    while (waitpid(program->pid, &status, patience) < 0 && errno == EINTR)
        continue;
    close_our_ends(program);
    if (ending)
        child_append_ending(ending, status);
}
