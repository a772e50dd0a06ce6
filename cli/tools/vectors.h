// The little arithmetic on positions that tools need.
#ifndef SORTIE_TOOLS_VECTORS_H
#define SORTIE_TOOLS_VECTORS_H

#include <sortie/collision.h>

#include <math.h>

static inline sortie_vec3 vector_between(sortie_vec3 from, sortie_vec3 to) {
    return (sortie_vec3){to.x - from.x, to.y - from.y, to.z - from.z};
}

static inline double vector_length(sortie_vec3 vector) {
    return sqrt(vector.x * vector.x + vector.y * vector.y + vector.z * vector.z);
}

static inline double vector_dot(sortie_vec3 one, sortie_vec3 other) {
    return one.x * other.x + one.y * other.y + one.z * other.z;
}

static inline double distance_between(sortie_vec3 from, sortie_vec3 to) {
    return vector_length(vector_between(from, to));
}

static inline sortie_bounds bounds_around_nothing(void) {
    return (sortie_bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline sortie_bounds bounds_with_point(sortie_bounds bounds, sortie_vec3 point) {
    return (sortie_bounds){{fmin(bounds.min.x, point.x), fmin(bounds.min.y, point.y), fmin(bounds.min.z, point.z)},
                           {fmax(bounds.max.x, point.x), fmax(bounds.max.y, point.y), fmax(bounds.max.z, point.z)}};
}

static inline sortie_vec3 point_between(sortie_vec3 from, sortie_vec3 to, double share) {
    sortie_vec3 whole = vector_between(from, to);
    return (sortie_vec3){from.x + share * whole.x, from.y + share * whole.y, from.z + share * whole.z};
}

// The triangle's normal, as long as its area.
static inline sortie_vec3 triangle_area_vector(const sortie_triangle *triangle) {
    sortie_vec3 u = vector_between(triangle->corners[0], triangle->corners[1]);
    sortie_vec3 v = vector_between(triangle->corners[0], triangle->corners[2]);
    return (sortie_vec3){(u.y * v.z - u.z * v.y) / 2, (u.z * v.x - u.x * v.z) / 2, (u.x * v.y - u.y * v.x) / 2};
}

static inline sortie_vec3 transform_direction(const sortie_placement *by, sortie_vec3 v) {
    const sortie_vec3 *axes = by->axes;
    return (sortie_vec3){axes[0].x * v.x + axes[1].x * v.y + axes[2].x * v.z,
                         axes[0].y * v.x + axes[1].y * v.y + axes[2].y * v.z,
                         axes[0].z * v.x + axes[1].z * v.y + axes[2].z * v.z};
}

static inline sortie_vec3 transform_point(const sortie_placement *by, sortie_vec3 point) {
    sortie_vec3 turned = transform_direction(by, point);
    return (sortie_vec3){by->position.x + turned.x, by->position.y + turned.y, by->position.z + turned.z};
}

static inline sortie_bounds geometry_bounds(const sortie_geometry *geometry) {
    sortie_geometry_info info;
    sortie_geometry_info_init(&info);
    sortie_geometry_get_info(geometry, &info, NULL);
    return info.bounds;
}

#endif
