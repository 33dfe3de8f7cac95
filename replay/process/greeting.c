#include "replay/process/greeting.h"

#include "common/file.h"
#include "common/version.h"

#define GREETING_START "ts-replay serving, version "
#define GREETING_VERSION TSPIPE_VERSION "/" PROTOCOL_VERSION

enum { LINE_LIMIT = 65536, QUOTED_LIMIT = 200 };

bool greeting_write(int fd)
{
    /* On a line of its own, whatever was printed before. */
    return file_write(fd, TEXT("\n" GREETING_START GREETING_VERSION "\n"), FILE_STREAM);
}

static GreetingStatus check_version(Text version, Error *error)
{
    if (text_is(version, GREETING_VERSION))
        return GREETING_HEARD;
    if (text_is(version, GREETING_VERSION "\r"))
        error_set(error, "it runs on a terminal, which changes bytes; take -t off the launcher");
    else
        error_set(error,
                  "its ts-replay is version %.*s and this one is %s; install the same on both",
                  TEXT_ARGS(text_head(version, QUOTED_LIMIT)), GREETING_VERSION);
    return GREETING_WRONG;
}

GreetingStatus greeting_take(Buffer *inbox, Buffer *last_words, Error *error)
{
    GreetingStatus status = GREETING_AWAITED;
    Text rest = buffer_text(inbox);
    size_t taken = 0;
    for (Text line; status == GREETING_AWAITED && text_split(&rest, '\n', &line) && rest.data;) {
        taken += line.size + 1;
        if (text_starts_with(line, TEXT(GREETING_START))) {
            status = check_version(text_after(line, TEXT(GREETING_START).size), error);
        } else if (line.size) {
            last_words->size = 0;
            buffer_append(last_words, text_head(line, QUOTED_LIMIT));
        }
    }
    if (taken)
        buffer_drop(inbox, taken);
    if (status != GREETING_AWAITED || inbox->size <= LINE_LIMIT)
        return status;
    error_set(error, "what it prints does not come from ts-replay");
    return GREETING_WRONG;
}
