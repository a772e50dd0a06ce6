// What an agent that can fly keeps, and the crowd's scratch for all who do.
//
// In the air a body is a sphere about its position. It has no ground and no route, and walkers do not see it: it does
// all the avoiding between them.
#ifndef SORTIE_AGENT_FLIGHT_FLYER_H
#define SORTIE_AGENT_FLIGHT_FLYER_H

#include "agent/grid.h"
#include "agent/travel/way.h"
#include "path/flight/search.h"

// A body that has the right of way, as those who yield to it pass word of it on.
typedef struct Claimant {
    Vec3 heading;
    double urgency; // zero for nobody
    uint8_t hops;   // from that body
    bool held_up;
} Claimant;

typedef struct Flyer {
    double proposed_climb; // the upright part of the agent's `proposed`

    Way way;            // `place.next` is the corner that it makes for
    uint64_t air_hash;  // of the volume, when the way was last found clear
    bool may_shorten;   // the volume has changed since it last looked for a way
    double searched_at; // the time of that
    bool transfers;     // it takes off or lands at the end of its route or way
    Vec3 foot, perch;   // the two ends of that: on the ground, and in the air above
    double retry_at;    // the time before which it does neither, after one has failed
    double least_left;  // the shortest that the rest of its way has been

    // What its neighbours did to it in the last step.
    Claimant yields_to;
    Vec3 give_way;   // the direction that clears its way
    bool goal_taken; // it touches one who has settled at its goal
} Flyer;

// All that flyers see of a body: an upright capsule, which is a sphere for one of their own.
typedef struct AirBody {
    Vec3 centre, velocity;
    double radius, half_length;

    // Of one in the air.
    AirPlace place;      // the free point at or nearest to its centre
    Vec3 wanted, course; // its velocity if it were alone, and the direction that it means to take now
    Vec3 heading;        // the direction of the next few metres of its way
    double urgency;      // of two who bar each other's way, the less urgent yields
    Claimant claimant;   // itself, or the one that it yields to
    bool steered, settled;
} AirBody;

typedef struct Flock {
    bool in_use; // some agent may be able to fly

    // These last one step.
    sortie_flight_search search;
    ARRAY(AirBody) bodies; // by slot
    ARRAY(Body) outlines;  // the same, as the grid takes them
    BodyGrid grid;
    double range; // bodies with a wider gap between them ignore each other
} Flock;

#endif
