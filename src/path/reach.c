#include "path/reach.h"

#include "path/planner.h"

Reachable srt_reachable(sortie_search *search, const sortie_filter *filter, Face from, Face to) {
    if (!filter_is_current(filter))
        return REACHABLE_UNKNOWN;
    const Regions *regions = &filter->regions;
    uint32_t start = regions_component(regions, from), goal = regions_component(regions, to);
    if (start == goal)
        return REACHABLE_YES;
    const uint32_t *arcs = &regions->component_arcs.starts.items[start];
    if (goal > start || arcs[0] == arcs[1])
        return REACHABLE_NO;
    if (!srt_regions_spread(search->host, regions, &search->planner->walk, start, goal))
        return REACHABLE_UNKNOWN;
    return region_walk_has(&search->planner->walk, goal) ? REACHABLE_YES : REACHABLE_NO;
}
