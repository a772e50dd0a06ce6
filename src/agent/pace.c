// From the next bend to a velocity: where to aim, how fast to turn, and when to brake.
#include "agent/stages.h"

#include "path/walk.h"

static const double BRAKING_SHARE = 0.7; // of its acceleration, so that a body that lags a little still stops in time
static const double RUN_UP_SHARE = 0.5;  // of the distance to a link, by which it aims short of the entrance
static const double ROUND_WITHIN = 0.25; // of the distance to a bend, within which it comes to face it
static const double ASKEW = 0.25;  // the sine of the angle between its facing and its aim from which it minds walls
static const double DRIFT = 0.2;   // metres to the side that it may be carried by setting off askew
static const double LAGGING = 0.1; // the tangent of the angle by which a body may miss a proposal and still follow it
static const double ABEAM = 0.1;   // the cosine of the angle from which it only creeps round
static const double QUEUE_PACE = 0.6;  // of its speed, while it makes room in a queue
static const double QUEUE_DEPTH = 1;   // metres behind the waiting line within which it does not close up
static const double WIDEST_SPREAD = 6; // radii outside a corner over which a crowd spreads
static const double SPREAD = 0.6;      // of the room there, up to that
enum { ABREAST = 3 };                  // walkers alongside that make it spread
static const double LANE_WIDTH = 3;    // radii kept clear on each side of the way out of a narrow place

// A rotation whose half angle has the tangent `t` needs no trigonometry, and turns a little less than asked.
void srt_agent_face(const Crowd *crowd, Agent *agent, Vec2 direction) {
    double t = radians(agent->settings.turn_rate) * crowd->seconds / 2, squared = t * t;
    if (t >= PI / 2 || vec2_dot(agent->facing, direction) * (1 + squared) >= 1 - squared) {
        agent->facing = direction;
        return;
    }
    double sine = vec2_cross(agent->facing, direction) >= 0 ? 2 * t : -2 * t;
    agent->facing =
        vec2_normalise(vec2_add(vec2_scale(agent->facing, 1 - squared), vec2_scale(vec2_left(agent->facing), sine)));
}

// The tangent to the bend's circle, or from inside the circle its point beside the corner.
static Vec2 aim_round(const Bend *bend, Vec2 at) {
    Vec2 to_pivot = vec2_subtract(bend->pivot, at);
    double radius = bend->radius, leg_squared = vec2_dot(to_pivot, to_pivot) - radius * radius;
    if (leg_squared > 0) {
        double outward = bend->kind == CORNER_LEFT ? -radius : radius;
        return vec2_add(vec2_scale(to_pivot, sqrt(leg_squared)), vec2_scale(vec2_left(to_pivot), outward));
    }
    Vec2 outward = vec2_normalise(vec2_subtract(bend->point, bend->pivot));
    Vec2 aim = vec2_add(to_pivot, vec2_scale(outward, radius));
    return vec2_dot(outward, outward) > 0 ? aim
                                          : vec2_add(vec2_subtract(bend->point, at), vec2_scale(bend->onward, radius));
}

// Swinging out behind a vertex would only make a bend of that one, so it goes at most half way toward it.
static Vec2 keep_in_wedge(Vec2 aim, Vec2 straight, Vec2 to_vertex, double side) {
    if (vec2_dot(to_vertex, straight) <= 0 || vec2_cross(straight, aim) * side <= 0)
        return aim;
    Vec2 limit = vec2_add(straight, vec2_normalise(to_vertex));
    return vec2_cross(limit, aim) * side > 0 ? limit : aim;
}

static Vec2 keep_in_sight(const Bend *bend, Vec2 at, Vec2 aim, Vec2 straight) {
    if (vec2_distance_squared(bend->left, bend->point) > 0)
        aim = keep_in_wedge(aim, straight, vec2_subtract(bend->left, at), 1);
    if (vec2_distance_squared(bend->right, bend->point) > 0)
        aim = keep_in_wedge(aim, straight, vec2_subtract(bend->right, at), -1);
    return aim;
}

static Vec2 choose_aim(const Bend *bend, Vec2 at, Vec2 straight, double distance) {
    if (bend->kind == CORNER_END)
        return straight;
    Vec2 aim;
    if (bend->kind == CORNER_LINK) {
        double short_by = MIN((double)bend->radius, distance * RUN_UP_SHARE);
        aim = vec2_subtract(vec2_scale(straight, distance), vec2_scale(bend->onward, short_by));
    } else {
        aim = aim_round(bend, at);
    }
    aim = keep_in_sight(bend, at, aim, straight);
    return vec2_dot(aim, straight) > 0 ? vec2_normalise(aim) : straight;
}

static double top_speed(const Agent *agent) {
    const sortie_agent_settings *settings = &agent->settings;
    double wading = settings->wading_areas & agent->areas ? settings->wading_speed : 1;
    return settings->speed * MIN(wading, 1 - agent->slowing);
}

static double brake(const Agent *agent, double speed, double distance, double final_speed) {
    double squared = final_speed * final_speed + 2 * BRAKING_SHARE * agent->settings.acceleration * distance;
    return squared < speed * speed ? sqrt(squared) : speed;
}

// The end may lie just round the corner, so it brakes for that too.
static double approach_speed(const Crowd *crowd, const Agent *agent, double distance) {
    const Bend *bend = &agent->bend;
    double speed = top_speed(agent);
    bool at_end = bend->kind == CORNER_END && !bend->provisional;
    if (bend->kind == CORNER_LEFT || bend->kind == CORNER_RIGHT) {
        speed = brake(agent, speed, distance, bend->speed);
        double beyond_squared = vec2_distance_squared(bend->point, vec2_of(agent->route.end));
        double stopping = speed * speed / (BRAKING_SHARE * agent->settings.acceleration);
        if (beyond_squared < stopping * stopping && !agent->goal.pass_through)
            speed = brake(agent, speed, distance + sqrt(beyond_squared), 0);
        return MIN(speed, (distance + agent->settings.radius) / crowd->seconds);
    }
    if (at_end && agent->goal.pass_through)
        speed = brake(agent, speed, MAX(distance - bend->radius / 2, 0.0), bend->speed);
    else if (at_end || bend->kind == CORNER_LINK)
        speed = brake(agent, speed, distance, 0);
    return MIN(speed, distance / crowd->seconds);
}

// Its facing, unless the body lags behind the proposals and is further from the aim than that.
static Vec2 heading_of(const Agent *agent, Vec2 aim) {
    Vec2 actual = agent->velocity;
    if (fabs(vec2_cross(actual, agent->proposed)) <= LAGGING * fabs(vec2_dot(actual, agent->proposed)))
        return agent->facing;
    actual = vec2_normalise(actual);
    return vec2_dot(actual, aim) < vec2_dot(agent->facing, aim) ? actual : agent->facing;
}

// The widest circle on which it can come round to its aim before it meets a wall.
static double room_to_turn(const Crowd *crowd, const Agent *agent, Vec2 heading, double sine, double wanted) {
    double room = srt_walk_room(crowd_terrain(crowd, agent)->costs, crowd_place(crowd, agent), heading, wanted * sine);
    return room < wanted * sine ? MAX(room / sine, (double)agent->settings.radius) : wanted;
}

// It goes no faster than lets it come round well before the point that it makes for, and so never orbits.
static double turning_speed(const Crowd *crowd, const Agent *agent, Vec2 aim, double speed, double distance) {
    if (vec2_dot(agent->facing, aim) <= 0)
        return 0;
    Vec2 heading = heading_of(agent, aim);
    double sine = fabs(vec2_cross(heading, aim)), cosine = vec2_dot(heading, aim);
    if (cosine < ABEAM || sine == 0)
        return cosine < ABEAM ? MIN(speed, agent_speed_on_circle(agent, DRIFT) * ABEAM) : speed;
    double radius = MAX(distance * ROUND_WITHIN, agent->bend.radius / 2) / sine;
    if (sine > ASKEW) {
        radius = room_to_turn(crowd, agent, heading, sine, MIN(radius, agent_turning_radius(agent)));
        // Speeding up in mid-turn would carry it wide of its path.
        speed = MIN(speed, MAX(vec2_length(agent->proposed), agent_speed_on_circle(agent, DRIFT / (1 - cosine))));
    }
    return MIN(speed, agent_speed_on_circle(agent, radius)) * cosine;
}

// A crowd that all made for the corner itself would wedge there, so each rounds it at a distance of its own.
static Vec2 spread_out(const Crowd *crowd, const Agent *agent, Vec2 aim, Vec2 straight, double distance) {
    const Bend *bend = &agent->bend;
    if (agent->contact.alongside < ABREAST || (bend->kind != CORNER_LEFT && bend->kind != CORNER_RIGHT))
        return aim;
    double own = (double)(hash_mix(crowd_id(crowd, agent)) % UINT8_MAX) / UINT8_MAX;
    double radius = own * SPREAD * MIN(bend->room, WIDEST_SPREAD * agent->settings.radius);
    double sine = MIN(radius / distance, 1.0);
    if (radius > crowd->settings.corner_margin)
        aim = vec2_add(vec2_scale(straight, sqrt(1 - sine * sine)),
                       vec2_scale(vec2_left(straight), bend->kind == CORNER_LEFT ? -sine : sine));
    return vec2_normalise(keep_in_sight(bend, vec2_of(agent->ground.position), aim, straight));
}

Vec2 srt_agent_pace_route(const Crowd *crowd, Agent *agent, Vec2 *course) {
    Vec2 at = vec2_of(agent->ground.position), offset = vec2_subtract(agent->bend.point, at);
    double distance = vec2_length(offset);
    if (distance == 0)
        return offset;
    Vec2 straight = vec2_scale(offset, 1 / distance), aim = choose_aim(&agent->bend, at, straight, distance);
    *course = aim;
    if (agent->turn_state != TURN_GRANTED)
        aim = agent->keeping_right > 0 ? srt_lane_keep_right(crowd, agent, aim, straight, distance)
                                       : spread_out(crowd, agent, aim, straight, distance);
    srt_agent_face(crowd, agent, aim);
    double speed = approach_speed(crowd, agent, distance);
    // In a throng it steps sideways while it turns, since stopping would stop all those behind.
    if (agent->thronged > 0 && vec2_dot(agent->facing, aim) > 0)
        return vec2_scale(aim, speed);
    return vec2_scale(agent->facing, turning_speed(crowd, agent, aim, speed, distance));
}

// Those who wait keep behind a line, and out of the lane by which the others come out: to the right of it, unless they
// are well over to the left already.
Vec2 srt_agent_pace_queue(const Crowd *crowd, Agent *agent, Vec2 *course) {
    const Turn *turn = &agent->turn;
    Vec2 offset = vec2_subtract(vec2_of(agent->ground.position), turn->mouth), left = vec2_left(turn->axis);
    double speed = top_speed(agent) * QUEUE_PACE, lane = LANE_WIDTH * agent->settings.radius;
    double spare = srt_agent_distance_to_mouth(agent) - crowd->settings.queue_distance;
    Vec2 velocity = {0, 0};
    if (spare > QUEUE_DEPTH && !agent->contact.in_line && !(turn->made_way && turn->waited > 0)) {
        velocity = srt_agent_pace_route(crowd, agent, course);
        velocity = vec2_scale(vec2_normalise(velocity), brake(agent, vec2_length(velocity), spare - QUEUE_DEPTH, 0));
    } else if (spare < 0) {
        Vec2 back = vec2_normalise(vec2_subtract(vec2_normalise(offset), turn->axis));
        velocity = vec2_scale(back, brake(agent, speed, -spare, 0));
    }
    if (vec2_dot(offset, turn->axis) > 0 && spare > 0)
        return velocity;
    double aside = vec2_dot(offset, left), side = aside > lane / 2 ? 1 : -1, lack = lane - aside * side;
    double inward = -vec2_dot(velocity, left) * side;
    if (lack > -agent->settings.radius && inward > 0)
        velocity = vec2_add(velocity, vec2_scale(left, side * inward));
    if (lack > 0)
        velocity = vec2_add(velocity, vec2_scale(left, side * brake(agent, speed, lack, 0)));
    return velocity;
}
