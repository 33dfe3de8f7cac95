#include "report/render/html/chart/bands.h"

#include "report/render/html/wording.h"

enum { BEST_ROUNDNESS = 6 };

static NumberText name_edge(const Bands *bands, size_t edge)
{
    return spell_tick(ms_of((double)bands->edges_us[edge]), UNIT_MS);
}

/* 100 beats 300, which beats 200 and 500, 400 and 150; 130 is the least round. A 3 halves a
 * decade of a logarithmic scale. */
static unsigned roundness(uint64_t edge_us)
{
    while (edge_us && edge_us % 10 == 0)
        edge_us /= 10;
    if (edge_us <= 1)
        return BEST_ROUNDNESS;
    if (edge_us < 10)
        return edge_us == 3 ? 5 : edge_us == 2 || edge_us == 5 ? 4 : 3;
    return edge_us % 5 == 0 ? 2 : 1;
}

Ruler ruler_of_bands(const Bands *bands)
{
    const size_t distance = bands->count / RULER_LIMIT + 1;
    bool is_named[BAND_LIMIT + 1] = {0}, is_crowded[BAND_LIMIT + 1] = {0};
    size_t named = 0;
    /* The least round edges are named only for want of others. */
    for (unsigned wanted = BEST_ROUNDNESS; wanted > (named < 2 ? 0 : 1); wanted--) {
        for (size_t edge = 0; edge <= bands->count; edge++) {
            if (is_crowded[edge] || roundness(bands->edges_us[edge]) != wanted)
                continue;
            is_named[edge] = true;
            named++;
            for (size_t near = 0; near <= bands->count; near++)
                is_crowded[near] |= near + distance > edge && near < edge + distance;
        }
    }
    Ruler ruler = {0};
    for (size_t edge = 0; edge <= bands->count; edge++) {
        if (!is_named[edge])
            continue;
        ruler.places[ruler.count] = band_place(bands, edge);
        ruler.names[ruler.count++] = name_edge(bands, edge);
    }
    return ruler;
}

Text band_name(Arena *arena, const Bands *bands, size_t band)
{
    return arena_printf(arena, "%s to under %s", name_edge(bands, band).text,
                        name_edge(bands, band + 1).text);
}
