// Windows: stretches of a roofed room's wall that stop a ray at the knee, and let one through at the shoulder.
#include "tactics/layout/analysis.h"

static const double PROBE_SPACING = 0.4, EDGE_STEP = 0.2; // metres along a wall
static const double SHOULDER = 0.8;                       // as a share of the body's height
static const double WALL_MIDDLE = 0.2;                    // metres behind its face
static const double LEAST_WIDTH = 0.35;

typedef struct Probe {
    Place ground;
    Vec2 outward;
    double depth;
} Probe;

static bool is_closed(Analysis *analysis, const Probe *probe, Vec3 start) {
    return analysis_is_blocked(analysis, start, shifted(start, probe->outward, probe->depth));
}

// How far to one side the opening reaches, or infinity. It ends at a jamb, or else in a corner of the room.
static double find_edge(Analysis *analysis, const Probe *probe, double sign, bool *has_jamb) {
    Vec3 start = raised(probe->ground.position, analysis->body.height * SHOULDER);
    for (int step = 1; step * EDGE_STEP <= analysis->layout->settings.widest_window; step++) {
        Vec3 beside = shifted(start, vec2_left(probe->outward), sign * step * EDGE_STEP);
        bool cornered = analysis_is_blocked(analysis, start, beside);
        if (cornered || is_closed(analysis, probe, beside)) {
            *has_jamb |= !cornered;
            return (step - 0.5) * EDGE_STEP;
        }
    }
    return INFINITY;
}

// It may have been found from its other side.
static bool is_known(const Analysis *analysis, Vec3 position) {
    const Layout *layout = analysis->layout;
    for (uint32_t i = layout->passages.count; i-- > 0;) {
        const Passage *known = &layout->passages.items[i];
        Vec2 offset = vec2_of(vec3_subtract(position, known->position));
        if (known->kind != SORTIE_PASSAGE_PINCH &&
            fabs(vec2_cross(known->direction, offset)) < known->width / 2 + EDGE_STEP &&
            fabs(vec2_dot(known->direction, offset)) < layout->settings.wall_depth &&
            fabs(position.y - known->position.y) < SAME_FLOOR)
            return true;
    }
    return srt_analysis_markup_at(analysis, position, SORTIE_EFFECT_DOORWAY, SORTIE_EFFECT_NO_PASSAGE) != NULL;
}

static bool probe_wall(Analysis *analysis, const Probe *probe) {
    Layout *layout = analysis->layout;
    uint32_t room = srt_layout_room_at(layout, probe->ground);
    Vec3 feet = probe->ground.position, in_wall = shifted(feet, probe->outward, analysis->body.radius + WALL_MIDDLE);
    if (room == NO_ROOM || !layout->rooms.items[room].roofed ||
        is_closed(analysis, probe, raised(feet, analysis->body.height * SHOULDER)) ||
        !is_closed(analysis, probe, raised(feet, analysis->body.height * KNEE)) || is_known(analysis, in_wall))
        return true;
    bool has_jamb = false;
    double left = find_edge(analysis, probe, 1, &has_jamb), right = find_edge(analysis, probe, -1, &has_jamb);
    if (!has_jamb || left + right < LEAST_WIDTH || left + right > layout->settings.widest_window)
        return true;
    Passage window = {.kind = SORTIE_PASSAGE_WINDOW,
                      .position = shifted(in_wall, vec2_left(probe->outward), (left - right) / 2),
                      .direction = probe->outward,
                      .width = (float)(left + right)};
    srt_analysis_place_stands(analysis, probe->ground, &window);
    // With no ground beyond, it may be only the space over some furniture.
    Vec3 sill = raised(window.position, analysis->body.height * SHOULDER);
    bool is_blind = window.rooms[1] == NO_ROOM &&
                    analysis_is_blocked(analysis, sill, shifted(sill, probe->outward, 2 * probe->depth));
    if (is_blind || window.rooms[1] == room || is_known(analysis, window.position))
        return true;
    window.rooms[0] = room;
    return ARRAY_PUSH(analysis->host, layout->passages, window);
}

// The longest walls go first, since theirs are the truest directions.
bool srt_analysis_find_windows(Analysis *analysis) {
    Layout *layout = analysis->layout;
    if (!ARRAY_RESIZE(analysis->host, layout->keys, layout->walls.count))
        return false;
    for (uint32_t i = 0; i < layout->walls.count; i++)
        layout->keys.items[i] =
            sort_key((float)-vec2_distance(layout->walls.items[i].from, layout->walls.items[i].to), i);
    srt_sort_keys(layout->keys.items, layout->keys.count);
    for (uint32_t i = 0; i < layout->keys.count; i++) {
        const Rim *wall = &layout->walls.items[sort_key_index(layout->keys.items[i])];
        Probe probe = {.outward = vec2_normalise(vec2_left(vec2_subtract(wall->from, wall->to))),
                       .depth = analysis->body.radius + layout->settings.wall_depth};
        int count = floor_to_int(vec2_distance(wall->from, wall->to) / PROBE_SPACING);
        for (int step = 0; step < count; step++) {
            Vec2 point = vec2_lerp(wall->from, wall->to, (step + 0.5) / count);
            probe.ground = (Place){wall->face, vec3_of(point, srt_face_height(wall->face, point))};
            if (!probe_wall(analysis, &probe))
                return false;
        }
    }
    return true;
}
