// How near a sphere's centre comes to a level's triangles. It shares no code or method with the library's casts: it
// finds the least distance along each leg by ternary search, which is sound because that distance is convex.
#ifndef SORTIE_TESTS_SPHERE_SWEEP_H
#define SORTIE_TESTS_SPHERE_SWEEP_H

#include <sortie/collision.h>

typedef struct SphereSweep {
    sortie_triangle *triangles;
    sortie_bounds *bounds;
    uint32_t count;
} SphereSweep;

SphereSweep sphere_sweep_open(const sortie_geometry *geometry);
void sphere_sweep_close(SphereSweep *sweep);

// Distances beyond `range` are given as `range`.
double sphere_sweep_clearance(const SphereSweep *sweep, sortie_vec3 from, sortie_vec3 to, double range);

// Fails the test if a sphere that follows the points sinks a millimetre into anything.
void sphere_sweep_require_clear(const SphereSweep *sweep, const sortie_vec3 *points, uint32_t count, double radius);

#endif
