// Putting searchers on loops, and passing them from one to another. Costs are in metres.
#include "combat/combat.h"

static const double SHARP_TURN = -0.2; // the cosine of a turn that a searcher would rather not make
static const double TURN_PRICE = 40;
static const double HEAT_PRICE = 0.2, HOTTEST = 60; // for each second that a loop has gone unwalked
static const double LEAST_WALK = 2.5;               // a point nearer than this is too near to line up on
static const double JUNCTION = 4;                   // loops that pass this near to each other meet
static const double MUCH_HOTTER = 15;               // seconds

// Generated loops come first, and then the slots of the authored ones.
static uint32_t count_slots(const Combat *combat) {
    return MOST_GENERATED_LOOPS + pool_slot_count(&combat->encounters.loops);
}

static bool is_generated(const Band *band, uint64_t id) {
    return id <= band->loop_count;
}

static Loop *loop_named(const Combat *combat, Band *band, uint64_t id) {
    if (!band || id == 0)
        return NULL;
    Loop *loop = is_generated(band, id) ? &band->loops[id - 1] : pool_get(&combat->encounters.loops, id);
    return loop && loop->encounter == band->encounter ? loop : NULL;
}

static uint64_t id_at(const Combat *combat, uint32_t slot) {
    return slot < MOST_GENERATED_LOOPS ? slot + 1 : pool_id_at(&combat->encounters.loops, slot - MOST_GENERATED_LOOPS);
}

Loop *srt_loops_find(const Combat *combat, const Fighter *fighter) {
    return fighter->order.role == SORTIE_ROLE_SEARCHER
               ? loop_named(combat, srt_band_find(combat, fighter), fighter->beat.loop)
               : NULL;
}

static double distance_to_loop(const Loop *loop, Vec3 position) {
    double least = INFINITY;
    for (uint32_t i = 0; i < loop->count; i++)
        least = MIN(least, vec3_distance(loop->points[i], position));
    return least;
}

static uint32_t point_after(const Loop *loop, uint32_t point, bool backward) {
    return (point + (backward ? loop->count - 1 : 1)) % loop->count;
}

// How many walk a loop, and one of them.
static uint32_t count_walkers(const Combat *combat, const Band *band, uint64_t loop, const Fighter **one) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < combat->fighters.count; i++) {
        const Fighter *fighter = registry_at(&combat->fighters, i);
        if (fighter->beat.loop == loop && fighter->order.role == SORTIE_ROLE_SEARCHER &&
            srt_band_find(combat, fighter) == band) {
            *one = fighter;
            count++;
        }
    }
    return count;
}

typedef struct Entry {
    double cost;
    uint64_t loop;
    uint32_t point;
    bool backward;
} Entry;

static double price_turn(Vec2 from, Vec2 to) {
    return vec2_dot(from, to) < SHARP_TURN ? TURN_PRICE : 0;
}

// All on one loop go the same way round, so that they pair up and never meet head on.
static void consider_loop(const Self *self, Band *band, uint64_t id, double reach, Entry *best) {
    const Loop *loop = loop_named(self->combat, band, id);
    const Fighter *partner = NULL;
    if (!loop || distance_to_loop(loop, self->position) > reach ||
        count_walkers(self->combat, band, id, &partner) >= loop->most)
        return;
    const Terrain *terrain = crowd_terrain(self->crowd, self->agent);
    double chill = HEAT_PRICE * (HOTTEST - MIN(self->now - loop->walked_at, HOTTEST));
    for (uint32_t point = 0; point < loop->count; point++) {
        if (chill + vec3_distance(self->position, loop->points[point]) >= best->cost)
            continue;
        Place place = srt_terrain_locate_near(terrain, loop->points[point]);
        Stretch approach = srt_stretch_find(self->crowd, terrain, crowd_place(self->crowd, self->agent), place);
        if (!approach.arrives || approach.length <= LEAST_WALK || !srt_self_may_head(self, approach.leaving))
            continue;
        for (int backward = 0; backward < 2; backward++) {
            if (partner ? partner->beat.backward != backward : backward && is_generated(band, id))
                continue;
            Stretch onward =
                srt_stretch_find(self->crowd, terrain, place,
                                 srt_terrain_locate_near(terrain, loop->points[point_after(loop, point, backward)]));
            double cost = chill + approach.length + price_turn(self->fighter->beat.heading, approach.leaving) +
                          price_turn(approach.arriving, onward.leaving);
            if (cost < best->cost)
                *best = (Entry){cost, id, point, backward};
        }
    }
}

static void enter(const Self *self, Band *band, Entry entry) {
    Beat *beat = &self->fighter->beat;
    beat->loop = entry.loop;
    beat->next = entry.point;
    beat->backward = entry.backward;
    loop_named(self->combat, band, entry.loop)->walked_at = self->now;
}

// Heat only ever chooses among ways that lead on.
void srt_loops_pass_point(Self *self) {
    Beat *beat = &self->fighter->beat;
    Band *band = srt_band_find(self->combat, self->fighter);
    Loop *loop = srt_loops_find(self->combat, self->fighter);
    Entry best = {.cost = TURN_PRICE};
    for (uint32_t slot = 0; slot < count_slots(self->combat); slot++) {
        const Loop *other = loop_named(self->combat, band, id_at(self->combat, slot));
        if (other && other != loop && self->now - other->walked_at > MUCH_HOTTER)
            consider_loop(self, band, id_at(self->combat, slot), JUNCTION, &best);
    }
    loop->walked_at = self->now;
    beat->next = point_after(loop, beat->next, beat->backward);
    if (best.loop)
        enter(self, band, best);
}

static bool has_authored_loop(const Muster *muster, Vec3 around) {
    for (uint32_t slot = MOST_GENERATED_LOOPS; slot < count_slots(muster->combat); slot++) {
        const Loop *loop = loop_named(muster->combat, muster->band, id_at(muster->combat, slot));
        if (loop && distance_to_loop(loop, around) < 2 * muster->rules->search_radius)
            return true;
    }
    return false;
}

static void lay_loops(const Muster *muster, const Self *self) {
    Band *band = muster->band;
    uint32_t searchers = 0;
    for (uint32_t i = 0; i < muster->count; i++) {
        searchers +=
            muster->members[i]->alert == SORTIE_ALERT_SEARCH && muster->members[i]->order.role != SORTIE_ROLE_DEFENDER;
        muster->members[i]->beat.loop = 0;
    }
    band->has_loops = true;
    band->loop_count = 0;
    if (!has_authored_loop(muster, self->fighter->lead))
        srt_band_plan_loops(muster, crowd_terrain(self->crowd, self->agent), self->fighter->lead, searchers);
}

// One searcher a turn. One who finds no loop with room stands guard, and asks again when that pause is over.
void srt_band_search(const Muster *muster) {
    for (uint32_t i = 0; i < muster->count; i++) {
        Fighter *fighter = muster->members[i];
        Self self;
        if (fighter->order.role != SORTIE_ROLE_SEARCHER || fighter->plan.skill != SKILL_SEARCH ||
            muster->now < fighter->beat.asks_at || srt_loops_find(muster->combat, fighter) ||
            !srt_self_make(muster->combat, fighter, &self))
            continue;
        if (!muster->band->has_loops)
            lay_loops(muster, &self);
        fighter->beat.asks_at = muster->now + muster->combat->settings.inspect_time;
        Entry best = {.cost = INFINITY};
        for (uint32_t slot = 0; slot < count_slots(muster->combat); slot++)
            consider_loop(&self, muster->band, id_at(muster->combat, slot), 3 * muster->rules->search_radius, &best);
        if (best.loop)
            enter(&self, muster->band, best);
        return;
    }
}
