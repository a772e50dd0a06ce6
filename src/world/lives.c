// The public calls for routines and levels of detail.
#include "world/world.h"

#include "agent/life/stages.h"
#include "agent/settings.h"
#include "base/error.h"

static const sortie_routine_task *task_at(const sortie_routine *routine, uint32_t index) {
    return ITEM_AT(const sortie_routine_task, routine->tasks, index, routine->task_stride);
}

static sortie_status check_routine(const sortie_routine *routine, sortie_error *error) {
    TRY(CHECK_STRUCT(routine, error));
    TRY(srt_check_range("routine.task_count", routine->task_count, 1, UINT32_MAX, error));
    TRY(srt_check_range("routine.first_task", routine->first_task, 0, routine->task_count - 1, error));
    TRY(srt_check_range("routine.failure_time", routine->failure_time, 0, MOST_TIME, error));
    TRY(CHECK_ARRAY(routine->tasks, routine->task_stride, error));
    for (uint32_t i = 0; i < routine->task_count; i++) {
        sortie_error cause;
        if (srt_task_check(task_at(routine, i), &cause) != SORTIE_OK)
            return srt_world_blame_item("routine.tasks", i, &cause, error);
    }
    return SORTIE_OK;
}

static void start_routine(sortie_world *world, Agent *agent) {
    srt_packs_leave(&world->packs, &world->crowd, crowd_id(&world->crowd, agent));
    srt_agent_set_goal(&world->crowd, agent, NULL);
    srt_routine_start_task(&world->crowd, agent);
    // What it was doing says nothing of the new task.
    if (agent->action_state == ACTION_NONE && agent->activity != SORTIE_AGENT_OFF_MESH)
        agent->activity = agent->goal.is_set ? SORTIE_AGENT_PLANNING : SORTIE_AGENT_IDLE;
    world->crowd.lives.in_use = true;
}

sortie_status sortie_agent_set_routine(sortie_world *world, sortie_agent agent, const sortie_routine *routine,
                                       sortie_error *error) {
    Agent *found;
    TRY(srt_world_find_agent(world, agent, &found, error));
    TRY(routine ? check_routine(routine, error) : SORTIE_OK);
    Routine made = {0};
    if (routine && !ARRAY_RESIZE(&world->host, made.tasks, routine->task_count))
        return FAIL_MEMORY(error);
    if (agent_follows_routine(found))
        srt_agent_set_goal(&world->crowd, found, NULL);
    ARRAY_RELEASE(&world->host, found->routine.tasks);
    found->routine = made;
    if (!routine)
        return SORTIE_OK;
    for (uint32_t i = 0; i < routine->task_count; i++)
        made.tasks.items[i] = *task_at(routine, i);
    found->routine.task = routine->first_task;
    found->routine.repeat = routine->repeat;
    found->routine.failure_time = routine->failure_time;
    start_routine(world, found);
    return SORTIE_OK;
}

sortie_status sortie_routine_resume(sortie_world *world, sortie_agent agent, sortie_error *error) {
    Agent *found;
    TRY(srt_world_find_agent(world, agent, &found, error));
    if (found->routine.tasks.count == 0)
        return FAIL(error, SORTIE_ERROR_STATE, "agent has no routine");
    if (found->routine.phase == SORTIE_ROUTINE_INTERRUPTED)
        start_routine(world, found);
    return SORTIE_OK;
}

sortie_status sortie_routine_get_state(const sortie_world *world, sortie_agent agent, sortie_routine_state *state,
                                       sortie_error *error) {
    Agent *found;
    TRY(srt_world_find_agent(world, agent, &found, error));
    TRY(CHECK_STRUCT(state, error));
    const Routine *routine = &found->routine;
    const sortie_routine_task *task =
        routine->tasks.count > 0 ? &routine->tasks.items[routine->task] : &(sortie_routine_task){0};
    *state = (sortie_routine_state){.size = sizeof *state,
                                    .phase = routine->phase,
                                    .task = routine->task,
                                    .task_kind = task->kind,
                                    .task_user = task->user,
                                    .seconds_left = routine->seconds_left,
                                    .tasks_done = routine->done,
                                    .tasks_failed = routine->failed,
                                    .laps = routine->laps,
                                    .carried = routine->carried,
                                    .delivered = routine->delivered};
    return SORTIE_OK;
}

sortie_status sortie_detail_configure(sortie_world *world, const sortie_detail_settings *settings,
                                      sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    Lives *lives = &world->crowd.lives;
    if (settings) {
        TRY(srt_lives_check_settings(settings, error));
        lives->settings = *settings;
        lives->in_use = true;
    }
    lives->by_distance = settings != NULL;
    return SORTIE_OK;
}

sortie_status sortie_agent_hold_detail(sortie_world *world, sortie_agent agent, sortie_detail detail,
                                       sortie_error *error) {
    Agent *found;
    TRY(srt_world_find_agent(world, agent, &found, error));
    TRY(srt_check_range("detail", detail, SORTIE_DETAIL_FULL, SORTIE_DETAIL_BY_DISTANCE, error));
    found->drift.held = detail == SORTIE_DETAIL_BY_DISTANCE ? 0 : (uint8_t)(detail + 1);
    world->crowd.lives.in_use = true;
    return SORTIE_OK;
}

sortie_status sortie_agent_place(sortie_world *world, sortie_agent agent, sortie_vec3 position, sortie_error *error) {
    Agent *found;
    TRY(srt_world_find_agent(world, agent, &found, error));
    TRY(srt_check_position("position", position, error));
    if (found->detail == SORTIE_DETAIL_FULL)
        return FAIL(error, SORTIE_ERROR_STATE, "agent has a body: report where that is");
    found->position = position;
    found->ground = found->next = (sortie_location){.position = position};
    found->drift.astray = false;
    srt_agent_request(&world->crowd, found, SORTIE_REASON_LEFT_CORRIDOR);
    return SORTIE_OK;
}

sortie_status sortie_world_fast_forward(sortie_world *world, double seconds, sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    TRY(srt_check_range("seconds", seconds, 0, SORTIE_MAX_FAST_FORWARD, error));
    Crowd *crowd = &world->crowd;
    if (!srt_crowd_reserve(crowd))
        return FAIL_MEMORY(error);
    crowd->short_of_memory = false;
    for (uint32_t i = 0; i < world->terrains.count; i++)
        crowd->short_of_memory |= !srt_terrain_update(&world->host, &world->terrains.items[i]);
    return srt_lives_fast_forward(crowd, seconds) ? SORTIE_OK : FAIL_MEMORY(error);
}
