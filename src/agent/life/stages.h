// The stages of life out of sight. None is a task, and those that allocate set the crowd's `short_of_memory`.
#ifndef SORTIE_AGENT_LIFE_STAGES_H
#define SORTIE_AGENT_LIFE_STAGES_H

#include "agent/stages.h"

// detail.c: changes levels of detail, moves those without a body, and has routines set goals. It comes before searches.
void srt_lives_step(Crowd *crowd);
bool srt_lives_fast_forward(Crowd *crowd, double seconds); // false if memory ran out
sortie_status srt_lives_check_settings(const sortie_detail_settings *settings, sortie_error *error);

void srt_agent_put_down(Agent *agent, Place ground);

// How much further from the players an agent may go before it is suspended; infinite if it never is.
double srt_agent_room_to_roam(const Crowd *crowd, const Agent *agent, Vec3 position);

// routine.c
sortie_status srt_task_check(const sortie_routine_task *task, sortie_error *error);
void srt_routine_start_task(Crowd *crowd, Agent *agent);

// Takes the agent's arrival or failure, if there is one, as the end of the task's walk.
void srt_routine_watch_walk(Agent *agent);

// Passes time at the task's place, and starts the next task when it is up. Returns the seconds left over.
double srt_routine_stay(Crowd *crowd, Agent *agent, double seconds);

// Counts the present task as over and moves on, without setting a goal. False if it was the last.
bool srt_routine_close_task(Agent *agent, bool failed);

// drift.c: passes time for an agent without a body. One that leaps spends no budget, and is spared the heights between
// the corners of its way.
void srt_agent_drift(Crowd *crowd, Agent *agent, double seconds, bool leaping);

// Plans again if the map's change may matter.
void srt_drift_review(const Crowd *crowd, Agent *agent);

// drift_plan.c: makes the way from the agent's position to its goal.
void srt_drift_plan(Crowd *crowd, Agent *agent, bool leaping);

// For a fast-forward: makes the way from the route and the road that a body is on, if they still lead to its goal.
void srt_drift_take_over(Crowd *crowd, Agent *agent);

// landing.c: the ground nearest to a point of the agent's way from which it can carry on. The face is null if there is
// none.
Place srt_agent_find_landing(Crowd *crowd, const Agent *agent, Vec3 position);

// spread.c: parts those whose note is 1, who have just been given a body, from each other and from the rest.
void srt_lives_spread(Crowd *crowd);

// snapshot.c
void srt_lives_archive_facts(Archive *archive, Crowd *crowd);
void srt_lives_archive_caches(Archive *archive, Crowd *crowd);

#endif
