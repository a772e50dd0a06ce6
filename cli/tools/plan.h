// A map's polygons as a plain list, for the pictures that are worked out from them and not from pixels.
#ifndef SORTIE_TOOLS_PLAN_H
#define SORTIE_TOOLS_PLAN_H

#include "tools/memory.h"

#include <sortie/map.h>

#include <stdbool.h>

// Convex, and counter-clockwise seen from above.
typedef struct Patch {
    sortie_polygon polygon; // that it is, or is a part of
    uint32_t areas;
    LIST(sortie_vec3) corners;
    sortie_polygon *neighbours; // null in a part
} Patch;

typedef LIST(Patch) Plan;

Plan plan_of_map(const sortie_map *map);
void plan_release(Plan *plan);

// Positive on the inner side of an edge of a patch.
static inline double patch_side_of(sortie_vec3 from, sortie_vec3 to, sortie_vec3 point) {
    return (to.z - from.z) * (point.x - from.x) - (to.x - from.x) * (point.z - from.z);
}

bool patch_holds(const Patch *patch, sortie_vec3 point); // seen from above
double patch_height_at(const sortie_map *map, const Patch *patch, sortie_vec3 point);
double patch_area(const Patch *patch);
sortie_vec3 patch_middle(const Patch *patch);
sortie_bounds patch_bounds(const Patch *patch);

// The ground that `map` has and `other` lacks, within a region, floor by floor and exactly.
Plan plan_subtract(const sortie_map *map, const sortie_map *other, sortie_bounds region);
double plan_area(const Plan *plan);

// The heights that part the map into floors, from the lowest. There are none where no ground lies over other ground.
typedef LIST(double) FloorCuts;
FloorCuts plan_find_floors(const sortie_map *map);

#endif
