// Finding the narrow places on the next stretch of a route. Pinches with no room to wait between them form one run,
// which a link may end.
#include "agent/stages.h"

enum { SCANNED_STEPS = 512 };
static const double NOTICE = 5;    // metres before the queue from which a pinch is seen
static const double POCKET = 3;    // times the queue distance: room for a queue and for those who come out past it
static const double RESCAN = 2;    // metres walked, within one polygon, before it looks again
static const double INSIDE = 0.02; // metres by which the scan keeps off the ends of an opening, where pinches start

typedef struct Scan {
    const Terrain *terrain;
    double width, pocket;
    Turn *turn;
    Vec2 at;
    uint32_t step;
    double walked;
    double since_pinch, area_since_pinch;
} Scan;

// The mouth is the one nearest along the route, whatever the order in which a polygon's pinches come.
static void add_key(Scan *scan, uint64_t key, Vec2 mouth, Vec2 axis) {
    Turn *turn = scan->turn;
    float lead = (float)(scan->walked + vec2_distance(scan->at, mouth));
    if (turn->count == 0 || lead < turn->lead) {
        turn->first = key;
        turn->mouth = mouth;
        turn->axis = axis;
        turn->lead = lead;
        turn->at_hand = scan->step == 0;
    }
    turn->length = lead - turn->lead;
    if (turn->count == MAX_PINCHES)
        return;
    turn->leads[turn->count] = (uint8_t)MIN(lead, (float)UINT8_MAX);
    turn->pinches[turn->count++] = key;
}

static void cross_pinch(Scan *scan, const Pinch *pinch, Vec2 to) {
    double before = vec2_side(pinch->a, pinch->b, scan->at), after = vec2_side(pinch->a, pinch->b, to);
    if ((before < 0) == (after < 0) || vec2_distance(pinch->a, pinch->b) >= scan->width)
        return;
    Vec2 middle = vec2_lerp(pinch->a, pinch->b, 0.5), crossing = vec2_lerp(scan->at, to, before / (before - after));
    if (vec2_distance(crossing, middle) > scan->width)
        return;
    Vec2 left = vec2_normalise(vec2_left(vec2_subtract(pinch->b, pinch->a)));
    add_key(scan, pinch->key | (before < 0), middle, before < 0 ? left : vec2_scale(left, -1));
    scan->since_pinch = scan->area_since_pinch = 0;
}

static void cross_polygon(Scan *scan, Face face, Vec2 to) {
    double length = vec2_distance(scan->at, to);
    if (scan->turn->count > 0) {
        scan->since_pinch += length;
        scan->area_since_pinch += srt_face_area(face);
    }
    uint32_t count;
    const Pinch *pinches = pinches_of(&scan->terrain->pinches, face, &count);
    for (uint32_t i = 0; i < count; i++)
        cross_pinch(scan, &pinches[i], to);
    scan->walked += length;
    scan->at = to;
}

static void cross_link(Scan *scan, Step step) {
    Vec3 from = step.crossing->from, to = step.crossing->to;
    Vec2 mouth = vec2_of(from), across = vec2_subtract(vec2_of(to), mouth);
    Vec2 axis = vec2_normalise(vec2_dot(across, across) > 0 ? across : vec2_subtract(mouth, scan->at));
    bool forward = from.x != to.x ? from.x < to.x : from.z != to.z ? from.z < to.z : from.y < to.y;
    cross_polygon(scan, step.face, mouth);
    scan->turn->count = MIN(scan->turn->count, MAX_PINCHES - 1);
    add_key(scan, srt_pinch_key(vec3_scale(vec3_add(from, to), 0.5)) | forward, mouth, axis);
    scan->turn->ends_in_link = true;
    scan->turn->at_hand &= scan->turn->count > 1; // a link is not passed by walking beyond its entrance
}

// A run ends where there is room to wait: far enough from its last pinch, on ground that is wider than a passage.
static bool has_ended(const Scan *scan, double range) {
    if (scan->turn->count == 0)
        return scan->walked > range;
    return scan->since_pinch > scan->pocket && scan->area_since_pinch > scan->since_pinch * scan->width;
}

// The scan follows the straight line as far as the next bend, and from there takes the nearest way through each
// opening.
static Vec2 point_in_opening(const Scan *scan, const Agent *agent, const Step pair[2]) {
    Gate gate;
    if (!srt_funnel_gate(pair[0].face, pair[1].face, &gate))
        return scan->at;
    double left = vec2_side(scan->at, agent->bend.point, gate.left),
           right = vec2_side(scan->at, agent->bend.point, gate.right);
    bool straight = agent->route.steps.count - scan->step > agent->bend.steps_left && left > right;
    double along = straight ? left / (left - right) : vec2_project(gate.left, gate.right, scan->at);
    double margin = INSIDE / MAX(vec2_distance(gate.left, gate.right), 2 * INSIDE);
    return vec2_lerp(gate.left, gate.right, CLAMP(along, margin, 1 - margin));
}

static void scan_route(const Crowd *crowd, const Agent *agent, Turn *turn) {
    Scan scan = {.terrain = crowd_terrain(crowd, agent),
                 .width = PASSING_WIDTH * agent->settings.radius,
                 .pocket = POCKET * crowd->settings.queue_distance,
                 .turn = turn,
                 .at = agent->scanned_from};
    double range = crowd->settings.queue_distance + NOTICE;
    for (; scan.step < SCANNED_STEPS && !has_ended(&scan, range); scan.step++) {
        Step pair[2];
        if (srt_route_resolve(scan.terrain->map, &agent->route, scan.step, pair, 2) < 2) {
            cross_polygon(&scan, pair[0].face, vec2_of(agent->route.end));
            return;
        }
        if (pair[0].crossing) {
            cross_link(&scan, pair[0]);
            return;
        }
        cross_polygon(&scan, pair[0].face, point_in_opening(&scan, agent, pair));
    }
}

static bool share_a_pinch(const Turn *a, const Turn *b) {
    for (uint32_t i = 0; i < a->count; i++)
        for (uint32_t j = 0; j < b->count; j++)
            if (a->pinches[i] == b->pinches[j])
                return true;
    return false;
}

static bool has_passed_mouth(const Agent *agent) {
    const Turn *turn = &agent->turn;
    return agent->turn_state != TURN_NONE && turn->at_hand &&
           vec2_dot(vec2_subtract(vec2_of(agent->ground.position), turn->mouth), turn->axis) > 0;
}

void srt_agent_find_narrows(const Crowd *crowd, Agent *agent) {
    Vec2 at = vec2_of(agent->ground.position);
    if (agent->turn_known && vec2_distance_squared(at, agent->scanned_from) < RESCAN * RESCAN &&
        !has_passed_mouth(agent))
        return;
    Turn turn = {0};
    agent->scanned_from = at;
    scan_route(crowd, agent, &turn);
    agent->turn_known = true;
    if (agent->turn_state != TURN_NONE && share_a_pinch(&turn, &agent->turn)) {
        turn.waited = agent->turn.waited;
        turn.made_way = agent->turn.made_way;
        turn.entered = agent->turn_state == TURN_GRANTED && (agent->turn.entered || turn.first != agent->turn.first);
    } else {
        agent->turn_state = turn.count > 0 ? TURN_ASKING : TURN_NONE;
    }
    if (turn.count > 0)
        agent->turn = turn;
}
