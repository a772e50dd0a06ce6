// Sending a flanker round the combat vector: a shape that widens from the target toward those who fight it.
#include "combat/combat.h"

enum { LEAST_PRESSURE = 1 };                       // others who must be firing meanwhile
static const double NEAR_WIDTH = 3, SPREAD = 0.35; // half the shape's width at the target, and its gain with each metre
static const double OVERHANG = 2;                  // metres that it reaches behind the target
static const double TOLL = 5;                      // for each metre within it
static const double WIDE_BERTH = 4, CLOSE_TOLL = 25;
static const double FLANK_DISTANCE = 10, BEHIND = 4; // metres to the side of the target, and behind it
static const double WIDE_ENOUGH = 0.5;               // the cosine of the least angle from the vector, for a flank
static const double MOST_DETOUR = 35;
static const double PRESSURE_TIME = 4; // seconds since its last shot, for one who keeps up the pressure
static const double IDLE_TIME = 10;    // past this, being idle longer makes no difference

void srt_band_outline_vector(const Band *band, Vec2 *corners) {
    Vec2 along = vec2_normalise(band->vector), across = vec2_left(along), target = vec2_of(band->position);
    Vec2 near = vec2_subtract(target, vec2_scale(along, OVERHANG)), far = vec2_add(target, band->vector);
    double far_width = NEAR_WIDTH + SPREAD * vec2_length(band->vector);
    corners[0] = vec2_subtract(near, vec2_scale(across, NEAR_WIDTH));
    corners[1] = vec2_subtract(far, vec2_scale(across, far_width));
    corners[2] = vec2_add(far, vec2_scale(across, far_width));
    corners[3] = vec2_add(near, vec2_scale(across, NEAR_WIDTH));
}

typedef struct Shape {
    Vec2 corners[VECTOR_CORNERS];
    Vec3 target;
} Shape;

// Passing close by the target is no way round it, whichever side that is on.
static double toll_of_vector(void *user, Vec3 position) {
    const Shape *shape = user;
    if (vec3_distance(position, shape->target) < WIDE_BERTH)
        return CLOSE_TOLL;
    for (uint32_t i = 0; i < VECTOR_CORNERS; i++)
        if (vec2_side(shape->corners[i], shape->corners[corner_after(i, VECTOR_CORNERS)], vec2_of(position)) < 0)
            return 0;
    return TOLL;
}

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

static bool find_way(const Muster *muster, const Self *self, sortie_location post, Byway *way) {
    Shape shape = {.target = muster->band->position};
    srt_band_outline_vector(muster->band, shape.corners);
    const Terrain *terrain = crowd_terrain(self->crowd, self->agent);
    BywayQuery query = {terrain,
                        crowd_place(self->crowd, self->agent),
                        srt_map_locate(terrain->map, post, NULL),
                        MOST_DETOUR,
                        toll_of_vector,
                        &shape};
    self->crowd->short_of_memory |= !srt_byway_find(&query, way);
    return way->found && way->length > 0 && 1 - way->toll / TOLL / way->length >= muster->rules->min_flank_rating;
}

// Each try takes the other side from the last.
sortie_outcome srt_band_send_flanker(const Muster *muster) {
    Band *band = muster->band;
    Vec2 along = vec2_normalise(band->vector);
    Vec3 flank =
        shifted(shifted(band->position, vec2_left(along), band->flank_tries % 2 ? FLANK_DISTANCE : -FLANK_DISTANCE),
                along, -BEHIND);
    Fighter *fighter = choose_flanker(muster, flank);
    Self self;
    if (!fighter || !srt_self_make(muster->combat, fighter, &self) || !self.target)
        return SORTIE_UNREACHABLE;
    sortie_choice choice = srt_self_query(&self, srt_stock_query_name(QUERY_FLANK), &flank);
    if (choice.outcome == SORTIE_PENDING)
        return SORTIE_PENDING;
    band->flank_tries++;
    Byway way;
    if ((choice.outcome != SORTIE_COMPLETE && choice.outcome != SORTIE_PARTIAL) ||
        vec2_dot(direction_between(band->position, choice.location.position), along) > WIDE_ENOUGH ||
        !find_way(muster, &self, choice.location, &way) || !srt_self_take_post(&self, &choice, SORTIE_REASON_FLANKING))
        return SORTIE_UNREACHABLE;
    Order *order = srt_fighter_cast(muster->combat, fighter, SORTIE_ROLE_FLANKER, QUERY_ENGAGE);
    order->errand = ERRAND_FLANK;
    order->way = way;
    fighter->stand.serial = order->serial;
    return SORTIE_COMPLETE;
}
