// Paths through the flight volume: a search over its boxes (search.c), which is pulled tight (tighten.c), brought to a
// height (height.c) and rounded (round.c). Every stage keeps only lines that a ray has found clear.
#ifndef SORTIE_PATH_FLIGHT_SEARCH_H
#define SORTIE_PATH_FLIGHT_SEARCH_H

#include <sortie/flight.h>

#include "base/heap.h"
#include "path/flight/ray.h"

// The share by which two sums of the same costs may differ.
#define AIR_COST_SLACK 1e-9

typedef struct AirNode {
    AirPlace entry; // the box, and where the best way so far enters it
    double cost;
    uint32_t number; // of the box, in the whole volume
    uint32_t parent;
    bool done;
} AirNode;

// The part of a face that two boxes share, less the inset.
typedef struct AirGate {
    double min[3], max[3];
    uint32_t axis;
} AirGate;

struct sortie_flight_search {
    const sortie_map *map;
    const sortie_host *host;
    sortie_flight_request request;
    sortie_filter *held; // a share in the request's filter, while the search may be resumed
    const Costs *costs;
    Costs shaping; // for lines that only change the path's shape: they enter nothing that costs more
    AirPlace start, goal;
    bool stands_in;    // the goal is only as near as air reaches
    uint64_t revision; // of the volume, when the search began

    ARRAY(AirNode) nodes;
    ARRAY(uint32_t) node_of_box; // trusted only where the node names the box too, so it is never cleared
    Heap open;

    AirPlaces line, spare; // the path, and the next version of it
    ARRAY(AirGate) gates;
    sortie_flight_path path;
};

// search.c. For a checked request and a map with a volume. These and the stages are false when memory runs out.
bool srt_flight_find(sortie_flight_search *search, const sortie_flight_request *request);
bool srt_flight_resume(sortie_flight_search *search, uint32_t node_budget);

void srt_flight_search_release(sortie_flight_search *search);

// `line` lists the point at which the path enters each box, and then its end. It is left with the corners.
bool srt_line_tighten(sortie_flight_search *search);
bool srt_line_keep_height(sortie_flight_search *search);
bool srt_line_round(sortie_flight_search *search);

static inline void line_take_spare(sortie_flight_search *search) {
    AirPlaces old = search->line;
    search->line = search->spare;
    search->spare = old;
    search->spare.count = 0;
}

#endif
