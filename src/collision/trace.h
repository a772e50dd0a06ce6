// Finding the triangles that a moving box may touch. A ray is a box of no size, and an overlap one that stands still.
// The walk works in floats and errs only toward offering too many; each query then decides in doubles. So answers do
// not depend on the instruction set, the shape of the trees, or the distance from the origin.
#ifndef SORTIE_COLLISION_TRACE_H
#define SORTIE_COLLISION_TRACE_H

#include "base/kernel.h"
#include "collision/cast.h"

#define TRACE_DONE (-1.0)

// The first member of each query's own struct.
typedef struct Trace Trace;
struct Trace {
    Vec3 from, along; // the box's centre and its move
    Vec3 half_size;
    double limit; // the fraction of the move that still matters; the callbacks may lower it, down to TRACE_DONE
    ShapeChoice shapes;
    bool is_ray;
    bool nearest_first;
    bool (*enter)(Trace *trace, const Shape *shape); // optional; false passes over the shape's triangles
    void (*offer)(Trace *trace, const ShapeTriangle *triangle);
};

KERNEL_DECLARE(void, srt_trace_geometry, (const sortie_geometry *geometry, Trace *trace));

// One shape, without calling `enter`.
KERNEL_DECLARE(void, srt_trace_shape, (const sortie_geometry *geometry, uint32_t slot, Trace *trace));

// What floats alone can tell of whether a ray meets anything: these bits, of which the higher decides. It is the quick
// way for sight rays, and only one that grazes needs a trace as well.
typedef unsigned Glimpse;
enum { GLIMPSE_CLEAR = 0, GLIMPSE_DOUBTFUL = 1, GLIMPSE_BLOCKED = 2 };

KERNEL_DECLARE(Glimpse, srt_trace_glimpse,
               (const sortie_geometry *geometry, const Vec3 *from, const Vec3 *to, ShapeChoice shapes));

// The fraction at which a ray's line meets the triangle, or a negative number.
double srt_trace_pierce(const Trace *trace, const Vec3 corners[3]);

// Whether a contact should replace the best so far: it is nearer, or as near and on an earlier shape or triangle.
static inline bool is_better_contact(const Contact *best, double fraction, const Shape *shape, uint32_t triangle) {
    if (!best->shape || fraction != best->fraction)
        return !best->shape || fraction < best->fraction;
    return shape == best->shape ? triangle < best->triangle : shape->id < best->shape->id;
}

// A ray's frame: `depth` is the axis along which it moves furthest, and shearing the other two makes it a point.
typedef struct RayAxes {
    int across, up, depth;
} RayAxes;

static inline RayAxes ray_axes(Vec3 along) {
    double x = fabs(along.x), y = fabs(along.y), z = fabs(along.z);
    // A table, since a branch on a ray's direction cannot be predicted.
    static const RayAxes choices[] = {{1, 2, 0}, {2, 0, 1}, {0, 1, 2}, {0, 1, 2}};
    return choices[(y > x) | ((z > x) & (z > y)) << 1];
}

#endif
