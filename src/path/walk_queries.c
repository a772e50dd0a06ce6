// The public face of walks and walls.
#include "base/error.h"
#include "path/walk.h"
#include "path/wall.h"

typedef Walk WalkFunction(const Costs *costs, Place from, Vec2 to, Trail *trail);

void sortie_walk_init(sortie_walk *walk) {
    if (walk)
        *walk = (sortie_walk){.size = sizeof *walk, .outcome = SORTIE_PENDING};
}

static sortie_status locate_start(const sortie_search *search, const sortie_filter *filter, sortie_location from,
                                  const sortie_walk *walk, Place *start, sortie_error *error) {
    TRY(srt_search_check(search, filter, error));
    TRY(CHECK_STRUCT(walk, error));
    TRY(srt_check_position("from", from.position, error));
    *start = srt_map_locate(search->map, from, NULL);
    return SORTIE_OK;
}

static sortie_walk describe(Place start, Walk walk) {
    sortie_outcome outcome = walk.blocked ? SORTIE_BLOCKED : SORTIE_COMPLETE;
    return (sortie_walk){.size = sizeof(sortie_walk),
                         .outcome = start.face.tile ? outcome : SORTIE_OFF_MESH,
                         .end = place_location(walk.end),
                         .wall_normal = vec3_of(walk.blocked ? walk.wall_normal : (Vec2){0}, 0),
                         .distance = vec2_distance(vec2_of(start.position), vec2_of(walk.end.position))};
}

static sortie_status go(WalkFunction *function, const sortie_search *search, const sortie_filter *filter,
                        sortie_location from, sortie_vec3 to, sortie_walk *walk, sortie_error *error) {
    Place start;
    TRY(locate_start(search, filter, from, walk, &start, error));
    TRY(srt_check_position("to", to, error));
    Walk result = start.face.tile ? function(srt_filter_costs(filter), start, vec2_of(to), NULL) : (Walk){.end = start};
    *walk = describe(start, result);
    return SORTIE_OK;
}

sortie_status sortie_walk_ray(sortie_search *search, const sortie_filter *filter, sortie_location from, sortie_vec3 to,
                              sortie_walk *walk, sortie_error *error) {
    return go(srt_walk_ray, search, filter, from, to, walk, error);
}

sortie_status sortie_walk_move(sortie_search *search, const sortie_filter *filter, sortie_location from, sortie_vec3 to,
                               sortie_walk *walk, sortie_error *error) {
    return go(srt_walk_move, search, filter, from, to, walk, error);
}

// Off a wall's tip, the way out points from the tip and not square to the wall.
static Walk walk_to_wall(Vec2 start, const Wall *wall) {
    Vec2 point = vec2_lerp(wall->from, wall->to, vec2_project(wall->from, wall->to, start));
    Vec2 away =
        wall->distance > HOLD_TOLERANCE ? vec2_subtract(start, point) : vec2_left(vec2_subtract(wall->to, wall->from));
    return (Walk){.end = {wall->face, vec3_of(point, srt_face_height(wall->face, point))},
                  .wall_normal = vec2_normalise(away),
                  .blocked = true};
}

sortie_status sortie_walk_find_wall(sortie_search *search, const sortie_filter *filter, sortie_location from,
                                    double radius, sortie_walk *walk, sortie_error *error) {
    Place start;
    TRY(locate_start(search, filter, from, walk, &start, error));
    TRY(srt_check_range("radius", radius, 0, INFINITY, error));
    Wall wall;
    uint32_t count = 0;
    if (start.face.tile && !srt_walls_gather(search, srt_filter_costs(filter), start, radius, &wall, 1, &count))
        return FAIL_MEMORY(error);
    *walk = describe(start, count ? walk_to_wall(vec2_of(start.position), &wall) : (Walk){.end = start});
    return SORTIE_OK;
}
