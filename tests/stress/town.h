// A level of square blocks, each with low walls, a hut, and a platform with a ladder. A trench runs along X = 0 with
// generated jumps across it and a bridge at its north end, and a road rings the middle.
#ifndef SORTIE_TESTS_STRESS_TOWN_H
#define SORTIE_TESTS_STRESS_TOWN_H

#include "base/maths.h"
#include "base/random.h"
#include "stress/guard.h"

#include <sortie/sortie.h>

enum { TOWN_BLOCK = 22 }; // metres

typedef struct Town {
    uint32_t blocks; // along each side: an even number
    bool streams;    // no tiles but those of bubbles
    bool has_air;
} Town;

sortie_geometry *town_build(Guard *guard, Town town);

// `cache` may be null.
sortie_map *town_bake(Guard *guard, Town town, sortie_tile_cache *cache);

// The same map, loaded from a bake that is kept for the next call.
sortie_map *town_load(Guard *guard, Town town);

// On the level of the ground, and now and then within a wall or over the trench.
Vec3 town_pick_spot(Town town, Random *random);

#endif
