#include "bake/cut/slice.h"

// In cells: how closely uneven ground is sampled, and the size below which it passes for a plane.
#define SAMPLE_SPACING 2
#define LEAST_HALVED 4
// A gradient below this is level.
#define LEVEL 1e-6

typedef struct Survey {
    const Clip *clip;
    // The plane that fits the clip's corners.
    Vec3 centre;
    Vec2 gradient;
    sortie_bounds bounds; // of the samples
    double unevenness;
} Survey;

static Vec3 ground_at(const Clip *clip, Vec2 point) {
    return vec3_of(point, quilt_height(clip->quilt, clip->patch, point));
}

static Survey fit_plane(const Clip *clip) {
    Survey survey = {.clip = clip, .bounds = bounds_empty()};
    uint32_t count = clip->corners.count;
    Vec3 hub = ground_at(clip, clip->corners.items[0].point), before = {0}, normal = {0};
    for (uint32_t corner = 0; corner < count; corner++) {
        Vec3 point = ground_at(clip, clip->corners.items[corner].point), spoke = vec3_subtract(point, hub);
        normal = vec3_add(normal, vec3_cross(before, spoke));
        survey.centre = vec3_add(survey.centre, vec3_scale(point, 1.0 / count));
        survey.bounds = bounds_add(survey.bounds, point);
        before = spoke;
    }
    if (normal.y > 0)
        survey.gradient = vec2_scale(vec2_of(normal), -1 / normal.y);
    return survey;
}

static void sample(Survey *survey, Vec2 point) {
    Vec3 ground = ground_at(survey->clip, point);
    double planar = survey->centre.y + vec2_dot(survey->gradient, vec2_subtract(point, vec2_of(survey->centre)));
    survey->unevenness = MAX(survey->unevenness, fabs(ground.y - planar));
    survey->bounds = bounds_add(survey->bounds, ground);
}

// Samples the clip from end to end along a line of constant Z.
static void sample_row(Survey *survey, double z, double spacing) {
    const ClipCorners *corners = &survey->clip->corners;
    double west = INFINITY, east = -INFINITY;
    Vec2 from = corners->items[corners->count - 1].point;
    for (uint32_t corner = 0; corner < corners->count; from = corners->items[corner++].point) {
        Vec2 to = corners->items[corner].point;
        if ((from.z < z) == (to.z < z))
            continue;
        double x = from.x + (to.x - from.x) * (z - from.z) / (to.z - from.z);
        west = MIN(west, x);
        east = MAX(east, x);
    }
    if (west > east)
        return;
    for (int32_t steps = 1 + (int32_t)((east - west) / spacing), step = 0; step <= steps; step++)
        sample(survey, (Vec2){west + (east - west) * step / steps, z});
}

static void sample_all(Survey *survey, double spacing) {
    for (uint32_t corner = 0; corner < survey->clip->corners.count; corner++)
        sample(survey, survey->clip->corners.items[corner].point);
    double north = survey->bounds.min.z, depth = survey->bounds.max.z - north;
    for (int32_t rows = 1 + (int32_t)(depth / spacing), row = 0; row < rows; row++)
        sample_row(survey, north + depth * (row + 0.5) / rows, spacing);
}

static bool is_decided(sortie_bounds ground, Interval range, Slice *slice) {
    slice->any = ground.max.y >= range.low && ground.min.y <= range.high;
    return !slice->any || (ground.min.y >= range.low && ground.max.y <= range.high);
}

// The side of the plane's contour that lies below `height`, or with a negative `sign` above it.
static HalfPlane contour(const Survey *survey, double height, double sign) {
    double steepness = vec2_length(survey->gradient);
    Vec2 normal = vec2_scale(survey->gradient, sign / steepness);
    return (HalfPlane){normal,
                       vec2_dot(normal, vec2_of(survey->centre)) + sign * (height - survey->centre.y) / steepness};
}

Slice srt_slice_find(const Clip *clip, const MapSettings *settings, Interval range) {
    const Tile *ground = &clip->quilt->ground;
    const Polygon *source = &ground->polygons[clip->quilt->patches.items[clip->patch].source];
    Slice slice = {0};
    if (is_decided(srt_ground_bounds(ground, source), range, &slice))
        return slice;
    Survey survey = fit_plane(clip);
    if (source->sheet != NO_SHEET)
        sample_all(&survey, SAMPLE_SPACING * settings->cell);
    if (is_decided(survey.bounds, range, &slice))
        return slice;
    Vec3 size = vec3_subtract(survey.bounds.max, survey.bounds.min);
    Vec2 across = size.x > size.z ? (Vec2){1, 0} : (Vec2){0, 1};
    slice.uneven = survey.unevenness > settings->cell_height && MAX(size.x, size.z) > LEAST_HALVED * settings->cell;
    slice.halving =
        (HalfPlane){across, vec2_dot(across, vec2_of(vec3_lerp(survey.bounds.min, survey.bounds.max, 0.5)))};
    if (vec2_length(survey.gradient) < LEVEL) {
        slice.any = slice.uneven || (survey.centre.y >= range.low && survey.centre.y <= range.high);
        return slice;
    }
    slice.sides[slice.side_count++] = contour(&survey, range.low, -1);
    slice.sides[slice.side_count++] = contour(&survey, range.high, 1);
    return slice;
}
