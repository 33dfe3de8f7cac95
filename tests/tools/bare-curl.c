/* bare-curl URL CONNECTIONS REQUESTS: the usual loop over libcurl's multi interface, with no trace
 * and no records, for the benchmark to compare with. Prints how many answers were 200. */
#include <curl/curl.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/text.h"

static size_t discard(char *data, size_t one, size_t size, void *unused)
{
    return size;
}

static CURL *new_handle(const char *url)
{
    CURL *handle = curl_easy_init();
    curl_easy_setopt(handle, CURLOPT_URL, url);
    curl_easy_setopt(handle, CURLOPT_PROXY, "");
    curl_easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(handle, CURLOPT_WRITEFUNCTION, discard);
    return handle;
}

int main(int argc, char **argv)
{
    uint64_t connections, total, started = 0, ended = 0, good = 0;
    if (argc != 4 || !text_to_uint(text_of(argv[2]), &connections) ||
        !text_to_uint(text_of(argv[3]), &total)) {
        fputs("usage: bare-curl URL CONNECTIONS REQUESTS\n", stderr);
        return 2;
    }
    curl_global_init(CURL_GLOBAL_DEFAULT);
    CURLM *multi = curl_multi_init();
    for (; started < MIN(connections, total); started++)
        curl_multi_add_handle(multi, new_handle(argv[1]));
    while (ended < started) {
        int count;
        curl_multi_poll(multi, NULL, 0, 1000, NULL);
        curl_multi_perform(multi, &count);
        for (const CURLMsg *message; (message = curl_multi_info_read(multi, &count)); ended++) {
            CURL *handle = message->easy_handle;
            long status = 0;
            curl_easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &status);
            good += message->data.result == CURLE_OK && status == 200;
            curl_multi_remove_handle(multi, handle);
            if (started < total) {
                curl_multi_add_handle(multi, handle);
                started++;
            } else {
                curl_easy_cleanup(handle);
            }
        }
    }
    curl_multi_cleanup(multi);
    printf("%ju\n", (uintmax_t)good);
    return 0;
}
