// Going round the combat vector to a post on the target's flank.
#include "combat/combat.h"

static const double NEAR_WIDTH = 3, SPREAD = 0.35; // half the shape's width at the target, and its gain with each metre
static const double OVERHANG = 2;                  // metres that it reaches behind the target
static const double TOLL = 5;                      // for each metre within it
static const double WIDE_BERTH = 4, CLOSE_TOLL = 25;
static const double WIDE_ENOUGH = 0.5; // the cosine of the least angle from the vector, for a flank
static const double MOST_DETOUR = 35;

void srt_vector_outline(Vec3 target, Vec2 vector, Vec2 *corners) {
    Vec2 along = vec2_normalise(vector), across = vec2_left(along);
    Vec2 near = vec2_subtract(vec2_of(target), vec2_scale(along, OVERHANG)), far = vec2_add(vec2_of(target), vector);
    double far_width = NEAR_WIDTH + SPREAD * vec2_length(vector);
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

static bool find_way(const Self *self, const Flank *flank, sortie_location post, Byway *way) {
    Shape shape = {.target = flank->target};
    srt_vector_outline(flank->target, flank->vector, shape.corners);
    const Terrain *terrain = crowd_terrain(self->crowd, self->agent);
    BywayQuery query = {.terrain = terrain,
                        .from = crowd_place(self->crowd, self->agent),
                        .to = srt_map_locate(terrain->map, post, NULL),
                        .most_detour = MOST_DETOUR,
                        .toll = toll_of_vector,
                        .user = &shape};
    self->crowd->short_of_memory |= !srt_byway_find(&query, way);
    return way->found && way->length > 0 && 1 - way->toll / TOLL / way->length >= self->rules->min_flank_rating;
}

sortie_outcome srt_fighter_flank(Combat *combat, Fighter *fighter, const Flank *flank) {
    Self self;
    if (!srt_self_make(combat, fighter, &self) || !self.target)
        return SORTIE_UNREACHABLE;
    sortie_choice choice = srt_self_query(&self, srt_stock_query_name(QUERY_FLANK), &flank->point);
    if (choice.outcome != SORTIE_COMPLETE && choice.outcome != SORTIE_PARTIAL)
        return choice.outcome;
    Byway way;
    if (vec2_dot(direction_between(flank->target, choice.location.position), vec2_normalise(flank->vector)) >
            WIDE_ENOUGH ||
        !find_way(&self, flank, choice.location, &way) || !srt_self_take_post(&self, &choice, SORTIE_REASON_FLANKING))
        return SORTIE_UNREACHABLE;
    Order *order = srt_fighter_cast(combat, fighter, SORTIE_ROLE_FLANKER, QUERY_ENGAGE);
    order->errand = ERRAND_FLANK;
    order->way = way;
    fighter->stand.serial = order->serial;
    return SORTIE_COMPLETE;
}
