// The skills that come before any role: fleeing a hazard, striking an enemy at arm's length, and panic.
#include "combat/combat.h"

enum { FLEE_STARTING, FLEE_CLEAR };
static const double HAZARD_MARGIN = 0.5; // metres
static const double MELEE_HEIGHT = 1.2;  // metres up or down beyond which a blow cannot land
static const double STRIKE_INTERVAL = 3; // seconds
static const double COWERING_TIME = 2;   // seconds between dashes

// One that it has fled still counts, or it would run straight back.
static const Hazard *find_hazard(const Self *self) {
    const Combat *combat = self->combat;
    double reach = self->fighter->plan.skill == SKILL_FLEE ? 3 : 1;
    for (const Hazard *hazard = combat->hazards.items; hazard && hazard < combat->hazards.items + combat->hazards.count;
         hazard++)
        if (vec3_distance(self->position, hazard->position) < hazard->radius * reach + HAZARD_MARGIN)
            return hazard;
    return NULL;
}

static bool wants_to_flee(const Self *self) {
    return find_hazard(self) != NULL;
}

static void flee(Self *self) {
    Plan *plan = &self->fighter->plan;
    Vec3 danger = find_hazard(self)->position;
    if (!self_is_free(self))
        return;
    if (plan->phase == FLEE_STARTING)
        srt_self_push_cover(self, QUERY_FLEE, SORTIE_REASON_HAZARD, &danger);
    else
        srt_self_push_at(self, SORTIE_BEHAVIOUR_WAIT, danger)->crouches = true;
    plan->phase = plan->phase == FLEE_STARTING ? FLEE_CLEAR : FLEE_STARTING;
}

static bool wants_melee(const Self *self) {
    const Fighter *fighter = self->fighter;
    if (fighter->plan.skill == SKILL_MELEE && !self_is_free(self))
        return true;
    if (fighter->order.role == SORTIE_ROLE_COMPANION && fighter->order.holds_fire)
        return false;
    if (fighter_has_gun(fighter) && self->now - fighter->struck_at < STRIKE_INTERVAL)
        return false;
    return self->target && self->target->visible && self_target_distance(self) < fighter->type.melee_range &&
           fabs(self->target->position.y - self->position.y) < MELEE_HEIGHT;
}

// One with a gun strikes to win room, and then backs off to use it.
static void melee(Self *self) {
    Fighter *fighter = self->fighter;
    if (!self_is_free(self))
        return;
    srt_self_stop(self);
    srt_self_leave_post(self);
    srt_self_push(self, SORTIE_BEHAVIOUR_STRIKE);
    fighter->struck_at = self->now;
    fighter->order.errand = ERRAND_NONE;
}

static bool wants_to_panic(const Self *self) {
    const Fighter *fighter = self->fighter;
    return self->target &&
           (fighter->health <= fighter->type.panic_health || fighter->confidence == SORTIE_CONFIDENCE_PANIC);
}

// It runs for as long as the target is in sight or in reach of it. When cornered, it fights back.
static void panic(Self *self) {
    const Fighter *fighter = self->fighter;
    bool cornered = self_take_failure(self, SORTIE_BEHAVIOUR_TAKE_COVER);
    if (!self_is_free(self))
        return;
    bool is_safe = fighter->plan.since < self->now && !self->target->visible &&
                   self_target_distance(self) > fighter->type.most_range;
    if (!cornered && !is_safe) {
        srt_self_push_cover(self, QUERY_RUN_AWAY, SORTIE_REASON_PANIC, NULL);
        return;
    }
    sortie_behaviour *wait = srt_self_push_at(self, SORTIE_BEHAVIOUR_WAIT, sighting_threat(self->target));
    wait->seconds = (float)COWERING_TIME;
    wait->crouches = true;
    wait->fires = cornered;
}

const Skill srt_skill_flee = {"flee", SORTIE_PRIORITY_FLEE, wants_to_flee, flee};
const Skill srt_skill_melee = {"melee", SORTIE_PRIORITY_MELEE, wants_melee, melee};
const Skill srt_skill_panic = {"panic", SORTIE_PRIORITY_PANIC, wants_to_panic, panic};
