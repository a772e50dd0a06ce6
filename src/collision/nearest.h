// The nearest points of an upright segment and a triangle.
#ifndef SORTIE_COLLISION_NEAREST_H
#define SORTIE_COLLISION_NEAREST_H

#include "base/maths.h"

typedef struct Gap {
    Vec3 on_triangle;
    Vec3 across; // from there to the segment
} Gap;

// The segment rises from `bottom` by `length`, which may be zero.
Gap srt_gap_to_triangle(Vec3 bottom, double length, const Vec3 corners[3]);

#endif
