// The director of companions. Like that of encounters, it looks at the truth for one thing: whether the enemy has
// noticed the player. A companion who got that wrong would spoil the player's game.
#include "combat/combat.h"

static const double EARSHOT = 60;       // metres within which enemies count
static const double RESCUE_RANGE = 2.5; // metres from the player, of an enemy who is upon it

// In metres of distance, when targets are rated.
static const double UNSIGHTED = 15, SPOKEN_FOR = 25, IN_PLAYERS_AIM = 8, INCUMBENT = 5, URGENT = 40;
static const double AIM_COSINE = 0.99;

static bool is_sure_of(const Mind *mind, uint64_t actor) {
    const Sighting *sighting = srt_mind_recall(mind, actor);
    return sighting && sighting->sure;
}

static void take_in_enemies(Combat *combat, Companion *companion) {
    const Tactics *tactics = combat->tactics;
    Presence *own = roster_get(&tactics->roster, companion->id);
    bool any = false, alerted = false;
    for (RosterWalk walk = srt_roster_walk(&tactics->roster, own->position, EARSHOT); srt_roster_next(&walk);) {
        const Mind *mind = perception_mind(&tactics->perception, walk.presence->id);
        if (!mind || roster_relation(&tactics->roster, walk.presence, own) != SORTIE_HOSTILE)
            continue;
        any = true;
        alerted |= is_sure_of(mind, companion->settings.player.id) || is_sure_of(mind, companion->id);
    }
    companion->is_unnoticed = !alerted;
    companion->is_sneaking =
        any && !alerted && companion->settings.sneaks && companion->settings.mode != SORTIE_COMPANION_FOLLOWS;
    own->is_overlooked = !alerted && companion->settings.is_discreet;
}

static bool is_spoken_for(const Combat *combat, const Companion *companion, uint64_t enemy, bool to_rescue) {
    for (uint32_t i = 0; i < combat->companions.all.count; i++) {
        const Companion *other = registry_at(&combat->companions.all, i);
        if (other != companion && combat_fighter(combat, other->id)->order.target == enemy &&
            (other->rescues || !to_rescue))
            return true;
    }
    return false;
}

static bool is_upon_a_friend(const Combat *combat, const Agent *player, const Sighting *enemy) {
    return vec3_distance(enemy->position, player->position) < RESCUE_RANGE ||
           srt_companions_find_captive(&combat->companions, enemy->actor);
}

// The less, the better.
static double rate_target(const Combat *combat, const Companion *companion, const Sighting *enemy) {
    const Tactics *tactics = combat->tactics;
    const Agent *player = companion_player(tactics->crowd, companion);
    Vec2 aim = srt_tactics_gaze(tactics, roster_get(&tactics->roster, companion->settings.player.id));
    return vec3_distance(enemy->position, player->position) + (enemy->visible ? 0 : UNSIGHTED) +
           (is_spoken_for(combat, companion, enemy->actor, false) ? SPOKEN_FOR + URGENT : 0) +
           (vec2_dot(aim, direction_between(player->position, enemy->position)) > AIM_COSINE ? IN_PLAYERS_AIM : 0) -
           (combat_fighter(combat, companion->id)->order.target == enemy->actor ? INCUMBENT : 0) -
           (is_upon_a_friend(combat, player, enemy) ? URGENT : 0);
}

static const Sighting *choose_target(const Combat *combat, const Companion *companion) {
    const Mind *mind = perception_mind(&combat->tactics->perception, companion->id);
    const Sighting *best = NULL;
    double least = INFINITY;
    for (uint32_t i = 0; mind && i < mind->count; i++) {
        const Sighting *enemy = &mind->sightings[i];
        double rating = enemy->sure && enemy->actor ? rate_target(combat, companion, enemy) : INFINITY;
        if (rating < least) {
            least = rating;
            best = enemy;
        }
    }
    return best;
}

// A buddy gives up a post that the player has come to, or aims across.
static bool is_post_wanted(const Combat *combat, const Companion *companion) {
    const Tactics *tactics = combat->tactics;
    const Seeker *seeker = cover_seeker(&tactics->cover, companion->id);
    if (!seeker || !seeker->hold.post.id)
        return false;
    Vec2 offset = vec2_of(
        vec3_subtract(seeker->hold.post.location.position, companion_player(tactics->crowd, companion)->position));
    Vec2 aim = srt_tactics_gaze(tactics, roster_get(&tactics->roster, companion->settings.player.id));
    double width = companion->settings.line_width;
    return vec2_length(offset) < width || (vec2_dot(offset, aim) > 0 && fabs(vec2_cross(offset, aim)) < width / 2);
}

static void give_order(Combat *combat, Companion *companion) {
    Fighter *fighter = combat_fighter(combat, companion->id);
    const Agent *player = companion_player(combat->tactics->crowd, companion);
    const sortie_companion_settings *settings = &companion->settings;
    bool is_armed = fighter_has_gun(fighter) || fighter->type.melee_range > 0;
    const Sighting *target = is_armed && !companion->is_unnoticed ? choose_target(combat, companion) : NULL;
    Order *order = &fighter->order;
    if (order->role != SORTIE_ROLE_COMPANION)
        srt_fighter_cast(combat, fighter, SORTIE_ROLE_COMPANION, QUERY_BUDDY);
    order->target = target ? target->actor : 0;
    order->holds_fire = companion->is_unnoticed;
    order->has_point = true;
    order->point = player->position;
    order->region = region_around(player->position, settings->leash);
    companion->rescues = target && fighter->type.melee_range > 0 && settings->mode != SORTIE_COMPANION_FOLLOWS &&
                         is_upon_a_friend(combat, player, target) &&
                         !is_spoken_for(combat, companion, target->actor, true);
    companion->fights = target && fighter_has_gun(fighter) && settings->mode == SORTIE_COMPANION_LOOSE &&
                        !companion->rescues && region_holds(&order->region, combat_position(combat, fighter));
    if (companion->fights && combat->tactics->crowd->time - fighter->stand.reviewed_at > combat->settings.peek_time &&
        is_post_wanted(combat, companion)) {
        srt_cover_let_go(&combat->tactics->cover, cover_seeker(&combat->tactics->cover, companion->id));
        fighter->stand.reached = false;
    }
}

void srt_companions_direct(Combat *combat) {
    for (uint32_t i = 0; i < combat->companions.all.count; i++) {
        Companion *companion = registry_at(&combat->companions.all, i);
        take_in_enemies(combat, companion);
        if (!combat_fighter(combat, companion->id)->own_role[0])
            give_order(combat, companion);
    }
}
