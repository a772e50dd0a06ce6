// What a flyer is doing, and the velocity that it would take if it were alone.
//
// It makes straight for the next corner of its way. Near the corner its aim slides on along the following leg as far as
// it can see, which rounds the turn, and it slows to the speed at which that turn can be held.
#include "agent/flight/stages.h"

enum { AIM_TRIES = 3, CORNERS_AHEAD = 4 };
static const double HEADWAY_SHARE = 0.2; // of what it could fly in `blocked_time`, which counts as headway
static const double BRAKING_SHARE = 0.7; // of its acceleration, so that some is left for steering
static const double YIELDING_PACE = 0.6; // of its speed, out of another's way or back to the air
static const double DISPLACED = 1;       // radii by which a settled flyer is pushed before it goes back
static const double CROWD_SLACK = 4;     // times as many for one that settled among others
static const double RETREAT_ROOM = 2;    // radii that must be clear where it gives way
static const double HEADING_REACH = 8;   // radii
static const double SHAKE_TIME = 0.5;    // seconds
static const double SHAKE_CHANCE = 0.25;
static const double NEAR_ENOUGH = 1e-3; // metres

// Shares of its priority that set a flyer apart from its equals: for each metre of its goal, and for each slot.
static const Vec3 URGENCY_OF_GOAL = {1e-9, 0.382e-9, 0.618e-9};
static const double URGENCY_OF_SLOT = 1e-14;

typedef struct Pilot {
    const Crowd *crowd;
    Agent *agent;
    const Costs *costs;
    AirPlace at;
    double speed, lookahead;
} Pilot;

typedef struct AirIntent {
    sortie_activity activity;
    Vec3 velocity;
} AirIntent;

static Vec3 corner_at(const Way *way, uint32_t index) {
    return way->milestones.items[index].position;
}

static bool sees(const Pilot *pilot, Vec3 point) {
    return air_is_clear(pilot->costs, pilot->at, point);
}

static bool is_near_corner(const Pilot *pilot, const Way *way) {
    return way->place.next + 1 < way->milestones.count &&
           vec3_distance(pilot->at.position, corner_at(way, way->place.next)) < pilot->lookahead;
}

// A corner is left behind once the flyer is beyond it, or near it with the next in plain view.
static void pass_corners(const Pilot *pilot, Way *way) {
    while (way->place.next + 1 < way->milestones.count) {
        Vec3 corner = corner_at(way, way->place.next), onward = corner_at(way, way->place.next + 1);
        bool beyond = vec3_distance(pilot->at.position, onward) < vec3_distance(corner, onward);
        if (!(beyond || is_near_corner(pilot, way)) || !sees(pilot, onward))
            return;
        way->place.next++;
    }
}

// False if nothing of the way ahead is in view.
static bool find_aim(const Pilot *pilot, const Way *way, Vec3 *aim) {
    Vec3 corner = corner_at(way, way->place.next);
    if (is_near_corner(pilot, way)) {
        double beyond = pilot->lookahead - vec3_distance(pilot->at.position, corner);
        Vec3 leg = vec3_subtract(corner_at(way, way->place.next + 1), corner);
        leg = vec3_scale(vec3_normalise(leg), MIN(beyond, vec3_length(leg)));
        for (int attempt = 0; attempt < AIM_TRIES; attempt++, leg = vec3_scale(leg, 0.5)) {
            *aim = vec3_add(corner, leg);
            if (sees(pilot, *aim))
                return true;
        }
    }
    // One that was pushed aside goes back toward its leg.
    Vec3 behind = corner_at(way, way->place.next - 1);
    double share = MIN(pilot->lookahead / MAX(vec3_distance(behind, corner), NEAR_ENOUGH), 1.0);
    double left = vec3_distance(pilot->at.position, corner) / MAX(vec3_distance(behind, corner), NEAR_ENOUGH);
    *aim = corner;
    if (sees(pilot, *aim))
        return true;
    *aim = vec3_lerp(corner, behind, CLAMP(left - share / 2, 0.0, 1.0));
    return sees(pilot, *aim) && vec3_distance(*aim, pilot->at.position) > pilot->agent->settings.radius;
}

static double stopping_speed(const Pilot *pilot, double metres) {
    return MIN(sqrt(2 * BRAKING_SHARE * pilot->agent->settings.acceleration * metres), metres / pilot->crowd->seconds);
}

// The most from which it can still slow down for each of the next corners, and for the end.
static double safe_speed(const Pilot *pilot, const Way *way) {
    const Agent *agent = pilot->agent;
    double braking = BRAKING_SHARE * agent->settings.acceleration, speed = pilot->speed, ahead = 0;
    double room = agent->settings.radius + pilot->crowd->settings.corner_margin;
    Vec3 from = pilot->at.position;
    for (uint32_t index = way->place.next; index < MIN(way->milestones.count, way->place.next + CORNERS_AHEAD);
         index++) {
        Vec3 corner = corner_at(way, index), in = vec3_normalise(vec3_subtract(corner, from));
        ahead += vec3_distance(from, corner);
        from = corner;
        if (index + 1 == way->milestones.count) {
            bool brakes = !agent->goal.pass_through || agent->flyer.transfers;
            return brakes ? MIN(speed, stopping_speed(pilot, ahead)) : speed;
        }
        // An arc that passes the corner at `room` has this radius, given the cosine of half the turn.
        double cosine =
            sqrt(MAX(1 + vec3_dot(in, vec3_normalise(vec3_subtract(corner_at(way, index + 1), corner))), 0.0) / 2);
        double radius = room / MAX(1 - cosine, NEAR_ENOUGH);
        double turning = agent_speed_on_circle(agent, radius);
        speed = MIN(speed, sqrt(turning * turning + 2 * braking * ahead));
    }
    return speed;
}

static double length_left(const Pilot *pilot, const Way *way) {
    double length = vec3_distance(pilot->at.position, corner_at(way, way->place.next));
    for (uint32_t index = way->place.next + 1; index < way->milestones.count; index++)
        length += vec3_distance(corner_at(way, index - 1), corner_at(way, index));
    return length;
}

static sortie_activity watch_headway(const Pilot *pilot) {
    Agent *agent = pilot->agent;
    const sortie_crowd_settings *settings = &pilot->crowd->settings;
    double left = length_left(pilot, &agent->flyer.way);
    agent->stalled += (float)pilot->crowd->seconds;
    if (left + HEADWAY_SHARE * settings->blocked_time * pilot->speed < agent->flyer.least_left) {
        agent->flyer.least_left = left;
        agent->stalled = 0;
    }
    return agent->stalled < settings->stuck_time ? SORTIE_AGENT_MOVING : SORTIE_AGENT_STUCK;
}

static AirIntent rest(Agent *agent) {
    agent->stalled = 0;
    bool asking = agent->request && agent->request != SORTIE_REASON_SHORTER_WAY;
    if (!agent->goal.is_set)
        return (AirIntent){.activity = SORTIE_AGENT_IDLE};
    if (asking || agent->flyer.transfers || (agent->open_ended && agent->ending != ENDING_GOAL))
        return (AirIntent){.activity = SORTIE_AGENT_PLANNING};
    bool arrived = agent->ending == ENDING_GOAL && !agent->goal.stands_in;
    return (AirIntent){.activity = arrived ? SORTIE_AGENT_ARRIVED : SORTIE_AGENT_UNREACHABLE};
}

static bool settles(const Pilot *pilot) {
    Agent *agent = pilot->agent;
    const Way *way = &agent->flyer.way;
    double distance = vec3_distance(pilot->at.position, flyer_end(agent));
    if (agent->settled) {
        double slack = DISPLACED * agent->settings.radius * (agent->rest > agent->goal.tolerance ? CROWD_SLACK : 1);
        agent->settled = distance <= MAX(agent->rest, agent->goal.tolerance) + slack;
        agent->flyer.least_left = NO_HEADWAY_YET;
        return agent->settled;
    }
    bool there = way->place.next + 1 == way->milestones.count &&
                 distance <= MAX((double)agent->goal.tolerance, NEAR_ENOUGH) && sees(pilot, flyer_end(agent));
    agent->settled = there || (agent->flyer.goal_taken && agent->stalled > pilot->crowd->settings.blocked_time);
    agent->rest = there ? MIN((float)distance, agent->goal.tolerance) : (float)distance;
    return agent->settled;
}

static AirIntent follow_way(const Pilot *pilot) {
    Agent *agent = pilot->agent;
    Way *way = &agent->flyer.way;
    pass_corners(pilot, way);
    if (settles(pilot)) {
        AirIntent intent = rest(agent);
        if (agent->goal.pass_through && agent->activity == SORTIE_AGENT_MOVING)
            intent.velocity = flyer_proposed(agent);
        return intent;
    }
    AirIntent intent = {.activity = watch_headway(pilot)};
    Vec3 aim;
    if (!find_aim(pilot, way, &aim)) {
        agent_want_search(agent, SORTIE_REASON_LEFT_CORRIDOR);
        return intent;
    }
    // It must be able to stop at a corner that it cannot see round.
    Vec3 offset = vec3_subtract(aim, pilot->at.position);
    double speed = safe_speed(pilot, way);
    if (is_near_corner(pilot, way) && vec3_distance(aim, flyer_corner(agent)) == 0)
        speed = MIN(speed, stopping_speed(pilot, vec3_length(offset)));
    intent.velocity = vec3_scale(vec3_normalise(offset), speed);
    return intent;
}

static AirIntent decide(const Pilot *pilot) {
    Agent *agent = pilot->agent;
    srt_flyer_review_way(pilot->crowd, agent, pilot->at);
    if (way_is_set(&agent->flyer.way))
        return follow_way(pilot);
    if (agent->goal.is_set && !agent->request && agent->ending != ENDING_FINAL)
        agent_want_search(agent, SORTIE_REASON_LEFT_CORRIDOR);
    AirIntent intent = rest(agent);
    return agent->wants_search == SORTIE_REASON_LEFT_CORRIDOR ? (AirIntent){.activity = SORTIE_AGENT_PLANNING} : intent;
}

// One that is outside the air by less than a cell has only strayed by the game's rounding, and carries on.
static bool has_lost_air(const Pilot *pilot) {
    return !pilot->at.air.chunk ||
           vec3_distance(pilot->at.position, pilot->agent->position) > pilot->at.air.chunk->cell;
}

static void return_to_air(const Pilot *pilot, AirBody *body) {
    Vec3 offset = vec3_subtract(pilot->at.position, pilot->agent->position);
    body->wanted = vec3_clamp_length(vec3_scale(offset, 1 / pilot->crowd->seconds), YIELDING_PACE * pilot->speed);
    agent_want_search(pilot->agent, SORTIE_REASON_LEFT_CORRIDOR);
    srt_agent_take_up(pilot->agent, SORTIE_AGENT_OFF_MESH);
}

// Where a wall bars the way aside, it backs out as it came, or else makes for the most room.
static Vec3 find_retreat(const Pilot *pilot, Vec3 heading) {
    double room = RETREAT_ROOM * pilot->agent->settings.radius;
    Vec3 aside = pilot->agent->flyer.give_way, at = pilot->at.position;
    if (sees(pilot, vec3_add(at, vec3_scale(aside, room))))
        return aside;
    Vec3 back = vec3_dot(heading, aside) < 0 ? vec3_scale(heading, -1) : aside;
    AirPlace middle = srt_air_centre(pilot->costs, pilot->at, room);
    Vec3 end = srt_air_slide(pilot->costs, middle, vec3_add(middle.position, vec3_scale(back, room))).position;
    return vec3_normalise(vec3_subtract(end, at));
}

static Vec3 find_heading(const Pilot *pilot) {
    const Way *way = &pilot->agent->flyer.way;
    WayPlace ahead = {pilot->at.position, way->place.next};
    srt_way_advance(way, &ahead, HEADING_REACH * pilot->agent->settings.radius);
    return vec3_normalise(vec3_subtract(ahead.position, pilot->at.position));
}

// Bodies that wedge each other against walls come free if each now and then pulls another way.
static Vec3 shake_loose(const Pilot *pilot, Vec3 velocity) {
    const Crowd *crowd = pilot->crowd;
    uint64_t spell = (uint64_t)(crowd->time / SHAKE_TIME);
    Random random = random_make(hash_combine(hash_combine(crowd->seed, spell), crowd_id(crowd, pilot->agent)));
    if (random_unit(&random) >= SHAKE_CHANCE)
        return velocity;
    Vec3 direction = {random_between(&random, -1, 1), random_between(&random, -1, 1), random_between(&random, -1, 1)};
    return vec3_scale(vec3_normalise(direction), YIELDING_PACE * pilot->speed);
}

// Ranking by goals lets a whole stream through a narrow place before the one that opposes it.
static double own_urgency(const Pilot *pilot) {
    const Agent *agent = pilot->agent;
    return agent->settings.priority *
           (1 + vec3_dot(agent->goal.position, URGENCY_OF_GOAL) + crowd_slot(pilot->crowd, agent) * URGENCY_OF_SLOT);
}

static void show(const Pilot *pilot, AirIntent intent, AirBody *body) {
    const Agent *agent = pilot->agent;
    const Flyer *flyer = &agent->flyer;
    bool under_way = intent.activity == SORTIE_AGENT_MOVING || intent.activity == SORTIE_AGENT_STUCK;
    body->steered = under_way || !agent->settings.immovable;
    body->settled = agent->settled;
    body->urgency = under_way ? own_urgency(pilot) : 0;
    body->heading = under_way ? find_heading(pilot) : (Vec3){0};
    bool held_up = agent->stalled > pilot->crowd->settings.blocked_time;
    body->claimant = (Claimant){.heading = body->heading, .urgency = body->urgency, .held_up = held_up};
    if (body->steered && flyer->yields_to.urgency > 0) {
        body->claimant = flyer->yields_to;
        intent.velocity = vec3_scale(find_retreat(pilot, body->heading), YIELDING_PACE * pilot->speed);
    }
    if (intent.activity == SORTIE_AGENT_STUCK)
        intent.velocity = shake_loose(pilot, intent.velocity);
    body->course = vec3_normalise(intent.velocity);
    Vec3 last = flyer_proposed(agent);
    body->wanted = vec3_add(last, vec3_clamp_length(vec3_subtract(intent.velocity, last),
                                                    agent->settings.acceleration * pilot->crowd->seconds));
}

void srt_flyer_steer(const Crowd *crowd, Agent *agent, AirBody *body) {
    Pilot pilot = {.crowd = crowd, .agent = agent, .costs = crowd_terrain(crowd, agent)->costs};
    agent->ground = (sortie_location){.position = agent->position};
    if (agent->action_state != ACTION_NONE) {
        srt_agent_take_up(agent, SORTIE_AGENT_ACTING);
        return;
    }
    pilot.at = body->place = srt_flight_snap(crowd_air(crowd, agent), agent->position, AIR_REACH);
    pilot.speed = flyer_speed(agent);
    double pace = vec3_length(flyer_proposed(agent));
    pilot.lookahead =
        2 * agent->settings.radius + pace * MAX(pace / (2 * agent->settings.acceleration), crowd->seconds);
    if (has_lost_air(&pilot)) {
        return_to_air(&pilot, body);
        return;
    }
    AirIntent intent = decide(&pilot);
    srt_agent_take_up(agent, intent.activity);
    show(&pilot, intent, body);
    if (vec2_length(vec2_of(intent.velocity)) > NEAR_ENOUGH)
        srt_agent_face(crowd, agent, vec2_normalise(vec2_of(intent.velocity)));
}
