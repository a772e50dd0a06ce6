// The cheapest way over a graph, from any of several spots to any of several others.
#ifndef SORTIE_PATH_ITINERARY_H
#define SORTIE_PATH_ITINERARY_H

#include <sortie/waypoints.h>

#include "base/heap.h"
#include "map/graph.h"
#include "path/costs.h"

// A way on or off the graph, and what it costs to get to or from there.
typedef struct Access {
    Spot spot;
    double cost;
} Access;

// What a search knows of a waypoint.
typedef struct Arrival {
    uint32_t round; // of the search that last came here
    uint32_t road;  // that led here, or NO_SLOT
    uint32_t start; // which of the starts led straight here, or NO_SLOT
    uint32_t end;   // the first of the ends that lie here or on its roads, or NO_SLOT
    double cost;
    bool queued;
} Arrival;

// A zeroed one is ready for srt_itinerary_begin.
typedef struct Itinerary {
    const sortie_host *host;
    const sortie_graph *graph;
    const Costs *costs;

    // The caller fills these.
    Table blocked;
    ARRAY(Access) starts, ends;

    // The answer. Each spot's road is the one that leads on, and only the first and last may lie between waypoints.
    ARRAY(Spot) spots; // empty if no way was found
    uint32_t end;      // which of the ends it takes
    double cost;       // with those of its start and end
    uint32_t work;     // waypoints searched

    ARRAY(Arrival) arrivals;
    ARRAY(uint32_t) next_ends; // two for each end: the lists at its road's waypoints
    Heap heap;
    uint32_t round;
} Itinerary;

// Forgets the blocks, starts and ends.
void srt_itinerary_begin(Itinerary *itinerary, const sortie_host *host, const sortie_graph *graph, const Costs *costs);
void srt_itinerary_release(Itinerary *itinerary);

// These take ids, which may be stale, and are false when memory runs out.
bool srt_itinerary_block_waypoint(Itinerary *itinerary, sortie_waypoint waypoint);
bool srt_itinerary_block_road(Itinerary *itinerary, sortie_road road);

// `blocks` may be null.
sortie_status srt_itinerary_block(Itinerary *itinerary, const sortie_roadblocks *blocks, sortie_error *error);

// Whether the spot is enabled, not blocked, and on nothing forbidden.
bool srt_itinerary_allows(const Itinerary *itinerary, Spot spot);

// The same, and a place to get on or off: a waypoint that was placed by hand is none without a road that is allowed.
bool srt_itinerary_admits(const Itinerary *itinerary, Spot spot);

// A start at a waypoint may always be left, even if it is blocked. `goal` is near the ends, and only speeds the search.
// False when memory runs out.
bool srt_itinerary_find(Itinerary *itinerary, Vec3 goal);

// The same between two spots.
bool srt_itinerary_find_between(Itinerary *itinerary, Spot from, Spot to);

#endif
