#include "replay/result/live_line.h"

#include <inttypes.h>
#include <unistd.h>

#include "common/status_line.h"

#define PERIOD_NS (500 * NS_PER_MS)

LiveLine live_line_open(bool has_output_file)
{
    const bool shows_rows = !has_output_file && isatty(STDOUT_FILENO);
    return (LiveLine){.is_wanted = status_line_is_possible() && !shows_rows,
                      .shown_ns = clock_now_ns()};
}

static void append_figures(Buffer *out, LiveLine *line, const Account *account, int64_t into_ns,
                           int64_t now_ns)
{
    uint64_t count = 0;
    for (size_t i = 0; i < OUTCOME_COUNT; i++)
        count += account->outcomes[i];
    const int64_t seconds = into_ns / NS_PER_S;
    buffer_printf(
        out, "%" PRId64 ":%02d  %" PRIu64 " requests  %.0f/s", seconds / 60, (int)(seconds % 60),
        count, (double)(count - line->shown_count) * NS_PER_S / (double)(now_ns - line->shown_ns));
    buffer_printf(out, "  %" PRIu64 " failed  %" PRIu64 " late",
                  count - account->outcomes[OUTCOME_DONE], account_late_count(account));
    line->shown_count = count;
}

int64_t live_line_update(LiveLine *line, const Account *account, int64_t into_ns, int64_t now_ns,
                         bool is_stopping)
{
    if (!line->is_wanted)
        return NEVER;
    if (now_ns >= line->shown_ns + PERIOD_NS) {
        Buffer text = {0};
        if (is_stopping)
            buffer_append(&text, TEXT("finishing (Ctrl-C kills)  "));
        if (into_ns < 0)
            buffer_printf(&text, "starting in %s", time_text((double)-into_ns).text);
        else
            append_figures(&text, line, account, into_ns, now_ns);
        status_line_draw(buffer_string(&text));
        buffer_free(&text);
        line->shown_ns = now_ns;
    }
    return line->shown_ns + PERIOD_NS;
}
