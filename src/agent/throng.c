// Walking in a throng.
//
// Velocity obstacles pack a throng solid, since nobody moves for one who has been stopped. So there an agent follows
// three rules that keep it loose: it does not crowd those ahead who go its way, it slips past the rest, and it yields
// to whoever comes too close. Nobody pushes from behind, so room that is needed at the front is soon made. The first
// rule is after the speed model of Tordeux, Chraibi and Seyfried (2016).
#include "agent/stages.h"

static const double HEADWAY = 0.2;    // seconds in which it closes the gap to the one ahead
static const double TRUST = 0.7;      // of that one's speed, on which it counts
static const double OVERTAKING = 0.5; // of the speed that it gives up, which it turns to going round
static const double GATHERING = 0.95; // the same near its goal, where a queue would settle as a tail
static const double ABREAST = 0.33;   // of the greatest lead, under which two are more side by side than in line
static const double IMPATIENCE = 0.1; // how much closer one who is stuck follows, which breaks a ring of waiting
static const double SLIP_RANGE = 0.6; // gaps are in units of the distance between touching bodies
static const double SLIP_BRAKING = 0.5;
static const double RIGHT_BIAS = 0.15; // the tangent of the angle by which it prefers to pass a walker on the right
static const double MOST_PRESS = 0.15; // the overlap at which it stops walking into another
static const double PERSONAL_GAP = 0.1;
static const double STIFFNESS = 16;     // metres a second of parting, for each metre within that gap
static const double MOST_PARTING = 0.6; // of those metres in one step, however long
static const double STEADYING = 0.011;  // seconds over which the velocity is smoothed

typedef struct Meeting {
    const Body *other;
    Vec2 toward;
    double touching, gap; // metres between the centres of touching bodies, and the share of that which is spare
} Meeting;

static Vec2 follow(Vec2 drive, const Body *own, const Meeting *meeting, double lead) {
    const Body *other = meeting->other;
    double theirs = MAX(vec2_dot((Vec2){other->velocity_x, other->velocity_z}, meeting->toward), 0.0);
    double spare = MAX(meeting->gap + (own->squeezing ? IMPATIENCE : 0), 0.0) * meeting->touching;
    double closing = vec2_dot(drive, meeting->toward), allowed = TRUST * theirs + spare * (1 / HEADWAY);
    if (closing <= allowed)
        return drive;
    double turned = (closing - allowed) * (own->way_left < UINT8_MAX ? GATHERING : OVERTAKING);
    Vec2 held = vec2_scale(vec2_subtract(drive, vec2_scale(meeting->toward, turned)), allowed / (closing - turned));
    return vec2_lerp(drive, held, MIN(lead * (1 / ABREAST), 1.0));
}

static Vec2 slip_past(Vec2 drive, Vec2 wanted, const Meeting *meeting) {
    double closing = vec2_dot(drive, meeting->toward);
    if (closing <= 0 || meeting->gap >= SLIP_RANGE)
        return drive;
    Vec2 left = vec2_left(meeting->toward);
    double bias = meeting->other->role == ROLE_WALKING ? RIGHT_BIAS * closing : 0;
    Vec2 swerve = vec2_subtract(vec2_scale(left, vec2_dot(wanted, left) > bias ? 1 : -1),
                                vec2_scale(meeting->toward, SLIP_BRAKING));
    return vec2_add(drive, vec2_scale(swerve, closing * MIN(1 - meeting->gap * (1 / SLIP_RANGE), 1.0)));
}

// Else a few who lean on each other would hold an arch across a passage.
static Vec2 stop_pressing(Vec2 drive, const Meeting *meeting) {
    double closing = vec2_dot(drive, meeting->toward);
    if (closing <= 0 || meeting->gap >= 0)
        return drive;
    return vec2_subtract(drive, vec2_scale(meeting->toward, closing * MIN(-meeting->gap * (1 / MOST_PRESS), 1.0)));
}

Velocity srt_throng_flow(const Crowd *crowd, const Agent *agent, const Body *own, const Neighbours *neighbours) {
    Vec2 drive = agent->wanted, parting = {0, 0};
    for (uint32_t lane = 0; lane < neighbours->count; lane++) {
        const Body *other = &crowd->bodies.items[neighbours->slots[lane]];
        Vec2 offset = {neighbours->x[lane], neighbours->z[lane]};
        double apart = vec2_length(offset), touching = own->radius + other->radius;
        if (touching == 0)
            continue;
        Meeting meeting = {other, vec2_scale(offset, 1 / apart), touching, apart / touching - 1};
        float lead = body_lead(own, other, meeting.toward);
        if (lead > 0)
            drive = follow(drive, own, &meeting, lead);
        else if (lead == 0 && own->role == ROLE_WALKING)
            drive = slip_past(drive, agent->wanted, &meeting);
        drive = stop_pressing(drive, &meeting);
        double depth = MAX(PERSONAL_GAP - meeting.gap, 0.0) * touching;
        parting = vec2_subtract(parting, vec2_scale(meeting.toward, depth * neighbours->share[lane]));
    }
    Vec2 flow = vec2_add(drive, vec2_scale(parting, MIN(STIFFNESS, MOST_PARTING / crowd->seconds)));
    flow = vec2_lerp(flow, agent->proposed, STEADYING / (STEADYING + crowd->seconds));
    double speed = vec2_length(flow);
    if (speed > agent->settings.speed)
        flow = vec2_scale(flow, agent->settings.speed / speed);
    return (Velocity){(float)flow.x, (float)flow.z};
}
