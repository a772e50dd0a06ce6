// What a run knows of the agent and its enemies, and keeping that while the run is pending.
#include "tactics/tactics.h"

#include "base/name.h"

enum { MOST_PENDING_STEPS = 30 }; // after which the situation is taken to be out of date

Situation srt_situation_make(const Tactics *tactics, const Agent *agent, const char *query, const Sighting *target) {
    Situation situation = {.agent = crowd_id(tactics->crowd, agent),
                           .query = name_hash(query),
                           .first_step = tactics->crowd->step_count,
                           .anchors = {[SORTIE_ANCHOR_SELF] = agent->ground.position},
                           .has_anchor = {[SORTIE_ANCHOR_SELF] = true, [SORTIE_ANCHOR_TARGET] = target != NULL},
                           .current = agent_destination(agent)};
    if (!target)
        return situation;
    situation.anchors[SORTIE_ANCHOR_TARGET] = target->position;
    situation.target_eye = sighting_eye(target);
    situation.target_mark = sighting_mark(target);
    situation.threats[situation.threat_count++] = sighting_threat(target);
    const Mind *mind = perception_mind(&tactics->perception, situation.agent);
    const Sighting *others[SORTIE_MAX_SIGHTINGS];
    uint32_t count = target->actor ? srt_mind_list_threats(mind, agent->position, others) : 0;
    for (uint32_t i = 0; i < count && situation.threat_count < SORTIE_MAX_SIGHTINGS; i++)
        if (others[i]->actor != target->actor)
            situation.threats[situation.threat_count++] = sighting_threat(others[i]);
    return situation;
}

const Situation *srt_situation_recall(const Tactics *tactics, const Situation *situation) {
    const Situation *kept = registry_get(&tactics->queries.pending, situation->agent);
    bool goes_on =
        kept && kept->query == situation->query && situation->first_step - kept->first_step <= MOST_PENDING_STEPS;
    return goes_on ? kept : situation;
}

void srt_queries_archive_caches(Archive *archive, Queries *queries) {
    static const Field fields[] = {
        FIELD(Situation, query),
        FIELD(Situation, first_step),
        FIELD(Situation, target_eye),
        FIELD(Situation, target_mark),
        FIELD(Situation, current),
        REGION_FIELDS(Situation, region),
        FIELD_IN(Situation, region_reach, 0, SORTIE_MAX_COORDINATE),
        FIELD(Situation, least_range),
        FIELD(Situation, most_range),
        FIELD_IN(Situation, threat_count, 0, SORTIE_MAX_SIGHTINGS),
    };
    srt_archive_registry(archive, &queries->pending);
    for (uint32_t i = 0; i < queries->pending.count; i++) {
        Situation *situation = registry_at(&queries->pending, i);
        srt_archive_fields(archive, situation, FIELDS(fields));
        for (uint32_t anchor = 0; anchor < SORTIE_ANCHOR_COUNT; anchor++) {
            srt_archive_vec3(archive, &situation->anchors[anchor]);
            srt_archive_bool(archive, &situation->has_anchor[anchor]);
        }
        for (uint32_t threat = 0; threat < situation->threat_count && !archive_failed(archive); threat++)
            srt_archive_vec3(archive, &situation->threats[threat]);
    }
}
