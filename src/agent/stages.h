// What the stages of the crowd's step do to one agent. Those marked "task" may run side by side.
#ifndef SORTIE_AGENT_STAGES_H
#define SORTIE_AGENT_STAGES_H

#include "agent/crowd.h"
#include "agent/orca.h"

#define QUEUE_PATIENCE 4 // times `stuck_time`, after which an agent pushes even through those who go its own way

// footing.c. Task: brings `ground` and the route up to the reported position.
void srt_agent_locate(const Crowd *crowd, Agent *agent);

// The nearest ground on the agent's own side of any wall, for one that is off the mesh. The face is null if none is.
Place srt_agent_find_refuge(const Crowd *crowd, const Agent *agent);

// underfoot.c: fills in the areas, the material and the step ahead.
void srt_agent_feel_ground(const Crowd *crowd, const Agent *agent, sortie_agent_state *state);

// bend.c. Task: makes `bend` true of the route, which must not be empty.
void srt_agent_find_bend(const Crowd *crowd, Agent *agent);

// narrows.c. Task: makes `turn` true of the route.
void srt_agent_find_narrows(const Crowd *crowd, Agent *agent);

// steer.c. Task: decides what the agent would do if it were alone, and shows that to the others.
void srt_agent_steer(const Crowd *crowd, Agent *agent, Body *body);

// Changes the activity, and announces it.
void srt_agent_take_up(Agent *agent, sortie_activity activity);

// pace.c. Task: turns the agent, and returns the velocity that takes it along its route or to its place in a queue.
Vec2 srt_agent_pace_route(const Crowd *crowd, Agent *agent, Vec2 *course);
Vec2 srt_agent_pace_queue(const Crowd *crowd, Agent *agent, Vec2 *course);

// Turns `facing` toward a unit vector, as far as one step allows.
void srt_agent_face(const Crowd *crowd, Agent *agent, Vec2 direction);

// lane.c. Tasks: notes throngs and streams; bends a unit aim toward its own half of the way. `straight` and `distance`
// lead to the bend.
void srt_lane_heed_traffic(const Crowd *crowd, Agent *agent);
Vec2 srt_lane_keep_right(const Crowd *crowd, Agent *agent, Vec2 aim, Vec2 straight, double distance);

// turns.c: grants or refuses the agent's next narrow places. False when memory runs out.
bool srt_agent_take_turn(Crowd *crowd, Agent *agent);

// The distance along the route to the mouth of those.
double srt_agent_distance_to_mouth(const Agent *agent);

// jam.c. Tasks: keeps `jam` up to date; gives way to a neighbour, or joins its lane, if it should.
void srt_jam_update_urgency(const Crowd *crowd, Agent *agent, bool walking);
float srt_jam_own_urgency(const Agent *agent);
void srt_jam_heed(const Crowd *crowd, Agent *agent, const Body *own, const Body *other, Vec2 offset);

// throng.c. Task: the velocity that it wishes for among these neighbours.
Velocity srt_throng_flow(const Crowd *crowd, const Agent *agent, const Body *own, const Neighbours *neighbours);

// avoid.c. Task: makes the proposal. False when memory ran out, and walls were left to the final check.
bool srt_agent_avoid(const Crowd *crowd, Agent *agent, Place place, uint32_t worker);

// fetch.c. Task: finds the places of a few bodies, and starts to load all that their next stride reads.
enum { AGENTS_FOR_EACH_BATCH = 16 }; // at most
void srt_crowd_fetch_places(const Crowd *crowd, const uint32_t *slots, uint32_t count, Place *places);

// goal.c. Null takes the goal away.
void srt_agent_set_goal(Crowd *crowd, Agent *agent, const sortie_goal *goal);

// The ground that stands for a goal: under it, or failing that the nearest some way off, which clears `exact`.
Place srt_goal_locate(const Terrain *terrain, const Goal *goal, bool *exact);

// requests.c: queues a search, unless one is queued; the agent keeps its place and its first reason.
void srt_agent_request(Crowd *crowd, Agent *agent, sortie_reason reason);
void srt_agent_cancel_request(Crowd *crowd, Agent *agent);

// Checks the route against a map that has changed.
void srt_agent_review_route(Crowd *crowd, Agent *agent);

// travel/journey.c: puts the lead in the place of the goal, and is true, if the agent should make for that. It uses the
// terrain's first search.
bool srt_journey_find_lead(Crowd *crowd, Agent *agent, Place *target);

// Call once the route to that lead has been found or kept.
void srt_journey_take_route(const Crowd *crowd, Agent *agent);

// Moves each lead on as its agent comes near. It comes before searches.
void srt_journeys_step(Crowd *crowd);

// travel/road.c: whether the agent follows a road that still leads to its goal.
bool srt_road_is_current(const Crowd *crowd, const Agent *agent);

// action.c
void srt_agent_offer_link(const Crowd *crowd, Agent *agent);
void srt_agent_offer_way_down(const Crowd *crowd, Agent *agent); // if there is nothing but air between it and ground
void srt_agent_withdraw_offer(Agent *agent);
void srt_agent_complete_action(Crowd *crowd, Agent *agent);
bool srt_agent_fail_action(Crowd *crowd, Agent *agent); // false when memory runs out

// detour.c: whether a barrier stands on a straight walk.
bool srt_barriers_block(const Crowd *crowd, const Agent *agent, Face face, Vec2 from, Vec2 to);

// Whether the link has lately failed this agent.
bool srt_barriers_shun(const Crowd *crowd, const Agent *agent, sortie_link link);

// If a barrier stands on the search's path, puts a way round in its place, or sets `no_way_round`. It returns the
// nodes that it searched, and sets `short_of_memory` if that happens.
uint32_t srt_barriers_plan_round(Crowd *crowd, Agent *agent, sortie_search *search);

// These keep the list of barriers. Adding is false when memory runs out.
bool srt_barriers_add(Crowd *crowd, Barrier barrier);
void srt_barriers_expire(Crowd *crowd);

#endif
