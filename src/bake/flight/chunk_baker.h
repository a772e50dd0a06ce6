// Makes one chunk of the flight volume. It only reads the map and its geometry, so several may work side by side.
#ifndef SORTIE_BAKE_FLIGHT_CHUNK_BAKER_H
#define SORTIE_BAKE_FLIGHT_CHUNK_BAKER_H

#include "map/flight/flight.h"

// The finished chunk, or null when memory runs out. Without `rebuild`, the volume must have a chunk there, whose air
// takes the place of the triangles. With it, the ray tree must be prepared.
Chunk *srt_chunk_bake(const Flight *flight, StaleChunk which);

#endif
