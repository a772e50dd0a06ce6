#include "support/sphere_sweep.h"

#include "base/maths.h"
#include "support/check.h"

enum { NARROWINGS = 36 };

static void keep_triangle(void *user, const sortie_triangle *triangle) {
    SphereSweep *sweep = user;
    sortie_bounds bounds = bounds_empty();
    for (int corner = 0; corner < 3; corner++)
        bounds = bounds_add(bounds, triangle->corners[corner]);
    sweep->bounds[sweep->count] = bounds;
    sweep->triangles[sweep->count++] = *triangle;
}

SphereSweep sphere_sweep_open(const sortie_geometry *geometry) {
    sortie_geometry_info info;
    sortie_geometry_info_init(&info);
    assert_ok(sortie_geometry_get_info(geometry, &info, &error));
    SphereSweep sweep = {calloc(info.triangle_count + 1, sizeof(sortie_triangle)),
                         calloc(info.triangle_count + 1, sizeof(sortie_bounds)), 0};
    assert_ok(sortie_geometry_visit_triangles(geometry, keep_triangle, &sweep, &error));
    return sweep;
}

void sphere_sweep_close(SphereSweep *sweep) {
    free(sweep->triangles);
    free(sweep->bounds);
}

static double distance_to_segment(Vec3 point, Vec3 a, Vec3 b) {
    Vec3 along = vec3_subtract(b, a);
    double share = vec3_dot(vec3_subtract(point, a), along) / fmax(vec3_dot(along, along), 1e-30);
    return vec3_distance(point, vec3_lerp(a, b, fmin(fmax(share, 0), 1)));
}

// Solves for the point's two coordinates in the triangle's plane.
static double distance_to_triangle(Vec3 point, const Vec3 corners[3]) {
    Vec3 u = vec3_subtract(corners[1], corners[0]), v = vec3_subtract(corners[2], corners[0]);
    Vec3 w = vec3_subtract(point, corners[0]);
    double uu = vec3_dot(u, u), uv = vec3_dot(u, v), vv = vec3_dot(v, v), determinant = uu * vv - uv * uv;
    double s = vv * vec3_dot(w, u) - uv * vec3_dot(w, v), t = uu * vec3_dot(w, v) - uv * vec3_dot(w, u);
    if (determinant > 0 && s >= 0 && t >= 0 && s + t <= determinant)
        return vec3_distance(w, vec3_add(vec3_scale(u, s / determinant), vec3_scale(v, t / determinant)));
    return fmin(
        distance_to_segment(point, corners[0], corners[1]),
        fmin(distance_to_segment(point, corners[1], corners[2]), distance_to_segment(point, corners[2], corners[0])));
}

static double least_distance(Vec3 from, Vec3 to, const Vec3 corners[3]) {
    for (int narrowing = 0; narrowing < NARROWINGS && vec3_distance(from, to) > 1e-4; narrowing++) {
        Vec3 first = vec3_lerp(from, to, 1.0 / 3), second = vec3_lerp(from, to, 2.0 / 3);
        if (distance_to_triangle(first, corners) < distance_to_triangle(second, corners))
            to = second;
        else
            from = first;
    }
    return distance_to_triangle(from, corners);
}

double sphere_sweep_clearance(const SphereSweep *sweep, sortie_vec3 from, sortie_vec3 to, double range) {
    sortie_bounds near = bounds_add((sortie_bounds){from, from}, to);
    near.min = vec3_subtract(near.min, (Vec3){range, range, range});
    near.max = vec3_add(near.max, (Vec3){range, range, range});
    for (uint32_t index = 0; index < sweep->count; index++) {
        sortie_bounds bounds = sweep->bounds[index];
        if (bounds_overlap(near, bounds) && distance_to_segment(vec3_lerp(bounds.min, bounds.max, 0.5), from, to) <
                                                range + vec3_distance(bounds.min, bounds.max) / 2)
            range = fmin(range, least_distance(from, to, sweep->triangles[index].corners));
    }
    return range;
}

void sphere_sweep_require_clear(const SphereSweep *sweep, const sortie_vec3 *points, uint32_t count, double radius) {
    for (uint32_t index = 1; index < count; index++) {
        Vec3 from = points[index - 1], to = points[index];
        double clearance = sphere_sweep_clearance(sweep, from, to, radius);
        require(clearance > radius - 1e-3, "from %.3f,%.3f,%.3f to %.3f,%.3f,%.3f a sphere of %g has only %.4f", from.x,
                from.y, from.z, to.x, to.y, to.z, radius, clearance);
    }
}
