// A capsule is a segment with a radius. As it moves in a line, its distance from a triangle is a convex function of
// time, so Newton's method reaches the first touch from before it and never steps past: at once on a face, and in a
// few steps on an edge or a corner.
#include "collision/nearest.h"
#include "collision/store.h"
#include "collision/trace.h"

#define SKIN 1.0e-3      // metres by which a body may sink into a surface without being stopped
#define TOLERANCE 1.0e-7 // metres from a surface that count as touching it

enum { MAX_STEPS = 48 };

// Positions are measured from the start of the segment's lower end.
typedef struct SweepQuery {
    Trace trace;
    Vec3 start;
    double length, radius;
    double core;   // the radius without the skin
    Contact *best; // null if any will do
} SweepQuery;

typedef struct Approach {
    double fraction;
    Gap gap; // at that fraction
} Approach;

static Approach approach_at(const SweepQuery *query, const Vec3 corners[3], double fraction) {
    return (Approach){fraction, srt_gap_to_triangle(vec3_scale(query->trace.along, fraction), query->length, corners)};
}

// Moves on until the segment is within `radius` of the triangle. False if that does not happen by `limit`.
static bool advance(const SweepQuery *query, const Vec3 corners[3], double radius, double limit, Approach *approach) {
    for (int step = 0; step < MAX_STEPS; step++) {
        double distance = vec3_length(approach->gap.across);
        if (distance <= radius + TOLERANCE)
            break;
        double closing = -vec3_dot(approach->gap.across, query->trace.along) / distance;
        if (closing <= 0 || distance - radius > closing * (limit - approach->fraction))
            return false;
        *approach = approach_at(query, corners, approach->fraction + (distance - radius) / closing);
    }
    return true;
}

static Vec3 face_normal(const Vec3 corners[3]) {
    return vec3_normalise(vec3_cross(vec3_subtract(corners[1], corners[0]), vec3_subtract(corners[2], corners[0])));
}

// Spares most of the ground under a body the full test.
static bool stays_off_plane(const SweepQuery *query, const Vec3 corners[3]) {
    Vec3 normal = face_normal(corners);
    double height = -vec3_dot(corners[0], normal), rise = query->length * normal.y;
    double move = vec3_dot(query->trace.along, normal);
    double clearance = query->core + TOLERANCE;
    return height + MIN(rise, 0) + MIN(move, 0) > clearance || height + MAX(rise, 0) + MAX(move, 0) < -clearance;
}

static void record(SweepQuery *query, Contact contact) {
    if (!query->best) {
        query->trace.limit = TRACE_DONE;
    } else if (is_better_contact(query->best, contact.fraction, contact.shape, contact.triangle)) {
        *query->best = contact;
        query->trace.limit = contact.fraction;
    }
}

static void offer(Trace *trace, const ShapeTriangle *triangle) {
    SweepQuery *query = (SweepQuery *)trace;
    Vec3 corners[3];
    for (int corner = 0; corner < 3; corner++)
        corners[corner] = vec3_subtract(triangle->corners[corner], query->start);
    if (stays_off_plane(query, corners))
        return;
    // The limit is not used here, so that rounding cannot make a tie depend on the order of the triangles.
    Approach touch = approach_at(query, corners, 0);
    if (!advance(query, corners, query->radius, 1, &touch) || touch.fraction > trace->limit)
        return;
    Approach sunk = touch;
    if (!advance(query, corners, query->core, 1, &sunk))
        return;
    Vec3 normal = vec3_length(touch.gap.across) > TOLERANCE ? vec3_normalise(touch.gap.across) : face_normal(corners);
    record(query, (Contact){triangle->shape, triangle->number, touch.fraction,
                            vec3_add(query->start, touch.gap.on_triangle), normal});
}

// The face of a solid that is nearest to a point inside it. False for a point outside.
static bool find_way_out(const Shape *shape, Vec3 point, Contact *contact) {
    double least_depth = INFINITY;
    for (uint32_t triangle = 0; triangle < shape->triangle_count; triangle++) {
        Vec3 corners[3];
        shape_corners(shape, triangle, corners);
        Vec3 normal = face_normal(corners);
        double depth = vec3_dot(vec3_subtract(corners[0], point), normal);
        if (depth < 0)
            return false;
        if (depth < least_depth)
            *contact = (Contact){shape, triangle, 0, vec3_add(point, vec3_scale(normal, depth)), normal};
        least_depth = MIN(least_depth, depth);
    }
    return least_depth < INFINITY;
}

static bool enter(Trace *trace, const Shape *shape) {
    Contact contact = {0};
    if (!shape->solid || !bounds_overlap(shape->bounds, (sortie_bounds){trace->from, trace->from}) ||
        !find_way_out(shape, trace->from, &contact))
        return true;
    record((SweepQuery *)trace, contact);
    return false;
}

// Returns the trace's last limit.
static double trace_capsule(const sortie_geometry *geometry, Capsule capsule, Vec3 from, Vec3 to, ShapeChoice shapes,
                            Contact *best) {
    double radius = capsule.radius, length = MAX(capsule.height - 2 * radius, 0), half_height = radius + length / 2;
    SweepQuery query = {.trace = {.from = {from.x, from.y + half_height, from.z},
                                  .along = vec3_subtract(to, from),
                                  .half_size = {radius + TOLERANCE, half_height + TOLERANCE, radius + TOLERANCE},
                                  .limit = 1,
                                  .shapes = shapes,
                                  .nearest_first = best != NULL,
                                  .enter = enter,
                                  .offer = offer},
                        .start = {from.x, from.y + radius, from.z},
                        .length = length,
                        .radius = radius,
                        .core = MAX(radius - SKIN, radius / 2),
                        .best = best};
    KERNEL_SELECT(&geometry->host, srt_trace_geometry)(geometry, &query.trace);
    return query.trace.limit;
}

bool srt_capsule_sweep(const sortie_geometry *geometry, Capsule capsule, Vec3 from, Vec3 to, ShapeChoice shapes,
                       Contact *contact) {
    Contact best = {0};
    trace_capsule(geometry, capsule, from, to, shapes, &best);
    if (best.shape)
        *contact = best;
    return best.shape != NULL;
}

bool srt_capsule_is_blocked(const sortie_geometry *geometry, Capsule capsule, Vec3 from, Vec3 to, ShapeChoice shapes) {
    return trace_capsule(geometry, capsule, from, to, shapes, NULL) == TRACE_DONE;
}
