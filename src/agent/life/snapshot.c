// Routines and levels of detail are facts. Ways and journeys are caches: an agent without them plans again.
#include "agent/life/stages.h"

#define DETAIL(member) FIELD(sortie_detail_settings, member)
#define TASK(member) FIELD(sortie_routine_task, member)

static void archive_task(Archive *archive, sortie_routine_task *task) {
    static const Field fields[] = {TASK(kind),     TASK(seconds), TASK(tolerance), TASK(by_roads),
                                   TASK(position), TASK(look_at), TASK(user)};
    if (archive->reader)
        sortie_routine_task_init(task);
    srt_archive_fields(archive, task, FIELDS(fields));
    archive_require(archive, srt_task_check(task, NULL) == SORTIE_OK);
}

static void archive_routine(Archive *archive, Routine *routine) {
    static const Field fields[] = {
        FIELD(Routine, task),         FIELD_IN(Routine, phase, 0, SORTIE_ROUTINE_FAILING),
        FIELD(Routine, repeat),       FIELD(Routine, failure_time),
        FIELD(Routine, seconds_left), FIELD(Routine, done),
        FIELD(Routine, failed),       FIELD(Routine, laps),
        FIELD(Routine, carried),      FIELD(Routine, delivered),
    };
    ARCHIVE_ARRAY(archive, routine->tasks);
    if (routine->tasks.count == 0)
        return;
    for (uint32_t i = 0; i < routine->tasks.count; i++)
        archive_task(archive, &routine->tasks.items[i]);
    srt_archive_fields(archive, routine, FIELDS(fields));
    archive_require(archive,
                    routine->task < routine->tasks.count && routine->seconds_left >= 0 && routine->failure_time >= 0);
}

static void archive_life(Archive *archive, Agent *agent) {
    static const Field fields[] = {FIELD(Agent, goal.by_roads), FIELD_IN(Agent, detail, 0, SORTIE_DETAIL_SUSPENDED),
                                   FIELD_IN(Agent, drift.held, 0, SORTIE_DETAIL_SUSPENDED + 1)};
    srt_archive_fields(archive, agent, FIELDS(fields));
    archive_require(archive, agent_has_body(agent) || agent->action_state == ACTION_NONE);
    archive_routine(archive, &agent->routine);
    if (archive->reader)
        agent->drift.astray = agent->detail != SORTIE_DETAIL_FULL;
}

void srt_lives_archive_facts(Archive *archive, Crowd *crowd) {
    static const Field settings[] = {DETAIL(full_range), DETAIL(low_range), DETAIL(hysteresis), DETAIL(landing_pace)};
    static const Field fields[] = {FIELD(Lives, by_distance), FIELD(Lives, in_use)};
    Lives *lives = &crowd->lives;
    srt_archive_fields(archive, &lives->settings, FIELDS(settings));
    archive_require(archive, srt_lives_check_settings(&lives->settings, NULL) == SORTIE_OK);
    srt_archive_fields(archive, lives, FIELDS(fields));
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
