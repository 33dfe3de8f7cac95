#include "replay/loader/http/target.h"

#include "common/memory.h"

static bool has_scheme(const char *text, const char *scheme)
{
    return text_is_any_case(text_head(text_of(text), strlen(scheme)), scheme);
}

bool http_target_is_url(const char *text)
{
    return has_scheme(text, "http://") || has_scheme(text, "https://");
}

/* Empty if the URL lacks it. */
static Text part_of(HttpTarget *target, CURLU *url, CURLUPart part)
{
    char *value = NULL;
    libcurl.url_get(url, part, &value, CURLU_DEFAULT_PORT);
    const Text copy = arena_printf(&target->texts, "%s", value ? value : "");
    libcurl.free(value);
    return copy;
}

static CURLU *new_url(void)
{
    CURLU *url = libcurl.url();
    if (!url)
        memory_exhausted();
    return url;
}

/* TLS takes the name to ask for, and to check, from the URL. */
static bool rename_host(HttpTarget *target, const char *host, Error *error)
{
    CURLU *named = new_url();
    const Text text = arena_printf(&target->texts, "http://%s", host);
    bool is_valid = *host && !strpbrk(host, "/?#@") &&
                    libcurl.url_set(named, CURLUPART_URL, text.data, 0) == CURLUE_OK;
    if (is_valid && target->has_tls) {
        const Text address = part_of(target, target->url, CURLUPART_HOST);
        const Text port = part_of(target, target->url, CURLUPART_PORT);
        target->connect_to.data =
            (char *)arena_printf(&target->texts, "::%s:%s", address.data, port.data).data;
        is_valid = libcurl.url_set(target->url, CURLUPART_HOST,
                                   part_of(target, named, CURLUPART_HOST).data, 0) == CURLUE_OK;
    }
    libcurl.url_cleanup(named);
    return is_valid ||
           error_usage(error, "--host %s: expected a name, such as shop.example.com", host);
}

bool http_target_parse(HttpTarget *target, const char *text, const char *host, Error *error)
{
    *target = (HttpTarget){.url = new_url()};
    if (!text || !http_target_is_url(text))
        return error_usage(error, "the http loader needs a --target such as http://staging:8080");
    const CURLUcode code = libcurl.url_set(target->url, CURLUPART_URL, text, CURLU_PATH_AS_IS);
    /* The URL is not repeated, since it may hold a password. */
    if (code != CURLUE_OK)
        return error_usage(error, "--target: %s; expected a URL such as http://staging:8080",
                           libcurl.url_strerror(code));
    target->has_tls = has_scheme(text, "https://");
    target->path = part_of(target, target->url, CURLUPART_PATH);
    target->query = part_of(target, target->url, CURLUPART_QUERY);
    return !host || rename_host(target, host, error);
}

void http_target_free(HttpTarget *target)
{
    if (target->url)
        libcurl.url_cleanup(target->url);
    arena_free(&target->texts);
}
