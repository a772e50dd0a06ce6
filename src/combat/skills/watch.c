// Keeping watch: looking into what was seen or heard, and what a fighter does while nothing is amiss.
#include "combat/combat.h"

#include "agent/life/stages.h"

enum { LOOK_STARTING, LOOK_TURNING, LOOK_GOING, LOOK_INSPECTING };
enum { MOST_INVESTIGATORS = 2 };
static const double LEAD_CELL = 8;      // metres: leads within one such square are the same matter
static const double LEAD_SHIFT = 3;     // a lead that has moved this far is followed afresh
static const double LEAD_TOLERANCE = 2; // how near it goes
static const double CLAIM_TIME = 1;     // seconds
static const double HOME_TOLERANCE = 0.3, HOME_SLACK = 1.5;
static const double WATCH_TIME = 4; // seconds between a guard's thoughts

static bool wants_to_investigate(const Self *self) {
    return self->fighter->has_lead;
}

// The nearest go, and the others only look. Those who guard something stay.
static bool may_go_and_look(Self *self) {
    Vec3 lead = self->fighter->lead;
    sortie_region region = srt_self_region(self);
    uint64_t cell =
        hash_combine((uint64_t)floor_to_int(lead.x / LEAD_CELL), (uint64_t)floor_to_int(lead.z / LEAD_CELL));
    Claim claim = {cell, self->fighter->id, -vec3_distance(self->position, lead), self->now + CLAIM_TIME};
    return region_holds(&region, lead) && self->fighter->type.role != SORTIE_ROLE_DEFENDER &&
           srt_combat_claim(self->combat, &self->combat->leads, claim, MOST_INVESTIGATORS);
}

static void inspect(Self *self) {
    Fighter *fighter = self->fighter;
    bool is_there = vec3_distance(self->position, fighter->lead) < LEAD_TOLERANCE / 2;
    sortie_behaviour *wait = srt_self_push_at(
        self, SORTIE_BEHAVIOUR_WAIT, is_there ? shifted(self->position, self->agent->facing, 1) : fighter->lead);
    wait->seconds = self->settings->inspect_time;
    wait->scans = true;
    fighter->plan.phase = LOOK_INSPECTING;
}

static void go_and_look(Self *self) {
    srt_self_leave_post(self);
    sortie_behaviour *move = srt_self_push_at(self, SORTIE_BEHAVIOUR_MOVE_TO, self->fighter->lead);
    move->tolerance = (float)LEAD_TOLERANCE;
    move->pace = self->settings->walking_pace;
    self->fighter->plan.phase = LOOK_GOING;
}

static void investigate(Self *self) {
    Fighter *fighter = self->fighter;
    Plan *plan = &fighter->plan;
    bool goes = plan->phase != LOOK_INSPECTING && may_go_and_look(self);
    if (plan->phase > LOOK_TURNING && !self_is_free(self) && fighter->lead_at > plan->frames[0].since &&
        (plan->phase == LOOK_INSPECTING ||
         vec3_distance(plan->frames[0].behaviour.position, fighter->lead) > LEAD_SHIFT)) {
        self_clear(self);
        plan->phase = LOOK_STARTING;
    }
    if (!self_is_free(self))
        return;
    if (plan->phase == LOOK_STARTING) {
        srt_self_push_at(self, SORTIE_BEHAVIOUR_WAIT, raised(fighter->lead, self->agent->settings.height / 2));
        plan->phase = LOOK_TURNING;
    } else if (plan->phase == LOOK_TURNING && goes) {
        go_and_look(self);
    } else if (plan->phase != LOOK_INSPECTING) {
        inspect(self);
    } else {
        fighter->has_lead = false;
        plan->phase = LOOK_STARTING;
    }
}

static Vec2 find_outward(const Self *self, const sortie_region *region) {
    const Fighter *fighter = self->fighter;
    if (fighter->alert == SORTIE_ALERT_SEARCH && vec3_distance(self->position, fighter->lead) > HOME_SLACK)
        return direction_between(self->position, fighter->lead);
    bool is_off_centre =
        fighter->order.hard_point && vec2_distance(vec2_of(region->centre), vec2_of(self->position)) > HOME_SLACK;
    return is_off_centre ? direction_between(region->centre, self->position) : fighter->home_facing;
}

void srt_self_stand_guard(Self *self) {
    Fighter *fighter = self->fighter;
    sortie_region region = srt_self_region(self);
    if (self_take_failure(self, SORTIE_BEHAVIOUR_TAKE_COVER)) {
        srt_self_hold_ground(self);
        fighter->stand.reached = true;
    }
    if (!self_is_free(self))
        return;
    bool is_placed = fighter->stand.reached && fighter->stand.serial == fighter->order.serial;
    bool is_at_ease =
        fighter->alert != SORTIE_ALERT_SEARCH && !fighter->order.hard_point && region_holds(&region, self->position);
    if (region.form != SORTIE_REGION_NONE && !is_placed && !is_at_ease) {
        srt_self_push_cover(self, QUERY_GUARD, SORTIE_REASON_ORDERED, NULL);
        return;
    }
    sortie_behaviour *wait =
        srt_self_push_at(self, SORTIE_BEHAVIOUR_WAIT, shifted(self->position, find_outward(self, &region), 1));
    wait->seconds = (float)WATCH_TIME;
    wait->scans = true;
}

static bool wants_to_patrol(const Self *self) {
    (void)self;
    return true;
}

// Its phase is 1 once it has set out for home. A goal of the game's own is left as it was given.
static void patrol(Self *self) {
    Fighter *fighter = self->fighter;
    Agent *agent = self->agent;
    sortie_region region = srt_self_region(self);
    bool is_sent_home = agent->goal.is_set && vec3_distance(agent->goal.position, fighter->home) == 0;
    if (fighter->order.hard_point || !region_holds(&region, fighter->home)) {
        srt_self_stand_guard(self);
        return;
    }
    if (agent->routine.phase == SORTIE_ROUTINE_INTERRUPTED) {
        self_clear(self);
        srt_routine_start_task(self->crowd, agent);
    } else if (agent_follows_routine(agent)) {
        self_clear(self);
        fighter->home = self->position;
    } else if (fighter->plan.phase == 0) {
        fighter->plan.phase = 1;
        self_clear(self);
        srt_self_leave_post(self);
        if (!is_sent_home && vec3_distance(self->position, fighter->home) > HOME_TOLERANCE)
            srt_self_head_for(self, fighter->home, HOME_TOLERANCE, false);
        else if (!is_sent_home)
            srt_self_stop(self);
    } else if (!is_sent_home || agent->settled) {
        srt_self_stand_guard(self);
    }
}

const Skill srt_skill_investigate = {"investigate", SORTIE_PRIORITY_INVESTIGATE, wants_to_investigate, investigate};
const Skill srt_skill_patrol = {"patrol", SORTIE_PRIORITY_PATROL, wants_to_patrol, patrol};
