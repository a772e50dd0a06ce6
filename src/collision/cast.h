// Rays, sweeps and overlaps for the layers below. Arguments are not checked, nothing is allocated, and any number may
// run side by side. They see the shapes that were there at the last sortie_geometry_prepare() and still are.
#ifndef SORTIE_COLLISION_CAST_H
#define SORTIE_COLLISION_CAST_H

#include "collision/shape.h"

typedef enum ShapeChoice {
    SHAPES_VISIBLE, // all but the navigation-only ones
    SHAPES_ALL,
} ShapeChoice;

typedef struct Contact {
    const Shape *shape;
    uint32_t triangle;
    double fraction;
    Vec3 position;
    Vec3 normal; // faces the ray or body
} Contact;

typedef struct ShapeTriangle {
    const Shape *shape;
    uint32_t number;
    Vec3 corners[3]; // counter-clockwise seen from outside
} ShapeTriangle;

// Upright, and placed by its lowest point. The radius is above zero, and the height at least two radii.
typedef struct Capsule {
    double radius, height;
} Capsule;

// Fails if the geometry is null or has changed since it was prepared.
sortie_status srt_geometry_check_prepared(const sortie_geometry *geometry, sortie_error *error);

// The first surface on the segment, ends included. `contact` is filled only if there is one.
bool srt_ray_cast(const sortie_geometry *geometry, Vec3 from, Vec3 to, ShapeChoice shapes, Contact *contact);

// Whether there is one, found sooner. With SHAPES_VISIBLE, solid volumes block as well.
bool srt_ray_is_blocked(const sortie_geometry *geometry, Vec3 from, Vec3 to, ShapeChoice shapes);

// Its two halves.
bool srt_ray_meets_shape(const sortie_geometry *geometry, Vec3 from, Vec3 to, ShapeChoice shapes);
bool srt_ray_meets_volume(const sortie_geometry *geometry, Vec3 from, Vec3 to);

// A surface counts only if the capsule would sink more than a millimetre into it, so a body can slide along a floor.
// The contact is where they first touch; it has fraction 0 for a capsule that starts sunk in, or inside a solid.
bool srt_capsule_sweep(const sortie_geometry *geometry, Capsule capsule, Vec3 from, Vec3 to, ShapeChoice shapes,
                       Contact *contact);

// The same answer, sooner.
bool srt_capsule_is_blocked(const sortie_geometry *geometry, Capsule capsule, Vec3 from, Vec3 to, ShapeChoice shapes);

static inline bool capsule_overlaps(const sortie_geometry *geometry, Capsule capsule, Vec3 at, ShapeChoice shapes) {
    return srt_capsule_is_blocked(geometry, capsule, at, at, shapes);
}

// Return false to stop.
typedef bool TriangleVisitor(void *user, const ShapeTriangle *triangle);

// Visits each triangle whose bounds touch the finite `box`, shape by shape, in an order that only the shapes decide.
void srt_geometry_visit_box(const sortie_geometry *geometry, sortie_bounds box, ShapeChoice shapes,
                            TriangleVisitor *visit, void *user);

#endif
