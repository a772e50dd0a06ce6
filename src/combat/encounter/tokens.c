// Shooter tokens. One that is given up stays claimed for a while after its last shot, so that a handover is never
// heard as one gun more than the limit.
#include "combat/combat.h"

#include "base/sort.h"

#include <float.h>

// In metres of distance from the target.
static const double UNSIGHTED = 25, UNDER_ATTACK = 30, CONFRONTING = 40, COVERING = 20;
static const double WAITING_PRICE = 2.5, LONGEST_WAIT = 8; // for each second since its last turn
static const double DISPLACING = 22;     // by which a claim must be better than a holder's, to cut its turn short
static const double FUMBLING_TIME = 1.5; // seconds that a holder may go without a shot, on top of its gun's pause
static const double LEAST_TURN = 0.8;

static uint64_t key_of(const Muster *muster, const Fighter *fighter) {
    return hash_combine(muster->band->id, muster->rules->count_by_target ? fighter->target : 0) | 1;
}

// The less, the better.
static double rate_shooter(const Muster *muster, const Fighter *fighter) {
    const Sighting *target = combat_recall(muster->combat, fighter, fighter->target);
    if (!target)
        return FLT_MAX;
    double distance = vec3_distance(combat_position(muster->combat, fighter), target->position);
    return distance + (target->visible ? 0 : UNSIGHTED) -
           (distance < muster->rules->confront_distance ? CONFRONTING : 0) -
           (muster->now - fighter->harmed_at < muster->rules->shooter_time ? UNDER_ATTACK : 0) -
           (fighter->order.suppresses ? COVERING : 0);
}

void srt_token_give_up(Combat *combat, Fighter *fighter) {
    Gun *gun = &fighter->gun;
    if (!gun->token)
        return;
    double rest = encounters_rules(&combat->encounters, fighter->encounter)->handover_time;
    srt_combat_claim(combat, &combat->tokens, (Claim){gun->token, fighter->id, 0, gun->fired_at + rest}, CLAIM_SHARED);
    gun->last_token = gun->token;
    gun->token = 0;
    gun->must_stay = false;
    gun->token_left_at = combat->tactics->crowd->time;
}

static Fighter *holder_of(const Muster *muster, const Claim *claim) {
    Fighter *fighter = combat_fighter(muster->combat, claim->owner);
    return fighter && fighter->gun.token == claim->key ? fighter : NULL;
}

static bool is_firing(const Muster *muster, const Fighter *fighter) {
    return muster->now - fighter->gun.fired_at < fighter->type.burst_pause + LEAST_TURN;
}

static void review_holder(const Muster *muster, Fighter *fighter) {
    Gun *gun = &fighter->gun;
    Holders holders = srt_claims_find(&muster->combat->tokens, gun->token);
    uint32_t held = 0, others_firing = 0;
    for (uint32_t i = 0; i < holders.count; i++) {
        const Fighter *other = holder_of(muster, &holders.items[i]);
        held += other != NULL;
        others_firing += other && other != fighter && is_firing(muster, other);
    }
    gun->must_stay = (others_firing < muster->rules->min_shooters || fighter->order.role == SORTIE_ROLE_COVERER) &&
                     is_firing(muster, fighter);
    bool fumbles = muster->now - MAX(gun->token_since, gun->fired_at) > FUMBLING_TIME + fighter->type.burst_pause;
    if (!gun->wants_token || gun->token != key_of(muster, fighter) || held > muster->rules->max_shooters || fumbles)
        srt_token_give_up(muster->combat, fighter);
}

// One at a time makes way: the holder with the poorest claim, if its turn is over or the other's need is far greater.
static void make_way(const Muster *muster, uint64_t key, double rating) {
    Holders holders = srt_claims_find(&muster->combat->tokens, key);
    Fighter *poorest = NULL;
    double worst = -INFINITY;
    for (uint32_t i = 0; i < holders.count; i++) {
        Fighter *holder = holder_of(muster, &holders.items[i]);
        if (!holder)
            return;
        double held_for = muster->now - holder->gun.token_since, own = rate_shooter(muster, holder);
        bool is_over = held_for > muster->rules->shooter_time && !holder->gun.must_stay && rating < own + CONFRONTING;
        if ((is_over || (held_for > LEAST_TURN && rating + DISPLACING < own)) && own > worst) {
            worst = own;
            poorest = holder;
        }
    }
    if (poorest)
        srt_token_give_up(muster->combat, poorest);
}

static void ask_for_token(const Muster *muster, Fighter *fighter) {
    Combat *combat = muster->combat;
    uint64_t key = key_of(muster, fighter);
    if (muster->rules->max_shooters == 0)
        return;
    if (srt_combat_claim(combat, &combat->tokens, (Claim){key, fighter->id, 0, DBL_MAX}, muster->rules->max_shooters)) {
        fighter->gun.token = key;
        fighter->gun.token_since = muster->now;
    } else {
        make_way(muster, key, rate_shooter(muster, fighter));
    }
}

// One who has just given up a token could take its resting claim back, so it sits out the rest, unless it has
// turned to another target.
static bool is_waiting(const Muster *muster, const Fighter *fighter) {
    const Gun *gun = &fighter->gun;
    return gun->wants_token && !gun->token &&
           (muster->now - gun->token_left_at > muster->rules->handover_time ||
            gun->last_token != key_of(muster, fighter));
}

void srt_band_deal_tokens(const Muster *muster) {
    Combat *combat = muster->combat;
    Encounters *encounters = &combat->encounters;
    if (!ARRAY_RESERVE(combat->tactics->crowd->host, encounters->keys, muster->count)) {
        combat->tactics->crowd->short_of_memory = true;
        return;
    }
    encounters->keys.count = 0;
    for (uint32_t i = 0; i < muster->count; i++) {
        Fighter *fighter = muster->members[i];
        double waited = MIN(muster->now - fighter->gun.token_left_at, LONGEST_WAIT);
        if (fighter->gun.token)
            review_holder(muster, fighter);
        else if (is_waiting(muster, fighter))
            encounters->keys.items[encounters->keys.count++] =
                sort_key((float)(rate_shooter(muster, fighter) - WAITING_PRICE * waited), i);
    }
    if (encounters->keys.count > 0)
        srt_claims_expire(&combat->tokens, muster->now);
    srt_sort_keys(encounters->keys.items, encounters->keys.count);
    for (uint32_t rank = 0; rank < encounters->keys.count; rank++)
        ask_for_token(muster, muster->members[sort_key_index(encounters->keys.items[rank])]);
}
