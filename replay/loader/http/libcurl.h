/* libcurl, loaded when an http loader opens. With the thirty libraries that it brings along, it
 * takes longer to load than all the rest of ts-replay takes to start. */
#pragma once

#include <curl/curl.h>

#include "common/error.h"

#define LIBCURL_FUNCTIONS(X) \
    X(easy_cleanup)          \
    X(easy_getinfo)          \
    X(easy_init)             \
    X(easy_reset)            \
    X(easy_setopt)           \
    X(easy_strerror)         \
    X(free)                  \
    X(global_init)           \
    X(multi_add_handle)      \
    X(multi_cleanup)         \
    X(multi_info_read)       \
    X(multi_init)            \
    X(multi_remove_handle)   \
    X(multi_setopt)          \
    X(multi_socket_action)   \
    X(url)                   \
    X(url_cleanup)           \
    X(url_get)               \
    X(url_set)               \
    X(url_strerror)          \
    X(version_info)

/* curl_easy_init is `libcurl.easy_init`, and so on. Nothing checks the types of options' values
 * in these calls: a number must be a long. */
typedef struct {
#define X(name) __typeof__(curl_##name) *name; /* NOLINT(bugprone-macro-parentheses) */
    LIBCURL_FUNCTIONS(X)
#undef X
} Libcurl;

extern Libcurl libcurl;

#define SET_OPTION(handle, name, value) libcurl.easy_setopt(handle, CURLOPT_##name, value)

/* Fills `libcurl` and initialises the library. From any thread. */
MUST_CHECK bool libcurl_load(Error *error);
