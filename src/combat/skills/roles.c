// The skills in the slot for roles. Each runs while the fighter's order calls for it.
#include "combat/combat.h"

static const double VIA_TOLERANCE = 1.5;
static const double POST_TOLERANCE = 0.15;
static const double PACK_SLACK = 2;          // metres
static const double CHARGE_CLOSENESS = 0.75; // the share of its reach at which a charge stops

static bool has_errand(const Self *self, Errand errand) {
    return self->target && self->fighter->order.errand == errand;
}

static bool wants_to_throw(const Self *self) {
    return has_errand(self, ERRAND_THROW);
}

static void throw_grenade(Self *self) {
    Fighter *fighter = self->fighter;
    if (fighter->plan.phase == 0)
        srt_self_push_at(self, SORTIE_BEHAVIOUR_THROW, self->target->position);
    else if (self_is_free(self))
        fighter->order.errand = ERRAND_NONE;
    fighter->plan.phase = 1;
}

static bool wants_to_flank(const Self *self) {
    return has_errand(self, ERRAND_FLANK);
}

static void end_flank(Self *self, bool arrived) {
    Fighter *fighter = self->fighter;
    fighter->order.errand = ERRAND_NONE;
    fighter->order.given_at = fighter->stand.changed_at = self->now;
    fighter->stand.reached = arrived;
    if (!arrived)
        srt_self_leave_post(self);
    self_clear(self);
}

// Its phase counts the legs of its way that it has set out on. It keeps quiet unless it runs into the target.
static void flank(Self *self) {
    Fighter *fighter = self->fighter;
    Byway *way = &fighter->order.way;
    Plan *plan = &fighter->plan;
    bool is_spoilt = !self_has_post(self) || self_take_failure(self, SORTIE_BEHAVIOUR_MOVE_TO) ||
                     vec3_distance(self->target->position, fighter->stand.against) > 2 * self->rules->camp_radius;
    if (is_spoilt || (self_is_free(self) && plan->phase > way->via_count)) {
        end_flank(self, !is_spoilt);
        return;
    }
    if (self_is_free(self)) {
        bool is_last = plan->phase == way->via_count;
        sortie_behaviour *move =
            srt_self_push_at(self, SORTIE_BEHAVIOUR_MOVE_TO, is_last ? self_post(self) : way->vias[plan->phase]);
        move->tolerance = (float)(is_last ? POST_TOLERANCE : VIA_TOLERANCE);
        move->pass_through = !is_last;
        plan->phase++;
    }
    plan->frames[0].behaviour.fires = self_target_distance(self) < self->rules->spring_distance ||
                                      self->now - fighter->harmed_at < self->settings->peek_time;
}

static bool wants_to_ambush(const Self *self) {
    const Order *order = &self->fighter->order;
    return self->target && order->role == SORTIE_ROLE_AMBUSHER && order->holds_fire;
}

static bool needs_hiding_place(const Self *self) {
    const Fighter *fighter = self->fighter;
    if (srt_self_is_choosing(self) || fighter->order.finds_no_hiding)
        return false;
    if (!self_has_post(self))
        return true;
    if (srt_self_must_leave_post(self))
        return self->now - fighter->stand.reviewed_at > self->settings->peek_time;
    return (self_is_free(self) && !fighter->stand.reached) ||
           (fighter->stand.serial != fighter->order.serial && srt_self_may_change_post(self));
}

// One who lies in plain view has no surprise to wait for.
static bool is_time_to_spring(const Self *self) {
    double distance = self_target_distance(self);
    Verdict verdict = srt_cover_verdict(&self->tactics->cover, self->seeker, self->seeker->hold.post.id);
    const Stand *stand = &self->fighter->stand;
    bool is_in_view = stand->reached && stand->serial == self->fighter->order.serial && verdict.known &&
                      !verdict.is_protected && self->target->visible;
    return (distance < self->rules->spring_distance &&
            self->now - self->target->known_at < self->settings->peek_time) ||
           (is_in_view && distance < self->fighter->type.most_range);
}

static void ambush(Self *self) {
    Fighter *fighter = self->fighter;
    if (is_time_to_spring(self)) {
        fighter->order.holds_fire = false;
        fighter->order.given_at = self->now;
        fighter->order.query = QUERY_ENGAGE;
        return;
    }
    if (self_take_failure(self, SORTIE_BEHAVIOUR_TAKE_COVER)) {
        fighter->order.finds_no_hiding = true;
        srt_encounters_recast(self->combat, fighter);
    } else if (needs_hiding_place(self)) {
        sortie_reason fault = self->seeker->hold.fault;
        self_clear(self);
        srt_self_push_cover(self, QUERY_AMBUSH, fault ? fault : SORTIE_REASON_ORDERED, &fighter->order.point);
    }
    if (self_is_free(self))
        srt_self_push_at(self, SORTIE_BEHAVIOUR_WAIT, sighting_threat(self->target))->crouches = true;
}

static bool wants_to_bound(const Self *self) {
    return has_errand(self, ERRAND_BOUND);
}

static bool wants_to_form_up(const Self *self) {
    return has_errand(self, ERRAND_FORM_UP);
}

static bool wants_to_run(const Self *self) {
    return has_errand(self, ERRAND_RUN);
}

// One who falls back has turned its back, and cannot fire.
static void move_as_ordered(Self *self) {
    Fighter *fighter = self->fighter;
    Order *order = &fighter->order;
    if (fighter->plan.phase == 0 || order->serial != fighter->plan.serial) {
        fighter->plan.phase = 1;
        fighter->plan.serial = order->serial;
        self_clear(self);
        srt_self_push_cover(self, order->query, SORTIE_REASON_ORDERED, &order->point)->fires =
            order->query != QUERY_FALL_BACK;
    } else if (self_is_free(self)) {
        fighter->stalled_at = self_take_failure(self, SORTIE_BEHAVIOUR_TAKE_COVER) ? self->now : fighter->stalled_at;
        fighter->stand.serial = order->serial;
        fighter->plan.phase = 0;
        order->errand = ERRAND_NONE;
        self->stance = fighter->stance;
    }
}

static bool wants_to_charge(const Self *self) {
    return self->target && !fighter_has_gun(self->fighter);
}

// Where packs have roles, those who charge at a player come on as one, for as long as they know where it is.
static bool runs_with_pack(Self *self) {
    Packs *packs = self->combat->packs;
    const Agent *target = crowd_agent(self->crowd, self->target->actor);
    bool joins = packs->settings.roles && target && target->is_player &&
                 self->now - self->target->known_at < self->rules->stale_time &&
                 self_target_distance(self) > packs->settings.spring_distance - (self->agent->chasing ? PACK_SLACK : 0);
    if (joins)
        self->crowd->short_of_memory |= !srt_packs_join(packs, self->crowd, self->agent, self->target->actor);
    else
        srt_packs_leave(packs, self->crowd, self->fighter->id);
    return self->agent->chasing;
}

static void charge(Self *self) {
    Fighter *fighter = self->fighter;
    sortie_region region = srt_self_region(self);
    if (region.form == SORTIE_REGION_NONE && runs_with_pack(self)) {
        self_clear(self);
        return;
    }
    if (self_is_free(self))
        srt_self_push(self, SORTIE_BEHAVIOUR_MOVE_TO)->behaviour.tolerance =
            (float)(CHARGE_CLOSENESS * fighter->type.melee_range);
    fighter->plan.frames[0].behaviour.position = srt_region_clamp(&region, self->target->position);
}

const Skill srt_skill_throw = {"throw", SORTIE_PRIORITY_ROLE, wants_to_throw, throw_grenade};
const Skill srt_skill_flank = {"flank", SORTIE_PRIORITY_ROLE, wants_to_flank, flank};
const Skill srt_skill_ambush = {"ambush", SORTIE_PRIORITY_ROLE, wants_to_ambush, ambush};
const Skill srt_skill_charge = {"charge", SORTIE_PRIORITY_ROLE, wants_to_charge, charge};
const Skill srt_skill_bound = {"bound", SORTIE_PRIORITY_ROLE, wants_to_bound, move_as_ordered};
const Skill srt_skill_form_up = {"form_up", SORTIE_PRIORITY_ROLE, wants_to_form_up, move_as_ordered};
const Skill srt_skill_run = {"run", SORTIE_PRIORITY_ROLE, wants_to_run, move_as_ordered};
