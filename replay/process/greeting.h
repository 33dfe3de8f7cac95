/* The line with which a spawned ts-replay names its version. A login script or a launcher may print
 * other lines first. */
#pragma once

#include "replay/channel/channel.h"

typedef enum { GREETING_AWAITED, GREETING_HEARD, GREETING_WRONG } GreetingStatus;

/* Takes lines off the inbox, up to the greeting. `last_words` keeps the last other one. */
GreetingStatus greeting_take(Buffer *inbox, Buffer *last_words, Error *error);
MUST_CHECK bool greeting_write(int fd);
