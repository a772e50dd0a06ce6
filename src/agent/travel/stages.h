// The stages of a journey. None is a task, and all set the crowd's `short_of_memory`.
#ifndef SORTIE_AGENT_TRAVEL_STAGES_H
#define SORTIE_AGENT_TRAVEL_STAGES_H

#include "agent/stages.h"
#include "agent/travel/trip.h"

// One search of an agent on a journey.
typedef struct Bearing {
    Crowd *crowd;
    Agent *agent;
    Journey *journey;
    const Terrain *terrain;
    Place from, goal; // the goal lacks a face while its tile is missing
    Place lead;       // the answer; without a face, the agent goes as near to it as it can
} Bearing;

// What lies ahead on a way.
typedef enum Outlook { OUTLOOK_OPEN, OUTLOOK_CLOSED, OUTLOOK_ENDS } Outlook;

// road.c. Near: `lead` is on the road and in reach. Far: it is where the road begins.
typedef enum RoadLead { ROAD_NONE, ROAD_NEAR, ROAD_FAR } RoadLead;
RoadLead srt_road_find_lead(Bearing *bearing);
void srt_road_leave(Agent *agent);

// Moves the lead and the route's end along the road without a search. False if that takes one.
bool srt_road_move_lead(Crowd *crowd, Agent *agent);

// chain.c: sets `lead` on the way to an aim that is out of reach. False if it knows no better than to head straight.
bool srt_chain_find_lead(Bearing *bearing, Place aim);

// explore.c: adds the tiles around the agent to its chart, and returns its own waypoint, or NO_SLOT.
uint32_t srt_explore_survey(const Bearing *bearing, Place aim);

// Whether the edge that the chain leads to is still unseen.
bool srt_explore_has_frontier(const Journey *journey);

// Makes the chain from that waypoint, and is false if there is nowhere to go.
bool srt_explore_plan(const Bearing *bearing, uint32_t own);

#endif
