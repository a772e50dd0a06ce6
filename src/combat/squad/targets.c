// Sharing out the enemies. Each member gets one that it can hit from its post, so that it need not move to find a
// line, and the squad's fire gathers on whoever is in the open, wounded or under fire already. Prices are in metres.
#include "combat/combat.h"

static const double IN_VIEW = 14, WOUNDED = 12, SHARED = 5, PRESENT = 9;
static const double VIEW_TIME = 0.5; // seconds for which one that was seen counts as in view

static double price_target(const Huddle *huddle, uint32_t member, const Foe *foe) {
    const Fighter *fighter = huddle->fighters[member], *enemy = combat_fighter(huddle->combat, foe->news.actor);
    double distance = vec3_distance(huddle->slots[member], foe->news.position);
    if (distance > fighter->type.reach || !combat_recall(huddle->combat, fighter, foe->news.actor))
        return INFINITY;
    bool is_shared = false;
    for (uint32_t i = 0; i < huddle->squad->count; i++)
        is_shared |= i != member && huddle->fighters[i]->order.target == foe->news.actor;
    return distance - (huddle->now - foe->news.known_at < VIEW_TIME ? IN_VIEW : 0) -
           (enemy ? WOUNDED * (1 - enemy->health) : 0) - (is_shared ? SHARED : 0) -
           (fighter->target == foe->news.actor ? PRESENT : 0);
}

static void give_target(const Huddle *huddle, uint32_t member) {
    Tactics *tactics = huddle->combat->tactics;
    Fighter *fighter = huddle->fighters[member];
    const Seeker *seeker = cover_seeker(&tactics->cover, fighter->id);
    fighter->order.target = 0;
    if (!seeker || !seeker->hold.post.id || !fighter->stand.reached)
        return;
    Figure figure = srt_posts_figure(tactics, seeker->given.terrain);
    double least = INFINITY;
    for (const Foe *foe = huddle->foes; foe < huddle->foes + huddle->foe_count; foe++) {
        double price = price_target(huddle, member, foe);
        sortie_opening opening;
        if (price < least && srt_post_can_fire(&tactics->casts, &figure, &seeker->hold.post,
                                               chest_of(foe->news.position, foe->news.height, SORTIE_STANDING),
                                               &opening) == FINDING_YES) {
            least = price;
            fighter->order.target = foe->news.actor;
        }
    }
}

// Members call out their targets, so one who turns to an enemy whom a mate is watching need not find the range afresh.
static void share_range(const Huddle *huddle, Fighter *fighter) {
    Gun *gun = &fighter->gun;
    for (uint32_t i = 0; i < huddle->squad->count; i++) {
        const Gun *theirs = &huddle->fighters[i]->gun;
        bool is_better = gun->tracked != fighter->target || theirs->tracked_since < gun->tracked_since;
        if (fighter->target && theirs->tracked == fighter->target && huddle->now - theirs->tracked_at < VIEW_TIME &&
            is_better) {
            gun->tracked = theirs->tracked;
            gun->tracked_position = theirs->tracked_position;
            gun->tracked_since = theirs->tracked_since;
            gun->tracked_at = theirs->tracked_at;
        }
    }
}

void srt_huddle_share_targets(const Huddle *huddle) {
    for (uint32_t i = 0; i < huddle->squad->count; i++)
        if (huddle->obeys[i]) {
            give_target(huddle, i);
            share_range(huddle, huddle->fighters[i]);
        }
}
