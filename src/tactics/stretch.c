#include "tactics/stretch.h"

static const sortie_reach FAR_REACH = {8, 8, 16};
static const double END_LENGTH = 2; // metres over which the direction at an end is taken

Place srt_terrain_locate_near(const Terrain *terrain, Vec3 position) {
    sortie_location location = {.position = position};
    Place place = srt_map_locate(terrain->map, location, NULL);
    return place.face.tile ? place : srt_map_locate(terrain->map, location, &FAR_REACH);
}

Vec3 srt_path_point_at(const sortie_search *search, double distance, Vec3 otherwise) {
    const sortie_path_point *points = search->points.items;
    for (uint32_t i = 1; i < search->points.count; i++) {
        double length = vec3_distance(points[i - 1].location.position, points[i].location.position);
        if (distance < length)
            return points[i - 1].link.id ? points[i].location.position
                                         : vec3_lerp(points[i - 1].location.position, points[i].location.position,
                                                     MAX(distance, 0.0) / length);
        distance -= length;
    }
    return search->points.count ? points[search->points.count - 1].location.position : otherwise;
}

Stretch srt_stretch_find(Crowd *crowd, const Terrain *terrain, Place from, Place to) {
    sortie_search *search = terrain->searches[0];
    PathQuery query = {.from = from, .to = to, .filter = terrain->filter, .node_budget = UINT32_MAX, .nearest = true};
    search->points.count = 0;
    if (from.face.tile && to.face.tile && !srt_path_find(search, &query))
        crowd->short_of_memory = true;
    if (search->points.count == 0)
        return (Stretch){0};
    Stretch stretch = {.arrives = search->path.outcome == SORTIE_COMPLETE, .length = search->path.length};
    for (uint32_t i = 0; i < search->points.count; i++)
        stretch.takes_link |= search->points.items[i].link.id != 0;
    Vec3 end = search->points.items[search->points.count - 1].location.position;
    stretch.leaving = vec2_normalise(vec2_of(vec3_subtract(srt_path_point_at(search, END_LENGTH, end), from.position)));
    stretch.arriving =
        vec2_normalise(vec2_of(vec3_subtract(end, srt_path_point_at(search, stretch.length - END_LENGTH, end))));
    return stretch;
}

double srt_path_distance_to(const sortie_search *search, Vec3 position) {
    double least = INFINITY;
    for (uint32_t i = 0; i < search->points.count; i++) {
        Vec3 from = search->points.items[i ? i - 1 : 0].location.position,
             to = search->points.items[i].location.position;
        least =
            MIN(least, vec3_distance(vec3_lerp(from, to, vec2_project(vec2_of(from), vec2_of(to), vec2_of(position))),
                                     position));
    }
    return least;
}
