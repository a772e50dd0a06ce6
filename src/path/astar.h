// The plain search: A* over the stops. It needs no tables, and can be paused.
#ifndef SORTIE_PATH_ASTAR_H
#define SORTIE_PATH_ASTAR_H

#include "path/search.h"
#include "path/stops.h"

// A stop, as the best way so far reaches it.
typedef struct StopNode {
    const Tile *tile;         // with `polygon`, where that way leads on
    const Crossing *crossing; // if the stop is a link's
    Local position;           // in `tile`
    float cost;
    uint32_t parent;
    uint16_t polygon;
    bool open;
} StopNode;

// Its marks and its heap are the search's.
typedef struct AStar {
    ARRAY(StopNode) nodes;
    Costs costs;
    Place from, to;
    float least_price; // of a metre anywhere
    float nearest_distance;
    uint32_t nearest; // the node that has come nearest to the goal
} AStar;

// These are false when memory runs out. The goal's face may be null; then the search floods all that it can reach.
bool srt_astar_start(sortie_search *search, AStar *astar, const sortie_filter *filter, Place from, Place to);

// Sets the outcome of the search's path to complete, unreachable or out of budget, and adds to its nodes searched.
bool srt_astar_run(sortie_search *search, AStar *astar, uint32_t node_budget);

// The way to the goal once the search is complete; before that, to the reached polygon that seems nearest to it.
bool srt_astar_trace(const sortie_search *search, const AStar *astar, Corridor *corridor);

// The cost of the way to the goal, from stop to stop.
float srt_astar_cost(const AStar *astar);

// After a search that found the goal unreachable: the way to the nearest of all the polygons that it reached.
bool srt_astar_trace_nearest(const sortie_search *search, const AStar *astar, Corridor *corridor);

#endif
