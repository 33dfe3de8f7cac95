#include "replay/loader/http/settings.h"

static const char *version_name(size_t index)
{
    static const char *const names[] = {"auto", "1.1", "2", NULL};
    return names[index];
}

static const char *reuse_name(size_t index)
{
    static const char *const names[] = {"on", "off", NULL};
    return names[index];
}

#define FIELD(name) .offset = offsetof(HttpSettings, name)

const Option http_options[] = {
    {"header", 'H', "'NAME: VALUE'",
     "send this in place of any recorded one, or none if there is no value; repeatable",
     option_strings, FIELD(headers)},
    {"host", 0, "NAME", "the site to ask the target for, in the Host header and in TLS",
     option_string, FIELD(host)},
    {"cacert", 0, "FILE", "trust these certificates, and not the system's", option_string,
     FIELD(ca_path)},
    {"insecure", 0, NULL, "accept any certificate", option_flag, FIELD(is_insecure)},
    {"http", 0, "VERSION", "the protocol (default auto: 2 if TLS offers it, or else 1.1)",
     option_choice, FIELD(version), .choice = version_name},
    {"reuse", 0, "SWITCH", "keep connections open for further requests (default on)", option_choice,
     FIELD(reuse), .choice = reuse_name},
    {0},
};
