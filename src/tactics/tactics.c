#include "tactics/tactics.h"

Tactics srt_tactics_make(Crowd *crowd) {
    Tactics tactics = {.roster = srt_roster_make(),
                       .perception = srt_perception_make(),
                       .posts = srt_posts_make(),
                       .cover = srt_cover_make(),
                       .queries = srt_queries_make()};
    srt_tactics_attach(&tactics, crowd);
    return tactics;
}

void srt_tactics_attach(Tactics *tactics, Crowd *crowd) {
    tactics->crowd = crowd;
    tactics->casts.host = crowd->host;
}

void srt_tactics_release(Tactics *tactics) {
    const sortie_host *host = tactics->crowd->host;
    srt_table_release(host, &tactics->exposed_cells);
    srt_layout_release(host, &tactics->surveyed.layout);
    srt_queries_release(host, &tactics->queries);
    srt_cover_release(host, &tactics->cover);
    srt_posts_release(host, &tactics->posts);
    srt_perception_release(host, &tactics->perception);
    srt_roster_release(host, &tactics->roster);
    srt_casts_release(&tactics->casts);
}

void srt_tactics_remove_body(Tactics *tactics, uint64_t id) {
    srt_registry_remove(&tactics->queries.pending, id);
    if (tactics->memos)
        srt_memo_drop(tactics->crowd->host, tactics->memos, id);
    srt_cover_leave(&tactics->cover, id);
    if (!roster_get(&tactics->roster, id))
        return;
    srt_perception_remove(&tactics->perception, id);
    srt_roster_leave(&tactics->roster, id);
}

void srt_tactics_catch_up(Tactics *tactics) {
    Crowd *crowd = tactics->crowd;
    srt_roster_survey(&tactics->roster, crowd);
    sortie_geometry *geometry = crowd->terrains->count ? crowd->terrains->items[0].map->geometry : NULL;
    if (geometry && !tactics->casts.caster.cast)
        crowd->short_of_memory |= sortie_geometry_prepare(geometry, NULL) != SORTIE_OK;
    tactics->casts.geometry = geometry;
}

void srt_tactics_begin_step(Tactics *tactics) {
    const Terrains *terrains = tactics->crowd->terrains;
    srt_casts_begin(&tactics->casts, terrains->count && terrains->items[0].change.any);
    srt_tactics_catch_up(tactics);
    srt_perception_step(tactics);
    srt_posts_step(tactics);
    srt_cover_step(tactics);
}

void srt_tactics_end_step(Tactics *tactics) {
    srt_casts_end(&tactics->casts);
    tactics->crowd->short_of_memory |= tactics->casts.short_of_memory;
}

void srt_tactics_announce(Tactics *tactics, sortie_event_kind kind, uint64_t agent, uint64_t other, Vec3 position) {
    Crowd *crowd = tactics->crowd;
    const Agent *body = crowd_agent(crowd, agent);
    sortie_event event;
    sortie_event_init(&event);
    event.kind = kind;
    event.agent.id = agent;
    event.user = body ? body->settings.user : 0;
    event.other.id = other;
    event.position = position;
    crowd->short_of_memory |= !ARRAY_PUSH(crowd->host, crowd->events, event);
}

Vec2 srt_tactics_gaze(const Tactics *tactics, const Presence *presence) {
    Vec2 aim = vec2_normalise(vec2_of(presence->aim));
    return aim.x != 0 || aim.z != 0 ? aim : crowd_agent(tactics->crowd, presence->id)->facing;
}

void srt_tactics_archive_facts(Archive *archive, Tactics *tactics) {
    srt_roster_archive(archive, &tactics->roster, tactics->crowd);
    if (!archive_failed(archive))
        srt_perception_archive(archive, tactics);
    srt_posts_archive_facts(archive, &tactics->posts);
    srt_cover_archive_facts(archive, tactics);
    srt_queries_archive_facts(archive, &tactics->queries);
}

void srt_tactics_archive_caches(Archive *archive, Tactics *tactics) {
    srt_casts_archive(archive, &tactics->casts);
    srt_posts_archive_caches(archive, tactics);
    srt_cover_archive_caches(archive, tactics);
    srt_queries_archive_caches(archive, &tactics->queries);
}
