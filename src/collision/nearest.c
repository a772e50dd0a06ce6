// The nearest points lie on one of the triangle's edges, or on its face at one of the segment's ends, unless the
// segment passes through the face.
#include "collision/nearest.h"

static Gap gap_from_point(Vec3 bottom, double length, Vec3 point) {
    Vec3 nearest = {bottom.x, CLAMP(point.y, bottom.y, bottom.y + length), bottom.z};
    return (Gap){point, vec3_subtract(nearest, point)};
}

// Starts where the edge is nearest to the segment's line, as seen from above, and lets each side answer the other.
static Gap gap_to_edge(Vec3 bottom, double length, Vec3 from, Vec3 to) {
    Gap gap =
        gap_from_point(bottom, length, vec3_lerp(from, to, vec2_project(vec2_of(from), vec2_of(to), vec2_of(bottom))));
    Vec3 along = vec3_subtract(to, from);
    double span = vec3_dot(along, along);
    if (gap.across.y == 0 || span == 0)
        return gap;
    double fraction = vec3_dot(vec3_subtract(vec3_add(gap.on_triangle, gap.across), from), along) / span;
    return gap_from_point(bottom, length, vec3_lerp(from, to, CLAMP(fraction, 0.0, 1.0)));
}

static bool is_over_face(Vec3 point, const Vec3 corners[3], Vec3 normal) {
    for (int corner = 0; corner < 3; corner++) {
        Vec3 edge = vec3_subtract(corners[(corner + 1) % 3], corners[corner]);
        if (vec3_dot(vec3_cross(edge, vec3_subtract(point, corners[corner])), normal) < 0)
            return false;
    }
    return true;
}

// False unless the segment's nearest point to the plane lies over the face.
static bool gap_to_face(Vec3 bottom, double length, const Vec3 corners[3], Gap *gap) {
    Vec3 normal = vec3_cross(vec3_subtract(corners[1], corners[0]), vec3_subtract(corners[2], corners[0]));
    double scale = vec3_dot(normal, normal), height = vec3_dot(vec3_subtract(bottom, corners[0]), normal);
    double rise = normal.y != 0 ? CLAMP(-height / normal.y, 0.0, length) : 0;
    Vec3 point = {bottom.x, bottom.y + rise, bottom.z};
    if (scale == 0 || !is_over_face(point, corners, normal))
        return false;
    gap->across = vec3_scale(normal, rise > 0 && rise < length ? 0 : (height + rise * normal.y) / scale);
    gap->on_triangle = vec3_subtract(point, gap->across);
    return true;
}

Gap srt_gap_to_triangle(Vec3 bottom, double length, const Vec3 corners[3]) {
    Gap best;
    if (gap_to_face(bottom, length, corners, &best))
        return best;
    for (int corner = 0; corner < 3; corner++) {
        Gap gap = gap_to_edge(bottom, length, corners[corner], corners[(corner + 1) % 3]);
        if (corner == 0 || vec3_dot(gap.across, gap.across) < vec3_dot(best.across, best.across))
            best = gap;
    }
    return best;
}
