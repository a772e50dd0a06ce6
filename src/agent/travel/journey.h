// How an agent gets to a goal that its tiles do not reach.
//
// Three levels hand a place down, each to the next. Roads give a point a few metres along them. If that or the goal is
// still out of reach, a chain of waypoints leads toward it: from the coarse graph, or else from the agent's own chart
// of the ground that it has seen. The navmesh does the walking.
#ifndef SORTIE_AGENT_TRAVEL_JOURNEY_H
#define SORTIE_AGENT_TRAVEL_JOURNEY_H

#include "agent/travel/way.h"

typedef ARRAY(sortie_road) RoadList;

// What the agent's route ends at.
typedef enum Lead { LEAD_GOAL, LEAD_ROAD, LEAD_CHAIN } Lead;

typedef enum Exploring {
    EXPLORING_NOT,       // each partial path has come nearer than the last
    EXPLORING_FRONTIER,  // it makes for the most promising edge of what it has seen
    EXPLORING_RETURNING, // no edge is left, and it goes back to where it came nearest
    EXPLORING_OVER,
} Exploring;

// The search for one aim: the goal, or the start of a road.
typedef struct Quest {
    Vec3 aim;
    Vec3 nearest;             // of the ends of its partial paths
    sortie_waypoint holder;   // the piece of the chart that the aim lies in, once that has been seen
    sortie_waypoint frontier; // the piece that the chain leads to
    uint8_t frontier_side;
    uint8_t exploring;    // an Exploring
    uint8_t coarse_plans; // that have been walked to their end
    bool begun;
} Quest;

typedef struct Journey {
    uint8_t lead;    // a Lead
    bool begun;      // for `goal`
    bool diverted;   // the last search or the one before it was not for the goal
    bool waiting;    // the lead can go no further until the next search
    bool saw_end;    // the tile at the chain's end was at hand in the last search
    bool on_road;    // it has come to the road, and the lead is moving
    bool left_roads; // for good
    bool had_path;   // the goal has been in reach
    bool committed;  // and went out of it again, so now it sees its plan through
    Vec3 goal;
    Way road, chain;
    RoadList closed_roads, closed_links; // of the roads, and of the graph that the chain comes from
    Quest quest;
    sortie_graph *chart; // null until it first meets a dead end
} Journey;

// Forgets the plans, and keeps their memory.
void srt_journey_forget(Journey *journey);
void srt_journey_release(const sortie_host *host, Journey *journey);
void srt_journey_archive(Archive *archive, Journey *journey);

#endif
