// Level geometry, and rays and body sweeps against it.
#ifndef SORTIE_COLLISION_H
#define SORTIE_COLLISION_H

#include <sortie/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sortie_geometry sortie_geometry;

typedef struct sortie_shape {
    uint64_t id;
} sortie_shape;

// Where a shape goes and what it is made of.
typedef struct sortie_placement {
    uint32_t size;
    uint16_t material;           // the game's own number
    sortie_bool navigation_only; // baked, but unseen by rays and sweeps
    sortie_vec3 position;
    // Images of the shape's X, Y and Z axes: any rotation, scale or shear. A mirrored shape keeps its outside.
    sortie_vec3 axes[3];
    uint64_t user;
} sortie_placement;

// Triangles are counter-clockwise seen from the side that one stands on. Degenerate ones are ignored.
typedef struct sortie_mesh {
    uint32_t size;
    uint32_t vertex_count;
    uint32_t vertex_stride; // bytes; 12 by default
    uint32_t triangle_count;
    const float *vertices;     // x, y, z
    const uint32_t *indices;   // three for each triangle
    const uint16_t *materials; // one for each triangle, or null for the placement's
} sortie_mesh;

// Sample (column, row) lies at (column * spacing, height, row * spacing).
typedef struct sortie_heightmap {
    uint32_t size;
    uint32_t columns, rows;
    float spacing;             // 1 by default
    const float *heights;      // row by row
    const uint16_t *materials; // one for each square between samples, or null for the placement's
} sortie_heightmap;

void sortie_placement_init(sortie_placement *placement);
void sortie_mesh_init(sortie_mesh *mesh);
void sortie_heightmap_init(sortie_heightmap *heightmap);

sortie_status sortie_geometry_create(const sortie_host *host, sortie_geometry **geometry, sortie_error *error);

// Gives up its creator's share, and does nothing to a geometry that only maps hold. They keep it alive.
void sortie_geometry_destroy(sortie_geometry *geometry);

// These copy their input. `placement` may be null for the origin, and `shape` if the handle is not wanted.
sortie_status sortie_geometry_add_mesh(sortie_geometry *geometry, const sortie_mesh *mesh,
                                       const sortie_placement *placement, sortie_shape *shape, sortie_error *error);
sortie_status sortie_geometry_add_heightmap(sortie_geometry *geometry, const sortie_heightmap *heightmap,
                                            const sortie_placement *placement, sortie_shape *shape,
                                            sortie_error *error);

// Solids have no ground inside them. A box or an upright cylinder is centred on its placement.
sortie_status sortie_geometry_add_box(sortie_geometry *geometry, sortie_vec3 size, const sortie_placement *placement,
                                      sortie_shape *shape, sortie_error *error);
sortie_status sortie_geometry_add_cylinder(sortie_geometry *geometry, double radius, double height,
                                           const sortie_placement *placement, sortie_shape *shape, sortie_error *error);
// The solid is the convex hull of the points.
sortie_status sortie_geometry_add_convex(sortie_geometry *geometry, const sortie_vec3 *points, uint32_t point_count,
                                         const sortie_placement *placement, sortie_shape *shape, sortie_error *error);

// Adds a shape like `original`, this far from it. To move a shape, remove the original afterwards.
sortie_status sortie_geometry_add_copy(sortie_geometry *geometry, sortie_shape original, sortie_vec3 offset,
                                       sortie_shape *shape, sortie_error *error);

typedef struct sortie_copy_settings {
    uint32_t size;
    uint32_t material_count;     // materials below this number are replaced
    const uint16_t *materials;   // the new number of each
    const sortie_bounds *within; // optional: triangles that do not touch it may be left out
} sortie_copy_settings;

void sortie_copy_settings_init(sortie_copy_settings *settings);

// Adds copies of all of another geometry's shapes, in their order. `settings` may be null.
sortie_status sortie_geometry_add_shapes(sortie_geometry *geometry, const sortie_geometry *source,
                                         const sortie_copy_settings *settings, sortie_error *error);

sortie_status sortie_geometry_remove(sortie_geometry *geometry, sortie_shape shape, sortie_error *error);

typedef struct sortie_geometry_info {
    uint32_t size;
    uint32_t shape_count;
    uint64_t triangle_count;
    uint64_t memory_bytes;
    sortie_bounds bounds;
} sortie_geometry_info;

void sortie_geometry_info_init(sortie_geometry_info *info);
sortie_status sortie_geometry_get_info(const sortie_geometry *geometry, sortie_geometry_info *info,
                                       sortie_error *error);

typedef struct sortie_triangle {
    sortie_vec3 corners[3];
    sortie_shape shape;
    uint16_t material;
} sortie_triangle;

// Calls `visit` for every triangle, in a fixed order.
sortie_status sortie_geometry_visit_triangles(const sortie_geometry *geometry,
                                              void (*visit)(void *user, const sortie_triangle *triangle), void *user,
                                              sortie_error *error);

// Brings the ray tree up to date. Rays and sweeps need this after shapes were added or removed; baking does not.
sortie_status sortie_geometry_prepare(sortie_geometry *geometry, sortie_error *error);

typedef struct sortie_hit {
    uint32_t size;
    sortie_bool found; // the other fields hold only if set
    uint16_t material;
    double fraction;      // of the way from `from` to `to`
    sortie_vec3 position; // the point of contact
    sortie_vec3 normal;   // faces the ray or body
    sortie_shape shape;   // null for a solid volume
    uint64_t user;
} sortie_hit;

void sortie_hit_init(sortie_hit *hit);

// The first surface on the segment, ends included. Both sides of a triangle block.
sortie_status sortie_geometry_cast_ray(const sortie_geometry *geometry, sortie_vec3 from, sortie_vec3 to,
                                       sortie_hit *hit, sortie_error *error);

// Whether there is any such surface, which is quicker to tell.
sortie_status sortie_geometry_test_ray(const sortie_geometry *geometry, sortie_vec3 from, sortie_vec3 to,
                                       sortie_bool *blocked, sortie_error *error);

// Moves an upright capsule whose lowest point goes from `from` to `to`. A height of two radii makes it a sphere.
// Only a surface into which it would sink more than a millimetre stops it, so it slides along floors and walls.
// A body that starts sunk further, or inside a solid, hits at fraction 0.
sortie_status sortie_geometry_sweep_body(const sortie_geometry *geometry, sortie_vec3 from, sortie_vec3 to,
                                         double radius, double height, sortie_hit *hit, sortie_error *error);

#ifdef __cplusplus
}
#endif
#endif
