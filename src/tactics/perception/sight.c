// Looking for enemies. A look casts to the chest and then the head of a few of those who may be in view: the nearest
// always, and the others in turn.
#include "tactics/tactics.h"

#include "base/sort.h"

typedef struct Look {
    Tactics *tactics;
    Mind *mind;
    const Presence *own;
    Vec3 eye;
    Vec2 gaze;
    double seconds;
} Look;

typedef enum Showing { SHOWS_NOTHING, SHOWS_HEAD, SHOWS_CHEST, SHOWING_UNKNOWN } Showing;

bool srt_senses_cover(const sortie_senses *senses, Vec3 eye, Vec2 gaze, Vec3 point) {
    Vec2 offset = vec2_subtract(vec2_of(point), vec2_of(eye));
    return vec3_distance(eye, point) <= senses->range &&
           vec2_dot(offset, gaze) >= vec2_length(offset) * srt_cos(radians(senses->field_of_view / 2)) - 1e-9;
}

static bool is_concealed(const Look *look, const Presence *other) {
    uint32_t areas = look->tactics->perception.settings.concealing_areas;
    if (!areas || other->stance != SORTIE_CROUCHING)
        return false;
    const Crowd *crowd = look->tactics->crowd;
    const sortie_map *map = crowd_terrain(crowd, crowd_agent(crowd, look->mind->id))->map;
    Face face = srt_map_locate(map, (sortie_location){.position = other->position}, NULL).face;
    return face.tile && face_polygon(face)->areas & areas;
}

// Someone of whom it is fully aware is watched; others have to be noticed.
static bool is_watched(const Sighting *kept) {
    return kept && kept->sure && kept->awareness > 0;
}

static double range_for(const Look *look, const Presence *other, bool watched) {
    const sortie_senses *senses = &look->mind->senses;
    return senses->range * other->visibility *
           (other->stance == SORTIE_CROUCHING && !watched ? senses->crouch_range : 1);
}

static bool may_be_seen(const Look *look, const Presence *other) {
    const sortie_senses *senses = &look->mind->senses;
    double distance = vec3_distance(look->own->position, other->position);
    bool watched = is_watched(srt_mind_recall(look->mind, other->id));
    if (other->is_overlooked || distance > range_for(look, other, watched))
        return false;
    if (distance > senses->near_range && !watched &&
        !srt_senses_cover(senses, look->own->position, look->gaze, other->position))
        return false;
    return distance <= senses->grass_range || !is_concealed(look, other);
}

static Showing cast_at(const Look *look, const Presence *other) {
    Casts *casts = &look->tactics->casts;
    uint64_t name = hash_combine(hash_combine(look->mind->id, other->id), look->mind->looks);
    CastAnswer chest = srt_cast_named(casts, name, look->eye, chest_of(other->position, other->height, other->stance));
    if (chest == CAST_CLEAR)
        return SHOWS_CHEST;
    CastAnswer head = srt_cast_named(casts, name + 1, look->eye, eye_of(other->position, other->height, other->stance));
    if (chest == CAST_UNKNOWN || head == CAST_UNKNOWN)
        return SHOWING_UNKNOWN;
    return head == CAST_CLEAR ? SHOWS_HEAD : SHOWS_NOTHING;
}

static float awareness_after(const Look *look, const Presence *other, const Sighting *kept, Showing showing) {
    const sortie_senses *senses = &look->mind->senses;
    double distance = vec3_distance(look->own->position, other->position);
    if ((kept && kept->sure) || distance <= senses->near_range)
        return 1;
    double needed = senses->notice_time * distance / range_for(look, other, false) * (showing == SHOWS_HEAD ? 2 : 1);
    double watched_for = kept && kept->visible ? look->tactics->crowd->time - kept->looked_at : look->seconds;
    double awareness = kept ? kept->awareness : 0;
    return needed * (1 - awareness) <= watched_for ? 1 : (float)(awareness + watched_for / needed);
}

static void take_in(const Look *look, const Presence *other, Showing showing) {
    const Crowd *crowd = look->tactics->crowd;
    Sighting *kept = srt_mind_recall(look->mind, other->id);
    if (showing != SHOWS_NOTHING) {
        Sighting news = {.actor = other->id,
                         .position = other->position,
                         .velocity = crowd_agent(crowd, other->id)->velocity,
                         .known_at = crowd->time,
                         .awareness = awareness_after(look, other, kept, showing),
                         .height = other->height,
                         .stance = other->stance,
                         .sense = SORTIE_SENSE_SIGHT};
        kept = srt_mind_learn(look->tactics, look->mind, &news);
    }
    if (!kept)
        return;
    kept->looked_at = crowd->time;
    kept->visible = showing != SHOWS_NOTHING;
    kept->chest_seen = showing == SHOWS_CHEST;
    if (kept->visible)
        kept->seen_at = crowd->time;
}

// Leaves the keys of those who may be seen, nearest first.
static bool list_candidates(const Look *look) {
    const Roster *roster = &look->tactics->roster;
    Perception *perception = &look->tactics->perception;
    const Presence *first = registry_at(&roster->presences, 0);
    perception->keys.count = 0;
    if (!ARRAY_RESERVE(look->tactics->crowd->host, perception->keys, roster->presences.count))
        return false;
    for (RosterWalk walk = srt_roster_walk(roster, look->own->position, look->mind->senses.range);
         srt_roster_next(&walk);) {
        const Presence *other = walk.presence;
        if (other != look->own && roster_relation(roster, look->own, other) == SORTIE_HOSTILE &&
            may_be_seen(look, other))
            perception->keys.items[perception->keys.count++] =
                sort_key((float)vec3_distance(look->own->position, other->position), (uint32_t)(other - first));
    }
    srt_sort_keys(perception->keys.items, perception->keys.count);
    return true;
}

static uint32_t choose_subjects(const Look *look, const Presence **subjects) {
    const Perception *perception = &look->tactics->perception;
    uint32_t total = perception->keys.count, count = MIN(total, perception->settings.lines_per_look);
    uint32_t always = count == total ? count : count / 2;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t rank = i < always ? i : always + (look->mind->looks * (count - always) + i) % (total - always);
        subjects[i] = registry_at(&look->tactics->roster.presences, sort_key_index(perception->keys.items[rank]));
    }
    return count;
}

// Those who wait for their turn stay as they were, but not for long.
static void lose_sight_of_the_rest(const Look *look) {
    const Tactics *tactics = look->tactics;
    for (uint32_t i = 0; i < look->mind->count; i++) {
        Sighting *kept = &look->mind->sightings[i];
        if (kept->visible && kept->actor && kept->looked_at < tactics->crowd->time)
            kept->visible = tactics->crowd->time - kept->looked_at < 3.5 * tactics->perception.settings.look_interval &&
                            may_be_seen(look, roster_get(&tactics->roster, kept->actor));
    }
}

bool srt_mind_look(Tactics *tactics, Mind *mind, double seconds) {
    if (mind->senses.range == 0)
        return true;
    const Presence *own = roster_get(&tactics->roster, mind->id);
    Look look = {tactics, mind, own, eye_of(own->position, own->height, own->stance), srt_tactics_gaze(tactics, own),
                 seconds};
    if (!list_candidates(&look)) {
        tactics->crowd->short_of_memory = true;
        return false;
    }
    const Presence *subjects[SORTIE_MAX_SIGHTINGS];
    Showing showings[SORTIE_MAX_SIGHTINGS];
    uint32_t count = choose_subjects(&look, subjects);
    bool answered = true;
    for (uint32_t i = 0; i < count; i++) {
        showings[i] = cast_at(&look, subjects[i]);
        answered &= showings[i] != SHOWING_UNKNOWN;
    }
    if (!answered)
        return false;
    for (uint32_t i = 0; i < count; i++)
        take_in(&look, subjects[i], showings[i]);
    lose_sight_of_the_rest(&look);
    return true;
}
