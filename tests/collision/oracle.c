#include "collision/oracle.h"

#include "base/array.h"

Vec3 draw_near(Random *random, Vec3 centre, double reach) {
    centre.x += random_between(random, -reach, reach);
    centre.y += random_between(random, -reach, reach);
    centre.z += random_between(random, -reach, reach);
    return centre;
}

sortie_geometry *new_geometry(const sortie_host *host) {
    sortie_geometry *geometry;
    assert_ok(sortie_geometry_create(host, &geometry, &error));
    return geometry;
}

sortie_placement placed_at(Vec3 position) {
    sortie_placement placement;
    sortie_placement_init(&placement);
    placement.position = position;
    return placement;
}

sortie_mesh mesh_of(const float *vertices, uint32_t vertex_count, const uint32_t *indices, uint32_t triangle_count) {
    return (sortie_mesh){sizeof(sortie_mesh), vertex_count, 3 * sizeof(float), triangle_count, vertices, indices, NULL};
}

sortie_heightmap heightmap_of(const float *heights, uint32_t columns, uint32_t rows) {
    return (sortie_heightmap){sizeof(sortie_heightmap), columns, rows, 1, heights, NULL};
}

sortie_shape add_box_at(sortie_geometry *geometry, Vec3 centre, Vec3 size) {
    sortie_placement placement = placed_at(centre);
    sortie_shape shape;
    assert_ok(sortie_geometry_add_box(geometry, size, &placement, &shape, &error));
    return shape;
}

sortie_status add_random_shape(sortie_geometry *geometry, Random *random, uint32_t kind, Vec3 centre,
                               sortie_shape *shape, sortie_error *error) {
    enum { TRIANGLES = 30, SIDE = 6 };
    const Vec3 zero = {0, 0, 0};
    sortie_placement placement = placed_at(draw_near(random, centre, 7));
    for (int axis = 0; axis < 3; axis++)
        placement.axes[axis] = draw_near(random, zero, 1);
    placement.user = random_next(random);
    placement.material = (uint16_t)random_next(random);
    float numbers[9 * TRIANGLES];
    uint32_t indices[3 * TRIANGLES];
    uint16_t materials[TRIANGLES];
    Vec3 points[TRIANGLES];
    for (uint32_t index = 0; index < COUNT_OF(numbers); index++) {
        numbers[index] = (float)random_between(random, -2, 2);
        indices[index / 3] = index / 3;
        materials[index / 9] = (uint16_t)index;
        points[index / 9] = draw_near(random, zero, 2);
    }
    sortie_mesh mesh = mesh_of(numbers, 3 * TRIANGLES, indices, TRIANGLES);
    sortie_heightmap heightmap = heightmap_of(numbers, SIDE, SIDE - 1);
    mesh.materials = heightmap.materials = materials;
    switch (kind % KIND_COUNT) {
    case KIND_MESH:
        return sortie_geometry_add_mesh(geometry, &mesh, &placement, shape, error);
    case KIND_HEIGHTMAP:
        return sortie_geometry_add_heightmap(geometry, &heightmap, &placement, shape, error);
    case KIND_BOX:
        return sortie_geometry_add_box(geometry, (Vec3){4, 2, 3}, &placement, shape, error);
    case KIND_CYLINDER:
        return sortie_geometry_add_cylinder(geometry, 1, 4, &placement, shape, error);
    default:
        return sortie_geometry_add_convex(geometry, points, TRIANGLES, &placement, shape, error);
    }
}

sortie_geometry *new_clutter(const sortie_host *host, uint64_t seed, Vec3 centre) {
    sortie_geometry *geometry = new_geometry(host);
    Random random = random_make(seed);
    for (uint32_t kind = 0; kind < 2 * KIND_COUNT; kind++)
        assert_ok(add_random_shape(geometry, &random, kind, centre, NULL, &error));
    assert_ok(sortie_geometry_prepare(geometry, &error));
    return geometry;
}
