// Straight lines and short moves along the ground. They allocate nothing and never take a link.
//
// Walls are closed: a line may start on one, end on one, run along one or touch its corner. It never squeezes through
// a point where two walls meet. Forbidden ground counts as a wall.
#ifndef SORTIE_PATH_WALK_H
#define SORTIE_PATH_WALK_H

#include "path/corridor.h"
#include "path/costs.h"

// The polygons of a walk, from its first to its last, each a neighbour of the one before. A walk starts it afresh.
typedef struct Trail {
    Step *steps; // the caller's
    uint32_t capacity;
    uint32_t count; // passes `capacity` when not all of them fitted
} Trail;

typedef struct Walk {
    Place end;
    double cost;      // of the metres seen from above, and of the areas entered
    Vec2 wall_normal; // of the last wall met: a unit vector that points away from it
    bool blocked;     // it did not arrive
} Walk;

// Walks straight toward `to`, and stops at the first wall. In all three, `trail` may be null.
Walk srt_walk_ray(const Costs *costs, Place from, Vec2 to, Trail *trail);

// Only how many metres of such a walk, along a unit vector and up to `most`, are free. It is much quicker.
double srt_walk_room(const Costs *costs, Place from, Vec2 direction, double most);

// A ray toward a known place. Unless it is blocked, it ends in that very polygon, and so on that floor.
Walk srt_walk_to(const Costs *costs, Place from, Place to, Trail *trail);

// Only the cost of that walk, which is infinite if it is blocked. Quicker, for lines that mostly are.
double srt_walk_cost_to(const Costs *costs, Place from, Place to, Trail *trail);

// Slides along the walls that it meets, for as long as that brings it nearer to `to`. Its trail has no loops.
Walk srt_walk_move(const Costs *costs, Place from, Vec2 to, Trail *trail);

#endif
