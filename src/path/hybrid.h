// Paths that are planned on a graph and filled in on the navmesh.
#ifndef SORTIE_PATH_HYBRID_H
#define SORTIE_PATH_HYBRID_H

#include "path/itinerary.h"
#include "path/search.h"

// The ground that a spot stands for. A road is straight where the ground is not, so between waypoints it looks
// further up and down. The face is null if there is none.
Place srt_spot_locate(const sortie_map *map, Vec3 position, bool between_waypoints);

void srt_hybrid_release(sortie_search *search);

#endif
