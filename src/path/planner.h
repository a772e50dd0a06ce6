// What ordinary paths keep in a sortie_search.
#ifndef SORTIE_PATH_PLANNER_H
#define SORTIE_PATH_PLANNER_H

#include "path/astar.h"
#include "path/climb.h"
#include "path/filter.h"
#include "path/leg.h"
#include "path/spread.h"

typedef enum Method { METHOD_NONE, METHOD_PLAIN, METHOD_EXACT } Method;

struct Planner {
    PathQuery query;
    sortie_filter *held; // a share in the filter of the game's last path, if that ran out of budget
    Place target;        // the goal, or the nearest place to it that can be reached
    bool target_is_goal;
    bool climbable;   // the overlay was ready when the query began
    Method method;    // which search is under way
    double line_cost; // of the straight line to the target; infinite if that is blocked

    // To start again if the map changes before a search is resumed.
    uint64_t revision;
    sortie_location from, to;

    Corridor route; // as a search found it, before straightening
    Corridor rival; // a shorter one, found afterwards
    Leg leg;
    LegWorkshop shop;
    AStar astar;
    Climb climb;
    RegionWalk walk;
    Spread spread;
};

// Turns the planner's route, which ends at `end`, into the search's corridor, points, length and cost. False when
// memory runs out.
bool srt_route_finish(sortie_search *search, Place end);

// After that, for a route that a search over the stops found: puts a cheaper one in its place, if an exact search soon
// finds one. The search can then no longer be resumed.
bool srt_route_challenge(sortie_search *search);

// Finishes a route that the straight line from the start to `end` runs through.
bool srt_route_finish_straight(sortie_search *search, Place end);

#endif
