// Who mans which hard point. Costs are in metres.
#include "combat/combat.h"

static const double BACKWARD_PRICE = 2; // for each metre that the hard point lies further from the target
static const double RANGE_PRICE = 0.5;  // for each metre by which it is out of the weapon's liked range
static const double BORN_DEFENDER = 30, POACHING = 40;
static const double KILL_ZONE_MARGIN = 1.5;
static const double HANDOVER_DETOUR = 1.4; // a hard point this little out of a newcomer's way is on its way

static Part *parts_of(const Muster *muster) {
    return muster->combat->encounters.parts.items;
}

static double walk_to(const Muster *muster, const Part *part, Vec3 position) {
    Crowd *crowd = muster->combat->tactics->crowd;
    const Agent *agent = crowd_agent(crowd, part->fighter->id);
    const Terrain *terrain = crowd_terrain(crowd, agent);
    Stretch stretch =
        srt_stretch_find(crowd, terrain, crowd_place(crowd, agent), srt_terrain_locate_near(terrain, position));
    return stretch.arrives ? stretch.length : INFINITY;
}

// The centre may be in the air or on an island, so the way in from this side is tried too.
static double walk_into(const Muster *muster, const Part *part, const sortie_region *region) {
    if (region_holds(region, part->position))
        return 0;
    double length = walk_to(muster, part, region->centre);
    return isinf(length) ? walk_to(muster, part, srt_region_clamp(region, part->position)) : length;
}

static double price_of(const Muster *muster, const Part *part, const sortie_region *region) {
    const Fighter *fighter = part->fighter;
    double cost = walk_into(muster, part, region) + (fighter->order.hard_point ? POACHING : 0) -
                  (fighter->type.role == SORTIE_ROLE_DEFENDER ? BORN_DEFENDER : 0);
    if (!muster->band->target)
        return cost;
    double range = vec3_distance(region->centre, muster->band->position);
    return cost + RANGE_PRICE * fabs(range - CLAMP(range, fighter->type.least_range, fighter->type.most_range)) +
           BACKWARD_PRICE * MAX(range - vec3_distance(part->position, muster->band->position), 0.0);
}

static bool is_fortification(const sortie_hard_point_settings *point) {
    return point->kill_zone.near_width > 0 || point->kill_zone.far_width > 0;
}

static bool kill_zone_holds(const sortie_kill_zone *zone, Vec3 position, double margin) {
    Vec2 axis = vec2_of(vec3_subtract(zone->to, zone->from));
    double length = vec2_length(axis),
           along = vec2_dot(vec2_of(vec3_subtract(position, zone->from)), vec2_normalise(axis));
    double share = length > 0 ? CLAMP(along / length, 0.0, 1.0) : 0;
    Vec3 offset = vec3_subtract(position, vec3_lerp(zone->from, zone->to, share));
    return along >= -margin && along <= length + margin &&
           fabs(vec2_cross(vec2_normalise(axis), vec2_of(offset))) <=
               (zone->near_width + (zone->far_width - zone->near_width) * share) / 2 + margin &&
           fabs(offset.y) <= (zone->near_height + (zone->far_height - zone->near_height) * share) / 2 + margin;
}

static bool lives_near(const Muster *muster, const Fighter *fighter, const sortie_hard_point_settings *point) {
    return !is_fortification(point) ||
           sortie_region_get_distance(&point->region, fighter->home) < muster->combat->squads.settings.holding_range;
}

// Those who man it already hold on until the target is clearly out.
static bool has_target_in_kill_zone(const Muster *muster, uint64_t id, const sortie_hard_point_settings *point) {
    for (uint32_t i = 0; i < muster->count; i++) {
        const Fighter *fighter = muster->members[i];
        const Sighting *target = combat_recall(muster->combat, fighter, fighter->target);
        if (target && lives_near(muster, fighter, point) && fighter->plan.skill != SKILL_PANIC &&
            kill_zone_holds(&point->kill_zone, target->position,
                            fighter->order.hard_point == id ? KILL_ZONE_MARGIN : 0))
            return true;
    }
    return false;
}

// While all is calm only the least are posted, and never one who has a routine to keep.
static bool is_free_to_defend(const Muster *muster, const Part *part, bool to_the_most) {
    const Fighter *fighter = part->fighter;
    if (part->is_cast || fighter->type.role == SORTIE_ROLE_ENGAGER || !fighter_has_gun(fighter))
        return false;
    if (fighter->alert == SORTIE_ALERT_COMBAT || fighter->alert == SORTIE_ALERT_SEARCH)
        return true;
    return !to_the_most && crowd_agent(muster->combat->tactics->crowd, fighter->id)->routine.tasks.count == 0;
}

// Of those who hold it now, the born defenders stay, and then the hindmost, which frees those in front.
static Part *find_incumbent(const Muster *muster, uint64_t point, bool to_the_most) {
    Part *best = NULL;
    double most = -1;
    for (Part *part = parts_of(muster); part < parts_of(muster) + muster->count; part++) {
        double merit = vec3_distance(part->position, muster->band->position) +
                       (part->fighter->type.role == SORTIE_ROLE_DEFENDER ? BORN_DEFENDER : 0);
        if (part->fighter->order.hard_point == point && is_free_to_defend(muster, part, to_the_most) && merit > most) {
            most = merit;
            best = part;
        }
    }
    return best;
}

// A search keeps the defenders that it began with, and takes no more than it must.
static Part *find_recruit(const Muster *muster, const sortie_hard_point_settings *point, bool to_the_most) {
    Part *best = NULL;
    double least = INFINITY;
    for (Part *part = parts_of(muster); part < parts_of(muster) + muster->count; part++) {
        if (!is_free_to_defend(muster, part, to_the_most) || !lives_near(muster, part->fighter, point) ||
            (to_the_most && part->fighter->alert != SORTIE_ALERT_COMBAT))
            continue;
        double cost = price_of(muster, part, &point->region);
        if (cost < least) {
            least = cost;
            best = part;
        }
    }
    return best;
}

static void man(const Muster *muster, uint32_t slot, bool to_the_most, bool recruits) {
    const Pool *points = &muster->combat->encounters.hard_points;
    const sortie_hard_point_settings *point = pool_at(points, slot);
    if (!hard_point_serves(point, muster->band))
        return;
    uint64_t id = pool_id_at(points, slot);
    if (is_fortification(point) && !has_target_in_kill_zone(muster, id, point))
        return;
    uint32_t count = 0;
    for (uint32_t i = 0; i < muster->count; i++)
        count += parts_of(muster)[i].hard_point == id;
    for (; count < (to_the_most || is_fortification(point) ? point->most : point->least); count++) {
        Part *part = recruits ? find_recruit(muster, point, to_the_most) : find_incumbent(muster, id, to_the_most);
        if (!part)
            return;
        part->role = SORTIE_ROLE_DEFENDER;
        part->hard_point = id;
        part->is_cast = true;
    }
}

void srt_casting_man_hard_points(const Muster *muster, bool to_the_most) {
    for (int recruits = 0; recruits < 2; recruits++)
        for (uint32_t slot = 0; slot < pool_slot_count(&muster->combat->encounters.hard_points); slot++)
            man(muster, slot, to_the_most, recruits);
}

static bool is_on_the_way(const Muster *muster, const Part *newcomer, const Part *defender) {
    const sortie_hard_point_settings *point = pool_get(&muster->combat->encounters.hard_points, defender->hard_point);
    Vec3 target = muster->band->position;
    if (vec3_distance(newcomer->position, target) <= vec3_distance(defender->position, target))
        return false;
    double onward = walk_to(muster, defender, target);
    return !isinf(onward) &&
           walk_into(muster, newcomer, &point->region) + onward <= HANDOVER_DETOUR * walk_to(muster, newcomer, target);
}

static bool can_push(const Part *defender) {
    const Fighter *fighter = defender->fighter;
    return defender->hard_point && fighter->order.hard_point == defender->hard_point && fighter->stand.reached &&
           fighter->type.role == SORTIE_ROLE_NONE && fighter->alert == SORTIE_ALERT_COMBAT;
}

// A newcomer who would pass a hard point on its way to the fight takes it over, and the one who held it pushes on.
void srt_casting_hand_over(const Muster *muster) {
    Part *parts = parts_of(muster), *end = parts + muster->count;
    for (Part *newcomer = parts; newcomer < end && muster->band->target; newcomer++) {
        const Fighter *fighter = newcomer->fighter;
        if (newcomer->role != SORTIE_ROLE_ENGAGER || fighter->order.role != SORTIE_ROLE_NONE ||
            fighter->type.role != SORTIE_ROLE_NONE || fighter->zone.region.form != SORTIE_REGION_NONE ||
            !fighter_has_gun(fighter))
            continue;
        Part *defender = parts;
        while (defender < end && !(can_push(defender) && is_on_the_way(muster, newcomer, defender)))
            defender++;
        if (defender == end)
            continue;
        newcomer->role = SORTIE_ROLE_DEFENDER;
        newcomer->hard_point = defender->hard_point;
        defender->role = SORTIE_ROLE_ENGAGER;
        defender->hard_point = 0;
        defender->surplus = newcomer->surplus;
        newcomer->surplus = false;
    }
}
