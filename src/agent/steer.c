// What an agent is doing, and the velocity that it would take if it were alone.
#include "agent/stages.h"

static const double HEADWAY_SHARE = 0.2;   // of what it could walk in `blocked_time`, which counts as headway
static const double SIDEWAYS = 4;          // times as far in any other direction counts too
static const double ON_COURSE = 0.7;       // the cosine of the angle within which it has finished turning
static const float BRISK_TURN = 360;       // degrees a second; a slower body is allowed more time to come round
static const float YIELDING_SHARE = 0.25F; // of the time spent giving way, which counts as held up
static const double LINK_REACH = 0.15;     // metres from a link's entrance at which it is offered
static const double LINK_FACING = 0.9;     // the cosine of the angle within which it must face along the link
static const double LEAST_TOLERANCE = 1e-3;
static const double DISPLACED = 1;         // radii by which a settled agent is pushed before it goes back
static const double CROWD_SLACK = 4;       // times as many for one that settled among others
static const float YIELD_TIME = 2;         // seconds for which it stays aside after giving way
static const float SQUEEZE_AFTER = 2;      // times `stuck_time`
static const float SQUEEZE_TIME = 1;       // seconds for which it goes on squeezing after it makes headway
static const float SETTLE_AFTER = 0.5F;    // of `blocked_time`, pressed against those at its goal
static const double HANG_BACK_PACE = 0.15; // of its speed, out of a wedge
static const double REFUGE_PACE = 0.5;     // of its speed, back to the mesh

typedef struct Intent {
    sortie_activity activity;
    Vec2 velocity, course;
} Intent;

static bool is_giving_way(const Agent *agent) {
    return vec2_dot(agent->contact.give_way, agent->contact.give_way) > 0;
}

static bool is_immovable(const Agent *agent) {
    return agent->is_player || agent->settings.immovable || agent->stands_firm;
}

static void make_headway(Agent *agent) {
    agent->headway = vec2_of(agent->ground.position);
    agent->stalled = 0;
}

// Plans round a standing body once for each stall: soon if it will not move, and later if it merely has not.
static sortie_activity watch_headway(const Crowd *crowd, Agent *agent, Vec2 course) {
    const sortie_crowd_settings *settings = &crowd->settings;
    double enough = HEADWAY_SHARE * settings->blocked_time * agent->settings.speed * (1 - agent->slowing);
    Vec2 moved = vec2_subtract(vec2_of(agent->ground.position), agent->headway);
    if (vec2_dot(moved, course) >= enough || vec2_dot(moved, moved) >= SIDEWAYS * SIDEWAYS * enough * enough) {
        make_headway(agent);
        agent->no_way_round = false;
        return SORTIE_AGENT_MOVING;
    }
    bool turning = vec2_dot(agent->facing, course) < ON_COURSE;
    float share = is_giving_way(agent) ? YIELDING_SHARE
                  : turning            ? MIN(agent->settings.turn_rate / BRISK_TURN, 1.0F)
                                       : 1;
    agent->stalled += (float)crowd->seconds * share;
    const Agent *blocker = crowd_agent(crowd, agent->contact.blocker);
    bool fixed = blocker && is_immovable(blocker);
    if (blocker && agent->stalled > (fixed ? settings->blocked_time : settings->stuck_time / 2) &&
        !agent->no_way_round && !agent->request)
        agent_want_search(agent, SORTIE_REASON_BODY_IN_THE_WAY);
    // A jostle that breaks the contact for a moment is no news.
    bool still_barred = agent->activity == SORTIE_AGENT_BLOCKED && agent->stalled < settings->stuck_time;
    if ((fixed || still_barred) && agent->no_way_round && agent->stalled > settings->blocked_time)
        return SORTIE_AGENT_BLOCKED;
    if (agent->stalled > SQUEEZE_AFTER * settings->stuck_time)
        agent->squeezing = SQUEEZE_TIME;
    // One who has just given way has ground to make up.
    bool recovering = agent->activity != SORTIE_AGENT_STUCK && agent->yielding > 0;
    return agent->stalled < settings->stuck_time || recovering ? SORTIE_AGENT_MOVING : SORTIE_AGENT_STUCK;
}

static double distance_to_end(const Agent *agent) {
    return vec2_distance(vec2_of(agent->ground.position), vec2_of(agent->route.end));
}

static bool has_reached_end(const Crowd *crowd, const Agent *agent) {
    if (agent->contact.goal_taken && MIN(agent->stalled, agent->pressing) > crowd->settings.blocked_time * SETTLE_AFTER)
        return true;
    if (agent->bend.kind != CORNER_END || agent->bend.provisional)
        return false;
    // One who is passing by does not turn back to come any nearer.
    Vec2 offset = vec2_subtract(vec2_of(agent->route.end), vec2_of(agent->ground.position));
    bool passing = vec2_dot(offset, vec2_normalise(agent->velocity)) < ON_COURSE * vec2_length(offset);
    return vec2_length(offset) <= MAX((double)(passing ? agent->goal.tolerance : agent->bend.radius), LEAST_TOLERANCE);
}

static bool is_displaced(const Agent *agent) {
    double slack = DISPLACED * agent->settings.radius * (agent->rest > agent->goal.tolerance ? CROWD_SLACK : 1);
    return agent->yielding <= 0 && !agent->settings.immovable &&
           distance_to_end(agent) > MAX(agent->rest, agent->goal.tolerance) + slack;
}

static Intent rest(Agent *agent, sortie_activity activity) {
    make_headway(agent);
    agent->turn_state = TURN_NONE;
    agent->turn_known = false;
    return (Intent){.activity = activity, .velocity = agent->contact.give_way};
}

static sortie_activity activity_at_end(Agent *agent) {
    if (agent->ending == ENDING_PARTIAL && !agent->request)
        agent_want_search(agent, SORTIE_REASON_PARTIAL_PATH_ENDED);
    bool probing = agent->request == SORTIE_REASON_SHORTER_WAY;
    if (agent->wants_search || (agent->request && !probing) || (agent->open_ended && agent->ending != ENDING_GOAL))
        return SORTIE_AGENT_PLANNING;
    return agent->ending == ENDING_GOAL && !agent->goal.stands_in ? SORTIE_AGENT_ARRIVED : SORTIE_AGENT_UNREACHABLE;
}

static bool is_at_link(const Agent *agent) {
    return agent->bend.kind == CORNER_LINK &&
           vec2_distance(vec2_of(agent->ground.position), agent->bend.point) <= LINK_REACH;
}

static Intent stand_at_link(const Crowd *crowd, Agent *agent) {
    if (srt_barriers_shun(crowd, agent, route_next_link(&agent->route)))
        return rest(agent, agent->request ? SORTIE_AGENT_PLANNING : SORTIE_AGENT_BLOCKED);
    Vec2 onward = agent->bend.onward;
    bool level = vec2_dot(onward, onward) > 0;
    if (level)
        srt_agent_face(crowd, agent, onward);
    make_headway(agent);
    if (agent->turn_state != TURN_GRANTED || (level && vec2_dot(agent->facing, onward) < LINK_FACING))
        return (Intent){.activity = SORTIE_AGENT_MOVING};
    srt_agent_offer_link(crowd, agent);
    return (Intent){.activity = SORTIE_AGENT_ACTING};
}

static Intent follow_route(const Crowd *crowd, Agent *agent) {
    if (agent->settled && !is_displaced(agent))
        return rest(agent, activity_at_end(agent));
    srt_agent_find_bend(crowd, agent);
    agent->settled = has_reached_end(crowd, agent);
    if (agent->settled) {
        agent->rest = (float)distance_to_end(agent);
        Intent intent = rest(agent, activity_at_end(agent));
        if (agent->goal.pass_through)
            intent.velocity = agent->proposed;
        return intent;
    }
    srt_agent_find_narrows(crowd, agent);
    Intent intent = {.activity = SORTIE_AGENT_WAITING};
    if (agent->turn_state == TURN_REFUSED) {
        make_headway(agent);
        agent->turn.made_way |= is_giving_way(agent) && agent->turn.waited > 0;
        intent.velocity =
            is_giving_way(agent) ? agent->contact.give_way : srt_agent_pace_queue(crowd, agent, &intent.course);
    } else if (is_at_link(agent)) {
        intent = stand_at_link(crowd, agent);
    } else {
        intent.velocity = srt_agent_pace_route(crowd, agent, &intent.course);
        intent.activity = watch_headway(crowd, agent, intent.course);
        if (agent->contact.tailing)
            intent.velocity = vec2_scale(intent.course, -HANG_BACK_PACE * agent->settings.speed);
        if (is_giving_way(agent))
            intent.velocity = agent->contact.give_way;
    }
    return intent;
}

static Intent return_to_mesh(const Crowd *crowd, Agent *agent) {
    Intent intent = rest(agent, SORTIE_AGENT_OFF_MESH);
    intent.velocity = (Vec2){0, 0};
    Place refuge = srt_agent_find_refuge(crowd, agent);
    Vec2 offset = vec2_subtract(vec2_of(refuge.position), vec2_of(agent->position));
    if (refuge.face.tile && vec2_length(offset) > 0) {
        intent.course = vec2_normalise(offset);
        srt_agent_face(crowd, agent, intent.course);
        double speed = MIN(agent->settings.speed * REFUGE_PACE, vec2_length(offset) / crowd->seconds);
        intent.velocity = vec2_scale(intent.course, speed);
    }
    return intent;
}

// A link stays on offer for good, so a game that never accepts it is told once.
static Intent wait_for_game(const Crowd *crowd, Agent *agent) {
    float patience = crowd->settings.stuck_time;
    if (agent->action_state == ACTION_OFFERED && agent->action.kind == SORTIE_ACTION_CROSS_LINK &&
        agent->stalled < patience) {
        agent->stalled += (float)crowd->seconds;
        if (agent->stalled >= patience)
            agent_announce(agent, SORTIE_EVENT_STUCK);
    }
    return (Intent){.activity = SORTIE_AGENT_ACTING};
}

static Intent decide(const Crowd *crowd, Agent *agent) {
    if (agent->action_state != ACTION_NONE)
        return wait_for_game(crowd, agent);
    if (!agent->ground.polygon.id)
        return return_to_mesh(crowd, agent);
    if (agent->route.steps.count > 0)
        return follow_route(crowd, agent);
    if (!agent->goal.is_set)
        return rest(agent, SORTIE_AGENT_IDLE);
    if (agent->ending != ENDING_FINAL && !agent->request)
        agent_want_search(agent, SORTIE_REASON_LEFT_CORRIDOR);
    return rest(agent, activity_at_end(agent));
}

void srt_agent_take_up(Agent *agent, sortie_activity activity) {
    static const struct {
        sortie_activity activity;
        sortie_event_kind event;
    } news[] = {{SORTIE_AGENT_ARRIVED, SORTIE_EVENT_ARRIVED}, {SORTIE_AGENT_UNREACHABLE, SORTIE_EVENT_UNREACHABLE},
                {SORTIE_AGENT_BLOCKED, SORTIE_EVENT_BLOCKED}, {SORTIE_AGENT_STUCK, SORTIE_EVENT_STUCK},
                {SORTIE_AGENT_WAITING, SORTIE_EVENT_WAITING}, {SORTIE_AGENT_OFF_MESH, SORTIE_EVENT_OFF_MESH}};
    if (activity == agent->activity)
        return;
    for (size_t i = 0; i < COUNT_OF(news); i++)
        if (news[i].activity == activity)
            agent_announce(agent, news[i].event);
    if (agent->activity == SORTIE_AGENT_OFF_MESH)
        agent_announce(agent, SORTIE_EVENT_ON_MESH);
    agent->activity = (uint8_t)activity;
}

// Measured from the last proposal and not from the reported velocity, so that a body which lags is not slowed twice.
// In a throng it is measured from the last wish, or one who is held up could never claim a gap.
static Vec2 limit_change(const Crowd *crowd, const Agent *agent, Vec2 velocity) {
    double speed = agent->settings.speed, most = agent->settings.acceleration * crowd->seconds;
    if (vec2_dot(velocity, velocity) > speed * speed * (1 + LEAST_TOLERANCE))
        velocity = vec2_scale(vec2_normalise(velocity), speed);
    Vec2 last = agent->thronged > 0 ? agent->wanted : agent->proposed, change = vec2_subtract(velocity, last);
    double squared = vec2_dot(change, change);
    return squared > most * most ? vec2_add(last, vec2_scale(change, most / sqrt(squared))) : velocity;
}

static Role role_of(const Agent *agent) {
    switch (agent->activity) {
    case SORTIE_AGENT_MOVING:
    case SORTIE_AGENT_STUCK:
        return ROLE_WALKING;
    case SORTIE_AGENT_WAITING:
    case SORTIE_AGENT_BLOCKED:
        return ROLE_WAITING;
    case SORTIE_AGENT_ACTING:
    case SORTIE_AGENT_OFF_MESH:
        return ROLE_FIXED;
    default:
        return is_immovable(agent) ? ROLE_FIXED : ROLE_RESTING;
    }
}

// Those who gather at one goal are meant to pack, and those who keep elbow room are not meant to brush.
static bool flows(const Crowd *crowd, const Agent *agent) {
    return agent->thronged > 0 && agent->pressing == 0 && agent->elbow_room == 0 &&
           agent->stalled <= QUEUE_PATIENCE * crowd->settings.stuck_time;
}

// One who is crossing a link is shown standing at its far end, so that others keep that clear.
static void show(const Crowd *crowd, const Agent *agent, Body *body) {
    bool crossing = agent->action_state == ACTION_ACCEPTED;
    Vec3 position = crossing ? agent->action.to : agent->position;
    Vec2 velocity = crossing ? (Vec2){0, 0} : agent->velocity;
    Vec2 course = is_giving_way(agent) ? vec2_normalise(agent->contact.give_way) : agent->course;
    double way_left = agent->bend.kind == CORNER_END && !is_giving_way(agent) ? distance_to_end(agent) : INFINITY;
    *body = (Body){.position = vec2_of(position),
                   .y = (float)position.y,
                   .height = agent->settings.height,
                   .radius = agent->settings.radius,
                   .velocity_x = (float)velocity.x,
                   .velocity_z = (float)velocity.z,
                   .course_x = (float)course.x,
                   .course_z = (float)course.z,
                   .priority = agent->settings.priority,
                   .urgency = MAX(srt_jam_own_urgency(agent), agent->contact.urgency),
                   .hops = agent->contact.hops,
                   .way_left = (uint8_t)MIN(way_left * WAY_UNITS, (double)UINT8_MAX),
                   .yields = is_giving_way(agent),
                   .stalled = agent->stalled,
                   .squeezing = agent->squeezing > 0,
                   .thronged = agent->thronged > 0,
                   .flows = flows(crowd, agent),
                   .astray = agent->astray,
                   .keeping_right = (uint8_t)MIN(agent->keeping_right * LANE_TICKS, (float)UINT8_MAX),
                   .role = (uint8_t)role_of(agent),
                   .settled = agent->settled,
                   .stands_firm = agent->stands_firm};
}

void srt_agent_steer(const Crowd *crowd, Agent *agent, Body *body) {
    if (!agent->is_player) {
        srt_agent_locate(crowd, agent);
        srt_lane_heed_traffic(crowd, agent);
        agent->yielding = is_giving_way(agent) ? YIELD_TIME : run_down(agent->yielding, crowd->seconds);
        agent->pressing = agent->contact.goal_taken ? agent->pressing + (float)crowd->seconds
                                                    : run_down(agent->pressing, crowd->seconds);
        agent->squeezing = run_down(agent->squeezing, crowd->seconds);
        Intent intent = decide(crowd, agent);
        if (intent.activity != SORTIE_AGENT_ACTING)
            intent.velocity = limit_change(crowd, agent, intent.velocity);
        srt_agent_take_up(agent, intent.activity);
        agent->wanted = intent.velocity;
        agent->course = intent.course;
        srt_jam_update_urgency(crowd, agent, role_of(agent) == ROLE_WALKING && !agent->contact.goal_taken);
    }
    show(crowd, agent, body);
}
