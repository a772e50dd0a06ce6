// What an agent carries on with by itself: its routine, and its course while it has no body.
#ifndef SORTIE_AGENT_LIFE_LIFE_H
#define SORTIE_AGENT_LIFE_LIFE_H

#include <sortie/detail.h>
#include <sortie/routine.h>

#include "agent/travel/way.h"
#include "base/table.h"

typedef struct Routine {
    ARRAY(sortie_routine_task) tasks;
    uint32_t task;
    uint8_t phase; // a sortie_routine_phase
    bool repeat;
    float failure_time;
    double seconds_left;
    uint64_t done, failed, laps, carried, delivered;
} Routine;

// An agent without a body is at its way's place, or on its way there from where the ground had put it.
typedef struct Drift {
    Way way;        // empty until it has planned, and again once it is at the end
    double delay;   // seconds before it sets off, which stand for those that a body loses in starting and stopping
    uint8_t held;   // the sortie_detail at which the game holds it, plus one; or zero
    bool arrives;   // the way ends at the goal
    bool over_mesh; // it was found on the navmesh, and is worth finding again when that changes
    bool astray;    // it has moved since it last stood on the ground
    bool landing;   // it is due a body, and wants tiles
} Drift;

// How one task went, during one fast-forward.
typedef struct TaskRecord {
    double seconds; // negative until it is known
    Vec3 end;
    bool failed;
} TaskRecord;

// A way that one agent found between two goals during a fast-forward. It serves again, and for the way back.
typedef struct Leg {
    Vec3 origin, goal;
    uint32_t first, count; // of the points
    bool by_roads, over_mesh, two_way;
} Leg;

typedef struct Legs {
    ARRAY(Leg) known;
    ARRAY(Vec3) points;
    ARRAY(Vec3) approach; // its last stretch from a road to a goal, if that can be walked back
    Vec3 origin;          // the goal at which the agent stands
    bool has_origin;
} Legs;

// The crowd's share.
typedef struct Lives {
    sortie_detail_settings settings;
    bool by_distance;
    bool in_use; // some agent may have a routine, or less than full detail

    // Scratch.
    ARRAY(Vec3) players;
    ARRAY(TaskRecord) records;
    Legs legs;
    Table cuts; // whether each line across a corner of a road is free, as far as this fast-forward has asked
} Lives;

#endif
