// The best cover for a game that uses no position queries: of the least flawed posts, the nearest on foot.
#include "path/flood.h"
#include "tactics/tactics.h"

#define LONGEST_WAY 3.0 // times the radius of the search

// The greater is the worse.
enum { FLAW_NO_WALL = 1, FLAW_CRAMPED = 2, FLAW_NO_SHOT = 4, FLAW_OCCUPIED = 8 };

typedef struct Choice {
    Tactics *tactics;
    const Seeker *seeker;
    const Terrain *terrain;
    Figure figure;
    bool short_of_memory;
} Choice;

static void gather_neighbours(Choice *choice, Vec3 centre) {
    Cover *cover = &choice->tactics->cover;
    cover->neighbours.count = 0;
    for (uint32_t index = 0; index < cover->seekers.count; index++) {
        const Seeker *other = registry_at(&cover->seekers, index);
        if (other != choice->seeker && other->hold.post.id && other->hold.fault != SORTIE_REASON_TAKEN &&
            vec3_distance(other->hold.post.location.position, centre) < 2 * choice->seeker->radius)
            choice->short_of_memory |= !ARRAY_PUSH(choice->tactics->crowd->host, cover->neighbours, other);
    }
}

// Whether a body at `feet` is within `room` of the seeker's shots from `post`.
static bool is_in_line(const Choice *choice, const Seeker *seeker, const Post *post, Vec3 feet, double room) {
    if (!seeker->given.has_target)
        return false;
    Vec3 from = raised(post->location.position, choice->figure.muzzle), to = seeker->given.target;
    double fraction = vec2_project(vec2_of(from), vec2_of(to), vec2_of(feet));
    return vec3_distance(vec3_lerp(from, to, fraction), raised(feet, choice->figure.muzzle)) < room;
}

static uint32_t find_flaws(const Choice *choice, const Post *post, Verdict verdict) {
    const Cover *cover = &choice->tactics->cover;
    double room = cover->settings.elbow_room, width = 2 * choice->terrain->map->settings.body.radius;
    uint32_t flaws = (post->cover == SORTIE_COVER_NONE ? FLAW_NO_WALL : 0) | (verdict.opening ? 0 : FLAW_NO_SHOT);
    for (uint32_t index = 0; index < cover->neighbours.count; index++) {
        const Seeker *other = cover->neighbours.items[index];
        Vec3 own = post->location.position, theirs = other->hold.post.location.position;
        double distance = vec3_distance(own, theirs);
        if (distance < width)
            return FLAW_OCCUPIED;
        if (distance < room || is_in_line(choice, other, &other->hold.post, own, room / 2) ||
            is_in_line(choice, choice->seeker, post, theirs, room / 2))
            flaws |= FLAW_CRAMPED;
    }
    return flaws;
}

static void consider(void *user, const Post *post) {
    Choice *choice = user;
    Cover *cover = &choice->tactics->cover;
    const sortie_host *host = choice->tactics->crowd->host;
    Verdict verdict = srt_cover_verdict(cover, choice->seeker, post->id);
    uint32_t flaws = verdict.is_protected ? find_flaws(choice, post, verdict) : FLAW_OCCUPIED;
    if (flaws < FLAW_OCCUPIED)
        choice->short_of_memory |= !ARRAY_PUSH(host, cover->candidates, post) ||
                                   !ARRAY_PUSH(host, cover->keys, flaws) ||
                                   !ARRAY_PUSH(host, cover->places, srt_post_place(choice->terrain->map, post));
}

static const Post *pick_best(const Cover *cover) {
    const uint64_t *flaws = cover->keys.items;
    const sortie_flood_answer *ways = cover->ways.items;
    uint32_t count = cover->candidates.count, best = count;
    for (uint32_t index = 0; index < count; index++)
        if (ways[index].outcome == SORTIE_COMPLETE &&
            (best == count || flaws[index] < flaws[best] ||
             (flaws[index] == flaws[best] && ways[index].cost < ways[best].cost)))
            best = index;
    return best < count ? cover->candidates.items[best] : NULL;
}

static bool find_best(Choice *choice, Place from, const Post **best) {
    Cover *cover = &choice->tactics->cover;
    const Seeker *seeker = choice->seeker;
    cover->candidates.count = cover->keys.count = cover->places.count = 0;
    gather_neighbours(choice, from.position);
    srt_posts_visit_near(choice->tactics, seeker->given.terrain, from.position, seeker->radius, consider, choice);
    double price = costs_per_metre(choice->terrain->costs, face_polygon(from.face)->areas);
    FloodQuery query = {from, choice->terrain->filter, LONGEST_WAY * seeker->radius * MAX(price, 1)};
    uint32_t count = cover->places.count;
    if (choice->short_of_memory || !ARRAY_RESIZE(choice->tactics->crowd->host, cover->ways, count) ||
        (count &&
         !srt_flood_targets(choice->terrain->searches[0], &query, cover->places.items, count, cover->ways.items)))
        return false;
    *best = pick_best(cover);
    return true;
}

bool srt_cover_choose(Tactics *tactics, Seeker *seeker, const Post **best, sortie_outcome *outcome) {
    const Agent *agent = crowd_agent(tactics->crowd, seeker->id);
    seeker->given.terrain = agent->settings.terrain;
    Choice choice = {tactics, seeker, crowd_terrain(tactics->crowd, agent),
                     srt_posts_figure(tactics, agent->settings.terrain), false};
    const Hold *hold = &seeker->hold;
    Verdict verdict = hold->post.id ? srt_cover_verdict(&tactics->cover, seeker, hold->post.id) : (Verdict){0};
    bool is_good = hold->post.id && hold->fault == SORTIE_REASON_NONE && (verdict.is_protected || !verdict.known);
    Place from = srt_map_locate(choice.terrain->map, (sortie_location){agent->position, agent->ground.polygon}, NULL);
    bool could_be_better = verdict.known && seeker->given.has_target && !verdict.opening;
    *best = NULL;
    if (from.face.tile && (!is_good || could_be_better) && !find_best(&choice, from, best))
        return false;
    if (is_good && !(*best && srt_cover_verdict(&tactics->cover, seeker, (*best)->id).opening))
        *best = &hold->post;
    if (*best || !from.face.tile)
        *outcome = *best ? SORTIE_COMPLETE : SORTIE_OFF_MESH;
    else
        *outcome = seeker->informed ? SORTIE_UNREACHABLE : SORTIE_PENDING;
    return true;
}
