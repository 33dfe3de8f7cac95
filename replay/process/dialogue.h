/* The messages of a link: greeting, briefing, ready, pings, results and last words. Each is
 * checked, and moves the link's state on. uplink.h is the other side. */
#pragma once

#include "replay/process/link.h"

/* Keeps the briefing for dialogue_brief to send. */
void dialogue_write_briefing(Link *link, const FarEnd *far);
void dialogue_brief(Link *link);
void dialogue_ping(Link *link);
void dialogue_send(Link *link, FrameType type, int64_t first, int64_t second, Text text);

/* Reads once from one of the link's channels. False if what came makes no sense. */
MUST_CHECK bool dialogue_receive(Link *link, Channel *channel, Error *error);
/* What a process wrote before it went still counts. */
MUST_CHECK bool dialogue_receive_the_rest(Link *link, Channel *channel, Error *error);
