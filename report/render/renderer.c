#include "report/render/renderer.h"

extern const Renderer ascii_renderer, json_renderer, csv_renderer, markdown_renderer, html_renderer,
    junit_renderer, hgrm_renderer, statistics_renderer;

static const Renderer *const renderers[] = {
    &ascii_renderer, &json_renderer,  &csv_renderer,  &markdown_renderer,
    &html_renderer,  &junit_renderer, &hgrm_renderer, &statistics_renderer,
};

const Renderer *renderer_at(size_t index)
{
    return index < COUNT_OF(renderers) ? renderers[index] : NULL;
}

const char *renderer_name(size_t index)
{
    return index < COUNT_OF(renderers) ? renderers[index]->name : NULL;
}

const Renderer *renderer_for_path(const char *path)
{
    const Renderer *best = renderers[0];
    size_t longest = 0;
    for (size_t i = 0; path && i < COUNT_OF(renderers); i++) {
        const char *ending = renderers[i]->file_ending;
        const size_t size = strlen(ending);
        if (size > longest && size <= strlen(path) &&
            text_is_any_case(text_of(path + strlen(path) - size), ending)) {
            best = renderers[i];
            longest = size;
        }
    }
    return best;
}
