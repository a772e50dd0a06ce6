// Strongly connected components of the regions (Tarjan, 1972), without recursion, and walks over them.
#include "path/regions.h"

#include <string.h>

#define NO_COMPONENT UINT32_MAX

static bool gather_arcs(const sortie_host *host, Regions *regions) {
    Adjacency *graph = &regions->region_arcs;
    size_t region_count = 0, arc_count = 0;
    for (uint32_t slot = 0; slot < regions->tiles.count; slot++) {
        regions->tiles.items[slot].first = (uint32_t)region_count;
        region_count += regions->tiles.items[slot].count;
        arc_count += regions->tiles.items[slot].arcs.count;
    }
    if (!ARRAY_RESIZE(host, graph->starts, region_count + 1) || !ARRAY_RESERVE(host, graph->targets, arc_count))
        return false;
    graph->targets.count = 0;
    for (uint32_t slot = 0; slot < regions->tiles.count; slot++) {
        const TileRegions *tile = &regions->tiles.items[slot];
        for (uint32_t region = 0, next = 0; region < tile->count; region++) {
            graph->starts.items[tile->first + region] = graph->targets.count;
            for (; next < tile->arcs.count && tile->arcs.items[next].from == region; next++) {
                RegionArc arc = tile->arcs.items[next];
                graph->targets.items[graph->targets.count++] = regions->tiles.items[arc.to_slot].first + arc.to;
            }
        }
    }
    graph->starts.items[region_count] = graph->targets.count;
    return true;
}

static void enter(Regions *regions, uint32_t region, uint32_t order) {
    regions->lows.items[region] = order;
    regions->stack.items[regions->stack.count++] = region;
    regions->visits.items[regions->visits.count++] = (Visit){region, regions->region_arcs.starts.items[region], order};
}

// The regions from `root` to the top of the stack form a component. All that they lead to has its number already.
static void close_component(Regions *regions, uint32_t root) {
    const Adjacency *graph = &regions->region_arcs;
    Adjacency *condensed = &regions->component_arcs;
    uint32_t component = regions->component_count++, end = regions->stack.count;
    do
        regions->components.items[regions->stack.items[--regions->stack.count]] = component;
    while (regions->stack.items[regions->stack.count] != root);
    for (uint32_t i = regions->stack.count; i < end; i++) {
        uint32_t region = regions->stack.items[i];
        for (uint32_t arc = graph->starts.items[region]; arc < graph->starts.items[region + 1]; arc++) {
            uint32_t target = regions->components.items[graph->targets.items[arc]];
            if (target != component)
                condensed->targets.items[condensed->targets.count++] = target;
        }
    }
    condensed->starts.items[component + 1] = condensed->targets.count;
}

static void explore(Regions *regions, uint32_t seed) {
    const Adjacency *graph = &regions->region_arcs;
    uint32_t *lows = regions->lows.items, order = 1;
    enter(regions, seed, order);
    while (regions->visits.count) {
        Visit *visit = &regions->visits.items[regions->visits.count - 1];
        if (visit->next_arc == graph->starts.items[visit->region + 1]) {
            if (lows[visit->region] == visit->order)
                close_component(regions, visit->region);
            regions->visits.count--;
            continue;
        }
        uint32_t target = graph->targets.items[visit->next_arc];
        if (!lows[target]) {
            enter(regions, target, ++order); // the same arc is looked at again on the way back
            continue;
        }
        if (regions->components.items[target] == NO_COMPONENT)
            lows[visit->region] = MIN(lows[visit->region], lows[target]);
        visit->next_arc++;
    }
}

bool srt_regions_find_components(const sortie_host *host, Regions *regions) {
    if (!gather_arcs(host, regions))
        return false;
    uint32_t count = regions->region_arcs.starts.count - 1;
    Adjacency *condensed = &regions->component_arcs;
    if (!ARRAY_RESIZE(host, regions->components, count) || !ARRAY_RESERVE(host, regions->lows, count) ||
        !ARRAY_RESERVE(host, regions->stack, count) || !ARRAY_RESERVE(host, regions->visits, count) ||
        !ARRAY_RESERVE(host, condensed->starts, (size_t)count + 1) ||
        !ARRAY_RESERVE(host, condensed->targets, regions->region_arcs.targets.count))
        return false;
    for (uint32_t region = 0; region < count; region++) {
        regions->components.items[region] = NO_COMPONENT;
        regions->lows.items[region] = 0;
    }
    regions->component_count = condensed->targets.count = condensed->starts.items[0] = 0;
    for (uint32_t region = 0; region < count; region++)
        if (!regions->lows.items[region])
            explore(regions, region);
    return true;
}

static void see(RegionWalk *walk, uint32_t component) {
    walk->seen.items[component / 64] |= UINT64_C(1) << component % 64;
    walk->stack.items[walk->stack.count++] = component;
}

bool srt_regions_spread(const sortie_host *host, const Regions *regions, RegionWalk *walk, uint32_t start,
                        uint32_t lowest) {
    const Adjacency *graph = &regions->component_arcs;
    if (!ARRAY_RESIZE(host, walk->seen, regions->component_count / 64 + 1) ||
        !ARRAY_RESERVE(host, walk->stack, regions->component_count))
        return false;
    memset(walk->seen.items, 0, walk->seen.count * sizeof *walk->seen.items);
    see(walk, start);
    while (walk->stack.count) {
        uint32_t component = walk->stack.items[--walk->stack.count];
        for (uint32_t arc = graph->starts.items[component]; arc < graph->starts.items[component + 1]; arc++)
            if (graph->targets.items[arc] >= lowest && !region_walk_has(walk, graph->targets.items[arc]))
                see(walk, graph->targets.items[arc]);
    }
    return true;
}
