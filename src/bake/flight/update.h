// Keeping a map's flight volume in step with its geometry.
#ifndef SORTIE_BAKE_FLIGHT_UPDATE_H
#define SORTIE_BAKE_FLIGHT_UPDATE_H

#include "map/map.h"

// Applies all changes at once. It does nothing to a map without a volume.
sortie_status srt_flight_update(sortie_map *map, uint32_t most, sortie_error *error);

#endif
