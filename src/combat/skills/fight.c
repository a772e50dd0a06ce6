// Fighting from a post, in cover or in the open; and advancing when no post will do.
#include "combat/combat.h"

enum { ADVANCE_STARTING, ADVANCE_TO_COVER, ADVANCE_IN_THE_OPEN };
static const double RANGE_SLACK = 7;       // metres past its liked range at which one who roams thinks of moving
static const double FAR_BEYOND_RANGE = 30; // and past which no post is worth looking for yet
static const double FIRING_PATIENCE = 1;   // seconds without a line of fire
static const double SETTLED_SPEED = 1.5;   // cover from a faster target would not last
static const double EXPOSED_PATIENCE = 0.5;
static const double STALL_TIME = 5; // seconds after an advance has failed, before it tries by itself again
static const double LEAST_STRIDE = 2, STRIDE_TOLERANCE = 1;

static bool may_roam(const Self *self) {
    return srt_self_region(self).form == SORTIE_REGION_NONE && self->fighter->type.role != SORTIE_ROLE_DEFENDER &&
           !self->fighter->order.keeps_formation;
}

static bool try_to_advance(Self *self) {
    if (!may_roam(self) || self->now - self->fighter->stalled_at < STALL_TIME)
        return false;
    self->fighter->order.errand = ERRAND_ADVANCE;
    return true;
}

static void note_line_of_fire(Self *self) {
    Fighter *fighter = self->fighter;
    Verdict verdict = srt_cover_verdict(&self->tactics->cover, self->seeker, self->seeker->hold.post.id);
    bool friend_in_line =
        fighter->gun.blocked_since != NEVER && self->now - fighter->gun.blocked_since > FIRING_PATIENCE;
    if (!friend_in_line && (!verdict.known || verdict.opening != SORTIE_OPENING_NONE ||
                            self->now - fighter->gun.fired_at < FIRING_PATIENCE))
        fighter->stand.could_fire_at = self->now;
}

// What is wrong with a post that is still safe enough to stay at.
static sortie_reason find_flaw(const Self *self) {
    const Fighter *fighter = self->fighter;
    const Stand *stand = &fighter->stand;
    if (stand->serial != fighter->order.serial)
        return SORTIE_REASON_ORDERED;
    if (self->now - stand->could_fire_at > FIRING_PATIENCE)
        return SORTIE_REASON_NO_LINE_OF_FIRE;
    if (may_roam(self) &&
        vec3_distance(self_post(self), self->target->position) > fighter->type.most_range + RANGE_SLACK)
        return SORTIE_REASON_OUT_OF_RANGE;
    bool lacks_cover = fighter->type.takes_cover && !(self->seeker->hold.needs & NEEDS_PROTECTION);
    return lacks_cover && stand->reached && vec2_length(self->target->velocity) < SETTLED_SPEED
               ? SORTIE_REASON_IN_THE_OPEN
               : SORTIE_REASON_NONE;
}

// Cover that was not to be had will hardly turn up while the target keeps still.
static bool has_looked_in_vain(const Self *self) {
    const Stand *stand = &self->fighter->stand;
    return !self->fighter->squad && stand->reviewed_at - stand->changed_at >= self->settings->post_dwell &&
           self->now - stand->reviewed_at < self->settings->post_dwell &&
           vec3_distance(self->target->position, stand->against) <= self->settings->still_distance;
}

// One who ran out of sight is hardly where it was last seen, and a post chosen against that place would not last.
static bool awaits_news(const Self *self) {
    double age = self->now - self->target->known_at;
    return !self->fighter->squad && vec2_length(self->target->velocity) >= SETTLED_SPEED &&
           age > self->settings->peek_time && age < self->settings->post_dwell;
}

static sortie_reason find_reason_to_move(const Self *self) {
    const Stand *stand = &self->fighter->stand;
    double since_review = self->now - stand->reviewed_at;
    if (!self_has_post(self) || (self_is_free(self) && !stand->reached && !srt_self_is_dwelling(self)))
        return SORTIE_REASON_NO_POST;
    if (srt_self_must_leave_post(self))
        return since_review > (stand->reached ? EXPOSED_PATIENCE : self->settings->review_interval)
                   ? self->seeker->hold.fault
                   : SORTIE_REASON_NONE;
    sortie_region region = srt_self_region(self);
    bool is_newly_ordered = stand->serial != self->fighter->order.serial;
    if (!region_holds(&region, self_post(self)) && (is_newly_ordered || since_review > self->settings->review_interval))
        return SORTIE_REASON_ORDERED;
    if (self->fighter->order.role == SORTIE_ROLE_COVERER || since_review < self->settings->review_interval ||
        !srt_self_may_change_post(self) || awaits_news(self))
        return SORTIE_REASON_NONE;
    sortie_reason flaw = find_flaw(self);
    return flaw == SORTIE_REASON_IN_THE_OPEN && has_looked_in_vain(self) ? SORTIE_REASON_NONE : flaw;
}

// One who is flanked at its post wants the nearest safety. Else it wants what its role does.
static StockQuery choose_query(const Self *self, sortie_reason reason) {
    const Fighter *fighter = self->fighter;
    if (reason == SORTIE_REASON_EXPOSED && fighter->stand.reached && fighter->order.query != QUERY_LINE)
        return QUERY_TAKE_COVER;
    bool is_confined = fighter->zone.region.form != SORTIE_REGION_NONE;
    StockQuery query = is_confined ? QUERY_DEFEND : fighter->order.query;
    if (fighter->type.takes_cover)
        return query;
    // Each of these is followed by its form for the open.
    return query + (query == QUERY_ENGAGE || query == QUERY_DEFEND || query == QUERY_LINE);
}

static void change_post(Self *self, sortie_reason reason) {
    const Order *order = &self->fighter->order;
    if (self_target_distance(self) > self->fighter->type.most_range + FAR_BEYOND_RANGE && try_to_advance(self))
        return;
    self_clear(self);
    self->fighter->gun.blocked_since = NEVER;
    self->fighter->plan.serial = order->serial;
    srt_self_push_cover(self, choose_query(self, reason), reason, order->has_point ? &order->point : NULL)->fires =
        true;
}

// No post was to be had. One who is outside its region makes for it, since its ground may not be in reach yet.
static void make_do(Self *self) {
    sortie_region region = srt_self_region(self);
    bool keeps_firing = self->target->visible && self_target_distance(self) < self->fighter->type.most_range;
    if (!keeps_firing && try_to_advance(self))
        return;
    if (!region_holds(&region, self->position) && self->now - self->fighter->stalled_at > STALL_TIME) {
        self->fighter->stalled_at = self->now;
        srt_self_leave_post(self);
        srt_self_push_at(self, SORTIE_BEHAVIOUR_MOVE_TO, region.centre)->fires = true;
        return;
    }
    srt_self_hold_ground(self);
    self->fighter->stand.reached = self_has_post(self);
}

static bool wants_combat(const Self *self) {
    return self->target && self->fighter->order.errand != ERRAND_ADVANCE;
}

static void fight(Self *self) {
    const Fighter *fighter = self->fighter;
    bool is_homing = !self_is_free(self) && fighter->plan.frames[0].behaviour.kind == SORTIE_BEHAVIOUR_MOVE_TO;
    if (srt_self_is_choosing(self) && fighter->plan.serial != fighter->order.serial)
        self_clear(self);
    if (srt_self_is_choosing(self) || is_homing)
        return;
    if (fighter->order.role == SORTIE_ROLE_NONE || fighter->order.role == SORTIE_ROLE_SEARCHER) {
        self_look_at(self, sighting_threat(self->target)); // it has yet to be cast
        return;
    }
    note_line_of_fire(self);
    sortie_reason reason = SORTIE_REASON_NONE;
    if (self_take_failure(self, SORTIE_BEHAVIOUR_TAKE_COVER))
        make_do(self);
    else
        reason = find_reason_to_move(self);
    if (reason != SORTIE_REASON_NONE)
        change_post(self, reason);
    else if (self_is_free(self) && self_has_post(self) && !fighter->stand.reached)
        srt_self_push_way_to_post(self)->fires = true;
    else if (self_is_free(self) && self_take_failure(self, SORTIE_BEHAVIOUR_PEEK_AND_FIRE))
        srt_self_push(self, SORTIE_BEHAVIOUR_RELOAD)->behaviour.crouches = fighter->type.takes_cover;
    else if (self_is_free(self))
        srt_self_push(self, SORTIE_BEHAVIOUR_PEEK_AND_FIRE);
}

static bool wants_to_advance(const Self *self) {
    return self->target != NULL;
}

static void end_advance(Self *self, bool stalled) {
    Fighter *fighter = self->fighter;
    fighter->order.errand = ERRAND_NONE;
    fighter->stalled_at = stalled ? self->now : fighter->stalled_at;
    fighter->plan.phase = ADVANCE_STARTING;
    self->stance = fighter->stance;
    self_clear(self);
}

// A stride along the path to the target. It stops short of one that is known to be there, and else goes to look.
static bool find_next_stop(Self *self, Vec3 *stop, bool *is_last) {
    const Terrain *terrain = crowd_terrain(self->crowd, self->agent);
    Stretch leg = srt_stretch_find(self->crowd, terrain, crowd_place(self->crowd, self->agent),
                                   srt_terrain_locate_near(terrain, self->target->position));
    bool is_fresh = self->now - self->target->known_at < self->rules->stale_time;
    double closest = is_fresh ? MIN(self->fighter->type.least_range, self_target_distance(self)) : 0;
    double room = leg.length - (leg.arrives ? closest : 0);
    *is_last = !is_fresh && room <= self->settings->advance_stride;
    *stop = srt_path_point_at(terrain->searches[0], MIN(room, self->settings->advance_stride), self->position);
    return room >= LEAST_STRIDE;
}

static void run_to(Self *self, Vec3 stop) {
    srt_self_leave_post(self);
    sortie_behaviour *move = srt_self_push_at(self, SORTIE_BEHAVIOUR_MOVE_TO, stop);
    move->tolerance = (float)STRIDE_TOLERANCE;
    move->pass_through = move->fires = true;
    self->fighter->plan.phase = ADVANCE_IN_THE_OPEN;
}

// Such a post is worth giving up only for other cover.
static bool is_well_placed(const Self *self) {
    Verdict verdict = srt_cover_verdict(&self->tactics->cover, self->seeker, self->seeker->hold.post.id);
    return srt_self_is_in_cover(self) && verdict.opening != SORTIE_OPENING_NONE && !self->fighter->type.rushes &&
           self_target_distance(self) < self->fighter->type.most_range &&
           self->now - self->target->known_at < self->rules->stale_time;
}

static void advance(Self *self) {
    Fighter *fighter = self->fighter;
    Plan *plan = &fighter->plan;
    if (!self_is_free(self))
        return;
    bool found_no_cover = plan->phase == ADVANCE_TO_COVER && self_take_failure(self, SORTIE_BEHAVIOUR_TAKE_COVER);
    Vec3 stop;
    bool is_last;
    if (plan->phase != ADVANCE_STARTING && !found_no_cover) {
        end_advance(self, self_take_failure(self, SORTIE_BEHAVIOUR_MOVE_TO));
    } else if ((found_no_cover && is_well_placed(self)) || !find_next_stop(self, &stop, &is_last)) {
        end_advance(self, true);
    } else if (found_no_cover || is_last || !fighter->type.takes_cover ||
               self_target_distance(self) > fighter->type.most_range + FAR_BEYOND_RANGE) {
        run_to(self, stop);
    } else {
        srt_self_push_cover(self, QUERY_ADVANCE, SORTIE_REASON_ADVANCING, &stop)->fires = true;
        plan->frames[0].shuns_fallback = is_well_placed(self);
        plan->phase = ADVANCE_TO_COVER;
    }
}

const Skill srt_skill_combat = {"combat", SORTIE_PRIORITY_COMBAT, wants_combat, fight};
const Skill srt_skill_advance = {"advance", SORTIE_PRIORITY_ADVANCE, wants_to_advance, advance};
