// Endless hills with boulders, made a tile at a time as a game would supply them.
#ifndef SORTIE_TESTS_WORLD_WILDS_H
#define SORTIE_TESTS_WORLD_WILDS_H

#include <sortie/stream.h>

#include "base/maths.h"

typedef struct Wilds {
    uint32_t requests;
    uint32_t delays; // how many more requests are answered with "later"
} Wilds;

Vec3 wilds_point(double x, double z);

// Adds all of the wilds that touches the box.
sortie_status wilds_add(sortie_geometry *geometry, sortie_bounds box, sortie_error *error);

// For sortie_bubble_settings, with a Wilds as the user.
sortie_status wilds_supply(void *user, sortie_tile_request *request, sortie_error *error);

// A map with no geometry of its own, and bubbles that `wilds` supplies.
sortie_status wilds_open(const sortie_host *host, Wilds *wilds, float radius, sortie_map **map, sortie_error *error);

#endif
