// Which polygons lead to which, for one filter.
//
// A region is a set of polygons of one tile that can all be walked between. Borders, links and the rims of forbidden
// ground join regions by one-way arcs. Components are the strongly connected sets of regions, numbered so that arcs
// lead only downward. Polygons of one component reach each other; between components, a short walk along arcs decides.
#ifndef SORTIE_PATH_REGIONS_H
#define SORTIE_PATH_REGIONS_H

#include "map/map.h"
#include "path/costs.h"

typedef struct RegionArc {
    uint32_t to_slot;
    uint16_t from, to;
} RegionArc;

typedef struct TileRegions {
    ARRAY(uint16_t) of_polygon;
    ARRAY(RegionArc) arcs;
    uint32_t count;
    uint32_t first; // among the regions of the whole map
} TileRegions;

// For each node, the nodes that its arcs lead to.
typedef struct Adjacency {
    ARRAY(uint32_t) starts; // one more than there are nodes
    ARRAY(uint32_t) targets;
} Adjacency;

typedef struct Visit {
    uint32_t region, next_arc, order;
} Visit;

typedef struct Regions {
    ARRAY(TileRegions) tiles;   // by slot
    ARRAY(uint32_t) components; // of each region
    Adjacency component_arcs;
    uint32_t component_count;
    bool components_current;

    // Scratch for updates.
    Adjacency region_arcs;
    ARRAY(uint64_t) keys;
    ARRAY(uint32_t) stack, lows;
    ARRAY(Visit) visits;
} Regions;

// Redoes the tiles in the given slots, which may now be empty. After a failure, call it again with the same or more.
bool srt_regions_update(const sortie_map *map, const Costs *costs, Regions *regions, const uint32_t *slots,
                        uint32_t slot_count);
void srt_regions_release(const sortie_host *host, Regions *regions);
uint64_t srt_regions_memory(const Regions *regions);

// Numbers the regions of all tiles and finds their components.
bool srt_regions_find_components(const sortie_host *host, Regions *regions);

static inline uint32_t regions_component(const Regions *regions, Face face) {
    const TileRegions *tile = &regions->tiles.items[face.tile->slot];
    return regions->components.items[tile->first + tile->of_polygon.items[face.index]];
}

// The components that one can get to from a start.
typedef struct RegionWalk {
    ARRAY(uint64_t) seen; // one bit each
    ARRAY(uint32_t) stack;
} RegionWalk;

// Components below `lowest` are left out. False when memory runs out.
bool srt_regions_spread(const sortie_host *host, const Regions *regions, RegionWalk *walk, uint32_t start,
                        uint32_t lowest);

static inline bool region_walk_has(const RegionWalk *walk, uint32_t component) {
    return walk->seen.items[component / 64] >> component % 64 & 1;
}

static inline bool region_walk_enters(const RegionWalk *walk, const Regions *regions, const Tile *tile) {
    const TileRegions *own = &regions->tiles.items[tile->slot];
    for (uint32_t region = own->first; region < own->first + own->count; region++)
        if (region_walk_has(walk, regions->components.items[region]))
            return true;
    return false;
}

#endif
