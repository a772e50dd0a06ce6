// Routines and levels of detail are facts. Ways and journeys are caches: an agent without them plans again.
#include "agent/life/stages.h"

static void archive_task(Archive *archive, sortie_routine_task *task) {
    uint8_t kind = (uint8_t)task->kind;
    srt_archive_u8(archive, &kind, SORTIE_TASK_DELIVER);
    if (archive->reader) {
        sortie_routine_task_init(task);
        task->kind = kind;
    }
    srt_archive_float(archive, &task->seconds);
    srt_archive_float(archive, &task->tolerance);
    srt_archive_u8(archive, &task->by_roads, UINT8_MAX);
    srt_archive_vec3(archive, &task->position);
    srt_archive_vec3(archive, &task->look_at);
    srt_archive_u64(archive, &task->user);
    archive_require(archive, srt_task_check(task, NULL) == SORTIE_OK);
}

static void archive_routine(Archive *archive, Routine *routine) {
    ARCHIVE_ARRAY(archive, routine->tasks);
    if (routine->tasks.count == 0)
        return;
    for (uint32_t i = 0; i < routine->tasks.count; i++)
        archive_task(archive, &routine->tasks.items[i]);
    srt_archive_u32(archive, &routine->task);
    srt_archive_u8(archive, &routine->phase, SORTIE_ROUTINE_FAILING);
    srt_archive_bool(archive, &routine->repeat);
    srt_archive_float(archive, &routine->failure_time);
    srt_archive_double(archive, &routine->seconds_left);
    uint64_t *const counts[] = {&routine->done, &routine->failed, &routine->laps, &routine->carried,
                                &routine->delivered};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        srt_archive_u64(archive, counts[i]);
    archive_require(archive,
                    routine->task < routine->tasks.count && routine->seconds_left >= 0 && routine->failure_time >= 0);
}

static void archive_life(Archive *archive, Agent *agent) {
    srt_archive_bool(archive, &agent->goal.by_roads);
    srt_archive_u8(archive, &agent->detail, SORTIE_DETAIL_SUSPENDED);
    srt_archive_u8(archive, &agent->drift.held, SORTIE_DETAIL_SUSPENDED + 1);
    archive_require(archive, agent_has_body(agent) || agent->action_state == ACTION_NONE);
    archive_routine(archive, &agent->routine);
    if (archive->reader)
        agent->drift.astray = agent->detail != SORTIE_DETAIL_FULL;
}

void srt_lives_archive_facts(Archive *archive, Crowd *crowd) {
    Lives *lives = &crowd->lives;
    float *const numbers[] = {&lives->settings.full_range, &lives->settings.low_range, &lives->settings.hysteresis,
                              &lives->settings.landing_pace};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        srt_archive_float(archive, numbers[i]);
    srt_archive_bool(archive, &lives->by_distance);
    srt_archive_bool(archive, &lives->in_use);
    archive_require(archive, srt_lives_check_settings(&lives->settings, NULL) == SORTIE_OK);
    for (uint32_t slot = 0; slot < pool_slot_count(&crowd->agents) && !archive_failed(archive); slot++) {
        Agent *agent = pool_at(&crowd->agents, slot);
        if (agent && !agent->is_player)
            archive_life(archive, agent);
    }
}

static void archive_drift(Archive *archive, Drift *drift) {
    bool *const flags[] = {&drift->arrives, &drift->over_mesh, &drift->astray, &drift->landing};
    srt_way_archive(archive, &drift->way);
    srt_archive_double(archive, &drift->delay);
    archive_require(archive, drift->delay >= 0);
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        srt_archive_bool(archive, flags[i]);
}

void srt_lives_archive_caches(Archive *archive, Crowd *crowd) {
    for (uint32_t slot = 0; slot < pool_slot_count(&crowd->agents) && !archive_failed(archive); slot++) {
        Agent *agent = pool_at(&crowd->agents, slot);
        if (!agent || agent->is_player)
            continue;
        archive_drift(archive, &agent->drift);
        srt_journey_archive(archive, &agent->journey);
        crowd->has_journeys |= agent->journey.begun;
    }
}
