// Sharing out the enemies. Each member gets one that it sees or can hit from its post, so that it need not move to
// find a line. The squad's fire gathers on whoever is in the open, wounded or under fire already, as far as the
// shooter tokens go. Prices are in metres.
#include "combat/combat.h"

static const double IN_VIEW = 14, WOUNDED = 12, SHARED = 5, PRESENT = 9, CROWDED = 30;
static const double VIEW_TIME = 0.5; // seconds for which one that was seen counts as in view

// Whether the member would have to wait for a token.
static bool has_shooters_enough(const Huddle *huddle, uint32_t member, const Foe *foe) {
    uint32_t shooters = 0;
    for (uint32_t i = 0; i < huddle->squad->count; i++)
        shooters += i != member && huddle->fighters[i]->target == foe->news.actor && huddle->fighters[i]->gun.token;
    return huddle->rules->count_by_target && shooters >= huddle->rules->max_shooters;
}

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
           (fighter->target == foe->news.actor ? PRESENT : 0) +
           (has_shooters_enough(huddle, member, foe) ? CROWDED : 0);
}

static bool sees(const Huddle *huddle, uint32_t member, const Foe *foe) {
    const Sighting *own = combat_recall(huddle->combat, huddle->fighters[member], foe->news.actor);
    return own && own->visible;
}

static bool could_hit_from_post(const Huddle *huddle, uint32_t member, const Foe *foe) {
    Tactics *tactics = huddle->combat->tactics;
    const Fighter *fighter = huddle->fighters[member];
    const Seeker *seeker = cover_seeker(&tactics->cover, fighter->id);
    if (!seeker || !seeker->hold.post.id || !fighter->stand.reached)
        return false;
    Figure figure = srt_posts_figure(tactics, seeker->given.terrain);
    sortie_opening opening;
    return srt_post_can_fire(&tactics->casts, &figure, &seeker->hold.post,
                             chest_of(foe->news.position, foe->news.height, SORTIE_STANDING), &opening) == FINDING_YES;
}

// The cheapest that passes, or zero.
static uint64_t find_target(const Huddle *huddle, uint32_t member,
                            bool (*passes)(const Huddle *, uint32_t, const Foe *)) {
    uint64_t target = 0;
    double least = INFINITY;
    for (const Foe *foe = huddle->foes; foe < huddle->foes + huddle->foe_count; foe++) {
        double price = price_target(huddle, member, foe);
        if (price < least && passes(huddle, member, foe)) {
            least = price;
            target = foe->news.actor;
        }
    }
    return target;
}

static void give_target(const Huddle *huddle, uint32_t member) {
    uint64_t in_sight = find_target(huddle, member, sees);
    huddle->fighters[member]->order.target = in_sight ? in_sight : find_target(huddle, member, could_hit_from_post);
}

void srt_huddle_share_targets(const Huddle *huddle) {
    for (uint32_t i = 0; i < huddle->squad->count; i++)
        if (huddle->obeys[i])
            give_target(huddle, i);
}
