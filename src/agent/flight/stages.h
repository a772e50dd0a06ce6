// The stages of flight. Those marked "task" may run side by side.
#ifndef SORTIE_AGENT_FLIGHT_STAGES_H
#define SORTIE_AGENT_FLIGHT_STAGES_H

#include "agent/stages.h"

// Metres within which a flyer looks for air around itself or its goal.
#define AIR_REACH 4.0F

#define UTMOST_URGENCY 1e9 // of a body that does not give way
#define NO_HEADWAY_YET 1e9 // metres, longer than any way

static inline const Flight *crowd_air(const Crowd *crowd, const Agent *agent) {
    return crowd_terrain(crowd, agent)->map->flight;
}

static inline bool flyer_walks_too(const Agent *agent) {
    return agent->settings.movement == SORTIE_WALKS_AND_FLIES;
}

static inline double flyer_speed(const Agent *agent) {
    return flyer_walks_too(agent) ? agent->settings.flight_speed : agent->settings.speed;
}

static inline Vec3 flyer_proposed(const Agent *agent) {
    return vec3_of(agent->proposed, agent->flyer.proposed_climb);
}

static inline Vec3 flyer_corner(const Agent *agent) {
    const Way *way = &agent->flyer.way;
    return way_is_set(way) ? way->milestones.items[way->place.next].position : agent->position;
}

// The way must be set.
static inline Vec3 flyer_end(const Agent *agent) {
    const Way *way = &agent->flyer.way;
    return way->milestones.items[way->milestones.count - 1].position;
}

// flock.c. Reserving is false when memory runs out.
bool srt_flock_reserve(Crowd *crowd);
void srt_flock_release(const sortie_host *host, Flock *flock);

// The crowd's one search, set to the terrain's map.
sortie_flight_search *srt_flock_search(Crowd *crowd, const Terrain *terrain);

// Makes the proposals of all who are in the air. It comes after searches, and before walkers move.
void srt_flock_move(Crowd *crowd);

// way.c: leaves in the flock's search the way between two points, or as near as it gets. False when memory runs out.
bool srt_flyer_find_way(Crowd *crowd, const Agent *agent, Vec3 from, Vec3 to);

// Answers the request of an agent in the air. False when memory runs out.
bool srt_flyer_serve(Crowd *crowd, Agent *agent);

// Moves the way's end to the goal if that is enough, and else asks for a search.
void srt_flyer_follow_goal(Crowd *crowd, Agent *agent, bool is_new);

// Task: asks for a search if a change to the volume has barred the way, or may have opened a better one.
void srt_flyer_review_way(const Crowd *crowd, Agent *agent, AirPlace at);

// Makes the way of one without a body, and is true, unless it had better walk.
bool srt_flyer_plan_drift(Crowd *crowd, Agent *agent, bool can_walk);

// transfer.c: puts the agent in the air or out of it, as its movement asks and its position suggests.
void srt_flyer_take_movement(Crowd *crowd, Agent *agent);

// For a walker: puts the place from which to take off in the stead of the goal, and is true, if flying pays.
bool srt_flyer_find_launch(Crowd *crowd, Agent *agent, Place *target);

// Decides where to land, given the way to the goal in the flock's search, which it may replace. False when memory runs
// out.
bool srt_flyer_find_landing(Crowd *crowd, Agent *agent);

// Task: offers the take-off or the landing if the agent is there, and withdraws an offer that no longer stands.
void srt_flyer_offer_transfer(const Crowd *crowd, Agent *agent);
void srt_flyer_end_transfer(Crowd *crowd, Agent *agent, bool completed);

// steer.c. Task: decides what a flyer would do if it were alone.
void srt_flyer_steer(const Crowd *crowd, Agent *agent, AirBody *body);

// avoid.c. Task: makes the proposal.
void srt_flyer_avoid(const Crowd *crowd, Agent *agent);

// snapshot.c
void srt_flock_archive_facts(Archive *archive, Crowd *crowd);
void srt_flock_archive_caches(Archive *archive, Crowd *crowd);

#endif
