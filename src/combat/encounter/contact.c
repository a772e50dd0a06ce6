// What a band makes of its members' knowledge. The one thing that it takes from the truth is when to stop believing:
// an enemy who has got well away unseen is given up, as the player expects, and nobody learns where it went.
#include "combat/combat.h"

static const double RETELLING_TIME = 0.5; // seconds by which news must be newer to be worth the telling
static const double LEAST_ABSENCE = 3;    // seconds without news, before anyone has slipped away
static const double EMPTY_PLACE = 2.5;    // metres from which the last known position is plainly empty

static const Sighting *find_freshest(const Muster *muster, uint64_t actor) {
    const Sighting *freshest = NULL;
    for (uint32_t i = 0; i < muster->count; i++) {
        const Sighting *sighting = combat_recall(muster->combat, muster->members[i], actor);
        if (sighting && (!freshest || sighting->known_at > freshest->known_at))
            freshest = sighting;
    }
    return freshest;
}

static uint64_t choose_target(const Muster *muster) {
    uint64_t chosen = 0;
    for (uint32_t i = 0; i < muster->count; i++) {
        const Fighter *fighter = muster->members[i];
        if (!combat_recall(muster->combat, fighter, fighter->target))
            continue;
        if (fighter->target == muster->band->target)
            return fighter->target;
        chosen = chosen ? chosen : fighter->target;
    }
    return chosen;
}

static void tell_all(const Muster *muster, const Sighting *freshest) {
    Tactics *tactics = muster->combat->tactics;
    const Presence *enemy = roster_get(&tactics->roster, freshest->actor);
    if (!enemy || tactics->roster.relations[muster->band->faction][enemy->faction] != SORTIE_HOSTILE)
        return;
    Sighting news = *freshest;
    news.sense = SORTIE_SENSE_TOLD;
    news.awareness = 1;
    for (uint32_t i = 0; i < muster->count; i++) {
        const Fighter *fighter = muster->members[i];
        Mind *mind = perception_mind(&tactics->perception, fighter->id);
        const Sighting *kept = combat_recall(muster->combat, fighter, news.actor);
        bool lacks_it =
            kept ? kept->known_at + RETELLING_TIME < news.known_at
                 : vec3_distance(combat_position(muster->combat, fighter), news.position) < muster->rules->alert_range;
        if (mind && lacks_it && muster->now - news.known_at < mind->senses.memory_time)
            srt_mind_learn(tactics, mind, &news);
    }
}

static void follow_target(const Muster *muster) {
    Band *band = muster->band;
    uint64_t target = choose_target(muster);
    const Sighting *news = find_freshest(muster, target);
    if (news && !band->target) {
        band->engaged_at = band->advance_timer = band->grenade_timer = band->flank_timer = muster->now;
        band->has_seen = band->has_loops = false;
    }
    band->target = target;
    if (!news)
        return;
    band->position = news->position;
    band->known_at = news->known_at;
    band->has_seen |= news->sense != SORTIE_SENSE_TOLD;
    tell_all(muster, news);
}

static bool has_slipped_away(const Muster *muster, const Fighter *fighter, const Sighting *sighting) {
    if (!sighting || sighting->visible || muster->now - sighting->known_at < LEAST_ABSENCE)
        return false;
    Vec3 truth = crowd_agent(muster->combat->tactics->crowd, sighting->actor)->position;
    return (muster->band->has_seen && vec3_distance(truth, sighting->position) > muster->rules->slip_distance) ||
           vec3_distance(combat_position(muster->combat, fighter), sighting->position) < EMPTY_PLACE;
}

// The nearest goes on to look where it was last known.
static void give_up(const Muster *muster, Sighting lost) {
    Fighter *nearest = NULL;
    double least = INFINITY;
    for (uint32_t i = 0; i < muster->count; i++) {
        Fighter *fighter = muster->members[i];
        if (!combat_recall(muster->combat, fighter, lost.actor))
            continue;
        srt_mind_forget(perception_mind(&muster->combat->tactics->perception, fighter->id), lost.actor);
        srt_tactics_announce(muster->combat->tactics, SORTIE_EVENT_FORGOT, fighter->id, lost.actor, lost.position);
        double distance = vec3_distance(combat_position(muster->combat, fighter), lost.position);
        if (fighter->target == lost.actor && fighter->order.role != SORTIE_ROLE_DEFENDER && distance < least) {
            least = distance;
            nearest = fighter;
        }
    }
    if (nearest && least > EMPTY_PLACE)
        nearest->has_lead = true;
}

void srt_band_keep_contact(const Muster *muster) {
    for (uint32_t i = 0; i < muster->count; i++) {
        const Fighter *fighter = muster->members[i];
        const Sighting *own = combat_recall(muster->combat, fighter, fighter->target);
        if (!has_slipped_away(muster, fighter, own))
            continue;
        const Sighting *freshest = find_freshest(muster, fighter->target);
        if (freshest->known_at > own->known_at + RETELLING_TIME)
            tell_all(muster, freshest);
        else
            give_up(muster, *freshest);
    }
    follow_target(muster);
}
