// Takes a hand-made navmesh's faces as the walkable surface.
#ifndef SORTIE_BAKE_AS_IS_H
#define SORTIE_BAKE_AS_IS_H

#include "map/map.h"

// Fills a fresh map from its geometry.
sortie_status srt_bake_as_is(sortie_map *map, sortie_error *error);

#endif
