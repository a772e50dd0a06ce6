// Two streams that meet each keep to the right half of the way.
//
// Shortest paths hug the same corners from both directions, so avoidance alone leaves the streams head on. An agent
// that has met a stream, or is among others who have, measures the ground to either side and steers for the right half.
#include "agent/stages.h"

#include "path/walk.h"

enum { THRONG = 3, STREAM = 2 };         // walkers near by, and oncoming walkers, that make one
static const float THRONG_TIME = 1;      // seconds for which it is still in a throng after the last sign of one
static const float LANE_TIME = 1;        // seconds for which it keeps right after meeting a stream
static const float THRONG_LANE_TIME = 4; // the same in a throng
static const float HEARSAY = 0.1F;       // seconds less, when it only sees a neighbour keep right
static const double FAR_WALL = 5;        // radii from the left wall that are enough, however wide the way
static const double OFF_MIDDLE = 1.8;    // radii to the right of the middle line that it makes for
static const double ASTRAY = 1.5;        // radii short of its lane, from which it has lost its right of way
static const double BEARING = 0.8;       // the tangent of the angle by which it bears right, for each radius short
static const double MOST_BEARING = 2;
static const double KEEP_RIGHT = 0.65; // the least of that, with someone coming the other way
static const double LANE_ENDS = 5;     // radii from its goal or a link

void srt_lane_heed_traffic(const Crowd *crowd, Agent *agent) {
    const Contact *contact = &agent->contact;
    agent->astray = false;
    agent->thronged = contact->walkers >= THRONG ? THRONG_TIME : run_down(agent->thronged, crowd->seconds);
    float known = agent->keeping_right;
    if (agent->thronged > 0)
        known = MAX(known, (float)contact->keeping_right / LANE_TICKS - HEARSAY);
    agent->keeping_right = run_down(known, crowd->seconds);
    if (contact->oncoming >= STREAM)
        agent->keeping_right = MAX(agent->keeping_right, agent->thronged > 0 ? THRONG_LANE_TIME : LANE_TIME);
}

// The tangent to a circle that leaves the inside of the corner to the other stream. From within, it backs out.
static Vec2 swing_wide(const Agent *agent, Vec2 straight, double distance) {
    double room = agent->bend.room, body = agent->settings.radius;
    double radius = MIN(MIN(room / 2 + OFF_MIDDLE * body, FAR_WALL * body), room);
    double sine = MIN(radius / distance, 1.0);
    double cosine = distance >= radius ? sqrt(1 - sine * sine) : distance / radius - 1;
    return vec2_normalise(vec2_subtract(vec2_scale(straight, cosine), vec2_scale(vec2_left(straight), sine)));
}

// It looks no further to either side than could change the answer.
static double metres_short_of_lane(const Costs *costs, Place place, Vec2 right, double body) {
    double on_left = srt_walk_room(costs, place, vec2_scale(right, -1), FAR_WALL * body);
    if (on_left == FAR_WALL * body)
        return 0;
    double on_right = srt_walk_room(costs, place, right, 2 * (FAR_WALL - OFF_MIDDLE) * body - on_left);
    double middle = (on_left + on_right) / 2;
    return MIN(middle + OFF_MIDDLE * body - on_left, on_right);
}

Vec2 srt_lane_keep_right(const Crowd *crowd, Agent *agent, Vec2 aim, Vec2 straight, double distance) {
    double body = agent->settings.radius;
    if ((agent->bend.kind == CORNER_LINK || agent->bend.kind == CORNER_END) && distance < LANE_ENDS * body)
        return aim;
    if (agent->bend.kind == CORNER_LEFT)
        aim = swing_wide(agent, straight, distance);
    const Costs *costs = crowd_terrain(crowd, agent)->costs;
    Place place = crowd_place(crowd, agent);
    Vec2 right = vec2_scale(vec2_left(aim), -1);
    double lack = metres_short_of_lane(costs, place, right, body);
    agent->astray = lack > ASTRAY * body;
    double bearing = lack > 0 ? MIN(lack / body * BEARING, MOST_BEARING) : 0;
    if (agent->contact.oncoming > 0 && bearing < KEEP_RIGHT)
        bearing = MAX(bearing, srt_walk_room(costs, place, right, KEEP_RIGHT));
    return vec2_normalise(vec2_add(aim, vec2_scale(right, bearing)));
}
