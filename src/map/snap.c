// Finding the ground under a position.
//
// Each polygon within reach offers its nearest point, and the lowest score wins. Ground straight under or over scores
// its distance. But the mesh stops short of every ledge, so a body at the rim of a balcony has only the yard straight
// under it: ground just beside the feet and level with them therefore beats ground far below. Any other ground is the
// last resort.
#include "base/error.h"
#include "map/map.h"

enum {
    MARGIN_CELLS = 2,    // how much further than the body's radius the mesh may stop short of a ledge
    OVERHEAD_WEIGHT = 3, // bodies are often above their ground, but seldom more than a step below it
    WIDENING = 4,        // of the search, each time that it finds nothing
};

#define LAST_RESORT (16 * SORTIE_MAX_COORDINATE)

static const sortie_reach default_reach = {.sideways = 2, .up = 1, .down = 4};

typedef struct Snap {
    Vec3 position;
    sortie_reach reach;
    double climb, margin;
    double radius; // of the present pass
    Place best;
    double score;
} Snap;

void sortie_reach_init(sortie_reach *reach) {
    if (reach)
        *reach = default_reach;
}

sortie_status srt_reach_check(const sortie_reach *reach, sortie_error *error) {
    if (!reach)
        return SORTIE_OK;
    TRY(srt_check_range("reach.sideways", reach->sideways, 0, SORTIE_MAX_COORDINATE, error));
    TRY(srt_check_range("reach.up", reach->up, 0, SORTIE_MAX_COORDINATE, error));
    return srt_check_range("reach.down", reach->down, 0, SORTIE_MAX_COORDINATE, error);
}

static double score_of(const Snap *snap, double sideways_squared, double rise) {
    if (sideways_squared == 0)
        return rise > snap->climb ? snap->climb + (rise - snap->climb) * OVERHEAD_WEIGHT : fabs(rise);
    bool beside = sideways_squared <= snap->margin * snap->margin && fabs(rise) <= snap->climb;
    return sqrt(sideways_squared + rise * rise) + (beside ? snap->climb + snap->margin : LAST_RESORT);
}

static inline void offer(Snap *snap, Face face, Vec2 point, double sideways_squared) {
    double height = srt_face_height(face, point), rise = height - snap->position.y;
    if (rise > snap->reach.up + HOLD_TOLERANCE || -rise > snap->reach.down + HOLD_TOLERANCE)
        return;
    double score = score_of(snap, sideways_squared, rise);
    if (score < snap->score) {
        snap->score = score;
        snap->best = (Place){face, vec3_of(point, height)};
    }
}

static void consider_under(void *user, Face face) {
    Snap *snap = user;
    if (srt_face_holds(face, vec2_of(snap->position)))
        offer(snap, face, vec2_of(snap->position), 0);
}

static void consider_around(void *user, Face face) {
    Snap *snap = user;
    Vec2 point = srt_face_closest(face, vec2_of(snap->position));
    double sideways_squared = vec2_distance_squared(point, vec2_of(snap->position));
    if (sideways_squared <= snap->radius * snap->radius)
        offer(snap, face, point, sideways_squared);
}

static void search(const sortie_map *map, Snap *snap, double up, double down, FaceVisitor *consider) {
    sortie_bounds box = {vec3_subtract(snap->position, (Vec3){snap->radius, down, snap->radius}),
                         vec3_add(snap->position, (Vec3){snap->radius, up, snap->radius})};
    srt_map_visit_box(map, box, consider, snap);
}

static Place snap_to_ground(const sortie_map *map, Vec3 position, const sortie_reach *reach) {
    Snap snap = {.position = position,
                 .reach = reach ? *reach : default_reach,
                 .climb = map->settings.body.climb,
                 .margin = map->settings.body.radius + MARGIN_CELLS * map->settings.cell,
                 .best = {.position = position},
                 .score = INFINITY};
    double unbeatable = snap.climb + snap.margin;
    search(map, &snap, unbeatable, unbeatable, consider_under);
    if (snap.score <= unbeatable)
        return snap.best;
    do {
        snap.radius = CLAMP(snap.radius * WIDENING, snap.margin, snap.reach.sideways);
        search(map, &snap, snap.reach.up, snap.reach.down, consider_around);
    } while (snap.radius < snap.reach.sideways && snap.score > LAST_RESORT + snap.radius);
    return snap.best;
}

Place srt_map_locate(const sortie_map *map, sortie_location location, const sortie_reach *reach) {
    Face face = srt_map_face(map, location.polygon);
    Vec2 point = vec2_of(location.position);
    if (face.tile && srt_face_holds(face, point)) {
        double height = srt_face_height(face, point);
        if (fabs(height - location.position.y) <= map->settings.body.climb + map->settings.cell_height)
            return (Place){face, vec3_of(point, height)};
    }
    return snap_to_ground(map, location.position, reach);
}

Place srt_map_locate_goal(const sortie_map *map, sortie_location location, const sortie_reach *reach) {
    Place place = srt_map_locate(map, location, reach);
    bool beyond = srt_map_lacks_point(map, location.position) &&
                  vec2_distance(vec2_of(place.position), vec2_of(location.position)) > HOLD_TOLERANCE;
    return beyond ? (Place){.position = location.position} : place;
}

sortie_status sortie_map_snap(const sortie_map *map, sortie_vec3 position, const sortie_reach *reach,
                              sortie_location *location, sortie_error *error) {
    TRY(CHECK_POINTER(map, error));
    TRY(CHECK_POINTER(location, error));
    TRY(srt_check_position("position", position, error));
    TRY(srt_reach_check(reach, error));
    *location = place_location(snap_to_ground(map, position, reach));
    return SORTIE_OK;
}

void sortie_ground_init(sortie_ground *ground) {
    if (ground)
        *ground = (sortie_ground){.size = sizeof *ground};
}

sortie_status sortie_map_get_ground(const sortie_map *map, sortie_location location, sortie_ground *ground,
                                    sortie_error *error) {
    TRY(CHECK_POINTER(map, error));
    TRY(CHECK_STRUCT(ground, error));
    TRY(srt_check_position("location.position", location.position, error));
    Place place = srt_map_locate(map, location, &(sortie_reach){.up = default_reach.up, .down = default_reach.down});
    sortie_ground_init(ground);
    if (place.face.tile) {
        ground->found = true;
        ground->areas = face_polygon(place.face)->areas;
        ground->height = place.position.y;
    }
    return SORTIE_OK;
}
