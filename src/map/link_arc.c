// The points that the feet pass on a link. They are worked out from the ends on demand, so that every lane of a wide
// link has its own, and the generator sweeps the very line that the game is given.
#include "base/error.h"
#include "map/link.h"

#include <sortie/label.h>

enum { LEAP_SEGMENTS = 6 };

// For links that leave the height to their kind.
#define LEAP_HEIGHT_PER_METRE 0.2
#define CLIMB_CLEARANCE 0.1 // metres
#define VAULT_SHARE 0.5     // of the body's height

void sortie_arc_init(sortie_arc *arc) {
    if (arc)
        *arc = (sortie_arc){.size = sizeof *arc};
}

// Under even gravity, the time from either end to the apex goes with the root of the height between them.
static uint32_t trace_leap(double apex, Vec3 from, Vec3 to, Vec3 *points) {
    double rising = sqrt(apex - from.y), falling = sqrt(apex - to.y);
    for (int point = 1; point < LEAP_SEGMENTS; point++) {
        double share = (double)point / LEAP_SEGMENTS, time = share * (rising + falling) - rising;
        points[point] = vec3_of(vec2_lerp(vec2_of(from), vec2_of(to), share), apex - time * time);
    }
    return LEAP_SEGMENTS;
}

uint32_t srt_arc_trace(uint8_t form, double height, Vec3 from, Vec3 to, Vec3 points[SORTIE_ARC_MAX_POINTS]) {
    double apex = MAX(from.y, to.y) + height;
    uint32_t count = 1;
    points[0] = from;
    if (form == SORTIE_ARC_LEAP)
        count = trace_leap(apex, from, to, points);
    if (form == SORTIE_ARC_OVER) {
        points[count++] = vec3_of(vec2_of(from), apex);
        points[count++] = vec3_of(vec2_of(to), apex);
    }
    points[count] = to;
    return count + 1;
}

// Both directions take the form of the forward kind, so that they share one line.
static uint32_t trace_by_kind(const sortie_map *map, uint8_t kind, Vec3 from, Vec3 to, Vec3 *points) {
    if (kind == SORTIE_LINK_JUMP || kind == SORTIE_LINK_DROP)
        return srt_arc_trace(SORTIE_ARC_LEAP, LEAP_HEIGHT_PER_METRE * vec2_distance(vec2_of(from), vec2_of(to)), from,
                             to, points);
    if (kind == SORTIE_LINK_VAULT)
        return srt_arc_trace(SORTIE_ARC_OVER, VAULT_SHARE * map->settings.body.height, from, to, points);
    return srt_arc_trace(kind == SORTIE_LINK_CLIMB ? SORTIE_ARC_OVER : SORTIE_ARC_STRAIGHT, CLIMB_CLEARANCE, from, to,
                         points);
}

static uint32_t trace(const sortie_map *map, const sortie_link_settings *settings, bool backward, Vec3 from, Vec3 to,
                      Vec3 *points) {
    uint32_t count = settings->via_count;
    if (count == 0)
        return settings->arc_form == SORTIE_ARC_BY_KIND
                   ? trace_by_kind(map, settings->kind, from, to, points)
                   : srt_arc_trace(settings->arc_form, settings->arc_height, from, to, points);
    points[0] = from;
    for (uint32_t point = 0; point < count; point++)
        points[point + 1] = settings->via[backward ? count - 1 - point : point];
    points[count + 1] = to;
    return count + 2;
}

// A ladder's loop is its longest stretch, and so is the upright part of a climb or a drop. Any other loop is all that
// lies between taking off and landing.
static void find_loop(sortie_arc *arc) {
    uint32_t last = arc->point_count - 1;
    arc->loop_start = last > 2;
    arc->loop_end = last - (last > 2);
    if (arc->point_count == 4 && (arc->kind == SORTIE_LINK_CLIMB || arc->kind == SORTIE_LINK_DROP)) {
        arc->loop_start = arc->rise > 0 ? 0 : 2;
        arc->loop_end = arc->loop_start + 1;
    }
    if (arc->mount != SORTIE_MOUNT_NONE && last > 2) {
        arc->loop_start = 2;
        arc->loop_end = 3;
    }
}

static void measure(sortie_arc *arc) {
    Vec3 from = arc->points[0], to = arc->points[arc->point_count - 1];
    arc->span = vec2_distance(vec2_of(from), vec2_of(to));
    arc->rise = to.y - from.y;
    for (uint32_t point = 1; point < arc->point_count; point++) {
        arc->length += vec3_distance(arc->points[point - 1], arc->points[point]);
        arc->height = MAX(arc->height, arc->points[point].y - from.y);
    }
    find_loop(arc);
}

sortie_status sortie_link_get_arc(const sortie_map *map, sortie_link link, sortie_vec3 from, sortie_vec3 to,
                                  sortie_arc *arc, sortie_error *error) {
    Link *found;
    TRY(srt_link_find(map, link, &found, error));
    TRY(srt_check_position("from", from, error));
    TRY(srt_check_position("to", to, error));
    TRY(CHECK_STRUCT(arc, error));
    const sortie_link_settings *settings = &found->settings;
    bool backward =
        settings->two_way && vec3_dot(vec3_subtract(to, from), vec3_subtract(settings->to, settings->from)) < 0;
    *arc = (sortie_arc){.size = sizeof *arc,
                        .kind = link_kind(settings, backward),
                        .mount = backward ? settings->dismount : settings->mount,
                        .dismount = backward ? settings->mount : settings->dismount};
    arc->point_count = trace(map, settings, backward, from, to, arc->points);
    measure(arc);
    return SORTIE_OK;
}

sortie_vec3 sortie_arc_get_position(const sortie_arc *arc, double distance) {
    uint32_t count = arc ? MIN(arc->point_count, SORTIE_ARC_MAX_POINTS) : 0;
    if (count == 0)
        return (Vec3){0};
    distance = MAX(distance, 0);
    for (uint32_t point = 1; point < count; point++) {
        double stretch = vec3_distance(arc->points[point - 1], arc->points[point]);
        if (distance < stretch)
            return vec3_lerp(arc->points[point - 1], arc->points[point], distance / stretch);
        distance -= stretch;
    }
    return arc->points[count - 1];
}

const char *sortie_link_kind_get_name(const sortie_map *map, uint8_t kind) {
    static const char *const names[] = {"jump", "drop", "vault", "climb", "ladder", "door", "ledges"};
    if (kind < COUNT_OF(names))
        return names[kind];
    const sortie_label *label = sortie_label_get(map ? map->geometry : NULL, SORTIE_LABEL_LINK_KIND, kind);
    return label ? label->name : "custom";
}
