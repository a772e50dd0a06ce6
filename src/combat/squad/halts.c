// Fire and movement outside a bound. One who runs hits little, so a member who gets a shot while it is not yet at
// its post stops to take it, and goes on when the enemy ducks or a few bursts are fired.
#include "combat/combat.h"

static const double LAST_DASH = 2;    // metres from its post, within which it is better off there
static const double RANGE_SLACK = 5;  // metres past the range that it likes, at which a shot is still good
static const double LONGEST_HALT = 3; // seconds, once between two posts: nobody is to stand about in the open
static const double LULL = 0.1;       // seconds past its gun's pause, after which it is no longer firing

// Bounds, flanks and runs are timed by the squad, which waits for them.
static bool is_in_no_hurry(const Fighter *fighter) {
    StockSkill skill = fighter->plan.skill;
    return skill == SKILL_COMBAT || skill == SKILL_ADVANCE || skill == SKILL_FORM_UP;
}

static bool needs_cover_first(const Huddle *huddle, const Fighter *fighter) {
    return fighter->health < huddle->settings->severe_wound &&
           huddle->now - fighter->harmed_at < huddle->combat->settings.peek_time;
}

static bool has_a_good_shot(const Huddle *huddle, const Fighter *fighter) {
    const Sighting *target = combat_recall(huddle->combat, fighter, fighter->target);
    return target && target->visible && huddle->now - fighter->gun.fired_at < fighter->type.burst_pause + LULL &&
           vec3_distance(combat_position(huddle->combat, fighter), target->position) <
               fighter->type.most_range + RANGE_SLACK;
}

static bool should_halt(const Huddle *huddle, uint32_t member) {
    const Fighter *fighter = huddle->fighters[member];
    const Agent *agent = crowd_agent(huddle->combat->tactics->crowd, fighter->id);
    return huddle->obeys[member] && is_in_no_hurry(fighter) && !needs_cover_first(huddle, fighter) &&
           has_a_good_shot(huddle, fighter) && vec3_distance(agent->position, agent_destination(agent)) > LAST_DASH;
}

void srt_huddle_call_halts(const Huddle *huddle) {
    for (uint32_t i = 0; i < huddle->squad->count; i++) {
        Comrade *comrade = &huddle->squad->comrades[i];
        Fighter *fighter = huddle->fighters[i];
        bool halts = should_halt(huddle, i);
        if (halts && !comrade->has_halted)
            comrade->halted_at = huddle->now;
        comrade->has_halted = (comrade->has_halted || halts) && !fighter->stand.reached;
        fighter->order.halts = halts && comrade->has_halted && huddle->now - comrade->halted_at < LONGEST_HALT;
    }
}
