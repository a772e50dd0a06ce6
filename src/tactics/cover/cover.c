// Who is registered, and who holds which post.
#include "tactics/tactics.h"

#include <float.h>

Seeker *srt_cover_register(Tactics *tactics, const Agent *agent, const sortie_cover_request *request) {
    const Crowd *crowd = tactics->crowd;
    Cover *cover = &tactics->cover;
    Seeker *seeker = cover_seeker(cover, crowd_id(crowd, agent));
    // There is room for a claim for each seeker, and one more while it changes posts.
    if (!seeker && ARRAY_RESERVE(crowd->host, cover->claims, (size_t)cover->seekers.count + 2))
        seeker = srt_registry_add(crowd->host, &cover->seekers, crowd_id(crowd, agent));
    if (!seeker)
        return NULL;
    seeker->radius = request->radius;
    seeker->perceived = request->perceived;
    Outlook *given = &seeker->given;
    given->terrain = agent->settings.terrain;
    given->has_target = request->has_target;
    given->target = request->has_target ? request->target : (Vec3){0, 0, 0};
    given->threat_count = request->threat_count;
    for (uint32_t index = 0; index < request->threat_count; index++)
        given->threats[index] = request->threats[index];
    return seeker;
}

void srt_cover_leave(Cover *cover, uint64_t agent) {
    Seeker *seeker = cover_seeker(cover, agent);
    if (!seeker)
        return;
    srt_cover_let_go(cover, seeker);
    srt_registry_remove(&cover->seekers, agent);
}

void srt_cover_let_go(Cover *cover, Seeker *seeker) {
    if (seeker->hold.post.id)
        srt_claims_release_owner(&cover->claims, seeker->id);
    seeker->hold = (Hold){0};
}

static uint64_t id_of_spot(Vec3 position) {
    Writer writer = writer_make(NULL, 0);
    srt_write_vec3(&writer, position);
    return srt_writer_hash(&writer) | 1;
}

bool srt_cover_claim(Cover *cover, Seeker *seeker, const Post *post, double priority, uint8_t needs) {
    Hold hold = {*post, needs, .generated = post->id != 0};
    if (post == &seeker->hold.post)
        hold.generated = seeker->hold.generated;
    else if (!hold.generated)
        hold.post.id = id_of_spot(post->location.position);
    Claim claim = {hold.post.id, seeker->id, priority, DBL_MAX};
    if (!srt_claims_take(&cover->claims, claim, 1))
        return false;
    if (hold.post.id != seeker->hold.post.id) {
        srt_claims_release_owner(&cover->claims, seeker->id);
        srt_claims_take(&cover->claims, claim, 1);
    } else if (seeker->hold.fault != SORTIE_REASON_TAKEN) {
        hold.fault = seeker->hold.fault;
    }
    seeker->hold = hold;
    return true;
}

uint64_t srt_cover_holder(const Cover *cover, uint64_t post) {
    Holders holders = srt_claims_find(&cover->claims, post);
    return holders.count ? holders.items[0].owner : 0;
}

static bool is_gone(const Tactics *tactics, const Seeker *seeker) {
    const Hold *hold = &seeker->hold;
    const sortie_map *map = tactics->crowd->terrains->items[seeker->given.terrain.id - 1].map;
    return hold->generated ? srt_posts_lack(tactics, seeker->given.terrain, &hold->post)
                           : !srt_post_place(map, &hold->post).face.tile;
}

static sortie_reason find_fault(const Tactics *tactics, const Seeker *seeker, bool is_listed) {
    const Hold *hold = &seeker->hold;
    if (srt_cover_holder(&tactics->cover, hold->post.id) != seeker->id)
        return SORTIE_REASON_TAKEN;
    if (!is_listed && is_gone(tactics, seeker))
        return SORTIE_REASON_POST_GONE;
    Verdict verdict = srt_cover_verdict(&tactics->cover, seeker, hold->post.id);
    if (!verdict.known)
        return hold->fault;
    if (hold->needs & NEEDS_PROTECTION && !verdict.is_protected)
        return SORTIE_REASON_EXPOSED;
    bool cannot_fire = seeker->given.has_target && verdict.opening == SORTIE_OPENING_NONE;
    return hold->needs & NEEDS_LINE_OF_FIRE && cannot_fire ? SORTIE_REASON_NO_LINE_OF_FIRE : SORTIE_REASON_NONE;
}

static void announce_fault(Tactics *tactics, const Seeker *seeker) {
    Crowd *crowd = tactics->crowd;
    uint32_t place = crowd->events.count;
    srt_tactics_announce(tactics, SORTIE_EVENT_COVER_LOST, seeker->id, 0, seeker->hold.post.location.position);
    if (place < crowd->events.count)
        crowd->events.items[place].reason = seeker->hold.fault;
}

void srt_cover_review_holds(Tactics *tactics) {
    for (uint32_t index = 0; index < tactics->cover.seekers.count; index++) {
        Seeker *seeker = registry_at(&tactics->cover.seekers, index);
        Hold *hold = &seeker->hold;
        if (!hold->post.id)
            continue;
        const Post *current =
            hold->generated ? srt_posts_find_again(tactics, seeker->given.terrain, hold->post.id, &hold->hint) : NULL;
        if (current)
            hold->post = *current;
        sortie_reason before = hold->fault;
        hold->fault = find_fault(tactics, seeker, current != NULL);
        if (hold->fault != SORTIE_REASON_NONE && hold->fault != before)
            announce_fault(tactics, seeker);
    }
}
