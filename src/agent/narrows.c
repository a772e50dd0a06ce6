// Finding the narrow places on the next stretch of a route.
//
// A pinch is a line from wall to wall that is too short for two bodies to pass on. It is an opening between two
// polygons, or runs inside one from a corner to a wall. Its key comes from where it is, so that all who cross it agree
// on it without any table. Pinches with no room to wait between them form one run, which a link may end.
#include "agent/stages.h"

#include "agent/vertex.h"
#include "base/random.h"

enum { SCANNED_STEPS = 48 };
static const double PASSING_WIDTH = 2.25; // radii of mesh that two bodies need to pass; the mesh is for their centres
static const double NOTICE = 5;           // metres before the queue from which a pinch is seen
static const double KEY_UNITS = 16;       // to the metre

typedef struct Scan {
    const Costs *costs;
    double width, pocket;
    Turn *turn;
    Vec2 at;
    double walked;
    double since_pinch, area_since_pinch;
} Scan;

static uint64_t hash_of(double coordinate) {
    return (uint64_t)(int64_t)floor(coordinate * KEY_UNITS);
}

static void add_key(Scan *scan, Vec3 middle, bool forward, Vec2 mouth, Vec2 axis) {
    Turn *turn = scan->turn;
    uint64_t key = hash_combine(hash_combine(hash_of(middle.x), hash_of(middle.z)), hash_of(middle.y / KEY_UNITS));
    key = (key & ~UINT64_C(1)) | forward;
    scan->since_pinch = scan->area_since_pinch = 0;
    if (turn->count == MAX_PINCHES || (turn->count > 0 && turn->pinches[turn->count - 1] == key))
        return;
    if (turn->count == 0) {
        turn->mouth = mouth;
        turn->axis = axis;
        turn->lead = (float)(scan->walked + vec2_distance(scan->at, mouth));
        turn->at_hand = scan->walked == 0;
    }
    turn->pinches[turn->count++] = key;
}

static bool comes_first(Vec3 a, Vec3 b) {
    return a.x != b.x ? a.x < b.x : a.z != b.z ? a.z < b.z : a.y < b.y;
}

// The height is taken from the ends of an edge, which both of its polygons share.
static void add_pinch(Scan *scan, Gate pinch, double height) {
    Vec2 middle = vec2_scale(vec2_add(pinch.left, pinch.right), 0.5);
    add_key(scan, vec3_of(middle, height), comes_first(vec3_of(pinch.left, 0), vec3_of(pinch.right, 0)), middle,
            vec2_normalise(vec2_left(vec2_subtract(pinch.right, pinch.left))));
}

static double corner_height(Face face, Vec2 point) {
    const Edge *edges = face_edges(face);
    uint32_t i = 0;
    while (i + 1 < face_polygon(face)->edge_count && vec2_distance_squared(edge_start(face.tile, &edges[i]), point) > 0)
        i++;
    return edge_start_3d(face.tile, &edges[i]).y;
}

// The shortest line from a corner to a wall that parts the scan's position from `to`.
static void scan_inside(Scan *scan, Face face, Vec2 to) {
    const Edge *edges = face_edges(face);
    uint32_t count = face_polygon(face)->edge_count;
    double least = scan->width * scan->width, height = 0;
    Gate pinch = {{0, 0}, {0, 0}};
    for (uint32_t wall = 0; wall < count; wall++) {
        if (costs_face_across(scan->costs, face, &edges[wall]).tile)
            continue;
        uint32_t after = wall + 1 < count ? wall + 1 : 0;
        Vec2 start = edge_start(face.tile, &edges[wall]), end = edge_start(face.tile, &edges[after]);
        double reach = least * vec2_distance_squared(start, end);
        for (uint32_t i = 0; i < count; i++) {
            Vec2 corner = edge_start(face.tile, &edges[i]);
            double side = vec2_side(start, end, corner);
            if (side * side >= reach || i == wall || i == after)
                continue;
            Vec2 foot = vec2_lerp(start, end, vec2_project(start, end, corner));
            double squared = vec2_distance_squared(corner, foot), behind = vec2_side(corner, foot, scan->at);
            if (squared >= least || behind * vec2_side(corner, foot, to) >= 0 ||
                !srt_vertex_is_on_wall(scan->costs, face, corner))
                continue;
            least = squared;
            height = edge_start_3d(face.tile, &edges[i]).y;
            pinch = behind < 0 ? (Gate){corner, foot} : (Gate){foot, corner};
        }
    }
    if (least < scan->width * scan->width)
        add_pinch(scan, pinch, height);
}

static void advance(Scan *scan, Face face, Vec2 to) {
    double length = vec2_distance(scan->at, to);
    if (scan->turn->count > 0) {
        scan->since_pinch += length;
        scan->area_since_pinch += srt_face_area(face);
    }
    scan_inside(scan, face, to);
    scan->walked += length;
    scan->at = to;
}

static void scan_opening(Scan *scan, Face face, Face next) {
    Gate gate;
    if (!srt_funnel_gate(face, next, &gate))
        return;
    bool first = scan->walked == 0 && scan->turn->count == 0;
    // Short of the very ends, which lie on the lines that are looked for.
    double along = CLAMP(vec2_project(gate.left, gate.right, scan->at), 0.1, 0.9);
    advance(scan, face, vec2_lerp(gate.left, gate.right, along));
    if (vec2_distance_squared(gate.left, gate.right) < scan->width * scan->width &&
        srt_vertex_is_on_wall(scan->costs, face, gate.left) && srt_vertex_is_on_wall(scan->costs, face, gate.right)) {
        add_pinch(scan, gate, (corner_height(face, gate.left) + corner_height(face, gate.right)) / 2);
        scan->turn->at_hand |= first;
    }
}

static void scan_link(Scan *scan, Step step) {
    const Crossing *crossing = step.crossing;
    Vec2 mouth = vec2_of(crossing->from), across = vec2_subtract(vec2_of(crossing->to), mouth);
    Vec2 axis = vec2_normalise(vec2_dot(across, across) > 0 ? across : vec2_subtract(mouth, scan->at));
    scan_inside(scan, step.face, mouth);
    scan->turn->count = MIN(scan->turn->count, MAX_PINCHES - 1);
    add_key(scan, vec3_scale(vec3_add(crossing->from, crossing->to), 0.5), comes_first(crossing->from, crossing->to),
            mouth, axis);
    scan->turn->ends_in_link = true;
    scan->turn->at_hand &= scan->turn->count > 1; // a link is not passed by walking beyond its entrance
}

// A run ends where there is room to wait: far enough from its last pinch, on ground that is wider than a passage.
static bool has_ended(const Scan *scan, double range) {
    if (scan->turn->count == 0)
        return scan->walked > range;
    return scan->since_pinch > scan->pocket && scan->area_since_pinch > scan->since_pinch * scan->width;
}

static void scan_route(const Crowd *crowd, const Agent *agent, Turn *turn) {
    const Terrain *terrain = crowd_terrain(crowd, agent);
    Scan scan = {.costs = terrain->costs,
                 .width = PASSING_WIDTH * agent->settings.radius,
                 .pocket = crowd->settings.queue_distance,
                 .turn = turn,
                 .at = turn->seen_from};
    double range = crowd->settings.queue_distance + NOTICE;
    for (uint32_t i = 0; i < SCANNED_STEPS && !has_ended(&scan, range); i++) {
        Step pair[2];
        if (srt_route_resolve(terrain->map, &agent->route, i, pair, 2) < 2) {
            scan_inside(&scan, pair[0].face, vec2_of(agent->route.end));
            return;
        }
        if (pair[0].crossing) {
            scan_link(&scan, pair[0]);
            return;
        }
        scan_opening(&scan, pair[0].face, pair[1].face);
        if (i == 0)
            range += scan.walked; // there is no other scan until it leaves this polygon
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
    if (agent->turn_known && !has_passed_mouth(agent))
        return;
    Turn turn = {.seen_from = vec2_of(agent->ground.position)};
    scan_route(crowd, agent, &turn);
    agent->turn_known = true;
    if (agent->turn_state != TURN_NONE && share_a_pinch(&turn, &agent->turn))
        turn.waited = agent->turn.waited;
    else
        agent->turn_state = turn.count > 0 ? TURN_ASKING : TURN_NONE;
    if (turn.count > 0)
        agent->turn = turn;
}
