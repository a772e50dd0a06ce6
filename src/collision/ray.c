// The test is that of Woop, Benthin and Wald ("Watertight ray/triangle intersection", 2013). It works on world
// positions, so no ray slips between two triangles that share an edge, even if they belong to different shapes.
#include "collision/store.h"
#include "collision/trace.h"

#define LEAST_RAY_LENGTH 1.0e-9

typedef struct RayQuery {
    Trace trace;
    Contact *best;
} RayQuery;

static inline bool straddles_zero(double a, double b, double c) {
    return (MIN(MIN(a, b), c) <= 0) & (MAX(MAX(a, b), c) >= 0);
}

double srt_trace_pierce(const Trace *trace, const Vec3 corners[3]) {
    RayAxes axes = ray_axes(trace->along);
    const double along[3] = {trace->along.x, trace->along.y, trace->along.z};
    double x[3], y[3], depth[3];
    for (int corner = 0; corner < 3; corner++) {
        Vec3 from_start = vec3_subtract(corners[corner], trace->from);
        const double offset[3] = {from_start.x, from_start.y, from_start.z};
        depth[corner] = offset[axes.depth];
        x[corner] = offset[axes.across] * along[axes.depth] - depth[corner] * along[axes.across];
        y[corner] = offset[axes.up] * along[axes.depth] - depth[corner] * along[axes.up];
    }
    double u = x[1] * y[2] - y[1] * x[2], v = x[2] * y[0] - y[2] * x[0], w = x[0] * y[1] - y[0] * x[1];
    bool inside = (MIN(MIN(u, v), w) >= 0) | (MAX(MAX(u, v), w) <= 0);
    // For a ray in the triangle's plane the weights are mere rounding, so the corners must surround it too.
    if (!inside || u + v + w == 0 || !straddles_zero(x[0], x[1], x[2]) || !straddles_zero(y[0], y[1], y[2]))
        return -1;
    // Measuring from one corner is exact on a surface that is square to the depth axis.
    return (depth[0] + (v * (depth[1] - depth[0]) + w * (depth[2] - depth[0])) / (u + v + w)) / along[axes.depth];
}

static void offer(Trace *trace, const ShapeTriangle *triangle) {
    Contact *best = ((RayQuery *)trace)->best;
    double fraction = srt_trace_pierce(trace, triangle->corners);
    if (fraction < 0 || fraction > trace->limit)
        return;
    trace->limit = fraction;
    if (!is_better_contact(best, fraction, triangle->shape, triangle->number))
        return;
    const Vec3 *corners = triangle->corners;
    *best =
        (Contact){.shape = triangle->shape,
                  .triangle = triangle->number,
                  .fraction = fabs(fraction), // never minus zero
                  .normal = vec3_cross(vec3_subtract(corners[1], corners[0]), vec3_subtract(corners[2], corners[0]))};
}

bool srt_ray_cast(const sortie_geometry *geometry, Vec3 from, Vec3 to, ShapeChoice shapes, Contact *contact) {
    Contact best = {0};
    Vec3 along = vec3_subtract(to, from);
    RayQuery query = {{from, along, {0, 0, 0}, 1, shapes, true, true, NULL, offer}, &best};
    if (vec3_dot(along, along) >= LEAST_RAY_LENGTH * LEAST_RAY_LENGTH)
        KERNEL_SELECT(&geometry->host, srt_trace_geometry)(geometry, &query.trace);
    if (!best.shape)
        return false;
    best.position = vec3_lerp(from, to, best.fraction);
    best.normal = vec3_normalise(best.normal);
    if (vec3_dot(best.normal, vec3_subtract(to, from)) > 0)
        best.normal = vec3_subtract((Vec3){0, 0, 0}, best.normal);
    *contact = best;
    return true;
}

bool srt_ray_meets_shape(const sortie_geometry *geometry, Vec3 from, Vec3 to, ShapeChoice shapes) {
    Glimpse found = KERNEL_SELECT(&geometry->host, srt_trace_glimpse)(geometry, &from, &to, shapes);
    Contact contact;
    return found >= GLIMPSE_BLOCKED ||
           (found == GLIMPSE_DOUBTFUL && srt_ray_cast(geometry, from, to, shapes, &contact));
}

bool srt_ray_meets_volume(const sortie_geometry *geometry, Vec3 from, Vec3 to) {
    return geometry->volumes.solid_count > 0 && srt_volumes_cast_ray(&geometry->volumes, from, to).volume;
}

bool srt_ray_is_blocked(const sortie_geometry *geometry, Vec3 from, Vec3 to, ShapeChoice shapes) {
    return srt_ray_meets_shape(geometry, from, to, shapes) ||
           (shapes == SHAPES_VISIBLE && srt_ray_meets_volume(geometry, from, to));
}
