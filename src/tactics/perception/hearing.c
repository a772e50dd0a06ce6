// Noises. One reaches those to whom the ground leads within its range, so it goes round walls and not through them,
// and those across a gap who have nothing in between.
#include "tactics/tactics.h"

#include "path/flood.h"

static const double FRESH_NEWS = 0.5;    // seconds within which a noise tells nothing new
static const double SOURCE_HEIGHT = 1.0; // metres above the noise's position, so that the floor does not stop it
static const float USUAL_HEIGHT = 1.8F;

static bool would_heed(const Tactics *tactics, const Mind *mind, const sortie_noise *noise) {
    const Roster *roster = &tactics->roster;
    const Presence *own = roster_get(roster, mind->id), *source = roster_get(roster, noise->source.id);
    if (vec3_distance(own->position, noise->position) > noise->range * mind->senses.hearing)
        return false;
    if (!source)
        return true;
    const Sighting *kept = srt_mind_recall(mind, source->id);
    return source != own && roster_relation(roster, own, source) == SORTIE_HOSTILE &&
           !(kept && kept->sure && tactics->crowd->time - kept->known_at < FRESH_NEWS);
}

static void hear(Tactics *tactics, Mind *mind, const sortie_noise *noise) {
    const Presence *source = roster_get(&tactics->roster, noise->source.id);
    const Sighting *kept = srt_mind_recall(mind, source ? source->id : 0);
    bool sure = source && (noise->alarming || (kept && kept->sure));
    Sighting news = {.actor = source ? source->id : 0,
                     .position = noise->position,
                     .known_at = tactics->crowd->time,
                     .awareness = sure ? 1 : (1 + tactics->perception.settings.suspicion) / 2,
                     .height = source ? source->height : USUAL_HEIGHT,
                     .sense = SORTIE_SENSE_HEARING};
    srt_tactics_announce(tactics, SORTIE_EVENT_HEARD, mind->id, news.actor, noise->position);
    srt_mind_learn(tactics, mind, &news);
}

// A game's casts may come too late for this, and then the noise keeps to the ground.
static bool is_in_the_open(Tactics *tactics, const Presence *listener, const sortie_noise *noise) {
    Vec3 from = raised(noise->position, SOURCE_HEIGHT),
         to = eye_of(listener->position, listener->height, listener->stance);
    CastAnswer answer = srt_cast_line(&tactics->casts, from, to);
    if (answer == CAST_UNKNOWN && srt_casts_flush(&tactics->casts))
        answer = srt_cast_line(&tactics->casts, from, to);
    return answer == CAST_CLEAR;
}

// The listeners are in `keys`, and their places in `ears`.
static bool carry_along_ground(Tactics *tactics, const Terrain *terrain, const sortie_noise *noise, double range) {
    Perception *perception = &tactics->perception;
    FloodQuery query = {.from = srt_map_locate(terrain->map, (sortie_location){.position = noise->position}, NULL),
                        .max_cost = range};
    if (!query.from.face.tile)
        return true;
    if (!ARRAY_RESIZE(tactics->crowd->host, perception->carried, perception->ears.count) ||
        !srt_flood_targets(terrain->searches[0], &query, perception->ears.items, perception->ears.count,
                           perception->carried.items))
        return false;
    for (uint32_t i = 0; i < perception->ears.count; i++) {
        Mind *mind = perception_mind(perception, perception->keys.items[i]);
        sortie_flood_answer way = perception->carried.items[i];
        if (way.outcome == SORTIE_COMPLETE && way.length <= noise->range * mind->senses.hearing)
            hear(tactics, mind, noise);
    }
    return true;
}

bool srt_noise_spread(Tactics *tactics, const sortie_noise *noise, double keenest) {
    Perception *perception = &tactics->perception;
    const Crowd *crowd = tactics->crowd;
    if (crowd->terrains->count == 0)
        return true;
    const Terrain *terrain = &crowd->terrains->items[0];
    double furthest = 0;
    perception->keys.count = perception->ears.count = 0;
    for (RosterWalk walk = srt_roster_walk(&tactics->roster, noise->position, noise->range * keenest);
         srt_roster_next(&walk);) {
        Mind *mind = perception_mind(perception, walk.presence->id);
        if (!mind || !would_heed(tactics, mind, noise))
            continue;
        if (is_in_the_open(tactics, walk.presence, noise)) {
            hear(tactics, mind, noise);
            continue;
        }
        Place ear = srt_map_locate(terrain->map, crowd_agent(crowd, mind->id)->ground, NULL);
        if (!ARRAY_PUSH(crowd->host, perception->keys, mind->id) || !ARRAY_PUSH(crowd->host, perception->ears, ear))
            return false;
        furthest = MAX(furthest, noise->range * mind->senses.hearing);
    }
    return perception->ears.count == 0 || carry_along_ground(tactics, terrain, noise, furthest);
}
