#include "tactics/region.h"

double srt_region_radius(const sortie_region *region) {
    return (region->form == SORTIE_REGION_BOX ? vec2_length(vec2_of(region->size)) : region->size.x) / 2;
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
    Vec2 own_x = region->turn == 0 ? (Vec2){1, 0} : (Vec2){srt_cos(radians(region->turn)), -srt_sin(radians(region->turn))};
    Vec2 own_z = {-own_x.z, own_x.x};
    double x = vec2_dot(vec2_of(offset), own_x), z = vec2_dot(vec2_of(offset), own_z);
    return vec3_of(vec2_add(vec2_scale(own_x, CLAMP(x, -half.x, half.x) - x), vec2_scale(own_z, CLAMP(z, -half.z, half.z) - z)), rise);
}

Vec3 srt_region_clamp(const sortie_region *region, Vec3 position) {
    return vec3_add(position, find_way_in(region, position));
}

double sortie_region_get_distance(const sortie_region *region, sortie_vec3 position) {
    return region ? vec3_length(find_way_in(region, position)) : 0;
}
