// Constrained Delaunay triangulation of points on a lattice, with exact arithmetic.
//
// Half-edges come in pairs, 2n and 2n + 1, and keep their numbers through flips. Each has its triangle on its left.
#ifndef SORTIE_BAKE_TRIANGULATION_H
#define SORTIE_BAKE_TRIANGULATION_H

#include "base/array.h"

// Points may differ by up to 16,384 on each axis.
typedef struct LatticePoint {
    int32_t x, z;
} LatticePoint;

enum { UNCONSTRAINED = 0 };

typedef struct HalfEdge {
    uint32_t origin, next;
    uint32_t tag; // the caller's, or UNCONSTRAINED
} HalfEdge;

typedef struct Triangulation {
    ARRAY(LatticePoint) points; // the first four are the corners of a frame around the rest
    ARRAY(uint32_t) leaving;    // a half-edge from each point
    ARRAY(HalfEdge) halves;
    ARRAY(uint32_t) pending;
    uint32_t last_touched;
} Triangulation;

// Positive when `point` is left of the line, as with vec2_side().
static inline int64_t lattice_side(LatticePoint from, LatticePoint to, LatticePoint point) {
    return (int64_t)(to.z - from.z) * (point.x - from.x) - (int64_t)(to.x - from.x) * (point.z - from.z);
}

static inline bool lattice_equal(LatticePoint a, LatticePoint b) {
    return a.x == b.x && a.z == b.z;
}

// Starts again, with room for `count` points from `least` to `most`. False when memory runs out.
bool srt_triangulation_start(const sortie_host *host, Triangulation *mesh, LatticePoint least, LatticePoint most,
                             uint32_t count);

// Returns the point's number, the same for the same point. All points must be added before any constraint.
uint32_t srt_triangulation_add_point(Triangulation *mesh, LatticePoint point);

// Makes the segment an edge, with `tag` on the half from `from` to `to` and `twin_tag` on the other. It must not cross
// another constraint or pass through a point.
void srt_triangulation_constrain(Triangulation *mesh, uint32_t from, uint32_t to, uint32_t tag, uint32_t twin_tag);

void srt_triangulation_release(const sortie_host *host, Triangulation *mesh);

#endif
