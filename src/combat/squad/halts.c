// Fire and movement outside a bound. One who runs hits little, so a member who gets a shot while its post is still far
// off stops to take it, and goes on when the enemy ducks or the magazine is empty.
#include "combat/combat.h"

static const double LAST_DASH = 4; // metres from its post, within which it is better off there
static const double LULL = 0.1;    // seconds past its gun's pause, after which it is no longer firing

// Bounds, flanks and runs are timed by the squad, which waits for them.
static bool is_in_no_hurry(const Fighter *fighter) {
    StockSkill skill = fighter->plan.skill;
    return skill == SKILL_COMBAT || skill == SKILL_ADVANCE || skill == SKILL_FORM_UP;
}

static bool needs_cover_first(const Huddle *huddle, const Fighter *fighter) {
    return huddle->squad->confidence < SORTIE_UNDECIDED ||
           (fighter->health < huddle->settings->severe_wound &&
            huddle->now - fighter->harmed_at < huddle->combat->settings.peek_time);
}

static bool has_a_good_shot(const Huddle *huddle, const Fighter *fighter) {
    const Sighting *target = combat_recall(huddle->combat, fighter, fighter->target);
    return target && target->visible && huddle->now - fighter->gun.fired_at < fighter->type.burst_pause + LULL &&
           vec3_distance(combat_position(huddle->combat, fighter), target->position) < fighter->type.most_range;
}

static bool should_halt(const Huddle *huddle, uint32_t member) {
    const Fighter *fighter = huddle->fighters[member];
    const Agent *agent = crowd_agent(huddle->combat->tactics->crowd, fighter->id);
    return huddle->obeys[member] && is_in_no_hurry(fighter) && !needs_cover_first(huddle, fighter) &&
           has_a_good_shot(huddle, fighter) && vec3_distance(agent->position, agent_destination(agent)) > LAST_DASH;
}

void srt_huddle_call_halts(const Huddle *huddle) {
    for (uint32_t i = 0; i < huddle->squad->count; i++)
        huddle->fighters[i]->order.halts = should_halt(huddle, i);
}
