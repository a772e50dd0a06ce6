// Outlines seen from above, and dividing them into convex parts.
#ifndef SORTIE_COLLISION_RING_H
#define SORTIE_COLLISION_RING_H

#include "base/maths.h"

#define NO_CORNER UINT32_MAX

// Counter-clockwise. It may touch itself where a bridge leads to a hole.
typedef struct Ring {
    const Vec2 *points;
    uint32_t count;
} Ring;

static inline uint32_t ring_after(Ring ring, uint32_t corner) {
    return corner + 1 < ring.count ? corner + 1 : 0;
}

static inline uint32_t ring_before(Ring ring, uint32_t corner) {
    return (corner ? corner : ring.count) - 1;
}

// Negative if it runs clockwise.
double srt_ring_area(Ring ring);

// Whether no two edges meet, other than neighbours at their corner.
bool srt_ring_is_simple(Ring ring);

// A corner that bends inward by more than `tolerance`, or NO_CORNER.
uint32_t srt_ring_find_dent(Ring ring, double tolerance);

// Where the best diagonal from the corner ends, or NO_CORNER. It should mend dents, make no sharp angle, and pass no
// other corner within `tolerance`.
uint32_t srt_ring_find_diagonal(Ring ring, uint32_t from, double tolerance);

#endif
