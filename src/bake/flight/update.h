// Keeping a map's flight volume in step with its geometry.
#ifndef SORTIE_BAKE_FLIGHT_UPDATE_H
#define SORTIE_BAKE_FLIGHT_UPDATE_H

#include "map/flight/flight.h"

// Follows volumes and dropped tiles at once, and makes up to `most` chunks from triangles, oldest first. Null is fine.
sortie_status srt_flight_update(Flight *flight, uint32_t most, sortie_error *error);

#endif
