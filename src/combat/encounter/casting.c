// Casting: each hard point's least, then engagers, ambushers, hard points up to their most, and the rest engage.
// The whole cast is drawn up afresh, with a liking for those who have a part already, and only the changes are ordered.
#include "combat/combat.h"

#include "base/sort.h"

// In metres of distance from the target, when engagers are rated.
static const double UNSIGHTED = 10, INCUMBENT = 8, RANGE_SHARE = 0.3, SETTLING = 1000;
static const double SIGHT_MEMORY = 8;   // seconds for which one who has ducked still counts as having sight
static const double SILENCE = 0.6;      // seconds without a shot, before an ambusher who has been seen gives up hiding
static const double SPRINGING_TIME = 2; // seconds, after which an ambusher who has sprung is cast afresh
static const double LAST_DASH = 4, APPROACH_SPEED = 1.5; // metres left to go, while the target comes on this fast
static const double AMBUSH_DRIFT = 0.4;     // the share of their distance that the target moves before the points do
static const double AMBUSH_CLEARANCE = 1.3; // times the spring distance: no ambush is laid nearer

static Part *parts_of(const Muster *muster) {
    return muster->combat->encounters.parts.items;
}

static void cast_as(Part *part, sortie_role role) {
    part->role = role;
    part->is_cast = true;
}

static bool is_settling(const Muster *muster, const Fighter *fighter) {
    sortie_role role = fighter->order.role;
    return role != SORTIE_ROLE_NONE && role != SORTIE_ROLE_SEARCHER &&
           muster->now - fighter->order.given_at < muster->combat->settings.post_dwell;
}

static bool fights(const Part *part) {
    return !part->is_cast && part->fighter->alert == SORTIE_ALERT_COMBAT;
}

// Those whose parts are not this director's to give, or not yet.
static void keep_fixed_part(const Muster *muster, Part *part) {
    const Fighter *fighter = part->fighter;
    const Order *order = &fighter->order;
    bool is_flanking = !fighter->squad && order->role == SORTIE_ROLE_FLANKER &&
                       (order->errand == ERRAND_FLANK || is_settling(muster, fighter));
    bool is_springing =
        order->role == SORTIE_ROLE_AMBUSHER && !order->holds_fire && muster->now - order->given_at < SPRINGING_TIME;
    if (fighter->own_role[0])
        cast_as(part, SORTIE_ROLE_OWN);
    else if (companions_get(&muster->combat->companions, fighter->id))
        cast_as(part, SORTIE_ROLE_COMPANION);
    else if (fighter->zone.region.form != SORTIE_REGION_NONE)
        cast_as(part, fighter->zone.follows && fights(part) ? SORTIE_ROLE_ENGAGER : SORTIE_ROLE_DEFENDER);
    else if (fights(part) && (is_flanking || is_springing))
        cast_as(part, order->role);
    else if (fights(part) && (fighter->type.role == SORTIE_ROLE_ENGAGER || (fighter->squad && fighter->type.rushes) ||
                              !fighter_has_gun(fighter)))
        cast_as(part, SORTIE_ROLE_ENGAGER);
    part->point = order->point;
}

// A squad keeps all of its members but those that hard points must have.
static void leave_to_squads(const Muster *muster) {
    for (Part *part = parts_of(muster); part < parts_of(muster) + muster->count; part++)
        if (fights(part) && part->fighter->squad)
            cast_as(part, role_is_a_squads(part->fighter->order.role) ? part->fighter->order.role : SORTIE_ROLE_HOLDER);
}

// The less, the better.
static double rate_engager(const Muster *muster, const Part *part) {
    const Fighter *fighter = part->fighter;
    const Sighting *target = combat_recall(muster->combat, fighter, fighter->target);
    if (!target)
        return 2 * SETTLING;
    bool engages = fighter->order.role == SORTIE_ROLE_ENGAGER;
    return vec3_distance(part->position, target->position) + RANGE_SHARE * fighter->type.least_range +
           (muster->now - target->seen_at < SIGHT_MEMORY ? 0 : UNSIGHTED) -
           (engages && !fighter->order.surplus ? INCUMBENT : 0) +
           (!is_settling(muster, fighter) ? 0
            : engages                     ? -SETTLING
                                          : SETTLING);
}

static uint32_t count_wanted_engagers(const Muster *muster) {
    Band *band = muster->band;
    band->vacancies = muster->now < band->replace_at ? band->vacancies : 0;
    uint64_t wanted =
        (uint64_t)muster->rules->engagers + (muster->now < band->sniped_until ? muster->rules->ambushers : 0);
    uint64_t taken = band->vacancies;
    for (const Part *part = parts_of(muster); part < parts_of(muster) + muster->count; part++)
        taken += !part->fighter->squad && (part->role == SORTIE_ROLE_ENGAGER || part->role == SORTIE_ROLE_FLANKER);
    return (uint32_t)MIN(wanted - MIN(wanted, taken), muster->count);
}

static void cast_engagers(const Muster *muster) {
    Encounters *encounters = &muster->combat->encounters;
    encounters->keys.count = 0;
    for (uint32_t i = 0; i < muster->count; i++) {
        const Part *part = &parts_of(muster)[i];
        if (fights(part) && part->fighter->type.role != SORTIE_ROLE_DEFENDER)
            encounters->keys.items[encounters->keys.count++] = sort_key((float)rate_engager(muster, part), i);
    }
    srt_sort_keys(encounters->keys.items, encounters->keys.count);
    uint32_t wanted = count_wanted_engagers(muster);
    for (uint32_t rank = 0; rank < MIN(wanted, encounters->keys.count); rank++)
        cast_as(&parts_of(muster)[sort_key_index(encounters->keys.items[rank])], SORTIE_ROLE_ENGAGER);
}

static void lay_ambushes(const Muster *muster, const Fighter *fighter) {
    Band *band = muster->band;
    Crowd *crowd = muster->combat->tactics->crowd;
    if (band->has_ambushes &&
        vec3_distance(band->ambushes_from, band->position) < AMBUSH_DRIFT * muster->rules->ambush_distance)
        return;
    const Terrain *terrain = crowd_terrain(crowd, crowd_agent(crowd, fighter->id));
    band->ambushes = srt_outlets_find(crowd, terrain, srt_terrain_locate_near(terrain, band->position),
                                      muster->rules->ambush_distance);
    band->ambushes_from = band->position;
    band->has_ambushes = true;
    combat_spend_queries(muster->combat, 1);
}

static bool is_silent(const Muster *muster) {
    for (uint32_t i = 0; i < muster->count; i++)
        if (muster->members[i]->gun.wants_token || muster->now - muster->members[i]->gun.fired_at < SILENCE)
            return false;
    return muster->now - muster->band->engaged_at > SILENCE;
}

// One who is in plain view of the target while nobody fires has no surprise left, and had better shoot.
static bool may_ambush(const Muster *muster, const Part *part, bool silent) {
    const Fighter *fighter = part->fighter;
    const Sighting *target = combat_recall(muster->combat, fighter, muster->band->target);
    return fights(part) && target && fighter->type.role == SORTIE_ROLE_NONE && fighter->type.takes_cover &&
           !(silent && target->visible) &&
           (fighter->order.holds_fire || (!is_settling(muster, fighter) && muster->now - fighter->stand.changed_at >
                                                                               muster->combat->settings.post_dwell));
}

static bool is_ambush_taken(const Muster *muster, Vec3 point) {
    for (const Part *part = parts_of(muster); part < parts_of(muster) + muster->count; part++)
        if (part->role == SORTIE_ROLE_AMBUSHER && vec3_distance(part->point, point) < muster->rules->spring_distance)
            return true;
    return false;
}

// Whether it can get there in good time, and without springing its own ambush on the way.
static bool keeps_clear(const Muster *muster, const Part *part, Vec3 point) {
    Crowd *crowd = muster->combat->tactics->crowd;
    const Agent *agent = crowd_agent(crowd, part->fighter->id);
    const Terrain *terrain = crowd_terrain(crowd, agent);
    Stretch stretch =
        srt_stretch_find(crowd, terrain, crowd_place(crowd, agent), srt_terrain_locate_near(terrain, point));
    const Sighting *target = combat_recall(muster->combat, part->fighter, muster->band->target);
    bool is_too_late = stretch.length > LAST_DASH &&
                       vec2_dot(target->velocity, direction_between(target->position, point)) > APPROACH_SPEED;
    return stretch.arrives && !is_too_late &&
           srt_path_distance_to(terrain->searches[0], muster->band->position) >
               AMBUSH_CLEARANCE * muster->rules->spring_distance;
}

// The nearest pair of a free member and a free point. A point counts as further off the less ground it leads to.
static bool cast_one_ambusher(const Muster *muster, bool silent) {
    const Band *band = muster->band;
    Part *best = NULL;
    Vec3 best_point = {0, 0, 0};
    double least = INFINITY;
    for (Part *part = parts_of(muster); part < parts_of(muster) + muster->count; part++) {
        if (!may_ambush(muster, part, silent))
            continue;
        lay_ambushes(muster, part->fighter);
        for (uint32_t i = 0; i < band->ambushes.count; i++) {
            Vec3 point = band->ambushes.points[i];
            double cost = vec3_distance(part->position, point) + 2.0 * i;
            if (cost < least && !is_ambush_taken(muster, point) && keeps_clear(muster, part, point)) {
                least = cost;
                best = part;
                best_point = point;
            }
        }
    }
    if (!best)
        return false;
    cast_as(best, SORTIE_ROLE_AMBUSHER);
    best->point = best_point;
    return true;
}

static bool is_new_ambusher(const Part *part) {
    return part->role == SORTIE_ROLE_AMBUSHER && part->fighter->order.role != SORTIE_ROLE_AMBUSHER;
}

// Points were picked for the ground that they lead to, and two who would cross on the way had better swap.
static void uncross_ambushers(const Muster *muster) {
    Part *end = parts_of(muster) + muster->count;
    for (Part *a = parts_of(muster); a < end; a++)
        for (Part *b = a + 1; is_new_ambusher(a) && b < end; b++) {
            Vec3 first = a->point, second = b->point;
            if (!is_new_ambusher(b) ||
                vec3_distance(a->position, second) + vec3_distance(b->position, first) >=
                    vec3_distance(a->position, first) + vec3_distance(b->position, second) ||
                !keeps_clear(muster, a, second) || !keeps_clear(muster, b, first))
                continue;
            a->point = second;
            b->point = first;
        }
}

static void strike_off_ambush(Band *band, Vec3 point) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < band->ambushes.count; i++)
        if (vec3_distance(band->ambushes.points[i], point) > 0)
            band->ambushes.points[kept++] = band->ambushes.points[i];
    band->ambushes.count = kept;
}

// An ambush stays where it is while the target comes nearer, and is laid again once the target has left it far behind.
static void cast_ambushers(const Muster *muster) {
    uint32_t wanted = muster->now < muster->band->sniped_until ? 0 : muster->rules->ambushers, count = 0;
    bool silent = is_silent(muster);
    for (Part *part = parts_of(muster); part < parts_of(muster) + muster->count; part++) {
        bool is_apt = vec3_distance(part->point, muster->band->position) <
                      (1 + 2 * AMBUSH_DRIFT) * muster->rules->ambush_distance;
        if (part->fighter->order.finds_no_hiding)
            strike_off_ambush(muster->band, part->point);
        else if (count < wanted && is_apt && part->fighter->order.role == SORTIE_ROLE_AMBUSHER &&
                 may_ambush(muster, part, silent))
            cast_as(part, SORTIE_ROLE_AMBUSHER);
        count += part->role == SORTIE_ROLE_AMBUSHER;
    }
    while (count < wanted && cast_one_ambusher(muster, silent))
        count++;
    uncross_ambushers(muster);
}

static void cast_the_rest(const Muster *muster) {
    for (Part *part = parts_of(muster); part < parts_of(muster) + muster->count; part++) {
        sortie_alert alert = part->fighter->alert;
        if (part->is_cast || alert == SORTIE_ALERT_UNAWARE || alert == SORTIE_ALERT_SUSPICIOUS)
            continue;
        bool defends = part->fighter->type.role == SORTIE_ROLE_DEFENDER;
        cast_as(part, defends                        ? SORTIE_ROLE_DEFENDER
                      : alert == SORTIE_ALERT_SEARCH ? SORTIE_ROLE_SEARCHER
                                                     : SORTIE_ROLE_ENGAGER);
        part->surplus = part->role == SORTIE_ROLE_ENGAGER;
    }
}

static sortie_region find_region(const Muster *muster, const Part *part) {
    const sortie_hard_point_settings *point = pool_get(&muster->combat->encounters.hard_points, part->hard_point);
    if (point || part->role != SORTIE_ROLE_DEFENDER)
        return point ? point->region : (sortie_region){0};
    sortie_region own = region_around(part->fighter->home, muster->combat->settings.guard_radius);
    own.size.y = crowd_agent(muster->combat->tactics->crowd, part->fighter->id)->settings.height; // its own floor
    return own;
}

static void give_order(const Muster *muster, const Part *part) {
    Fighter *fighter = part->fighter;
    Order *order = &fighter->order;
    bool ambushes = part->role == SORTIE_ROLE_AMBUSHER;
    if (order->role != part->role || order->hard_point != part->hard_point ||
        (ambushes && (order->finds_no_hiding || vec3_distance(order->point, part->point) > 0))) {
        srt_fighter_cast(muster->combat, fighter, part->role,
                         part->role == SORTIE_ROLE_DEFENDER ? QUERY_DEFEND : QUERY_ENGAGE);
        order->hard_point = part->hard_point;
        order->holds_fire = ambushes;
        order->point = part->point;
    }
    if (fighter->squad && role_is_a_squads(order->role))
        return;
    order->region = find_region(muster, part);
    order->surplus = part->surplus;
}

// One who stands in for the dead, or for an ambusher, is no fault of the designer's.
static void warn_of_surplus(const Muster *muster) {
    const Part *last = NULL;
    uint32_t count = 0;
    for (const Part *part = parts_of(muster); part < parts_of(muster) + muster->count; part++) {
        count += part->surplus || part->role == SORTIE_ROLE_AMBUSHER;
        last = part->surplus ? part : last;
    }
    if (!last || count <= muster->rules->ambushers || muster->band->warned || muster->band->vacancies > 0)
        return;
    muster->band->warned = true;
    srt_tactics_announce(muster->combat->tactics, SORTIE_EVENT_NO_ROLE_LEFT, last->fighter->id, last->fighter->target,
                         last->position);
}

void srt_band_cast(const Muster *muster) {
    Encounters *encounters = &muster->combat->encounters;
    Crowd *crowd = muster->combat->tactics->crowd;
    if (!ARRAY_RESIZE(crowd->host, encounters->parts, muster->count) ||
        !ARRAY_RESERVE(crowd->host, encounters->keys, muster->count)) {
        crowd->short_of_memory = true;
        return;
    }
    for (uint32_t i = 0; i < muster->count; i++) {
        parts_of(muster)[i] =
            (Part){.fighter = muster->members[i], .position = combat_position(muster->combat, muster->members[i])};
        keep_fixed_part(muster, &parts_of(muster)[i]);
    }
    srt_casting_man_hard_points(muster, false);
    leave_to_squads(muster);
    cast_engagers(muster);
    cast_ambushers(muster);
    srt_casting_man_hard_points(muster, true);
    cast_the_rest(muster);
    srt_casting_hand_over(muster);
    for (uint32_t i = 0; i < muster->count; i++)
        if (parts_of(muster)[i].role != SORTIE_ROLE_COMPANION)
            give_order(muster, &parts_of(muster)[i]);
    warn_of_surplus(muster);
}
