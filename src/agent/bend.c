// Finding the next bend of an agent's path, and straightening the route on the way.
//
// The first corner of the pulled string stays the same for as long as the agent is inside the wedge from which that
// corner is in sight, and cannot yet see past it. Three cross products test this each step, and the string is pulled
// again only when they fail.
#include "agent/stages.h"

#include "path/walk.h"

enum {
    NEAR_STEPS = 24, // looked at first
    FAR_STEPS = 256, // when those hold too few corners
    END_STEPS = 16,  // straightened at the far end
    SHORTCUT_STEPS = 64,
    MOST_SHORTCUTS = 3, // in one step
    CORNERS = 4,
    MOST_POLYGONS_AT_VERTEX = 64,
};
static const double SAME_POINT = 1e-3;           // metres
static const double LEAST_GAIN = 1e-4;           // of cost, for a shortcut
static const double TIGHTEST_RADIUS = 0.5;       // metres: it slows for no tighter turn than this before it gets there
static const double LANES_WIDTH = 8;             // radii over which a crowd spreads at a corner
static const double LEAST_RUN_UP = 1;            // metres straight at a link, where there is room
static const double LEG_SHARES[] = {0.5, 0.125}; // of the next leg, at which a shortcut may join it

typedef struct Pull {
    Step steps[FAR_STEPS];
    uint32_t step_count;
    Corner corners[CORNERS];
    uint32_t corner_count;
    bool whole; // the steps reach the route's end
} Pull;

static bool is_turn(uint8_t kind) {
    return kind == CORNER_LEFT || kind == CORNER_RIGHT;
}

// A string that is cut short ends in the middle of the last opening.
static void pull_steps(const Terrain *terrain, const Agent *agent, uint32_t capacity, Pull *pull) {
    pull->step_count = srt_route_resolve(terrain->map, &agent->route, 0, pull->steps, capacity);
    pull->whole = pull->step_count == agent->route.steps.count;
    Vec2 from = vec2_of(agent->ground.position), to = vec2_of(agent->route.end);
    Gate gate;
    if (!pull->whole && pull->step_count > 1 &&
        srt_funnel_gate(pull->steps[pull->step_count - 2].face, pull->steps[pull->step_count - 1].face, &gate))
        to = vec2_lerp(gate.left, gate.right, 0.5);
    pull->corner_count = srt_funnel_pull(pull->steps, pull->step_count, from, to, pull->corners, CORNERS);
    while (pull->corner_count > 1 && vec2_distance(pull->corners[0].point, from) < SAME_POINT)
        memmove(pull->corners, pull->corners + 1, --pull->corner_count * sizeof *pull->corners);
}

static void pull_string(const Terrain *terrain, const Agent *agent, Pull *pull) {
    pull_steps(terrain, agent, NEAR_STEPS, pull);
    if (!pull->whole && pull->corner_count < CORNERS && pull->corners[pull->corner_count - 1].kind == CORNER_END)
        pull_steps(terrain, agent, FAR_STEPS, pull);
}

static Place corner_place(const Step *steps, Corner corner) {
    return (Place){steps[corner.step].face, vec3_of(corner.point, 0)};
}

static double leg_cost(const Costs *costs, Place from, Place to) {
    Walk walk = srt_walk_to(costs, from, to, NULL);
    return walk.blocked ? vec2_distance(vec2_of(from.position), vec2_of(to.position)) : walk.cost;
}

static bool trail_is_barred(const Crowd *crowd, const Agent *agent, const Trail *trail, Place from, Place to) {
    for (uint32_t i = 0; i < trail->count && crowd->barriers.count > 0; i++)
        if (srt_barriers_block(crowd, agent, trail->steps[i].face, vec2_of(from.position), vec2_of(to.position)))
            return true;
    return false;
}

// Goes straight from the first of three corners to the last, if that costs less. `steps` start at the route's `first`.
static bool cut_corner(const Crowd *crowd, Agent *agent, const Step *steps, uint32_t first, const Corner corners[3]) {
    const Costs *costs = crowd_terrain(crowd, agent)->costs;
    Place from = corner_place(steps, corners[0]), by = corner_place(steps, corners[1]);
    Place to = corner_place(steps, corners[2]);
    Step crossed[SHORTCUT_STEPS];
    Trail trail = {crossed, SHORTCUT_STEPS, 0};
    Walk straight = srt_walk_to(costs, from, to, &trail);
    if (straight.blocked || trail.count > trail.capacity ||
        straight.cost + LEAST_GAIN >= leg_cost(costs, from, by) + leg_cost(costs, by, to) ||
        trail_is_barred(crowd, agent, &trail, from, to))
        return false;
    return srt_route_splice(crowd->host, &agent->route, first + corners[0].step, corners[2].step - corners[0].step,
                            crossed, trail.count - 1);
}

static const Edge *edge_from(Face face, Vec2 point) {
    const Edge *edges = face_edges(face);
    for (uint32_t i = 0; i < face_polygon(face)->edge_count; i++) {
        Vec2 start = edge_start(face.tile, &edges[i]);
        if (start.x == point.x && start.z == point.z)
            return &edges[i];
    }
    return NULL;
}

// Or is it only a meeting of polygons on open ground?
static bool is_on_wall(const Costs *costs, Face face, Vec2 point) {
    Face around = face;
    for (int i = 0; i < MOST_POLYGONS_AT_VERTEX; i++) {
        const Edge *edge = edge_from(around, point);
        if (!edge)
            return false;
        around = costs_face_across(costs, around, edge);
        if (!around.tile)
            return true;
        if (face_equal(around, face))
            break;
    }
    return false;
}

// Moves `corner` to the point that lies `share` of the way along the leg after the first bend.
static bool find_on_next_leg(const Costs *costs, const Pull *pull, double share, Corner *corner) {
    Corner bend = pull->corners[0], next = pull->corners[1];
    Walk walk = srt_walk_ray(costs, corner_place(pull->steps, bend), vec2_lerp(bend.point, next.point, share), NULL);
    corner->point = vec2_of(walk.end.position);
    for (corner->step = bend.step; corner->step <= next.step; corner->step++)
        if (face_equal(pull->steps[corner->step].face, walk.end.face))
            return true;
    return false;
}

// A bend on open ground can be cut short even while the corner after it is out of sight.
static bool straighten_near_end(const Crowd *crowd, Agent *agent, const Pull *pull) {
    if (pull->corner_count < 2)
        return false;
    const Costs *costs = crowd_terrain(crowd, agent)->costs;
    Corner corners[] = {{.point = vec2_of(agent->ground.position)}, pull->corners[0], pull->corners[1]};
    bool on_wall = is_on_wall(costs, pull->steps[corners[1].step].face, corners[1].point);
    if ((agent->route_bent || !on_wall) && cut_corner(crowd, agent, pull->steps, 0, corners))
        return true;
    for (size_t i = 0; i < COUNT_OF(LEG_SHARES) && !on_wall; i++)
        if (find_on_next_leg(costs, pull, LEG_SHARES[i], &corners[2]) &&
            cut_corner(crowd, agent, pull->steps, 0, corners))
            return true;
    return false;
}

static void straighten_far_end(const Crowd *crowd, Agent *agent) {
    const Route *route = &agent->route;
    uint32_t count = 1;
    while (count < MIN(route->steps.count, (uint32_t)END_STEPS) && !route->steps.items[count].link.id)
        count++;
    uint32_t first = route->steps.count - count;
    Step steps[END_STEPS];
    if (count < 3 || srt_route_resolve(crowd_terrain(crowd, agent)->map, route, first, steps, count) < count)
        return;
    Corner corners[END_STEPS + 1] = {{.point = srt_face_closest(steps[0].face, vec2_of(agent->ground.position))}};
    uint32_t last = srt_funnel_pull(steps, count, corners[0].point, vec2_of(route->end), corners + 1, END_STEPS);
    if (last >= 2)
        cut_corner(crowd, agent, steps, first, corners + last - 2);
}

// Seen from the bend, looking back, each opening on the way narrows the wedge.
static void find_wedge(Bend *bend, const Pull *pull) {
    bend->left = bend->right = bend->point;
    for (uint32_t i = 0; i < pull->corners[0].step; i++) {
        Gate gate;
        if (!srt_funnel_gate(pull->steps[i].face, pull->steps[i + 1].face, &gate) ||
            vec2_side(gate.left, gate.right, bend->point) == 0)
            continue;
        if (vec2_side(bend->left, bend->point, gate.left) <= 0)
            bend->left = gate.left;
        if (vec2_side(bend->right, bend->point, gate.right) >= 0)
            bend->right = gate.right;
    }
}

static double free_distance(const Costs *costs, Place from, Vec2 direction, double most) {
    Vec2 start = vec2_of(from.position);
    Walk walk = srt_walk_ray(costs, from, vec2_add(start, vec2_scale(direction, most)), NULL);
    double distance = vec2_distance(start, vec2_of(walk.end.position));
    bool dearer = walk.cost > distance * costs_per_metre(costs, face_polygon(from.face)->areas) + LEAST_GAIN;
    return dearer ? 0 : distance;
}

// `swing` is how far a circle of radius 1 bulges over the turn.
static double tightest_radius(const Agent *agent, double swing) {
    return MIN(TIGHTEST_RADIUS, agent_turning_radius(agent)) / sqrt(swing);
}

// The circle passes just outside the corner, where it already points half way to the next leg. It is as wide as the
// body needs at full speed, if swinging out that far leaves half of the free space.
static void fit_circle(const Crowd *crowd, Agent *agent, Place corner) {
    Bend *bend = &agent->bend;
    Vec2 inward = vec2_normalise(vec2_subtract(bend->point, vec2_of(agent->ground.position)));
    Vec2 sum = vec2_add(inward, bend->onward);
    double half_cosine = vec2_length(sum) / 2, swing = MAX(1 - half_cosine, SAME_POINT);
    Vec2 outward = vec2_scale(vec2_left(vec2_normalise(sum)), bend->kind == CORNER_LEFT ? -1 : 1);
    if (half_cosine < SAME_POINT)
        outward = inward;
    double radius = agent_turning_radius(agent), wanted = crowd->settings.corner_margin + radius * swing;
    double most = MAX(2 * wanted, LANES_WIDTH * agent->settings.radius);
    bend->room = (float)free_distance(crowd_terrain(crowd, agent)->costs, corner, outward, most);
    double room = MIN((double)bend->room / 2, wanted);
    double margin = MIN(crowd->settings.corner_margin, room);
    radius = MAX(MIN(radius, (room - margin) / swing), margin);
    bend->pivot = vec2_add(bend->point, vec2_scale(outward, margin - radius));
    bend->radius = (float)radius;
    double held = MAX(radius, tightest_radius(agent, swing));
    bend->speed = (float)agent_speed_on_circle(agent, held);
}

// A rounded rock is a string of slight bends, none of which alone calls for braking.
static void brake_for_later_turns(Agent *agent, const Pull *pull) {
    Bend *bend = &agent->bend;
    const Corner *corners = pull->corners;
    Vec2 inward = vec2_normalise(vec2_subtract(bend->point, vec2_of(agent->ground.position)));
    for (uint32_t i = 1; i + 1 < pull->corner_count && is_turn(corners[i].kind); i++) {
        double distance = vec2_distance(bend->point, corners[i].point);
        if (distance > agent_turning_radius(agent))
            return;
        Vec2 onward = vec2_normalise(vec2_subtract(corners[i + 1].point, corners[i].point));
        double swing = MAX(1 - vec2_length(vec2_add(inward, onward)) / 2, SAME_POINT);
        double speed = agent_speed_on_circle(agent, tightest_radius(agent, swing));
        bend->speed = MIN(bend->speed, (float)sqrt(speed * speed + agent->settings.acceleration * distance));
    }
}

// A link that goes straight up is entered from wherever the agent comes.
static void fit_run_up(const Crowd *crowd, Agent *agent, const Crossing *crossing, Place entrance) {
    Bend *bend = &agent->bend;
    Vec2 across = vec2_subtract(vec2_of(crossing->to), bend->point);
    if (vec2_length(across) < SAME_POINT)
        return;
    bend->onward = vec2_normalise(across);
    double wanted = LEAST_RUN_UP + agent_turning_radius(agent);
    Vec2 back = vec2_scale(bend->onward, -1);
    bend->radius = (float)(free_distance(crowd_terrain(crowd, agent)->costs, entrance, back, 2 * wanted) / 2);
}

// The turn to the next leg is an arc that starts `radius` before the goal.
static void fit_handover(Agent *agent) {
    Bend *bend = &agent->bend;
    const Goal *goal = &agent->goal;
    bend->radius = goal->tolerance;
    bend->speed = goal->pass_through ? agent->settings.speed : 0;
    if (vec2_dot(goal->onward, goal->onward) == 0 || agent->ending != ENDING_GOAL)
        return;
    Vec2 inward = vec2_normalise(vec2_subtract(bend->point, vec2_of(agent->ground.position)));
    double half_tangent =
        vec2_distance(inward, goal->onward) / MAX(vec2_length(vec2_add(inward, goal->onward)), SAME_POINT);
    double wanted = agent_turning_radius(agent) * half_tangent;
    if (wanted > goal->tolerance)
        bend->speed = (float)agent_speed_on_circle(agent, goal->tolerance / half_tangent);
    else
        bend->radius = (float)MAX(wanted, (double)MIN(goal->tolerance, agent->settings.radius));
}

static void adopt_bend(const Crowd *crowd, Agent *agent, const Pull *pull) {
    Corner corner = pull->corners[0];
    Bend *bend = &agent->bend;
    *bend = (Bend){.point = corner.point,
                   .pivot = corner.point,
                   .steps_left = agent->route.steps.count - corner.step,
                   .kind = (uint8_t)corner.kind,
                   .known = true,
                   .provisional = corner.kind == CORNER_END && !pull->whole};
    find_wedge(bend, pull);
    if (is_turn(bend->kind)) {
        bend->onward = vec2_normalise(vec2_subtract(pull->corners[1].point, corner.point));
        fit_circle(crowd, agent, corner_place(pull->steps, corner));
        brake_for_later_turns(agent, pull);
    } else if (corner.kind == CORNER_LINK) {
        fit_run_up(crowd, agent, pull->steps[corner.step].crossing, corner_place(pull->steps, corner));
    } else {
        fit_handover(agent);
    }
}

static bool bend_holds(const Agent *agent) {
    const Bend *bend = &agent->bend;
    Vec2 at = vec2_of(agent->ground.position);
    if (!bend->known || agent->route.steps.count < bend->steps_left + (bend->provisional ? NEAR_STEPS : 0))
        return false;
    if (vec2_side(bend->left, bend->point, at) > 0 || vec2_side(bend->right, bend->point, at) < 0)
        return false;
    double turn = vec2_cross(vec2_subtract(bend->point, at), bend->onward);
    return !is_turn(bend->kind) ||
           (bend->kind == CORNER_LEFT ? turn > SAME_POINT * SAME_POINT : turn < -SAME_POINT * SAME_POINT);
}

void srt_agent_find_bend(const Crowd *crowd, Agent *agent) {
    if (bend_holds(agent))
        return;
    const Terrain *terrain = crowd_terrain(crowd, agent);
    if (agent->end_moved)
        straighten_far_end(crowd, agent);
    Pull pull;
    pull_string(terrain, agent, &pull);
    for (int i = 0; i < MOST_SHORTCUTS && straighten_near_end(crowd, agent, &pull); i++) {
        agent->strayed = 0;
        agent->turn_known = false;
        pull_string(terrain, agent, &pull);
    }
    agent->route_bent = agent->end_moved = false;
    adopt_bend(crowd, agent, &pull);
}
