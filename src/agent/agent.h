// One body of the crowd. A player is an agent that is never steered.
//
// What reports and proposals touch comes first, and then what every step reads, so that a large crowd touches few cache
// lines. No pointer into a map is kept.
#ifndef SORTIE_AGENT_AGENT_H
#define SORTIE_AGENT_AGENT_H

#include "agent/flight/flyer.h"
#include "agent/life/life.h"
#include "agent/route.h"
#include "agent/travel/journey.h"

enum { MAX_PINCHES = 64 };

// The next bend of the path, kept for as long as pulling the string again would give the same one (see bend.c).
typedef struct Bend {
    Vec2 point;
    Vec2 onward;         // the direction of the path beyond it
    Vec2 left, right;    // the vertices that bound the wedge from which it is in sight; `point` where there is none
    Vec2 pivot;          // the centre of the circle on which to round it
    float radius;        // of that circle; before a link, the run-up; at the end, how near counts as there
    float room;          // the free ground outside the corner, as far as lanes need it
    float speed;         // the most at which that circle can be held
    uint32_t steps_left; // the route's length when the agent stands in the bend's polygon
    uint8_t kind;        // a CornerKind
    bool known;
    bool provisional; // only as far as the string was pulled, on a very long straight
} Bend;

typedef enum TurnState { TURN_NONE, TURN_ASKING, TURN_REFUSED, TURN_GRANTED } TurnState;

// The next run of narrow places and links on the route, which is claimed as a whole (see turns.c).
typedef struct Turn {
    Vec2 mouth, axis; // the middle of the first, and the direction across it
    uint64_t first;   // the key of the mouth
    float lead;       // along the route from where it was scanned to the mouth
    float length;     // from the mouth to the last
    float waited;     // seconds for which the other direction has kept it out
    uint8_t count;
    bool ends_in_link;
    bool entered;                  // it is past the first pinch that it was granted
    bool made_way;                 // it has had to in this wait, and closes up no more
    bool at_hand;                  // the mouth lies in the agent's own polygon
    uint8_t leads[MAX_PINCHES];    // the same as `lead` for each, in whole metres
    uint64_t pinches[MAX_PINCHES]; // keys; the lowest bit is the direction
} Turn;

// What an agent's neighbours did to it in the last step.
typedef struct Contact {
    Vec2 give_way;         // a velocity that clears another's way
    uint64_t blocker;      // a standing body that it is pressed against, or zero
    float urgency;         // taken on from a neighbour in a jam (see jam.c)
    uint8_t hops;          // from the one whose urgency that is; zero if there is none
    bool tailing;          // it is close behind one in its lane who is held up
    uint8_t alongside;     // walkers close by who go the same way
    uint8_t walkers;       // near by, whichever way they go
    uint8_t keeping_right; // the most that a walker in range has left of it, in LANE_TICKS
    uint8_t oncoming;      // walkers ahead who come the other way
    bool in_line;          // it touches one who waits ahead of it
    bool goal_taken;       // it touches one who has settled at its goal
} Contact;

// Seconds, all zero while it walks freely.
typedef struct Jam {
    float urgency; // since it was first held up
    float free;    // since it was last held up
    float led;     // without headway, though nobody near was more urgent
} Jam;

typedef struct Goal {
    Vec3 position;          // as the game gave it
    Vec3 searched;          // where it was at the last request
    sortie_polygon polygon; // null while it has no ground
    float tolerance;
    Vec2 onward; // the direction of the next leg, or zero
    bool is_set, nearest, pass_through, by_roads;
    bool stands_in; // for something out of reach, so that getting there is not arriving
} Goal;

typedef enum Ending {
    ENDING_GOAL,    // the route leads to the goal
    ENDING_PARTIAL, // it stops short; ask again there
    ENDING_FINAL,   // it stops short, and asking again led no further
} Ending;

typedef enum ActionState { ACTION_NONE, ACTION_OFFERED, ACTION_ACCEPTED } ActionState;

typedef struct Agent {
    Vec3 position; // as reported
    Vec2 velocity; // as reported
    float climb;   // its upright part
    uint8_t activity;
    uint8_t action_state; // an ActionState
    uint8_t detail;       // a sortie_detail
    bool is_player;
    bool airborne;
    bool moved;           // `ground` is behind `position`
    sortie_location next; // where `proposed` leads
    Vec2 proposed, facing;

    sortie_location ground; // where that is on the mesh; the polygon is null off it
    sortie_agent_settings settings;
    uint8_t request;      // the sortie_reason for which a search is queued
    uint8_t wants_search; // the reason for one that a task found, and the step will queue
    uint8_t ending;       // an Ending
    uint8_t turn_state;   // a TurnState
    bool route_bent;      // its near end is worth straightening
    bool turn_known;      // else look for narrow places again
    bool settled;         // it has reached the route's end, or as near as others allow
    bool open_ended;      // its last search left hope of a way through tiles that are missing
    bool no_way_round;    // the body in its way bars the only way
    bool astray;          // in this step it keeps right, but is in the other stream's way
    uint32_t events;      // one bit for each kind that is yet to be announced
    float slowing;        // the share of its speed that a director has it give up; set afresh each step
    float elbow_room;     // likewise: metres more than it must, that it keeps from others as it walks
    bool stands_firm;     // likewise: at rest, it makes way for nobody
    uint32_t areas;       // underfoot
    uint32_t strayed;     // polygons added to the route since it was last on it
    float stalled;        // seconds without headway
    float squeezing;      // seconds left of pushing past other agents
    float pressing;       // seconds against those who have settled at its goal
    float yielding;       // seconds left before it may go back to its place
    float keeping_right;  // seconds left of it, after meeting a stream that comes the other way
    float thronged;       // seconds left of walking as one does in a throng
    float rest;           // how far from the route's end it settled
    Vec2 headway;         // where it last made some
    Vec2 scanned_from;    // where it last looked for narrow places
    Vec2 wanted, course;  // in this step, were it alone: its velocity, and the direction of its path
    Jam jam;
    Contact contact;
    Route route;
    Bend bend;

    Goal goal;
    Turn turn;
    sortie_action action;
    uint32_t repaths;
    uint8_t repath_reason, outcome;
    bool end_moved; // the route's far end is worth straightening
    bool chasing;   // a director sets its goals

    Journey journey;
    Routine routine;
    Drift drift;
    Flyer flyer;
} Agent;

static inline bool agent_has_body(const Agent *agent) {
    return agent->detail == SORTIE_DETAIL_FULL;
}

static inline bool agent_is_on_foot(const Agent *agent) {
    return agent_has_body(agent) && !agent->airborne;
}

static inline bool agent_is_transferring(const Agent *agent) {
    return agent->action.kind == SORTIE_ACTION_TAKE_OFF || agent->action.kind == SORTIE_ACTION_LAND;
}

static inline bool agent_needs_tiles(const Agent *agent) {
    return agent_has_body(agent) || agent->drift.landing;
}

static inline bool agent_follows_routine(const Agent *agent) {
    return agent->routine.phase >= SORTIE_ROUTINE_GOING;
}

// At full speed.
static inline double agent_turning_radius(const Agent *agent) {
    double speed = agent->settings.speed;
    return MAX(speed / radians(agent->settings.turn_rate), speed * speed / agent->settings.acceleration);
}

static inline double agent_speed_on_circle(const Agent *agent, double radius) {
    return MIN(radius * radians(agent->settings.turn_rate), sqrt(radius * agent->settings.acceleration));
}

static inline float run_down(float timer, double seconds) {
    return timer > seconds ? timer - (float)seconds : 0;
}

static inline void agent_announce(Agent *agent, sortie_event_kind kind) {
    agent->events |= UINT32_C(1) << kind;
}

// Where it is going, or else stands.
static inline Vec3 agent_destination(const Agent *agent) {
    return agent->goal.is_set ? agent->goal.position : agent->position;
}

// Call after any change to the route but walking along it.
static inline void agent_forget_bend(Agent *agent) {
    agent->bend.known = agent->turn_known = false;
}

// From a task, which may not touch the queue.
static inline void agent_want_search(Agent *agent, sortie_reason reason) {
    if (!agent->wants_search && agent->goal.is_set)
        agent->wants_search = (uint8_t)reason;
}

static inline void agent_drop_route(Agent *agent) {
    agent->route.steps.count = agent->strayed = 0;
    way_clear(&agent->flyer.way);
    agent->settled = false;
    agent_forget_bend(agent);
}

#endif
