// Choosing an encounter's flanker.
#include "combat/combat.h"

enum { LEAST_PRESSURE = 1 };                         // others who must be firing meanwhile
static const double FLANK_DISTANCE = 10, BEHIND = 4; // metres to the side of the target, and behind it
static const double PRESSURE_TIME = 4;               // seconds since its last shot, for one who keeps up the pressure
static const double IDLE_TIME = 10;                  // past this, being idle longer makes no difference

static bool may_flank(const Muster *muster, const Fighter *fighter) {
    const Order *order = &fighter->order;
    return fighter->type.flanks && fighter->target == muster->band->target && order->errand == ERRAND_NONE &&
           (order->role == SORTIE_ROLE_ENGAGER || order->role == SORTIE_ROLE_AMBUSHER) &&
           fighter->zone.region.form == SORTIE_REGION_NONE &&
           (fighter->plan.skill == SKILL_COMBAT || fighter->plan.skill == SKILL_AMBUSH) && fighter->stand.reached &&
           muster->now - fighter->stand.changed_at >= muster->combat->settings.post_dwell;
}

// The one who has gone longest without a shot, and of those the nearest. Null unless others will keep up the pressure.
static Fighter *choose_flanker(const Muster *muster, Vec3 flank) {
    Fighter *best = NULL;
    double most = -INFINITY;
    uint32_t pressing = 0;
    for (uint32_t i = 0; i < muster->count; i++) {
        Fighter *fighter = muster->members[i];
        if (fighter->order.errand == ERRAND_FLANK)
            return NULL;
        double idle = muster->now - fighter->gun.fired_at;
        double merit =
            MIN(idle, IDLE_TIME) - vec3_distance(combat_position(muster->combat, fighter), flank) / FLANK_DISTANCE;
        pressing += idle < PRESSURE_TIME || (fighter->plan.skill == SKILL_COMBAT && fighter->stand.reached);
        if (may_flank(muster, fighter) && merit > most) {
            most = merit;
            best = fighter;
        }
    }
    return best && pressing >= LEAST_PRESSURE + (uint32_t)(best->plan.skill == SKILL_COMBAT) ? best : NULL;
}

// Each try takes the other side from the last.
sortie_outcome srt_band_send_flanker(const Muster *muster) {
    Band *band = muster->band;
    Vec2 along = vec2_normalise(band->vector);
    Vec3 beside = shifted(band->position, vec2_left(along), band->flank_tries % 2 ? FLANK_DISTANCE : -FLANK_DISTANCE);
    Flank flank = {shifted(beside, along, -BEHIND), band->position, band->vector};
    Fighter *fighter = choose_flanker(muster, flank.point);
    sortie_outcome outcome = fighter ? srt_fighter_flank(muster->combat, fighter, &flank) : SORTIE_UNREACHABLE;
    band->flank_tries += fighter && outcome != SORTIE_PENDING;
    return outcome;
}
