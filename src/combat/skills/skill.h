// Skills: each is a wish to run and a small state machine, whose phase starts at zero.
#ifndef SORTIE_COMBAT_SKILLS_SKILL_H
#define SORTIE_COMBAT_SKILLS_SKILL_H

#include "combat/behaviours/behaviour.h"

// By priority.
typedef enum StockSkill {
    SKILL_NONE,
    SKILL_OWN, // one of the game's
    SKILL_CAPTIVE,
    SKILL_ABDUCT,
    SKILL_FLEE,
    SKILL_MELEE,
    SKILL_PANIC,
    SKILL_ACCOMPANY,
    SKILL_THROW,
    SKILL_FLANK,
    SKILL_AMBUSH,
    SKILL_CHARGE,
    SKILL_BOUND,
    SKILL_FORM_UP,
    SKILL_RUN,
    SKILL_COMBAT,
    SKILL_ADVANCE,
    SKILL_INVESTIGATE,
    SKILL_SEARCH,
    SKILL_PATROL,
    STOCK_SKILL_COUNT,
} StockSkill;

typedef struct Skill {
    const char *name;
    int32_t priority;
    bool (*wants)(const Self *self);
    void (*run)(Self *self);
} Skill;

extern const Skill srt_skill_flee, srt_skill_melee, srt_skill_panic;                     // urgent.c
extern const Skill srt_skill_throw, srt_skill_flank, srt_skill_ambush, srt_skill_charge; // roles.c
extern const Skill srt_skill_bound, srt_skill_form_up, srt_skill_run;                    // roles.c
extern const Skill srt_skill_combat, srt_skill_advance;                                  // fight.c
extern const Skill srt_skill_investigate, srt_skill_patrol;                              // watch.c
extern const Skill srt_skill_search;                                                     // search.c
extern const Skill srt_skill_accompany, srt_skill_captive, srt_skill_abduct;             // companion/

typedef struct OwnSkill {
    uint64_t id; // the hash of its name
    sortie_skill skill;

    // Its state within the snapshot that is being restored.
    const void *saved;
    uint64_t saved_size;
} OwnSkill;

// skill.c. Picks the skill and runs it. False if one of the game's has removed the fighter.
bool srt_self_run_skill(Self *self);
const char *srt_fighter_skill_name(const Combat *combat, const Fighter *fighter);

// search.c: false if that would turn a searcher round too soon after the last time.
bool srt_self_may_head(const Self *self, Vec2 direction);

// watch.c: keeps to its region or its home, and looks outward.
void srt_self_stand_guard(Self *self);

#endif
