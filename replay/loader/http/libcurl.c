#include "replay/loader/http/libcurl.h"

#include <malloc.h>
#include <pthread.h>

#include "common/library.h"

Libcurl libcurl;

static CURLcode initialised;

static void initialise(void)
{
    /* libcurl frees its buffers after each request. Handing them back to the kernel, only to fault
     * them in again, would take a fifth of the time over TLS. */
    mallopt(M_TRIM_THRESHOLD, (int)(64 * MIB));
    initialised = libcurl.global_init(CURL_GLOBAL_DEFAULT);
}

bool libcurl_load(Error *error)
{
    static const LibraryFunction functions[] = {
#define X(name) {"curl_" #name, (void *)&libcurl.name},
        LIBCURL_FUNCTIONS(X)
#undef X
    };
    static Library file = {"libcurl.so.4", functions, COUNT_OF(functions), false};
    /* Debian gives its GnuTLS build a name of its own. */
    static Library gnutls_file = {"libcurl-gnutls.so.4", functions, COUNT_OF(functions), false};
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    Error ignored;
    if (!library_load(&file, error) && !library_load(&gnutls_file, &ignored))
        return false;
    pthread_once(&once, initialise);
    return initialised == CURLE_OK ||
           error_set(error, "cannot start libcurl: %s", libcurl.easy_strerror(initialised));
}
