#include "tactics/region.h"

static Vec2 corner_of(const sortie_region *region, uint32_t corner) {
    return (Vec2){region->corners[corner][0], region->corners[corner][1]};
}

static uint32_t count_corners(const sortie_region *region) {
    return MIN(region->corner_count, (uint32_t)SORTIE_REGION_MAX_CORNERS);
}

double srt_region_radius(const sortie_region *region) {
    if (region->form != SORTIE_REGION_POLYGON)
        return (region->form == SORTIE_REGION_BOX ? vec2_length(vec2_of(region->size)) : region->size.x) / 2;
    double radius = 0;
    for (uint32_t i = 0; i < count_corners(region); i++)
        radius = MAX(radius, vec2_length(corner_of(region, i)));
    return radius;
}

// In the region's own axes.
static Vec2 clamp_to_outline(const sortie_region *region, Vec2 point) {
    if (region->form == SORTIE_REGION_BOX)
        return (Vec2){CLAMP(point.x, -region->size.x / 2, region->size.x / 2),
                      CLAMP(point.z, -region->size.z / 2, region->size.z / 2)};
    Vec2 nearest = {0, 0};
    double least = INFINITY;
    bool inside = false;
    for (uint32_t i = 0; i < count_corners(region); i++) {
        Vec2 from = corner_of(region, i), to = corner_of(region, corner_after(i, count_corners(region)));
        Vec2 closest = vec2_lerp(from, to, vec2_project(from, to, point));
        inside ^= (from.z > point.z) != (to.z > point.z) && (vec2_side(from, to, point) > 0) == (to.z > from.z);
        nearest = vec2_distance_squared(closest, point) < least ? closest : nearest;
        least = vec2_distance_squared(nearest, point);
    }
    return inside ? point : nearest;
}

// What must be added to the position to bring it within.
static Vec3 find_way_in(const sortie_region *region, Vec3 position) {
    if (region->form == SORTIE_REGION_NONE)
        return (Vec3){0, 0, 0};
    Vec3 offset = vec3_subtract(position, region->centre), half = vec3_scale(region->size, 0.5);
    double rise = CLAMP(offset.y, -half.y, half.y) - offset.y;
    if (region->form == SORTIE_REGION_CYLINDER) {
        double distance = vec2_length(vec2_of(offset));
        return vec3_of(vec2_scale(vec2_of(offset), distance > half.x ? half.x / distance - 1 : 0), rise);
    }
    Vec2 own_x =
        region->turn == 0 ? (Vec2){1, 0} : (Vec2){srt_cos(radians(region->turn)), -srt_sin(radians(region->turn))};
    Vec2 own_z = {-own_x.z, own_x.x};
    Vec2 own = {vec2_dot(vec2_of(offset), own_x), vec2_dot(vec2_of(offset), own_z)};
    Vec2 shift = vec2_subtract(clamp_to_outline(region, own), own);
    return vec3_of(vec2_add(vec2_scale(own_x, shift.x), vec2_scale(own_z, shift.z)), rise);
}

Vec3 srt_region_clamp(const sortie_region *region, Vec3 position) {
    return vec3_add(position, find_way_in(region, position));
}

double sortie_region_get_distance(const sortie_region *region, sortie_vec3 position) {
    return region ? vec3_length(find_way_in(region, position)) : 0;
}
