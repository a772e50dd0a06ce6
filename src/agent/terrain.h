// A map with a filter, the scratch to search it, and what has changed in it since the last step.
#ifndef SORTIE_AGENT_TERRAIN_H
#define SORTIE_AGENT_TERRAIN_H

#include <sortie/agent.h>

#include "agent/pinch.h"

typedef struct MapChange {
    bool any;
    sortie_bounds tiles; // around the tiles that are new or altered; inside out if tiles were only removed
} MapChange;

typedef struct Terrain {
    sortie_map *map;
    sortie_filter *filter;
    const Costs *costs;
    sortie_search **searches; // one for each worker; serial code uses the first
    uint64_t revision;        // the map's, when `change` was last brought up to date
    MapChange change;         // cleared at the end of each step
    Pinches pinches;
    float widest; // the radius that they are listed for: the greatest of the map and its agents so far
} Terrain;

typedef ARRAY(Terrain) Terrains;

sortie_status srt_terrain_create(const sortie_host *host, sortie_map *map, const sortie_filter_settings *costs,
                                 Terrain *terrain, sortie_error *error);
void srt_terrain_release(const sortie_host *host, Terrain *terrain);

// All that has changed since the last step.
MapChange srt_terrain_find_change(const Terrain *terrain);

// Notes the change, and repairs the filter's tables and the pinches. False when memory runs out; the terrain is usable
// all the same.
bool srt_terrain_update(const sortie_host *host, Terrain *terrain);

// The terrain that an agent's settings ask for. Handles count from 1.
sortie_status srt_terrains_choose(const Terrains *terrains, const sortie_agent_settings *settings,
                                  sortie_terrain *chosen, sortie_error *error);

#endif
