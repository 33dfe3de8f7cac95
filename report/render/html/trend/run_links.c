#include "report/render/html/trend/run_links.h"

/* With its slash. */
static Text folder_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return (Text){path, slash ? (size_t)(slash - path) + 1 : 0};
}

/* No folder's name can pass for a scheme, a host or a query. */
static Text address_of(Arena *arena, Text folder)
{
    Buffer address = {0};
    for (size_t i = 0; i < folder.size; i++) {
        const char byte = folder.data[i];
        if (byte == '/' && i && folder.data[i - 1] == '/')
            continue;
        if (is_letter(byte) || is_digit(byte) || strchr("/-._~", byte))
            buffer_append_byte(&address, byte);
        else
            buffer_printf(&address, "%%%02X", (unsigned char)byte);
    }
    const Text text = arena_printf(arena, "%sreport.html", buffer_string(&address));
    buffer_free(&address);
    return text;
}

const Text *run_links_find(Html *html, const Trend *trend)
{
    const TrendRun *runs = trend->runs.items;
    InternTable folders = {0};
    size_t *sharers = html_new(html, trend->runs.count, sizeof *sharers);
    for (size_t i = 0; i < trend->runs.count; i++)
        sharers[intern(&folders, folder_of(runs[i].path))]++;
    Text *links = html_new(html, trend->runs.count, sizeof *links);
    for (size_t i = 0; i < trend->runs.count; i++) {
        const Text folder = folder_of(runs[i].path);
        if (folder.size && sharers[intern(&folders, folder)] == 1)
            links[i] = address_of(&html->arena, folder);
    }
    intern_free(&folders);
    return links;
}

void run_link_write(Html *html, const TrendRun *run, Text link)
{
    if (link.size)
        html_printf(html, "<a href=\"%.*s\">", TEXT_ARGS(link));
    html_words(html, run->name);
    html_put(html, link.size ? "</a>" : "");
}
