// The plain search: A* over the stops, from the start or from both ends. It needs no tables, and can be paused.
#ifndef SORTIE_PATH_ASTAR_H
#define SORTIE_PATH_ASTAR_H

#include "path/search.h"
#include "path/stops.h"

// A stop, as the best way so far reaches it.
typedef struct StopNode {
    const Tile *tile;         // with `polygon`, where the search goes on
    const Crossing *crossing; // if the stop is a link's
    Local position;           // in `tile`
    float cost;
    uint32_t parent;
    uint16_t polygon;
    bool closed;
} StopNode;

// A whole way: a node from each end, in one polygon. They are copies, for an open node may yet change.
typedef struct Meeting {
    StopNode forward, backward;
    float cost; // from stop to stop; infinite while there is none
} Meeting;

// Its marks and its forward heap are the search's.
typedef struct AStar {
    ARRAY(StopNode) nodes;
    Heap backward_heap;
    Meeting best;
    Costs costs;
    Place from, to;
    float least_price; // of a metre anywhere
    float nearest_distance;
    uint32_t nearest; // the node that has come nearest to the goal
    bool bidirectional;
    bool floods; // goes on from the start even when the goal is known to be cut off
} AStar;

// These are false when memory runs out. The goal's face may be null; then the search floods all that it can reach.
bool srt_astar_start(sortie_search *search, AStar *astar, const PathQuery *query, Place to);

// Sets the outcome of the search's path to complete, unreachable or out of budget, and adds to its nodes searched.
bool srt_astar_run(sortie_search *search, AStar *astar, uint32_t node_budget);

// The way to the goal once one is known; before that, to the reached polygon that seems nearest to it.
bool srt_astar_trace(const sortie_search *search, const AStar *astar, Corridor *corridor);

// After a search that found the goal unreachable: the way to the nearest of all the polygons that it reached.
bool srt_astar_trace_nearest(const sortie_search *search, const AStar *astar, Corridor *corridor);

#endif
