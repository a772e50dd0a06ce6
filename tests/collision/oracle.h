// Scenes for the collision tests, and slow, simple answers about them that share no method with the library's.
#ifndef SORTIE_TESTS_COLLISION_ORACLE_H
#define SORTIE_TESTS_COLLISION_ORACLE_H

#include "base/maths.h"
#include "base/random.h"
#include "support/check.h"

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

Vec3 draw_near(Random *random, Vec3 centre, double reach);
sortie_geometry *new_geometry(const sortie_host *host);
sortie_placement placed_at(Vec3 position);
sortie_mesh mesh_of(const float *vertices, uint32_t vertex_count, const uint32_t *indices, uint32_t triangle_count);
sortie_heightmap heightmap_of(const float *heights, uint32_t columns, uint32_t rows);
sortie_shape add_box_at(sortie_geometry *geometry, Vec3 centre, Vec3 size);

// One shape of the kind (any number) within about 10 m of `centre`: turned, sheared, and mirrored half of the time.
sortie_status add_random_shape(sortie_geometry *geometry, Random *random, uint32_t kind, Vec3 centre,
                               sortie_shape *shape, sortie_error *error);

enum { KIND_MESH, KIND_HEIGHTMAP, KIND_BOX, KIND_CYLINDER, KIND_CONVEX, KIND_COUNT };

// Two shapes of each kind, prepared.
sortie_geometry *new_clutter(const sortie_host *host, uint64_t seed, Vec3 centre);

#endif
