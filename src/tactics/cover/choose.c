// The best cover for a game that uses no position queries: of the least flawed posts, the nearest on foot.
//
// Posts are tried in order of their own flaws and then of distance, so few need a path or a look at the neighbours.
#include "base/sort.h"
#include "path/filter.h"
#include "path/flood.h"
#include "tactics/tactics.h"

// How far to flood, as multiples of the search's radius. The long way is tried only if a better post may lie on it.
static const double WAYS[] = {0.6, 2.5};

#define FRIENDLY_FIRE 4.0 // times the elbow room: a neighbour who is further off is no worry in a line of fire

// The greater is the worse.
enum { FLAW_NO_WALL = 1, FLAW_CRAMPED = 2, FLAW_NO_SHOT = 4, FLAW_OCCUPIED = 8 };

typedef struct Choice {
    Tactics *tactics;
    const Seeker *seeker;
    const Terrain *terrain;
    Place from;
    Figure figure;
    bool short_of_memory;

    const Post *best;
    uint32_t flaws;
    double cost;
} Choice;

static void gather_neighbours(Choice *choice) {
    Cover *cover = &choice->tactics->cover;
    double range = choice->seeker->radius + FRIENDLY_FIRE * cover->settings.elbow_room;
    cover->neighbours.count = 0;
    for (uint32_t index = 0; index < cover->seekers.count; index++) {
        const Seeker *other = registry_at(&cover->seekers, index);
        Vec3 position = other->hold.post.location.position;
        if (other != choice->seeker && other->hold.post.id && other->hold.fault != SORTIE_REASON_TAKEN &&
            vec3_distance_squared(position, choice->from.position) < range * range)
            choice->short_of_memory |=
                !ARRAY_PUSH(choice->tactics->crowd->host, cover->neighbours, (Neighbour){position, other});
    }
}

// Whether a body at `feet` is too near to the shots of a seeker who stands at `post`.
static bool is_in_line(const Choice *choice, const Seeker *seeker, Vec3 post, Vec3 feet) {
    Vec3 from = raised(post, choice->figure.muzzle), to = seeker->given.target;
    Vec3 nearest = vec3_lerp(from, to, vec2_project(vec2_of(from), vec2_of(to), vec2_of(feet)));
    return seeker->given.has_target &&
           vec3_distance(nearest, raised(feet, choice->figure.muzzle)) < choice->tactics->cover.settings.elbow_room / 2;
}

static uint32_t flaws_of_company(const Choice *choice, Vec3 own) {
    const Cover *cover = &choice->tactics->cover;
    double room = cover->settings.elbow_room, width = 2 * choice->terrain->map->settings.body.radius;
    double range = MAX(FRIENDLY_FIRE * room, width);
    bool cramped = false;
    for (uint32_t index = 0; index < cover->neighbours.count; index++) {
        const Neighbour *other = &cover->neighbours.items[index];
        double squared = vec3_distance_squared(own, other->position);
        if (squared < width * width)
            return FLAW_OCCUPIED;
        if (!cramped && squared < range * range)
            cramped = squared < room * room || is_in_line(choice, other->seeker, other->position, own) ||
                      is_in_line(choice, choice->seeker, own, other->position);
    }
    return cramped ? FLAW_CRAMPED : 0;
}

static uint32_t own_flaws(const Post *post, Verdict verdict) {
    return (post->cover == SORTIE_COVER_NONE ? FLAW_NO_WALL : 0) | (verdict.opening ? 0 : FLAW_NO_SHOT);
}

static void list_if_protected(void *user, const Post *post) {
    Choice *choice = user;
    Cover *cover = &choice->tactics->cover;
    const sortie_host *host = choice->tactics->crowd->host;
    Verdict verdict = srt_cover_verdict(cover, choice->seeker, post->id);
    if (!verdict.is_protected)
        return;
    double rank = own_flaws(post, verdict) * (choice->seeker->radius + 1.0) +
                  vec3_distance(post->location.position, choice->from.position);
    choice->short_of_memory |= !ARRAY_PUSH(host, cover->candidates, post) ||
                               !ARRAY_PUSH(host, cover->keys, sort_key((float)rank, cover->candidates.count - 1));
}

static bool beats_best(const Choice *choice, uint32_t flaws, double cost) {
    return flaws < choice->flaws || (flaws == choice->flaws && cost < choice->cost);
}

// Returns the least flaws of the posts that the flood does not reach.
static uint32_t try_candidates(Choice *choice, double max_cost) {
    const Cover *cover = &choice->tactics->cover;
    double least_price = srt_filter_least_price(choice->terrain->filter);
    uint32_t beyond = FLAW_OCCUPIED;
    for (uint32_t rank = 0; rank < cover->keys.count; rank++) {
        const Post *post = cover->candidates.items[sort_key_index(cover->keys.items[rank])];
        uint32_t flaws = own_flaws(post, srt_cover_verdict(cover, choice->seeker, post->id));
        double least_cost = least_price * vec3_distance(post->location.position, choice->from.position);
        if (!beats_best(choice, flaws, least_cost))
            break;
        Place place = {srt_map_face(choice->terrain->map, post->location.polygon), post->location.position};
        sortie_flood_answer way = {.outcome = SORTIE_OUT_OF_BUDGET};
        if (place.face.tile && least_cost <= max_cost)
            way = srt_flood_measure(choice->terrain->searches[0], place);
        if (way.outcome != SORTIE_COMPLETE) {
            beyond = MIN(beyond, flaws);
            continue;
        }
        if (!beats_best(choice, flaws, way.cost))
            continue;
        flaws |= flaws_of_company(choice, place.position);
        if (beats_best(choice, flaws, way.cost)) {
            choice->best = post;
            choice->flaws = flaws;
            choice->cost = way.cost;
        }
    }
    return beyond;
}

static bool find_best(Choice *choice) {
    Cover *cover = &choice->tactics->cover;
    const Seeker *seeker = choice->seeker;
    cover->candidates.count = cover->keys.count = 0;
    srt_posts_visit_near(choice->tactics, seeker->given.terrain, choice->from.position, seeker->radius,
                         list_if_protected, choice);
    srt_sort_keys(cover->keys.items, cover->keys.count);
    gather_neighbours(choice);
    double price = MAX(costs_per_metre(choice->terrain->costs, face_polygon(choice->from.face)->areas), 1);
    for (size_t way = 0; way < COUNT_OF(WAYS) && cover->keys.count > 0; way++) {
        FloodQuery query = {choice->from, choice->terrain->filter, WAYS[way] * seeker->radius * price};
        if (choice->short_of_memory || !srt_flood_cover(choice->terrain->searches[0], &query))
            return false;
        if (try_candidates(choice, query.max_cost) >= choice->flaws)
            break;
    }
    return !choice->short_of_memory;
}

bool srt_cover_choose(Tactics *tactics, Seeker *seeker, const Post **best, sortie_outcome *outcome) {
    const Agent *agent = crowd_agent(tactics->crowd, seeker->id);
    const Terrain *terrain = crowd_terrain(tactics->crowd, agent);
    seeker->given.terrain = agent->settings.terrain;
    Choice choice = {tactics,
                     seeker,
                     terrain,
                     srt_map_locate(terrain->map, (sortie_location){agent->position, agent->ground.polygon}, NULL),
                     srt_posts_figure(tactics, agent->settings.terrain),
                     .flaws = FLAW_OCCUPIED};
    const Hold *hold = &seeker->hold;
    Verdict verdict = srt_cover_verdict(&tactics->cover, seeker, hold->post.id);
    if (hold->post.id && hold->fault == SORTIE_REASON_NONE && (verdict.is_protected || !verdict.known)) {
        choice.best = &hold->post;
        choice.flaws = verdict.known && seeker->given.has_target && !verdict.opening ? FLAW_NO_SHOT : 0;
    }
    if (choice.from.face.tile && choice.flaws > 0 && !find_best(&choice))
        return false;
    *best = choice.best;
    if (choice.best || !choice.from.face.tile)
        *outcome = choice.best ? SORTIE_COMPLETE : SORTIE_OFF_MESH;
    else
        *outcome = seeker->informed ? SORTIE_UNREACHABLE : SORTIE_PENDING;
    return true;
}
