// Planning a trip on one of a map's graphs: where to get on, where to get off, and whether it is worth it.
#ifndef SORTIE_AGENT_TRAVEL_TRIP_H
#define SORTIE_AGENT_TRAVEL_TRIP_H

#include "agent/crowd.h"
#include "path/chart.h"
#include "path/itinerary.h"

typedef struct TripScratch {
    Itinerary itinerary;
    Chart chart;
} TripScratch;

bool srt_trips_reserve(Crowd *crowd); // false when memory runs out
void srt_trips_release(Crowd *crowd);

typedef struct Trip {
    Crowd *crowd;
    const Terrain *terrain;
    Place from, to;         // either may lack a face
    const RoadList *closed; // or null
    bool keen;              // it takes any road that brings it nearer, however far off that road begins
    bool from_here;         // it gets on only where the tiles at hand are known to lead
} Trip;

// Whether the tiles at hand lead from one place to the other. It may use the terrain's first search.
bool srt_trip_leads(Crowd *crowd, const Terrain *terrain, Place from, Place to);

// Starts the crowd's itinerary on a graph, and is false if that is null.
bool srt_trip_begin(const Trip *trip, const sortie_graph *graph);

void srt_trip_add_access(Crowd *crowd, bool is_end, Access access);

// Searches from the itinerary's starts to its ends, and forgets both.
bool srt_trip_find(const Trip *trip);

// Makes what it found into a way. That is empty, and this false, if memory runs out.
bool srt_trip_take(Crowd *crowd, Way *way);

// These leave the way in the crowd's itinerary, and are false if there is none. They set `short_of_memory`.
bool srt_trip_plan_roads(const Trip *trip);
bool srt_trip_plan_coarse(const Trip *trip);

#endif
