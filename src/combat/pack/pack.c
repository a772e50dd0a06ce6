// Who chases whom.
#include "combat/pack/pack.h"

#include "agent/settings.h"
#include "agent/stages.h"
#include "base/error.h"

static const Field SETTINGS[] = {
    FIELD_IN(sortie_pack_settings, ring_gap, 0, MOST_LENGTH),
    FIELD_IN(sortie_pack_settings, spacing, 0, MOST_LENGTH),
    FIELD_IN(sortie_pack_settings, lead_time, 0, MOST_TIME),
    FIELD_IN(sortie_pack_settings, replan_distance, 0, MOST_LENGTH),
    FIELD(sortie_pack_settings, roles),
    FIELD_IN(sortie_pack_settings, attackers, 0, 1),
    FIELD_IN(sortie_pack_settings, ambushers, 0, 1),
    FIELD_IN(sortie_pack_settings, deal_interval, 0.1, MOST_TIME),
    FIELD_IN(sortie_pack_settings, role_time, 0, MOST_TIME),
    FIELD_IN(sortie_pack_settings, spring_distance, 0, MOST_LENGTH),
    FIELD_IN(sortie_pack_settings, ambush_distance, 1, MOST_LENGTH),
    FIELD_IN(sortie_pack_settings, trail_time, 0, MOST_TIME),
    FIELD_IN(sortie_pack_settings, trail_width, 0, MOST_LENGTH),
    FIELD_IN(sortie_pack_settings, most_detour, 0, MOST_LENGTH),
    FIELD_IN(sortie_pack_settings, patience, 0, MOST_TIME),
};

void sortie_pack_settings_init(sortie_pack_settings *settings) {
    *settings = (sortie_pack_settings){.size = sizeof *settings,
                                       .ring_gap = 1.2F,
                                       .spacing = 0.4F,
                                       .lead_time = 0.5F,
                                       .replan_distance = 0.5F,
                                       .attackers = 0.35F,
                                       .ambushers = 0.3F,
                                       .deal_interval = 1.5F,
                                       .role_time = 4,
                                       .spring_distance = 6,
                                       .ambush_distance = 25,
                                       .trail_time = 15,
                                       .trail_width = 3.5F,
                                       .most_detour = 60,
                                       .patience = 8};
}

sortie_status srt_packs_check_settings(const sortie_pack_settings *settings, sortie_error *error) {
    TRY(CHECK_STRUCT(settings, error));
    return srt_fields_check("settings", settings, FIELDS(SETTINGS), error);
}

void srt_packs_configure(Packs *packs, const sortie_pack_settings *settings) {
    packs->settings = *settings;
    for (uint32_t i = 0; i < packs->chasers.count && !settings->roles; i++)
        packs->chasers.items[i].duty = (Duty){0};
}

Packs srt_packs_make(void) {
    Packs packs = {.quarries = registry_make(sizeof(Quarry))};
    sortie_pack_settings_init(&packs.settings);
    return packs;
}

void srt_packs_release(const sortie_host *host, Packs *packs) {
    ARRAY_RELEASE(host, packs->chasers);
    srt_registry_release(host, &packs->quarries);
    ARRAY_RELEASE(host, packs->ambush_spots);
    ARRAY_RELEASE(host, packs->members);
    ARRAY_RELEASE(host, packs->spots);
    ARRAY_RELEASE(host, packs->taken);
    ARRAY_RELEASE(host, packs->chosen);
    srt_swarm_release(host, &packs->swarm);
}

static bool comes_before(const Chaser *a, const Chaser *b) {
    return a->player < b->player || (a->player == b->player && a->agent < b->agent);
}

const Chaser *srt_packs_find(const Packs *packs, uint64_t agent) {
    for (uint32_t i = 0; i < packs->chasers.count; i++)
        if (packs->chasers.items[i].agent == agent)
            return &packs->chasers.items[i];
    return NULL;
}

bool srt_packs_join(Packs *packs, Crowd *crowd, Agent *agent, uint64_t player) {
    Chaser chaser = {.agent = crowd_id(crowd, agent), .player = player};
    for (uint32_t i = 0; i < packs->chasers.count && agent->chasing; i++)
        if (packs->chasers.items[i].agent == chaser.agent && packs->chasers.items[i].player == player)
            return true;
    if (!ARRAY_RESERVE(crowd->host, packs->chasers, (size_t)packs->chasers.count + 1))
        return false;
    srt_packs_leave(packs, crowd, chaser.agent);
    srt_agent_set_goal(crowd, agent, NULL);
    uint32_t place = packs->chasers.count++;
    for (; place > 0 && comes_before(&chaser, &packs->chasers.items[place - 1]); place--)
        packs->chasers.items[place] = packs->chasers.items[place - 1];
    packs->chasers.items[place] = chaser;
    agent->chasing = true;
    return true;
}

void srt_packs_leave(Packs *packs, Crowd *crowd, uint64_t body) {
    const Agent *leaver = crowd_agent(crowd, body);
    if (!leaver->chasing && !leaver->is_player)
        return;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < packs->chasers.count; i++) {
        Chaser chaser = packs->chasers.items[i];
        if (chaser.agent != body && chaser.player != body) {
            packs->chasers.items[kept++] = chaser;
            continue;
        }
        Agent *agent = crowd_agent(crowd, chaser.agent);
        agent->chasing = false;
        srt_agent_set_goal(crowd, agent, NULL);
    }
    packs->chasers.count = kept;
    srt_registry_remove(&packs->quarries, body);
}

void srt_packs_archive_facts(Archive *archive, Packs *packs, Crowd *crowd) {
    static const Field fields[] = {FIELD(Chaser, agent), FIELD(Chaser, player)};
    srt_archive_fields(archive, &packs->settings, FIELDS(SETTINGS));
    ARCHIVE_ARRAY(archive, packs->ambush_spots);
    for (uint32_t i = 0; i < packs->ambush_spots.count; i++)
        srt_archive_vec3(archive, &packs->ambush_spots.items[i]);
    ARCHIVE_ARRAY(archive, packs->chasers);
    for (uint32_t i = 0; i < packs->chasers.count && !archive_failed(archive); i++) {
        Chaser *chaser = &packs->chasers.items[i];
        srt_archive_fields(archive, chaser, FIELDS(fields));
        Agent *agent = crowd_agent(crowd, chaser->agent), *player = crowd_agent(crowd, chaser->player);
        archive_require(archive, agent && !agent->is_player && !agent->chasing && player && player->is_player &&
                                     (i == 0 || comes_before(chaser - 1, chaser)));
        if (archive->reader && agent)
            agent->chasing = true;
    }
}

static void archive_duty(Archive *archive, Duty *duty) {
    static const Field fields[] = {FIELD_IN(Duty, role, 0, SORTIE_PACK_AMBUSHER),
                                   FIELD_IN(Duty, wish, 0, SORTIE_PACK_AMBUSHER),
                                   FIELD(Duty, cast_at),
                                   FIELD(Duty, planned_at),
                                   FIELD_IN(Duty, way.count, 0, MOST_FLANK_POINTS),
                                   FIELD(Duty, way.next)};
    srt_archive_fields(archive, duty, FIELDS(fields));
    archive_require(archive, duty->role <= SORTIE_PACK_ATTACKER || duty->way.next < duty->way.count);
    for (uint32_t i = 0; i < duty->way.count && !archive_failed(archive); i++)
        srt_archive_vec3(archive, &duty->way.points[i]);
}

static void archive_quarry(Archive *archive, Quarry *quarry) {
    static const Field fields[] = {FIELD(Quarry, leader), FIELD(Quarry, dealt_at),
                                   FIELD_IN(Quarry, trail.count, 0, MOST_CRUMBS), FIELD(Quarry, has_outlets)};
    srt_archive_fields(archive, quarry, FIELDS(fields));
    for (uint32_t i = 0; i < quarry->trail.count && !archive_failed(archive); i++) {
        srt_archive_vec3(archive, &quarry->trail.points[i]);
        srt_archive_double(archive, &quarry->trail.times[i]);
    }
    srt_outlets_archive(archive, &quarry->outlets);
}

void srt_packs_archive_caches(Archive *archive, Packs *packs) {
    srt_archive_registry(archive, &packs->quarries);
    for (uint32_t i = 0; i < packs->quarries.count && !archive_failed(archive); i++)
        archive_quarry(archive, registry_at(&packs->quarries, i));
    for (uint32_t i = 0; i < packs->chasers.count; i++) {
        Chaser *chaser = &packs->chasers.items[i];
        srt_archive_bool(archive, &chaser->placed);
        srt_archive_double(archive, &chaser->laid_at);
        srt_archive_vec3(archive, &chaser->focus);
        srt_archive_vec3(archive, &chaser->place);
        archive_duty(archive, &chaser->duty);
    }
}
