// Scenes for the collision tests.
#ifndef SORTIE_TESTS_COLLISION_ORACLE_H
#define SORTIE_TESTS_COLLISION_ORACLE_H

#include "base/maths.h"
#include "base/random.h"
#include "support/check.h"
#include "support/soup.h"

#include <sortie/collision.h>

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
