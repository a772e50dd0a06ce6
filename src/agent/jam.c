// Clearing jams, by priority inheritance (after Okumura, Machida, Défago and Tamura, 2019).
//
// Reciprocal avoidance stands still where two streams meet wall to wall. So an agent that is held up gains an urgency,
// which grows for as long as the jam lasts: all agree on who has waited longest. Those in the way of a more urgent
// neighbour clear its way, and take on its urgency to clear their own. Those who follow it take it on too, and keep its
// lane open. What is passed on counts its hops, so that it dies out when its source has gone. One who leads and still
// gets nowhere, as at the mouth of a full room, starts again from nothing and lets the next try. A throng
// stays loose without all this, which would only stir it.
#include "agent/stages.h"

#include "path/walk.h"

enum { MOST_HOPS = 12 };
static const float HELD_UP = 0.5F;        // of `blocked_time`
static const float FREE_TIME = 2;         // times `blocked_time` of free walking, after which its jam is over
static const float LEAD_TIME = 2;         // times `blocked_time` for which it may lead without headway
static const float TIE_BREAK = 0.03F;     // seconds, at most
static const float HOLDER_URGENCY = 1000; // for one who has the turn at a narrow place
static const float WAY_LENGTH = 4;        // radii ahead of a walker that those who stand keep clear
static const float PUSH_LENGTH = 1;       // the same for other walkers, in a jam
static const float WAY_WIDTH = 1.15F;     // times the distance between touching bodies
static const float FOLLOWING = 0.3F;      // the cosine of the widest angle between the courses of two in one lane
static const float GIVE_WAY_PACE = 0.6F;  // of its speed
static const float GIVE_WAY_AHEAD = 0.4F; // how much it goes along with the walker while it steps aside
static const double RIGHT_BIAS = 0.7;     // of the distance between touching bodies, by which it prefers its own right
static const double SIDE_ROOM = 0.85;     // of that distance, which it needs to stand aside
static const double CRAMPED = 0.1;        // how much it still leans aside where it has no room
static const double LANE_REACH = 3;       // radii between two who follow each other
static const double ABREAST = 1.5;        // the squared sum of two courses that run side by side

void srt_jam_update_urgency(const Crowd *crowd, Agent *agent, bool walking) {
    Jam *jam = &agent->jam;
    float seconds = (float)crowd->seconds, blocked_time = crowd->settings.blocked_time;
    bool held_up = walking && agent->stalled > HELD_UP * blocked_time;
    if (!held_up && jam->urgency == 0)
        return;
    if (jam->urgency == 0)
        jam->urgency = TIE_BREAK * (float)(hash_mix(crowd_id(crowd, agent)) % UINT16_MAX) / UINT16_MAX;
    jam->urgency += seconds;
    jam->free = held_up ? 0 : jam->free + seconds;
    jam->led = agent->stalled == 0 ? 0 : jam->led + (agent->contact.hops == 0 ? seconds : 0);
    if (!walking || jam->free > FREE_TIME * blocked_time || jam->led > LEAD_TIME * blocked_time)
        *jam = (Jam){0};
}

float srt_jam_own_urgency(const Agent *agent) {
    float urgency = agent->jam.urgency * agent->settings.priority;
    return urgency > 0 && agent->turn_state == TURN_GRANTED && agent->turn.entered ? urgency + HOLDER_URGENCY : urgency;
}

static bool has_room(const Crowd *crowd, const Agent *agent, Vec2 direction, double metres) {
    Vec2 way = vec2_scale(direction, metres < 0 ? -1 : 1);
    return srt_walk_room(crowd_terrain(crowd, agent)->costs, crowd_place(crowd, agent), way, fabs(metres)) ==
           fabs(metres);
}

// Steps out of the strip ahead of another, to the side on which it already is. Zero if it is not in that strip.
static Vec2 clear_way(const Crowd *crowd, const Agent *agent, const Body *own, const Body *other, Vec2 to_other) {
    Vec2 course = {other->course_x, other->course_z}, left = vec2_left(course);
    double keep = own->radius + other->radius;
    double ahead = -vec2_dot(to_other, course), aside = -vec2_dot(to_other, left);
    double length =
        own->role != ROLE_WALKING && other->role == ROLE_WALKING && !other->yields ? WAY_LENGTH : PUSH_LENGTH;
    if (ahead <= 0 || ahead > keep + length * other->radius || fabs(aside) >= keep * WAY_WIDTH)
        return (Vec2){0, 0};
    // Making way for one who will stop short would set off a chain of needless steps.
    double beyond = ahead - other->way_left / WAY_UNITS;
    if (beyond > 0 && beyond * beyond + aside * aside >= keep * keep)
        return (Vec2){0, 0};
    bool oncoming = own->role == ROLE_WALKING && !other->yields;
    double side = aside < (oncoming ? -RIGHT_BIAS * keep : 0) ? -1 : 1;
    if (!oncoming && !has_room(crowd, agent, left, side * keep * SIDE_ROOM - aside))
        side = has_room(crowd, agent, left, -side * keep * SIDE_ROOM - aside) ? -side : side * CRAMPED;
    return vec2_add(vec2_scale(left, side), vec2_scale(course, GIVE_WAY_AHEAD));
}

static bool follows(const Agent *agent, const Body *own, const Body *other, Vec2 offset) {
    double reach = own->radius + other->radius * (1 + LANE_REACH);
    return own->role == ROLE_WALKING && other->role == ROLE_WALKING && !other->yields &&
           agent->course.x * other->course_x + agent->course.z * other->course_z > FOLLOWING &&
           vec2_dot(offset, offset) < reach * reach;
}

// Two who go the same way and are both held up have wedged side by side, and the one behind hangs back.
static bool is_wedged_behind(const Crowd *crowd, const Agent *agent, const Body *own, const Body *other, Vec2 offset) {
    Vec2 way = vec2_add(agent->course, (Vec2){other->course_x, other->course_z});
    double keep = own->radius + other->radius;
    return own->role == ROLE_WALKING && other->role == ROLE_WALKING && !other->yields &&
           MIN(own->stalled, other->stalled) > HELD_UP * crowd->settings.blocked_time && vec2_dot(way, way) > ABREAST &&
           vec2_dot(offset, way) > 0 && vec2_dot(offset, offset) < keep * keep;
}

void srt_jam_heed(const Crowd *crowd, Agent *agent, const Body *own, const Body *other, Vec2 offset) {
    Contact *contact = &agent->contact;
    contact->tailing |= !own->thronged && is_wedged_behind(crowd, agent, own, other, offset);
    bool inherits =
        !own->flows && other->urgency > MAX(srt_jam_own_urgency(agent), contact->urgency) && other->hops < MOST_HOPS;
    bool defers = own->role != ROLE_WALKING && other->role == ROLE_WALKING && !other->yields && contact->hops == 0;
    if (!inherits && !defers)
        return;
    bool in_lane = follows(agent, own, other, offset);
    Vec2 way = in_lane ? (Vec2){0, 0} : clear_way(crowd, agent, own, other, offset);
    if (!in_lane && way.x == 0 && way.z == 0)
        return;
    if (inherits) {
        contact->urgency = other->urgency;
        contact->hops = other->hops + 1;
    } else {
        way = vec2_add(way, vec2_scale(contact->give_way, 1 / (agent->settings.speed * GIVE_WAY_PACE + 1e-9)));
    }
    contact->give_way = vec2_scale(vec2_normalise(way), agent->settings.speed * GIVE_WAY_PACE);
}
