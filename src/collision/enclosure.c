// A ray from within leaves more shells than it has entered, however they overlap. One ray proves little, since a floor
// or wall without thickness is also seen from behind. So the rays go up and to all four sides, and all must agree. None
// goes down: props often have no bottom.
#include "collision/enclosure.h"

#include "base/sort.h"
#include "collision/store.h"
#include "collision/trace.h"

#define RAY_LENGTH 200.0
#define SAME_DEPTH 0.005 // metres: of two faces that lie together, the one that is entered counts first

enum { MOST_CROSSINGS = 96 };

// Askew, so that they do not run along the edges of tidy geometry.
static const Vec3 DIRECTIONS[] = {
    {0.0137, 1, 0.0291}, {1, 0.0113, 0.0419}, {-1, 0.0127, -0.0371}, {-0.0433, 0.0109, 1}, {0.0353, 0.0131, -1}};

typedef struct Crossings {
    Trace trace;
    uint32_t count;
    uint64_t *keys; // by depth; the index is 1 where the ray leaves a shell
} Crossings;

static void offer(Trace *trace, const ShapeTriangle *triangle) {
    Crossings *crossings = (Crossings *)trace;
    const Vec3 *corners = triangle->corners;
    double fraction = srt_trace_pierce(trace, corners);
    if (fraction < 0 || fraction > 1)
        return;
    Vec3 normal = vec3_cross(vec3_subtract(corners[1], corners[0]), vec3_subtract(corners[2], corners[0]));
    bool leaves = vec3_dot(normal, trace->along) > 0;
    crossings->keys[crossings->count++] = sort_key((float)(fraction * RAY_LENGTH + leaves * SAME_DEPTH), leaves);
    if (crossings->count == MOST_CROSSINGS)
        trace->limit = TRACE_DONE;
}

// A ray that crosses too much to count says no.
static bool leaves_a_shell(const sortie_geometry *geometry, Vec3 from, Vec3 direction) {
    uint64_t keys[MOST_CROSSINGS];
    Crossings crossings = {
        {.from = from, .along = vec3_scale(direction, RAY_LENGTH), .limit = 1, .is_ray = true, .offer = offer},
        .keys = keys};
    KERNEL_SELECT(&geometry->host, srt_trace_geometry)(geometry, &crossings.trace);
    if (crossings.count == MOST_CROSSINGS)
        return false;
    srt_sort_keys(keys, crossings.count);
    int depth = 0;
    for (uint32_t index = 0; index < crossings.count && depth >= 0; index++)
        depth += sort_key_index(keys[index]) ? -1 : 1;
    return depth < 0;
}

bool srt_point_is_enclosed(const sortie_geometry *geometry, Vec3 point) {
    for (size_t index = 0; index < COUNT_OF(DIRECTIONS); index++)
        if (!leaves_a_shell(geometry, point, DIRECTIONS[index]))
            return false;
    return true;
}
