// Who chases whom.
#include "combat/pack/pack.h"

#include "agent/settings.h"
#include "agent/stages.h"
#include "base/error.h"

void sortie_pack_settings_init(sortie_pack_settings *settings) {
    *settings = (sortie_pack_settings){
        .size = sizeof *settings, .ring_gap = 1.2F, .spacing = 0.4F, .lead_time = 0.5F, .replan_distance = 0.5F};
}

sortie_status srt_packs_check_settings(const sortie_pack_settings *settings, sortie_error *error) {
    TRY(CHECK_STRUCT(settings, error));
    TRY(srt_check_range("settings.ring_gap", settings->ring_gap, 0, MOST_LENGTH, error));
    TRY(srt_check_range("settings.spacing", settings->spacing, 0, MOST_LENGTH, error));
    TRY(srt_check_range("settings.lead_time", settings->lead_time, 0, MOST_TIME, error));
    return srt_check_range("settings.replan_distance", settings->replan_distance, 0, MOST_LENGTH, error);
}

Packs srt_packs_make(void) {
    Packs packs = {0};
    sortie_pack_settings_init(&packs.settings);
    return packs;
}

void srt_packs_release(const sortie_host *host, Packs *packs) {
    ARRAY_RELEASE(host, packs->chasers);
    ARRAY_RELEASE(host, packs->members);
    ARRAY_RELEASE(host, packs->spots);
    ARRAY_RELEASE(host, packs->taken);
    ARRAY_RELEASE(host, packs->chosen);
    srt_swarm_release(host, &packs->swarm);
}

static bool comes_before(const Chaser *a, const Chaser *b) {
    return a->player < b->player || (a->player == b->player && a->agent < b->agent);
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
}

void srt_packs_archive_facts(Archive *archive, Packs *packs, Crowd *crowd) {
    srt_archive_float(archive, &packs->settings.ring_gap);
    srt_archive_float(archive, &packs->settings.spacing);
    srt_archive_float(archive, &packs->settings.lead_time);
    srt_archive_float(archive, &packs->settings.replan_distance);
    archive_require(archive, srt_packs_check_settings(&packs->settings, NULL) == SORTIE_OK);
    ARCHIVE_ARRAY(archive, packs->chasers);
    for (uint32_t i = 0; i < packs->chasers.count && !archive_failed(archive); i++) {
        Chaser *chaser = &packs->chasers.items[i];
        srt_archive_u64(archive, &chaser->agent);
        srt_archive_u64(archive, &chaser->player);
        Agent *agent = crowd_agent(crowd, chaser->agent), *player = crowd_agent(crowd, chaser->player);
        archive_require(archive, agent && !agent->is_player && !agent->chasing && player && player->is_player &&
                                     (i == 0 || comes_before(chaser - 1, chaser)));
        if (archive->reader && agent)
            agent->chasing = true;
    }
}

void srt_packs_archive_caches(Archive *archive, Packs *packs) {
    for (uint32_t i = 0; i < packs->chasers.count; i++) {
        Chaser *chaser = &packs->chasers.items[i];
        srt_archive_bool(archive, &chaser->placed);
        srt_archive_double(archive, &chaser->laid_at);
        srt_archive_vec3(archive, &chaser->focus);
        srt_archive_vec3(archive, &chaser->place);
    }
}
