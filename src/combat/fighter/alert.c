// The stealth loop: unaware, suspicious, combat, search, and back. A side gives up on a target together, by
// forgetting it: see encounter/contact.c.
#include "combat/combat.h"

const char *sortie_alert_get_name(sortie_alert alert) {
    static const char *const names[] = {"unaware", "suspicious", "combat", "search"};
    return NAME_AT(names, alert);
}

static void note_suspicions(Self *self) {
    Fighter *fighter = self->fighter;
    for (uint32_t i = 0; self->mind && i < self->mind->count; i++) {
        const Sighting *sighting = &self->mind->sightings[i];
        if (sighting->awareness < self->tactics->perception.settings.suspicion ||
            sighting->known_at <= fighter->lead_at)
            continue;
        fighter->has_lead = true;
        fighter->lead = sighting->position;
        fighter->lead_at = sighting->known_at;
    }
}

static sortie_alert find_alert(const Self *self, bool has_won) {
    const Fighter *fighter = self->fighter;
    if (self->target)
        return SORTIE_ALERT_COMBAT;
    bool still_searches =
        fighter->alert == SORTIE_ALERT_SEARCH && self->now - fighter->alert_since < self->rules->search_time;
    if ((fighter->alert == SORTIE_ALERT_COMBAT && !has_won) || still_searches)
        return SORTIE_ALERT_SEARCH;
    return fighter->has_lead ? SORTIE_ALERT_SUSPICIOUS : SORTIE_ALERT_UNAWARE;
}

static bool is_confronted_by(const Self *self, const Sighting *enemy) {
    return enemy && enemy->visible && vec3_distance(self->position, enemy->position) < self->rules->confront_distance;
}

// A squad's orders come often, so they yield to a fight at close quarters, to fire that is under way, and to an enemy
// in sight if they name one who is not.
static const Sighting *choose_target(const Self *self) {
    const Fighter *fighter = self->fighter;
    const Sighting *own = srt_mind_choose_target(self->mind, self->position, fighter->target);
    const Sighting *ordered = combat_recall(self->combat, fighter, fighter->order.target);
    if (!fighter->squad || !own)
        return ordered ? ordered : own;
    if (is_confronted_by(self, own))
        return own;
    const Sighting *present = combat_recall(self->combat, fighter, fighter->target);
    if (present && present->visible && fighter->gun.token)
        return present;
    return ordered && (ordered->visible || !own->visible) ? ordered : own;
}

void srt_self_take_stock(Self *self) {
    Fighter *fighter = self->fighter;
    bool has_won = fighter->target && !crowd_agent(self->crowd, fighter->target);
    self->target = choose_target(self);
    fighter->target = self->target ? self->target->actor : 0;
    if (self->target) {
        fighter->has_lead = false;
        fighter->lead = self->target->position;
        fighter->lead_at = self->now;
    } else {
        note_suspicions(self);
    }
    sortie_alert alert = find_alert(self, has_won);
    if (alert == fighter->alert)
        return;
    fighter->alert = alert;
    fighter->alert_since = self->now;
    fighter->order.errand = ERRAND_NONE;
    fighter->beat.loop = 0;
    fighter->stand.changed_at = NEVER;
    srt_self_leave_post(self);
    srt_encounters_recast(self->combat, fighter);
    srt_self_announce(self, SORTIE_EVENT_ALERT_CHANGED, SORTIE_REASON_NONE, self->position);
}
