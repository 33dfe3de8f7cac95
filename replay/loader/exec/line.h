/* The JSON lines that the exec loader exchanges with the user's program. */
#pragma once

#include "replay/loader/loader.h"

/* Appends a line. Null, or else why the request cannot be sent. */
const char *line_append_request(Buffer *out, const Request *request);
/* Fills in the job's result. False, with a failed result, if the line is not a reply. */
bool line_take_reply(Job *job, Text line);
