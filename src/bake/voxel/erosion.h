// Keeps the body's radius clear of walls and drops.
#ifndef SORTIE_BAKE_VOXEL_EROSION_H
#define SORTIE_BAKE_VOXEL_EROSION_H

#include "bake/voxel/floors.h"

// For one strip: the cells from which the disc is known to be clear so far, to the north and to the south.
typedef struct Clearance {
    BitRow north, south;
} Clearance;

typedef struct Erosion {
    ARRAY(Clearance) current, next;
} Erosion;

// Sets each strip's `walkable`. False when memory runs out.
bool srt_floors_erode(const Grid *grid, const Spans *spans, Floors *floors, Erosion *erosion);

#endif
