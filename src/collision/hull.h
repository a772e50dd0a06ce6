// The convex hull of a set of points.
#ifndef SORTIE_COLLISION_HULL_H
#define SORTIE_COLLISION_HULL_H

#include "base/array.h"
#include "base/maths.h"

typedef struct Hull {
    Vec3 centre;
    ARRAY(float) vertices;   // x, y, z from `centre`
    ARRAY(uint32_t) indices; // three for each triangle, counter-clockwise seen from outside
} Hull;

// The points must be finite. `hull` starts zeroed, and is to be released even after a failure.
sortie_status srt_hull_build(const sortie_host *host, const Vec3 *points, uint32_t point_count, Hull *hull,
                             sortie_error *error);
void srt_hull_release(const sortie_host *host, Hull *hull);

#endif
