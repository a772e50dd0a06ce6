// Slow, simple answers about triangles, which share no method with the library's.
#ifndef SORTIE_TESTS_SOUP_H
#define SORTIE_TESTS_SOUP_H

#include "base/maths.h"

#include <sortie/collision.h>

typedef struct Soup {
    sortie_triangle *triangles; // release with free()
    uint32_t count;
} Soup;

Soup soup_of(const sortie_geometry *geometry);

// Positive for closed shapes that face outward.
double soup_volume(const Soup *soup);

// The fraction at which the segment first meets a triangle, or infinity.
double soup_first_hit(const Soup *soup, Vec3 from, Vec3 to);

// From the segment that rises by `length` from `bottom`. Distances beyond `range` may be given as `range`.
double soup_distance(const Soup *soup, Vec3 bottom, double length, double range);

Vec3 triangle_normal(const sortie_triangle *triangle);

// The triangles of a whole level, listed by the squares that they touch as seen from above.
typedef struct SoupGrid SoupGrid;

SoupGrid *soup_grid_open(const sortie_geometry *geometry);
void soup_grid_close(SoupGrid *grid);

bool soup_grid_blocks_ray(SoupGrid *grid, Vec3 from, Vec3 to);

// Whether an upright capsule touches a triangle while its lowest point goes from `from` to `to`.
bool soup_grid_blocks_body(SoupGrid *grid, Vec3 from, Vec3 to, double radius, double height);

#endif
