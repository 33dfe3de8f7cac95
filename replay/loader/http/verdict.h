/* Whether an HTTP exchange counts as failed, and why. */
#pragma once

#include "replay/loader/http/libcurl.h"
#include "replay/loader/loader.h"

/* For a whole response, whose status is in the result. */
void http_judge_response(Job *job);
/* `os_error` is the errno that libcurl kept, and `detail` the text that it wrote, which must last
 * until the job is finished. */
void http_judge_breakdown(Job *job, CURLcode code, long os_error, const char *detail);
