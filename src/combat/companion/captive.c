// Seizing a companion and carrying her off, and being carried.
#include "combat/combat.h"

enum { ABDUCT_STARTING, ABDUCT_GRABBING };
static const double LAIR_TOLERANCE = 1; // metres
static const double GRIP = 0.3;         // between the two bodies

Companion *srt_companions_find_captive(const Companions *companions, uint64_t captor) {
    for (uint32_t i = 0; i < companions->all.count && captor; i++) {
        Companion *companion = registry_at(&companions->all, i);
        if (companion->captor == captor)
            return companion;
    }
    return NULL;
}

void srt_companion_free(Combat *combat, Companion *companion) {
    if (!companion->captor)
        return;
    Crowd *crowd = combat->tactics->crowd;
    companion->captor = 0;
    companion->is_lost = false;
    companion->freed_at = crowd->time;
    companion->planned_at = NEVER;
}

static Companion *find_prey(const Self *self) {
    Companion *companion = self->target ? companions_get(&self->combat->companions, self->target->actor) : NULL;
    bool is_fair_game = companion && companion->settings.can_be_carried && !companion->captor &&
                        self->now - companion->freed_at >= companion->settings.respite &&
                        !fighter_has_gun(combat_fighter(self->combat, companion->id));
    return is_fair_game ? companion : NULL;
}

static bool wants_to_abduct(const Self *self) {
    const Plan *plan = &self->fighter->plan;
    if (self->combat->companions.all.count == 0)
        return false;
    return srt_companions_find_captive(&self->combat->companions, self->fighter->id) ||
           (plan->skill == SKILL_ABDUCT && plan->phase == ABDUCT_GRABBING) ||
           (find_prey(self) && self->target->visible && self_target_distance(self) < self->fighter->type.melee_range);
}

static void carry(Self *self, Companion *companion) {
    const sortie_companion_settings *settings = &companion->settings;
    Vec3 lair = settings->has_lair ? settings->lair : self->fighter->home;
    srt_self_head_for(self, lair, LAIR_TOLERANCE, false);
    self->pace = settings->carrying_pace;
    if (!companion->is_lost && vec3_distance(self->position, lair) < 2 * LAIR_TOLERANCE) {
        companion->is_lost = true;
        srt_tactics_announce(self->tactics, SORTIE_EVENT_CARRIED_OFF, companion->id, self->fighter->id, self->position);
    }
}

static void abduct(Self *self) {
    Plan *plan = &self->fighter->plan;
    Companion *captive = srt_companions_find_captive(&self->combat->companions, self->fighter->id),
              *prey = find_prey(self);
    if (captive) {
        carry(self, captive);
    } else if (plan->phase == ABDUCT_STARTING) {
        srt_self_leave_post(self);
        srt_self_stop(self);
        srt_self_push(self, SORTIE_BEHAVIOUR_GRAB);
        plan->phase = ABDUCT_GRABBING;
    } else if (self_is_free(self)) {
        plan->phase = ABDUCT_STARTING;
        if (!prey || plan->outcome != SORTIE_COMPLETE)
            return;
        prey->captor = self->fighter->id;
        srt_tactics_announce(self->tactics, SORTIE_EVENT_SEIZED, prey->id, self->fighter->id, self->position);
    }
}

static bool is_captive(const Self *self) {
    const Companion *companion = companions_get(&self->combat->companions, self->fighter->id);
    return companion && companion->captor;
}

static void be_carried(Self *self) {
    Companion *companion = companions_get(&self->combat->companions, self->fighter->id);
    const Agent *captor = crowd_agent(self->crowd, companion->captor);
    companion->destination = captor->position;
    companion->squeezes = false;
    srt_self_head_for(self, captor->position, captor->settings.radius + self->agent->settings.radius + GRIP, false);
}

const Skill srt_skill_captive = {"captive", SORTIE_PRIORITY_FLEE, is_captive, be_carried};
const Skill srt_skill_abduct = {"abduct", SORTIE_PRIORITY_FLEE, wants_to_abduct, abduct};
