/* Makes a trace's methods, URLs and headers safe to send: none can name another host, end a line or
 * carry a credential that was not asked for. */
#pragma once

#include "common/buffer.h"
#include "common/options.h"

/* Appends it in capitals. False if it is no method that can be replayed. */
bool http_append_method(Buffer *out, Text method);

/* Takes the scheme, host and fragment off an absolute URL, and leaves other paths as they are.
 * False if the scheme is not http or https. */
bool http_split_url(Text *path, Text *host);
/* Appends it with a leading slash, and with spaces, controls and high bytes percent-encoded. */
void http_append_path(Buffer *out, Text path);
/* The same as a text: `path` itself, or the contents of `scratch`, which is overwritten. */
Text http_clean_path(Text path, Buffer *scratch);
/* Whether some server would find a ".." segment in it. */
bool http_path_climbs(Text path);

typedef enum {
    HEADER_SENT,
    HEADER_WITHHELD, /* a credential or the like, unless a glob in `kept` matches its name */
    HEADER_UNFIT,    /* belongs to the recorded connection, or is ill-formed */
} HeaderRule;

bool http_is_header_name(Text name);
HeaderRule http_header_rule(Text name, const StringList *kept);
/* Appends "Name: value\n", with controls in the value percent-encoded. */
void http_append_header(Buffer *out, Text name, Text value);
