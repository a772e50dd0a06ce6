// Volumes that force ground to be walkable, as upright prisms that the rasteriser can draw.
#ifndef SORTIE_BAKE_VOXEL_FORCED_H
#define SORTIE_BAKE_VOXEL_FORCED_H

#include "collision/volume.h"

typedef struct Prism {
    Vec2 corners[3];
    double bottom, top;
} Prism;

typedef ARRAY(Prism) Prisms;

// False when memory runs out.
bool srt_prisms_gather(const sortie_host *host, const Volumes *volumes, Prisms *prisms);

#endif
