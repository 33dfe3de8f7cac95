#include "common/progress.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/support/unit.h"

static void the_line_gives_size_rate_and_time_left(void **state)
{
    ProgressText line = progress_describe(1200000000, 48000000000, 2 * US_PER_S);
    assert_string_equal(line.text, "1.2 of 48.0 GB (2%), 600.0 MB/s, 1:18 left");
    line = progress_describe(5000000, 0, US_PER_S);
    assert_string_equal(line.text, "5.0 MB, 5.0 MB/s");
}

/* Runs a job with a drawing due and a message after it, and returns what `reader` then gets. */
static Text watch_job(int reader, int writer, char *seen, size_t capacity)
{
    const int saved = dup(STDERR_FILENO);
    dup2(writer, STDERR_FILENO);
    Progress progress;
    progress_start(&progress, 4000000);
    atomic_store(&progress.next_draw_us, 0);
    progress_add(&progress, 1000000);
    notice("a message");
    progress_finish(&progress);
    dup2(saved, STDERR_FILENO);
    close(saved);
    close(writer);
    size_t size = 0;
    for (ssize_t got; (got = read(reader, seen + size, capacity - size)) > 0;)
        size += (size_t)got;
    close(reader);
    return (Text){seen, size};
}

static void a_terminal_gets_the_line_and_whole_messages(void **state)
{
    char seen[512];
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    assert_int_equal(unlockpt(terminal), 0);
    setenv("TERM", "xterm", 1);
    const Text text =
        watch_job(terminal, open(ptsname(terminal), O_WRONLY | O_NOCTTY), seen, sizeof seen);
    assert_true(text_starts_with(text, TEXT("\rprogress: 1.0 of 4.0 MB (25%)")));
    assert_true(text_contains(text, TEXT("\r\033[Kprogress: a message")));
}

static void a_pipe_gets_only_the_messages(void **state)
{
    char seen[512];
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_text_equal(watch_job(ends[0], ends[1], seen, sizeof seen), "progress: a message\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_line_gives_size_rate_and_time_left),
        cmocka_unit_test(a_terminal_gets_the_line_and_whole_messages),
        cmocka_unit_test(a_pipe_gets_only_the_messages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
