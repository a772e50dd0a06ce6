// Tiles made of separate rectangles, for borders that a grid cannot draw.
#ifndef SORTIE_TESTS_SLABS_H
#define SORTIE_TESTS_SLABS_H

#include "support/grid.h"

typedef struct Slab {
    float west, north, east, south;
    float north_height, south_height;
} Slab;

// An empty map with a grid's tiles, for a body with no margin that climbs 0.5 m. `host` may be null.
sortie_map *slabs_map(const sortie_host *host);

// Adds a rectangle that has no neighbour within its tile. The draft uses the map's host.
void slab_add(const sortie_map *map, TileDraft *draft, Slab slab);

// Sets one tile to some slabs, and validates the map.
void slabs_commit(sortie_map *map, int32_t x, int32_t z, const Slab *slabs, size_t count);

// Of all that a query can see: ids, corners, neighbours, twins and crossings.
uint64_t map_fingerprint(const sortie_map *map);

#endif
