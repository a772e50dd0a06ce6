#include "collision/oracle.h"

#include "base/array.h"

static void append(void *user, const sortie_triangle *triangle) {
    Soup *soup = user;
    soup->triangles[soup->count++] = *triangle;
}

Soup soup_of(const sortie_geometry *geometry) {
    sortie_geometry_info info;
    sortie_geometry_info_init(&info);
    assert_ok(sortie_geometry_get_info(geometry, &info, &error));
    Soup soup = {calloc(info.triangle_count + 1, sizeof(sortie_triangle)), 0};
    assert_ok(sortie_geometry_visit_triangles(geometry, append, &soup, &error));
    assert_int_equal(soup.count, info.triangle_count);
    return soup;
}

Vec3 triangle_normal(const sortie_triangle *triangle) {
    const Vec3 *corners = triangle->corners;
    return vec3_cross(vec3_subtract(corners[1], corners[0]), vec3_subtract(corners[2], corners[0]));
}

double soup_volume(const Soup *soup) {
    double volume = 0;
    for (const sortie_triangle *triangle = soup->triangles; triangle < soup->triangles + soup->count; triangle++)
        volume += vec3_dot(vec3_subtract(triangle->corners[0], soup->triangles->corners[0]), triangle_normal(triangle));
    return volume / 6;
}

// Solves offset = u * first edge + v * second edge + t * direction by Cramer's rule. False outside the triangle.
static bool project(const sortie_triangle *triangle, Vec3 point, Vec3 direction, double *t) {
    const Vec3 *corners = triangle->corners;
    Vec3 offset = vec3_subtract(point, corners[0]), normal = triangle_normal(triangle);
    double determinant = vec3_dot(normal, direction);
    if (determinant == 0)
        return false;
    double u = vec3_dot(vec3_cross(offset, vec3_subtract(corners[2], corners[0])), direction) / determinant;
    double v = vec3_dot(vec3_cross(vec3_subtract(corners[1], corners[0]), offset), direction) / determinant;
    *t = vec3_dot(normal, offset) / determinant;
    return u >= 0 && v >= 0 && u + v <= 1;
}

double soup_first_hit(const Soup *soup, Vec3 from, Vec3 to) {
    double first = INFINITY, t;
    for (uint32_t index = 0; index < soup->count; index++)
        if (project(&soup->triangles[index], from, vec3_subtract(from, to), &t) && t >= 0 && t <= 1)
            first = MIN(first, t);
    return first;
}

static double point_distance(const sortie_triangle *triangle, Vec3 point) {
    double distance;
    if (project(triangle, point, vec3_normalise(triangle_normal(triangle)), &distance))
        return fabs(distance);
    distance = INFINITY;
    for (int corner = 0; corner < 3; corner++) {
        Vec3 from = triangle->corners[corner], to = triangle->corners[(corner + 1) % 3], edge = vec3_subtract(to, from);
        double fraction = vec3_dot(vec3_subtract(point, from), edge) / vec3_dot(edge, edge);
        distance = fmin(distance, vec3_distance(point, vec3_lerp(from, to, CLAMP(fraction, 0.0, 1.0))));
    }
    return distance;
}

// The distance is convex along the segment, so thirds can be cut off.
static double segment_distance(const sortie_triangle *triangle, Vec3 bottom, Vec3 top) {
    while (top.y - bottom.y > 1e-6) {
        Vec3 low = vec3_lerp(bottom, top, 0.45), high = vec3_lerp(bottom, top, 0.55);
        if (point_distance(triangle, low) < point_distance(triangle, high))
            top = high;
        else
            bottom = low;
    }
    return point_distance(triangle, bottom);
}

double soup_distance(const Soup *soup, Vec3 bottom, double length, double range) {
    Vec3 top = {bottom.x, bottom.y + length, bottom.z};
    for (const sortie_triangle *triangle = soup->triangles; triangle < soup->triangles + soup->count; triangle++)
        if (point_distance(triangle, vec3_lerp(bottom, top, 0.5)) - length / 2 < range)
            range = fmin(range, segment_distance(triangle, bottom, top));
    return range;
}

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
