// Sets up a chase or a fight on any map, with no scenario. Distances, and how many take part, follow from the size of
// its main ground.
#ifndef SORTIE_SANDBOX_STAGING_H
#define SORTIE_SANDBOX_STAGING_H

#include "sandbox/scenario.h"

enum { STAGING_MAX_NPCS = 1000 };

// The scenario points into the rest, so this must not be copied.
typedef struct Staged {
    Scenario scenario;
    ScenarioPlayer player;
    sortie_vec3 route[2];
    ScenarioNpc npcs[STAGING_MAX_NPCS];
    char names[STAGING_MAX_NPCS][SORTIE_NAME_SIZE];
} Staged;

// Both place fewer NPCs if the ground is too small for them. Release the result with free().
//
// The player crosses the ground to an open spot, and chasers start all around.
sortie_status staging_plan_chase(const sortie_map *map, uint32_t chasers, uint64_t seed, Staged **chase,
                                 sortie_error *error);

typedef struct FightCast {
    uint32_t reds, blues; // the player sides with the blues
    bool has_player;
    bool red_squads, blue_squads;
    char type[SORTIE_NAME_SIZE]; // a built-in one for all, or empty for a mix
    ScenarioConduct conduct;
} FightCast;

// The player and the blues start at an open spot, and the reds a long shot away. All know where their enemies are.
sortie_status staging_plan_fight(const sortie_map *map, const FightCast *cast, uint64_t seed, Staged **fight,
                                 sortie_error *error);

// A fight if it has any reds, and else a chase. It holds no pointers, so the debugger takes it as it is.
typedef struct StagedCast {
    uint32_t chasers;
    FightCast fight;
} StagedCast;

static inline sortie_status staging_plan(const sortie_map *map, const StagedCast *cast, uint64_t seed, Staged **staged,
                                         sortie_error *error) {
    return cast->fight.reds ? staging_plan_fight(map, &cast->fight, seed, staged, error)
                            : staging_plan_chase(map, cast->chasers, seed, staged, error);
}

#endif
