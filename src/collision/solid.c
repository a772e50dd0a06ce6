// Boxes, cylinders and convex hulls, each stored as a closed mesh.
#include "base/error.h"
#include "collision/hull.h"
#include "collision/store.h"

#define LEAST_SIZE 1.0e-6
#define CYLINDER_TOLERANCE 0.01 // metres by which the prism's corners may stand out from the true cylinder

enum { LEAST_SIDES = 16, MAX_SIDES = 256, MAX_CONVEX_POINTS = 16384 };

static sortie_status check_size(const char *name, double size, sortie_error *error) {
    return srt_check_range(name, size, LEAST_SIZE, SORTIE_MAX_COORDINATE, error);
}

static sortie_status add_closed_mesh(sortie_geometry *geometry, const float *vertices, uint32_t vertex_count,
                                     const uint32_t *indices, const sortie_placement *placement, sortie_shape *shape,
                                     sortie_error *error) {
    sortie_mesh mesh;
    sortie_mesh_init(&mesh);
    mesh.vertices = vertices;
    mesh.vertex_count = vertex_count;
    mesh.indices = indices;
    mesh.triangle_count = 2 * vertex_count - 4; // Euler's formula
    return srt_geometry_add_solid(geometry, &mesh, placement, shape, error);
}

static uint32_t *put_triangle(uint32_t *indices, uint32_t a, uint32_t b, uint32_t c) {
    indices[0] = a;
    indices[1] = b;
    indices[2] = c;
    return indices + 3;
}

// The outline is counter-clockwise seen from above.
static sortie_status add_prism(sortie_geometry *geometry, const Vec2 *outline, uint32_t sides, double height,
                               const sortie_placement *placement, sortie_shape *shape, sortie_error *error) {
    float vertices[2 * MAX_SIDES * 3];
    uint32_t indices[4 * MAX_SIDES * 3], *end = indices;
    for (uint32_t side = 0; side < sides; side++) {
        uint32_t next = (side + 1) % sides;
        vec3_to_floats(vec3_of(outline[side], -height / 2), vertices + 3 * side);
        vec3_to_floats(vec3_of(outline[side], height / 2), vertices + 3 * (sides + side));
        end = put_triangle(end, side, next, sides + next);
        end = put_triangle(end, side, sides + next, sides + side);
        if (side > 0 && next > 0) {
            end = put_triangle(end, 0, next, side);
            end = put_triangle(end, sides, sides + side, sides + next);
        }
    }
    return add_closed_mesh(geometry, vertices, 2 * sides, indices, placement, shape, error);
}

sortie_status sortie_geometry_add_box(sortie_geometry *geometry, sortie_vec3 size, const sortie_placement *placement,
                                      sortie_shape *shape, sortie_error *error) {
    sortie_placement checked;
    TRY(srt_placement_copy(geometry, placement, &checked, error));
    TRY(check_size("size.x", size.x, error));
    TRY(check_size("size.y", size.y, error));
    TRY(check_size("size.z", size.z, error));
    double x = size.x / 2, z = size.z / 2;
    const Vec2 outline[] = {{-x, -z}, {-x, z}, {x, z}, {x, -z}};
    return add_prism(geometry, outline, COUNT_OF(outline), size.y, &checked, shape, error);
}

// A multiple of four, so that the prism has the cylinder's bounds.
static uint32_t count_sides(double radius, const sortie_placement *placement) {
    double scale = MAX(vec3_length(placement->axes[0]), vec3_length(placement->axes[2]));
    double sides = 4 * ceil(PI * sqrt(radius * scale / (2 * CYLINDER_TOLERANCE) + 1) / 4);
    return (uint32_t)CLAMP(sides, LEAST_SIDES, MAX_SIDES);
}

sortie_status sortie_geometry_add_cylinder(sortie_geometry *geometry, double radius, double height,
                                           const sortie_placement *placement, sortie_shape *shape,
                                           sortie_error *error) {
    sortie_placement checked;
    TRY(srt_placement_copy(geometry, placement, &checked, error));
    TRY(check_size("radius", radius, error));
    TRY(check_size("height", height, error));
    uint32_t sides = count_sides(radius, &checked);
    double half_step = PI / sides, reach = radius / srt_cos(half_step);
    Vec2 outline[MAX_SIDES];
    for (uint32_t side = 0; side < sides; side++) {
        double angle = (2 * side + 1) * half_step;
        outline[side] = (Vec2){reach * srt_sin(angle), reach * srt_cos(angle)};
    }
    return add_prism(geometry, outline, sides, height, &checked, shape, error);
}

static sortie_status check_points(const sortie_vec3 *points, uint32_t point_count, sortie_error *error) {
    TRY(CHECK_POINTER(points, error));
    TRY(srt_check_range("point_count", point_count, 4, MAX_CONVEX_POINTS, error));
    for (uint32_t index = 0; index < point_count; index++) {
        Vec3 point = points[index];
        if (srt_check_position("", point, NULL) != SORTIE_OK)
            return FAIL(error, SORTIE_ERROR_ARGUMENT,
                        "points[%u] is (%g, %g, %g), but must be finite and within %g m of the origin", (unsigned)index,
                        point.x, point.y, point.z, SORTIE_MAX_COORDINATE);
    }
    return SORTIE_OK;
}

sortie_status sortie_geometry_add_convex(sortie_geometry *geometry, const sortie_vec3 *points, uint32_t point_count,
                                         const sortie_placement *placement, sortie_shape *shape, sortie_error *error) {
    sortie_placement checked;
    TRY(srt_placement_copy(geometry, placement, &checked, error));
    TRY(check_points(points, point_count, error));
    Hull hull = {0};
    sortie_status status = srt_hull_build(&geometry->host, points, point_count, &hull, error);
    if (status == SORTIE_OK) {
        checked.position = vec3_add(checked.position, placement_turn(&checked, hull.centre));
        status = add_closed_mesh(geometry, hull.vertices.items, hull.vertices.count / 3, hull.indices.items, &checked,
                                 shape, error);
    }
    srt_hull_release(&geometry->host, &hull);
    return status;
}
