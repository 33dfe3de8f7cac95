/* A remote process: ts-replay at the far end of a launcher such as ssh, srun or kubectl exec. */
#include <signal.h>

#include "replay/process/child.h"

static void append_quoted(Buffer *out, const char *word)
{
    buffer_append_byte(out, '\'');
    for (; *word; word++)
        buffer_append(out, *word == '\'' ? TEXT("'\\''") : (Text){word, 1});
    buffer_append_byte(out, '\'');
}

/* Some launchers pass their arguments through a shell and some do not, so no quoting suits all.
 * Any of them can start sh, though, and that reads this from stdin. */
static bool append_script(Buffer *out, Error *error)
{
    char *self;
    if (!child_find_self(&self, error))
        return false;
    buffer_append(out, TEXT("p="));
    append_quoted(out, self);
    buffer_printf(out, "; [ -x \"$p\" ] || p=ts-replay; exec \"$p\" %s\n", SERVE_ARGUMENT);
    free(self);
    return true;
}

static bool spawn(Process *process, const ProcessSetup *setup, Error *error)
{
    Buffer command = {0}, script = {0};
    buffer_printf(&command, "exec %s ", setup->launcher);
    if (setup->program) {
        append_quoted(&command, setup->program);
        buffer_printf(&command, " %s", SERVE_ARGUMENT);
    } else {
        buffer_append(&command, TEXT("sh"));
    }
    const char *const arguments[] = {"/bin/sh", "-c", buffer_string(&command), NULL};
    const bool is_spawned = (setup->program || append_script(&script, error)) &&
                            child_spawn(process, arguments, setup->data, SIGTERM, error);
    if (is_spawned)
        buffer_append(&process->control.outbox, buffer_text(&script));
    buffer_free(&script);
    buffer_free(&command);
    return is_spawned;
}

const ProcessKind remote_process = {
    .greets = true,
    .is_host = true,
    .spawn = spawn,
    .stop = child_stop,
};
