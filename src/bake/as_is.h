// Takes a hand-made navmesh's faces as the walkable surface.
#ifndef SORTIE_BAKE_AS_IS_H
#define SORTIE_BAKE_AS_IS_H

#include "map/map.h"

// Fills a fresh map from its geometry. Given a box, it takes only the faces that touch it.
sortie_status srt_bake_as_is(sortie_map *map, const sortie_bounds *within, sortie_error *error);

#endif
