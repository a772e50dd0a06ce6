// The actions of a fight. What one uses up is taken when the game completes it, whichever skill is running by then.
#include "combat/combat.h"

bool srt_self_offer(Self *self, sortie_action action) {
    Fighter *fighter = self->fighter;
    if (fighter->action_state != ACTION_NONE || self->agent->action_state != ACTION_NONE)
        return false;
    action.size = sizeof action;
    action.target.id = fighter->target;
    fighter->action = action;
    fighter->action_state = ACTION_OFFERED;
    fighter->offered_at = self->now;
    srt_self_announce(self, SORTIE_EVENT_ACTION_OFFERED, SORTIE_REASON_NONE, self->position);
    return true;
}

void srt_self_review_offer(Self *self) {
    Fighter *fighter = self->fighter;
    if (fighter->action_state != ACTION_OFFERED)
        return;
    // A shot's line was checked for one step only.
    if (fighter->action.kind != SORTIE_ACTION_SHOOT && self->now - fighter->offered_at < self->settings->offer_time)
        return;
    srt_fighter_end_action(fighter, true);
    srt_self_announce(self, SORTIE_EVENT_ACTION_WITHDRAWN, SORTIE_REASON_NONE, self->position);
}

static void use_up(Fighter *fighter) {
    Gun *gun = &fighter->gun;
    switch (fighter->action.kind) {
    case SORTIE_ACTION_SHOOT:
        gun->borrowed += gun->rounds == 0;
        gun->rounds -= gun->rounds > 0;
        break;
    case SORTIE_ACTION_RELOAD:
        gun->rounds = fighter->type.magazine;
        gun->borrowed = 0;
        break;
    case SORTIE_ACTION_THROW:
        fighter->grenades -= fighter->grenades > 0;
        break;
    default:
        break;
    }
}

void srt_fighter_end_action(Fighter *fighter, bool failed) {
    if (!failed)
        use_up(fighter);
    sortie_action_init(&fighter->action);
    fighter->action_state = ACTION_NONE;
    fighter->action_failed = failed;
}
