// Keeping a target on the move: engagers advance on it, and one who camps gets grenades and flankers.
#include "combat/combat.h"

static const double RETRY_TIME = 1;      // seconds after nobody was found for a job
static const double BREATHER = 1.2;      // at a post, between bounds
static const double STALL_TIME = 5;      // after an advance has failed
static const double WORTH_ADVANCING = 5; // metres beyond its least range
static const double BLAST_MARGIN = 1;    // metres
static const double GRENADE_WAIT = 4.5;  // seconds after one is ordered, for which nobody is sent forward
static const double ARC_PRICE = 2;       // metres of distance that a metre of height in a throw is as bad as

static bool is_due(const Muster *muster, double since, double interval) {
    return interval > 0 && muster->now - since >= interval;
}

static bool is_available(const Muster *muster, const Fighter *fighter) {
    return fighter->target == muster->band->target && fighter->plan.skill == SKILL_COMBAT &&
           fighter->order.errand == ERRAND_NONE && fighter->order.role != SORTIE_ROLE_OWN &&
           fighter->order.role != SORTIE_ROLE_COMPANION;
}

static bool may_advance(const Muster *muster, const Fighter *fighter) {
    return is_available(muster, fighter) && fighter->order.role == SORTIE_ROLE_ENGAGER &&
           fighter->zone.region.form == SORTIE_REGION_NONE && muster->now - fighter->stalled_at > STALL_TIME &&
           muster->now > muster->band->blast_at;
}

static double room_to_advance(const Muster *muster, const Fighter *fighter) {
    return vec3_distance(combat_position(muster->combat, fighter), muster->band->position) - fighter->type.least_range;
}

static bool has_rested(const Muster *muster, const Fighter *fighter) {
    return fighter->stand.reached && muster->now - fighter->stand.changed_at > BREATHER;
}

// All the engagers go if the target has not shown itself for a while, or is picking them off from afar.
static void close_in(const Muster *muster) {
    const Band *band = muster->band;
    bool is_stale = is_due(muster, band->known_at, muster->rules->stale_time);
    for (uint32_t i = 0; i < muster->count; i++) {
        Fighter *fighter = muster->members[i];
        if (!may_advance(muster, fighter) || fighter->order.surplus)
            continue;
        bool is_sniped = muster->now < band->sniped_until &&
                         room_to_advance(muster, fighter) > fighter->type.most_range - fighter->type.least_range;
        if ((is_stale && has_rested(muster, fighter)) ||
            (is_sniped && (has_rested(muster, fighter) || !fighter->stand.reached)))
            fighter->order.errand = ERRAND_ADVANCE;
    }
}

static bool order_advance(const Muster *muster) {
    Fighter *hindmost = NULL;
    double most = WORTH_ADVANCING;
    for (uint32_t i = 0; i < muster->count; i++) {
        Fighter *fighter = muster->members[i];
        double room = room_to_advance(muster, fighter);
        if (may_advance(muster, fighter) && !fighter->order.surplus && has_rested(muster, fighter) && room > most) {
            most = room;
            hindmost = fighter;
        }
    }
    if (hindmost)
        hindmost->order.errand = ERRAND_ADVANCE;
    return hindmost != NULL;
}

// Where friends are going counts as much as where they are.
static bool would_hit_a_friend(const Muster *muster) {
    const Tactics *tactics = muster->combat->tactics;
    Vec3 mark = muster->band->position;
    double reach = muster->rules->blast_radius + BLAST_MARGIN;
    for (RosterWalk walk = srt_roster_walk(&tactics->roster, mark, reach + muster->combat->settings.advance_stride);
         srt_roster_next(&walk);) {
        Vec3 here = walk.presence->position, there = agent_destination(crowd_agent(tactics->crowd, walk.presence->id));
        Vec3 nearest = vec3_lerp(here, there, vec2_project(vec2_of(here), vec2_of(there), vec2_of(mark)));
        if (tactics->roster.relations[muster->band->faction][walk.presence->faction] != SORTIE_HOSTILE &&
            vec3_distance(nearest, mark) < reach)
            return true;
    }
    return false;
}

static sortie_outcome order_grenade(const Muster *muster) {
    Fighter *best = NULL;
    double least = INFINITY;
    bool undecided = false;
    if (would_hit_a_friend(muster))
        return SORTIE_UNREACHABLE;
    for (uint32_t i = 0; i < muster->count; i++) {
        Fighter *fighter = muster->members[i];
        double distance = vec3_distance(combat_position(muster->combat, fighter), muster->band->position);
        Self self;
        sortie_action arc;
        if (!is_available(muster, fighter) || !fighter->stand.reached || fighter->grenades == 0 ||
            distance > MIN(fighter->type.throw_range, least) || !srt_self_make(muster->combat, fighter, &self))
            continue;
        Finding finding = srt_self_find_arc(&self, self.position, muster->band->position, &arc);
        undecided |= finding == FINDING_UNKNOWN;
        if (finding == FINDING_YES && distance + ARC_PRICE * arc.rise < least) {
            least = distance + ARC_PRICE * arc.rise;
            best = fighter;
        }
    }
    if (best) {
        best->order.errand = ERRAND_THROW;
        muster->band->blast_at = muster->now + GRENADE_WAIT;
    }
    return best ? SORTIE_COMPLETE : undecided ? SORTIE_PENDING : SORTIE_UNREACHABLE;
}

static void restart(const Muster *muster, double *timer, sortie_outcome outcome) {
    if (outcome != SORTIE_PENDING)
        *timer = outcome == SORTIE_COMPLETE ? muster->now : *timer + RETRY_TIME;
}

static void aim_vector(const Muster *muster) {
    Band *band = muster->band;
    Vec2 sum = {0, 0};
    double distances = 0, count = 0;
    for (uint32_t i = 0; i < muster->count; i++) {
        const Fighter *fighter = muster->members[i];
        if (fighter->target != band->target || fighter->order.holds_fire || fighter->order.role == SORTIE_ROLE_FLANKER)
            continue;
        Vec3 position = combat_position(muster->combat, fighter);
        sum = vec2_add(sum, direction_between(band->position, position));
        distances += vec3_distance(band->position, position);
        count++;
    }
    band->vector = vec2_scale(vec2_normalise(sum), count > 0 ? distances / count : 0);
}

static void cover_the_movers(const Muster *muster) {
    bool anyone_moves = false;
    for (uint32_t i = 0; i < muster->count; i++)
        anyone_moves |= !muster->members[i]->squad && (muster->members[i]->order.errand == ERRAND_ADVANCE ||
                                                       muster->members[i]->order.errand == ERRAND_FLANK);
    for (uint32_t i = 0; i < muster->count; i++)
        if (!muster->members[i]->squad)
            muster->members[i]->order.suppresses = anyone_moves && is_available(muster, muster->members[i]);
}

void srt_band_press(const Muster *muster) {
    Band *band = muster->band;
    const sortie_encounter_settings *rules = muster->rules;
    if (!band->target)
        return;
    if (vec3_distance(band->camp, band->position) > rules->camp_radius) {
        band->camp = band->position;
        band->grenade_timer = band->flank_timer = muster->now;
    }
    aim_vector(muster);
    close_in(muster);
    if (is_due(muster, band->advance_timer, rules->advance_time))
        restart(muster, &band->advance_timer, order_advance(muster) ? SORTIE_COMPLETE : SORTIE_UNREACHABLE);
    if (is_due(muster, band->grenade_timer, rules->grenade_time))
        restart(muster, &band->grenade_timer, order_grenade(muster));
    if (is_due(muster, band->flank_timer, rules->flank_time) && muster->now > band->blast_at)
        restart(muster, &band->flank_timer, srt_band_send_flanker(muster));
    cover_the_movers(muster);
}
