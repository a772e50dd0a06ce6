#include "path/frontier.h"

#include "map/link.h"
#include "path/planner.h"

typedef struct Probe {
    sortie_search *search;
    const Costs *costs;
    const Regions *regions; // null without tables
    bool found, short_of_memory;
} Probe;

static bool is_over(const Probe *probe) {
    return probe->found || probe->short_of_memory;
}

static void try_face(Probe *probe, Face face) {
    Planner *planner = probe->search->planner;
    if (probe->regions)
        probe->found = region_walk_has(&planner->walk, regions_component(probe->regions, face));
    else
        probe->short_of_memory = !srt_spread_reaches(&planner->spread, face, &probe->found);
}

static bool is_surrounded(const Tile *tile) {
    return tile->neighbours[SIDE_WEST] && tile->neighbours[SIDE_EAST] && tile->neighbours[SIDE_NORTH] &&
           tile->neighbours[SIDE_SOUTH];
}

static void try_tile(Probe *probe, const Tile *tile) {
    if (probe->regions && !region_walk_enters(&probe->search->planner->walk, probe->regions, tile))
        return;
    for (Face face = {tile, 0}; face.index < tile->polygon_count; face.index++)
        for (uint32_t corner = 0; corner < face_polygon(face)->edge_count && !is_over(probe); corner++)
            if (edge_is_frontier(probe->search->map, tile, face_edges(face) + corner))
                try_face(probe, face);
}

static void try_way(Probe *probe, const sortie_link_settings *link, Vec3 from, Vec3 to) {
    const sortie_map *map = probe->search->map;
    if (is_over(probe) || !srt_map_lacks_point(map, to) || srt_map_lacks_point(map, from))
        return;
    sortie_reach reach = srt_link_reach(map, link);
    Face face = srt_map_locate(map, (sortie_location){.position = from}, &reach).face;
    if (face.tile)
        try_face(probe, face);
}

static void try_link(Probe *probe, const sortie_link_settings *link) {
    if (!link->enabled || probe->costs->forbidden_link_kinds >> link->kind & 1)
        return;
    for (uint32_t station = 0, count = srt_link_station_count(probe->search->map, link); station < count; station++) {
        Vec3 ends[2];
        srt_link_station(link, station, count, ends);
        try_way(probe, link, ends[0], ends[1]);
        if (link->two_way)
            try_way(probe, link, ends[1], ends[0]);
    }
}

static bool start(const Probe *probe, Face from) {
    sortie_search *search = probe->search;
    if (probe->regions)
        return srt_regions_spread(search->host, probe->regions, &search->planner->walk,
                                  regions_component(probe->regions, from), 0);
    Spread *spread = &search->planner->spread;
    spread->host = search->host;
    spread->costs = probe->costs;
    spread->marks = &search->marks;
    spread->queue.count = spread->next = 0;
    return srt_marks_reset(search->map, &search->marks) && srt_spread_add(spread, from);
}

bool srt_frontier_is_reachable(sortie_search *search, const sortie_filter *filter, Face from, bool *reachable) {
    const sortie_map *map = search->map;
    *reachable = false;
    if (!map->coverage.partial)
        return true;
    Probe probe = {search, srt_filter_costs(filter), filter_is_current(filter) ? &filter->regions : NULL, false, false};
    probe.short_of_memory = !start(&probe, from);
    for (uint32_t slot = 0; slot < map->tiles.count && !is_over(&probe); slot++)
        if (map->tiles.items[slot] && !is_surrounded(map->tiles.items[slot]))
            try_tile(&probe, map->tiles.items[slot]);
    for (uint32_t slot = 0; slot < pool_slot_count(&map->links) && !is_over(&probe); slot++)
        if (pool_at(&map->links, slot))
            try_link(&probe, &((const Link *)pool_at(&map->links, slot))->settings);
    *reachable = probe.found;
    return !probe.short_of_memory;
}
