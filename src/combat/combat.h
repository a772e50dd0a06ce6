// The combat layer of a world. A few times a second the directors give orders; every step each fighter acts on its own.
#ifndef SORTIE_COMBAT_COMBAT_H
#define SORTIE_COMBAT_COMBAT_H

#include "combat/companion/companion.h"
#include "combat/encounter/encounter.h"
#include "combat/pack/pack.h"
#include "combat/skills/skill.h"
#include "combat/squad/squad.h"

typedef struct Hazard {
    Vec3 position;
    double radius, until;
} Hazard;

struct Combat {
    Tactics *tactics;
    sortie_world *world; // only to hand to the game's skills
    sortie_combat_settings settings;
    Registry fighters;
    Registry own_skills;
    ARRAY(Hazard) hazards;
    Encounters encounters;
    Squads squads;
    Companions companions;
    Packs *packs;

    Claims tokens, leads;
    double directed_at;
    uint32_t first_fighter; // who goes first in the next step, and so has first call on the queries

    // These last one step.
    bool deciding;
    uint32_t queries_left;
    ARRAY(uint64_t) keys;
    ARRAY(Fighter *) members;
};

// Null for a body that does not fight. The pointer lasts until a fighter is added or removed.
static inline Fighter *combat_fighter(const Combat *combat, uint64_t id) {
    return registry_get(&combat->fighters, id);
}

static inline Vec3 combat_position(const Combat *combat, const Fighter *fighter) {
    return crowd_agent(combat->tactics->crowd, fighter->id)->position;
}

static inline void combat_spend_queries(Combat *combat, uint32_t count) {
    combat->queries_left -= MIN(count, combat->queries_left);
}

// What a fighter knows of an actor. Null if it is not sure of it.
static inline Sighting *combat_recall(const Combat *combat, const Fighter *fighter, uint64_t actor) {
    const Mind *mind = perception_mind(&combat->tactics->perception, fighter->id);
    Sighting *sighting = mind && actor ? srt_mind_recall(mind, actor) : NULL;
    return sighting && sighting->sure ? sighting : NULL;
}

// combat.c
Combat srt_combat_make(void);
void srt_combat_release(const sortie_host *host, Combat *combat);
void srt_combat_step(Combat *combat);

// The settings are checked. False, with nothing changed but the stock queries, when memory runs out.
bool srt_combat_enlist(Combat *combat, Agent *agent, const sortie_fighter_settings *settings);

// For any body. Call it before the crowd removes it.
void srt_combat_discharge(Combat *combat, uint64_t id);

void srt_combat_take_harm(Combat *combat, const sortie_harm *harm);

// As srt_claims_take, and refused too if memory runs out.
bool srt_combat_claim(Combat *combat, Claims *claims, Claim claim, uint32_t capacity);

// snapshot.c
sortie_status srt_combat_check_settings(const sortie_combat_settings *settings, sortie_error *error);
void srt_combat_archive_facts(Archive *archive, Combat *combat);
void srt_combat_archive_caches(Archive *archive, Combat *combat);

// Before a restore into `draft`, and after it has succeeded. The first is false when memory runs out.
bool srt_combat_copy_skills(const sortie_host *host, const Combat *combat, Combat *draft);
void srt_combat_load_skills(Combat *combat);

#endif
