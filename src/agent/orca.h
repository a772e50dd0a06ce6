// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011), with one neighbour to each lane.
//
// Each neighbour forbids a half-plane of velocities. Two more kinds of limit are never given up: do not come nearer
// than `least` to a neighbour within this step, and do not run at a wall. Standing still obeys both, so in a crush,
// where the reciprocal limits cannot all hold and are eased, bodies still do not overlap.
#ifndef SORTIE_AGENT_ORCA_H
#define SORTIE_AGENT_ORCA_H

#include "agent/grid.h"
#include "base/kernel.h"
#include "base/simd.h"

typedef struct Velocity {
    float x, z;
} Velocity;

typedef struct Neighbours {
    uint32_t count;
    uint32_t slots[LANES];
    float x[LANES], z[LANES];                   // from the agent
    float velocity_x[LANES], velocity_z[LANES]; // their own
    float distance[LANES];                      // to keep between the centres
    float least[LANES];                         // the same, in a crush
    float horizon[LANES];                       // seconds ahead that a collision is minded; zero if only contact is
    float share[LANES];                         // of the swerving that falls to the agent
} Neighbours;

enum { RECIPROCAL_LIMITS = 0, CONTACT_LIMITS = LANES, WALL_LIMITS = 2 * LANES, LIMIT_COUNT = 3 * LANES };

// A velocity obeys a limit when its part along the unit vector (x, z) is at least `least`.
typedef struct Limits {
    float x[LIMIT_COUNT], z[LIMIT_COUNT], least[LIMIT_COUNT];
} Limits;

#define NO_LIMIT (-1e9F)

// Finds the nearest bodies on the same floor with a gap of at most `range`, and fills in their slots and positions.
KERNEL_DECLARE(void, srt_orca_gather,
               (const BodyGrid *grid, const Body *bodies, uint32_t slot, float range, Neighbours *neighbours));

// Sets the limits that the neighbours make, and none for walls. Says whether `wanted` breaks any.
KERNEL_DECLARE(bool, srt_orca_limit,
               (const Neighbours *neighbours, Velocity own, Velocity wanted, float seconds, Limits *limits));

// The velocity nearest to `wanted` that is within the limits and no faster than `speed`.
KERNEL_DECLARE(Velocity, srt_orca_solve, (const Limits *limits, Velocity wanted, float speed));

#endif
