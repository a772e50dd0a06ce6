// Doorways and pinch points: one for each stretch of border between two rooms.
#include "tactics/layout/analysis.h"

#include "path/walk.h"
#include "path/wall.h"

enum { MOST_WALLS = 64, JAMB_STEPS = 6, MOST_STRIDES = 3 };
static const double FACING = 0.75;    // the least cosine between a wall's normal and the line across a gap
static const double JAMB_DEPTH = 0.8; // metres beyond a gap's width, within which its side must stand
static const double MOST_SHIFT = 2;   // spacings from a border's summit to the narrowest line

// The shortest line from the first wall to one that faces it. False if none does.
static bool find_chord(const Wall *walls, uint32_t count, Vec2 point, Vec2 ends[2]) {
    Vec2 foot = nearest_between(walls[0].from, walls[0].to, point);
    Vec2 inward =
        vec2_normalise(walls[0].distance > HOLD_TOLERANCE ? vec2_subtract(point, foot)
                                                          : vec2_left(vec2_subtract(walls[0].to, walls[0].from)));
    double shortest = INFINITY;
    for (const Wall *wall = walls + 1; wall < walls + count; wall++) {
        Vec2 far = nearest_between(wall->from, wall->to, foot);
        if (vec2_dot(vec2_normalise(vec2_subtract(far, foot)), inward) < FACING)
            continue;
        Vec2 near = nearest_between(walls[0].from, walls[0].to, far);
        if (vec2_distance(near, far) < shortest) {
            shortest = vec2_distance(near, far);
            ends[0] = near;
            ends[1] = far;
        }
    }
    return shortest < INFINITY;
}

bool srt_analysis_measure_gap(const Analysis *analysis, const Border *border, Passage *gap) {
    const Layout *layout = analysis->layout;
    const Terrain *terrain = analysis->terrain;
    Place summit = border_summit(layout, border);
    *gap = (Passage){.position = summit.position,
                     .direction = vec2_normalise(vec2_left(vec2_subtract(border->to, border->from))),
                     .width = 2 * border->level};
    Wall walls[MOST_WALLS];
    uint32_t count;
    Vec2 ends[2] = {{0, 0}, {0, 0}}, point = vec2_of(summit.position);
    double shift = MOST_SHIFT * layout->settings.spacing;
    if (!srt_walls_gather(terrain->searches[0], terrain->costs, summit, border->level + shift, walls, MOST_WALLS,
                          &count))
        return false;
    if (count == 0 || !find_chord(walls, count, point, ends) ||
        vec2_distance(vec2_lerp(ends[0], ends[1], 0.5), point) > shift)
        return true;
    gap->position = srt_walk_move(terrain->costs, summit, vec2_lerp(ends[0], ends[1], 0.5), NULL).end.position;
    gap->direction = vec2_normalise(vec2_left(vec2_subtract(ends[1], ends[0])));
    gap->width = (float)vec2_distance(ends[0], ends[1]) + 2 * analysis->body.radius;
    return true;
}

static void place_stands_at(const Analysis *analysis, Place ground, double stride, Passage *passage) {
    const Layout *layout = analysis->layout;
    const sortie_reach beyond = {(float)stride / 2, (float)SAME_FLOOR, layout->settings.roof_height};
    for (int side = 0; side < 2; side++) {
        Vec3 wanted = shifted(passage->position, passage->direction, side ? stride : -stride);
        Place stand = side && passage->kind == SORTIE_PASSAGE_WINDOW
                          ? srt_map_locate(analysis->terrain->map, (sortie_location){.position = wanted}, &beyond)
                          : srt_walk_move(analysis->terrain->costs, ground, vec2_of(wanted), NULL).end;
        passage->stands[side] = stand.face.tile ? stand.position : passage->stands[0];
        passage->rooms[side] = srt_layout_room_at(layout, stand);
    }
}

// In a long gap, the border between the rooms may lie some way from the narrowest line.
void srt_analysis_place_stands(const Analysis *analysis, Place ground, Passage *passage) {
    int most = passage->kind == SORTIE_PASSAGE_WINDOW || passage->volume.id ? 1 : MOST_STRIDES;
    for (int strides = 1; strides == 1 || (strides <= most && passage->rooms[0] == passage->rooms[1]); strides++)
        place_stands_at(analysis, ground, strides * (double)analysis->layout->settings.stand_off, passage);
}

// Moves the gap to the middle of those lines beside it that meet a wall at both ends, and counts them.
static int fit_to_jambs(Analysis *analysis, Passage *gap) {
    double reach = gap->width / 2 + JAMB_DEPTH, sum = 0;
    int count = 0;
    for (int step = -JAMB_STEPS; step <= JAMB_STEPS; step++) {
        double shift = 2 * analysis->body.radius * step / JAMB_STEPS;
        Vec3 eye = shifted(raised(gap->position, analysis->body.height * STANDING_EYE), gap->direction, shift);
        bool left = analysis_is_blocked(analysis, eye, shifted(eye, vec2_left(gap->direction), reach));
        if (analysis_is_blocked(analysis, eye, shifted(eye, vec2_left(gap->direction), -reach)) && left) {
            sum += shift;
            count++;
        }
    }
    gap->position = shifted(gap->position, gap->direction, sum / MAX(count, 1));
    return count;
}

// The mesh is narrow for a body's radius before and behind a wall, and ragged where that runs across its cells. So the
// wall may lie off the gap's line, and at an angle to it.
static bool find_jambs(Analysis *analysis, Passage *gap) {
    static const double slants[] = {0, 0.3, -0.3, 0.6, -0.6, 1, -1};
    const Passage measured = *gap;
    int most = 0;
    for (size_t i = 0; i < COUNT_OF(slants) && !(i == 1 && most > 1); i++) {
        Passage tried = measured;
        tried.direction =
            vec2_normalise(vec2_add(measured.direction, vec2_scale(vec2_left(measured.direction), slants[i])));
        int count = fit_to_jambs(analysis, &tried);
        if (count > most) {
            most = count;
            *gap = tried;
        }
    }
    return most > 0;
}

static bool is_covered(Analysis *analysis, const Passage *gap) {
    const Layout *layout = analysis->layout;
    return layout->rooms.items[gap->rooms[0]].roofed || layout->rooms.items[gap->rooms[1]].roofed ||
           analysis_is_blocked(analysis, raised(gap->position, analysis->body.height * STANDING_EYE),
                               raised(gap->position, layout->settings.roof_height));
}

static bool is_known(const Layout *layout, Vec3 summit, const uint32_t rooms[2]) {
    for (uint32_t i = layout->passages.count; i-- > 0;) {
        const Passage *known = &layout->passages.items[i];
        bool same = passage_serves(known, rooms[0]) && passage_serves(known, rooms[1]);
        if (known->kind != SORTIE_PASSAGE_WINDOW &&
            is_within(summit, known->position, known->width / 2 + (same ? layout->settings.spacing : 0)))
            return true;
    }
    return false;
}

static bool add_gap(Analysis *analysis, const Border *border, const uint32_t rooms[2]) {
    Layout *layout = analysis->layout;
    Passage gap;
    if (!srt_analysis_measure_gap(analysis, border, &gap))
        return false;
    if (is_known(layout, gap.position, rooms) ||
        srt_analysis_markup_at(analysis, gap.position, SORTIE_EFFECT_DOORWAY, SORTIE_EFFECT_NO_PASSAGE))
        return true;
    bool has_jambs = find_jambs(analysis, &gap);
    Place ground =
        srt_walk_move(analysis->terrain->costs, border_summit(layout, border), vec2_of(gap.position), NULL).end;
    gap.position = ground.position;
    srt_analysis_place_stands(analysis, ground, &gap);
    // The stands tell which way round it is, unless both lie on one side of the border.
    Vec3 across = vec3_subtract(layout->parcels.items[border->parcels[1]].centre,
                                layout->parcels.items[border->parcels[0]].centre);
    int votes = (gap.rooms[0] == rooms[0]) + (gap.rooms[1] == rooms[1]) - (gap.rooms[0] == rooms[1]) -
                (gap.rooms[1] == rooms[0]);
    if (votes ? votes < 0 : vec2_dot(vec2_of(across), gap.direction) < 0)
        gap = passage_reversed(gap);
    gap.rooms[0] = rooms[0];
    gap.rooms[1] = rooms[1];
    gap.kind = has_jambs && is_covered(analysis, &gap) ? SORTIE_PASSAGE_DOORWAY : SORTIE_PASSAGE_PINCH;
    return ARRAY_PUSH(analysis->host, layout->passages, gap);
}

bool srt_analysis_find_gaps(Analysis *analysis) {
    const Layout *layout = analysis->layout;
    for (uint32_t i = 0; i < layout->keys.count; i++) {
        const Border *border = &layout->borders.items[sort_key_index(layout->keys.items[i])];
        const uint32_t rooms[] = {layout->parcels.items[border->parcels[0]].room,
                                  layout->parcels.items[border->parcels[1]].room};
        if (rooms[0] != rooms[1] && !is_known(layout, border_summit(layout, border).position, rooms) &&
            !add_gap(analysis, border, rooms))
            return false;
    }
    return true;
}
