// Keeping, fading and passing on what is known.
#include "tactics/tactics.h"

static const double METRES_FOR_EACH_SECOND = 5; // when choosing what to forget, news this much older is as far again
static const double UNSURE_METRES = 1000;
static const double UNSEEN_FACTOR = 1.5, PRESENT_FACTOR = 0.6; // on the remoteness of a target
static const double THREAT_RANGE = 1.5;   // times its range of sight, or its distance from the nearest if that is more
static const double RETELLING_TIME = 0.1; // seconds by which an ally's news must be newer to be worth the telling

Sighting *srt_mind_recall(const Mind *mind, uint64_t actor) {
    for (uint32_t i = 0; i < mind->count; i++)
        if (mind->sightings[i].actor == actor)
            return (Sighting *)&mind->sightings[i];
    return NULL;
}

void srt_mind_forget(Mind *mind, uint64_t actor) {
    Sighting *sighting = srt_mind_recall(mind, actor);
    if (sighting)
        *sighting = mind->sightings[--mind->count];
}

static double remoteness(const Sighting *sighting, Vec3 own, double now) {
    return vec3_distance(own, sighting->position) + (now - sighting->known_at) * METRES_FOR_EACH_SECOND +
           (sighting->awareness < 1 && !sighting->sure ? UNSURE_METRES : 0);
}

Sighting *srt_mind_choose_target(const Mind *mind, Vec3 position, uint64_t present) {
    const Sighting *best = NULL;
    double least = INFINITY;
    for (uint32_t i = 0; mind && i < mind->count; i++) {
        const Sighting *sighting = &mind->sightings[i];
        double remote = remoteness(sighting, position, mind->looked_at) * (sighting->visible ? 1 : UNSEEN_FACTOR) *
                        (sighting->actor == present ? PRESENT_FACTOR : 1);
        if (sighting->sure && sighting->actor && remote < least) {
            least = remote;
            best = sighting;
        }
    }
    return (Sighting *)best;
}

uint32_t srt_mind_list_threats(const Mind *mind, Vec3 position, const Sighting *threats[SORTIE_MAX_SIGHTINGS]) {
    if (!mind)
        return 0;
    double squares[SORTIE_MAX_SIGHTINGS], nearest = INFINITY;
    for (uint32_t i = 0; i < mind->count; i++) {
        squares[i] = vec3_distance_squared(position, mind->sightings[i].position);
        nearest = mind->sightings[i].sure ? MIN(nearest, squares[i]) : nearest;
    }
    double most = THREAT_RANGE * THREAT_RANGE * MAX(nearest, (double)mind->senses.range * mind->senses.range);
    uint32_t count = 0;
    for (uint32_t i = 0; i < mind->count; i++)
        if (mind->sightings[i].sure && squares[i] <= most)
            threats[count++] = &mind->sightings[i];
    return count;
}

static Sighting *make_room(const Tactics *tactics, Mind *mind, const Sighting *news) {
    if (mind->count < SORTIE_MAX_SIGHTINGS)
        return &mind->sightings[mind->count++];
    Vec3 own = crowd_agent(tactics->crowd, mind->id)->position;
    Sighting *worst = NULL;
    double most = remoteness(news, own, tactics->crowd->time);
    for (uint32_t i = 0; i < mind->count; i++) {
        double remote = remoteness(&mind->sightings[i], own, tactics->crowd->time);
        if (remote > most && !mind->sightings[i].visible) {
            most = remote;
            worst = &mind->sightings[i];
        }
    }
    return worst;
}

static void raise_awareness(Tactics *tactics, const Mind *mind, Sighting *kept, float awareness) {
    float suspicion = tactics->perception.settings.suspicion;
    if (!kept->sure && awareness >= 1)
        srt_tactics_announce(tactics, SORTIE_EVENT_SPOTTED, mind->id, kept->actor, kept->position);
    else if (!kept->sure && kept->awareness < suspicion && awareness >= suspicion)
        srt_tactics_announce(tactics, SORTIE_EVENT_SUSPICIOUS, mind->id, kept->actor, kept->position);
    kept->awareness = MAX(kept->awareness, awareness);
    kept->sure |= awareness >= 1;
}

Sighting *srt_mind_learn(Tactics *tactics, Mind *mind, const Sighting *news) {
    Sighting *kept = srt_mind_recall(mind, news->actor);
    if (!kept) {
        kept = make_room(tactics, mind, news);
        if (!kept)
            return NULL;
        *kept = (Sighting){.actor = news->actor, .known_at = NEVER, .looked_at = NEVER, .seen_at = NEVER};
    }
    if (news->known_at < kept->known_at)
        return kept;
    kept->position = news->position;
    kept->velocity = news->velocity;
    kept->known_at = news->known_at;
    kept->height = news->height;
    kept->stance = news->stance;
    kept->sense = news->sense;
    raise_awareness(tactics, mind, kept, news->awareness);
    return kept;
}

static bool is_spent(const Tactics *tactics, const Mind *mind, const Sighting *sighting) {
    const Roster *roster = &tactics->roster;
    if (sighting->actor &&
        roster_relation(roster, roster_get(roster, mind->id), roster_get(roster, sighting->actor)) != SORTIE_HOSTILE)
        return true;
    return sighting->sure ? tactics->crowd->time - sighting->known_at > mind->senses.memory_time
                          : sighting->awareness <= 0 && !sighting->visible;
}

void srt_mind_fade(Tactics *tactics, Mind *mind, double seconds) {
    for (uint32_t i = mind->count; i-- > 0;) {
        Sighting *sighting = &mind->sightings[i];
        if (!sighting->visible && tactics->crowd->time - sighting->known_at > seconds)
            sighting->awareness = (float)MAX(sighting->awareness - seconds / mind->senses.fade_time, 0.0);
        if (!is_spent(tactics, mind, sighting))
            continue;
        if (sighting->sure)
            srt_tactics_announce(tactics, SORTIE_EVENT_FORGOT, mind->id, sighting->actor, sighting->position);
        srt_mind_forget(mind, sighting->actor);
    }
}

static void listen_to(Tactics *tactics, Mind *mind, const Presence *own, const Mind *ally) {
    const Roster *roster = &tactics->roster;
    for (const Sighting *theirs = ally->sightings; theirs < ally->sightings + ally->count; theirs++) {
        if (!theirs->sure || !theirs->actor || tactics->crowd->time - theirs->known_at > mind->senses.memory_time)
            continue;
        // Allies mostly learnt of their enemies in the same order.
        uint32_t place = (uint32_t)(theirs - ally->sightings);
        const Sighting *kept = place < mind->count && mind->sightings[place].actor == theirs->actor
                                   ? &mind->sightings[place]
                                   : srt_mind_recall(mind, theirs->actor);
        if (kept && kept->sure && (kept->visible || theirs->known_at < kept->known_at + RETELLING_TIME))
            continue;
        if (roster_relation(roster, own, roster_get(roster, theirs->actor)) != SORTIE_HOSTILE)
            continue;
        Sighting news = kept && kept->known_at > theirs->known_at ? *kept : *theirs;
        news.sense = SORTIE_SENSE_TOLD;
        news.awareness = 1;
        srt_mind_learn(tactics, mind, &news);
    }
}

// Each look hears a few allies, in turn, so that the cost does not grow with the square of a crowd. Word still spreads
// at once, for those who were told pass it on.
void srt_mind_listen_to_allies(Tactics *tactics, Mind *mind) {
    enum { VOICES = 4, MOST_ALLIES = 64 };
    const Roster *roster = &tactics->roster;
    const Presence *own = roster_get(roster, mind->id);
    const Mind *allies[MOST_ALLIES];
    uint32_t count = 0;
    RosterWalk walk = srt_roster_walk(roster, own->position, mind->senses.share_range);
    while (count < MOST_ALLIES && srt_roster_next(&walk)) {
        if (walk.presence == own || roster_relation(roster, walk.presence, own) != SORTIE_ALLIED)
            continue;
        const Mind *ally = perception_mind(&tactics->perception, walk.presence->id);
        if (ally && ally->count > 0)
            allies[count++] = ally;
    }
    for (uint32_t i = 0; i < MIN(count, (uint32_t)VOICES); i++)
        listen_to(tactics, mind, own, allies[(mind->looks * VOICES + (uint32_t)mind->id + i) % count]);
}
