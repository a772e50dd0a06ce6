#include "combat/combat.h"

static const Skill *const STOCK[STOCK_SKILL_COUNT] = {
    [SKILL_FLEE] = &srt_skill_flee,
    [SKILL_MELEE] = &srt_skill_melee,
    [SKILL_PANIC] = &srt_skill_panic,
    [SKILL_THROW] = &srt_skill_throw,
    [SKILL_FLANK] = &srt_skill_flank,
    [SKILL_AMBUSH] = &srt_skill_ambush,
    [SKILL_CHARGE] = &srt_skill_charge,
    [SKILL_BOUND] = &srt_skill_bound,
    [SKILL_FORM_UP] = &srt_skill_form_up,
    [SKILL_RUN] = &srt_skill_run,
    [SKILL_COMBAT] = &srt_skill_combat,
    [SKILL_ADVANCE] = &srt_skill_advance,
    [SKILL_INVESTIGATE] = &srt_skill_investigate,
    [SKILL_SEARCH] = &srt_skill_search,
    [SKILL_PATROL] = &srt_skill_patrol,
    [SKILL_ACCOMPANY] = &srt_skill_accompany,
    [SKILL_CAPTIVE] = &srt_skill_captive,
    [SKILL_ABDUCT] = &srt_skill_abduct,
};

void sortie_skill_init(sortie_skill *skill) {
    *skill = (sortie_skill){.size = sizeof *skill, .priority = SORTIE_PRIORITY_ROLE};
}

const char *srt_fighter_skill_name(const Combat *combat, const Fighter *fighter) {
    const OwnSkill *own = registry_get(&combat->own_skills, fighter->plan.own_skill);
    if (fighter->plan.skill == SKILL_OWN)
        return own ? own->skill.name : "";
    return fighter->plan.skill == SKILL_NONE ? "" : STOCK[fighter->plan.skill]->name;
}

static sortie_skill_call describe_call(const Self *self, uint64_t skill) {
    const Plan *plan = &self->fighter->plan;
    bool is_current = plan->own_skill == skill;
    return (sortie_skill_call){.size = sizeof(sortie_skill_call),
                               .world = self->combat->world,
                               .agent = {self->fighter->id},
                               .running = is_current && plan->since < self->now,
                               .behaviour_count = is_current ? plan->depth : 0,
                               .outcome = is_current ? plan->outcome : SORTIE_PENDING,
                               .seconds = is_current ? self->now - plan->since : 0};
}

// The game's code may have moved anything in memory.
static bool find_self_again(Self *self, sortie_agent agent) {
    Fighter *fighter = combat_fighter(self->combat, agent.id);
    return fighter && srt_self_make(self->combat, fighter, self);
}

// Sets `chosen` to the best of the game's skills that wants to run, if any has at least that priority.
static bool ask_the_game(Self *self, int64_t least_priority, OwnSkill *chosen) {
    const Registry *skills = &self->combat->own_skills;
    for (uint32_t i = 0; i < skills->count; i++) {
        const OwnSkill own = *(const OwnSkill *)registry_at(skills, i);
        if (own.skill.priority < least_priority ||
            (own.skill.is_role && strcmp(own.skill.name, self->fighter->own_role) != 0))
            continue;
        sortie_skill_call call = describe_call(self, own.id);
        if (!own.skill.wants || own.skill.wants(own.skill.user, &call)) {
            *chosen = own;
            least_priority = (int64_t)own.skill.priority + 1;
        }
        if (!find_self_again(self, call.agent))
            return false;
    }
    return true;
}

static StockSkill choose_stock(const Self *self) {
    StockSkill skill = SKILL_OWN + 1;
    while (skill < SKILL_PATROL && !STOCK[skill]->wants(self))
        skill++;
    return skill;
}

static void take_up(Self *self, StockSkill skill, uint64_t own_skill) {
    Plan *plan = &self->fighter->plan;
    if (plan->skill == skill && plan->own_skill == own_skill)
        return;
    srt_packs_leave(self->combat->packs, self->crowd, self->fighter->id);
    *plan = (Plan){.skill = (uint8_t)skill, .own_skill = own_skill, .since = self->now, .outcome = SORTIE_PENDING};
    srt_self_announce(self, SORTIE_EVENT_SKILL_CHANGED, SORTIE_REASON_NONE, self->position);
}

bool srt_self_run_skill(Self *self) {
    OwnSkill own = {0};
    if (self->combat->own_skills.count > 0 && !ask_the_game(self, STOCK[choose_stock(self)]->priority, &own))
        return false;
    StockSkill skill = own.id ? SKILL_OWN : choose_stock(self);
    take_up(self, skill, own.id);
    if (!own.id) {
        STOCK[skill]->run(self);
        return true;
    }
    sortie_skill_call call = describe_call(self, own.id);
    own.skill.run(own.skill.user, &call);
    return find_self_again(self, call.agent);
}
