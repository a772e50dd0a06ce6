// Sets up a chase on any map, with no scenario: the player crosses the main ground to an open spot, and chasers start
// all around. Distances, the time and the size of the pack follow from the size of the ground.
#ifndef SORTIE_SANDBOX_STAGING_H
#define SORTIE_SANDBOX_STAGING_H

#include "sandbox/scenario.h"

enum { STAGING_USUAL_CHASERS = 20, STAGING_MAX_CHASERS = 1000 };

// The scenario points into the rest, so this must not be copied.
typedef struct StagedChase {
    Scenario scenario;
    ScenarioPlayer player;
    sortie_vec3 route[2];
    ScenarioNpc npcs[STAGING_MAX_CHASERS];
    char names[STAGING_MAX_CHASERS][sizeof "chaser4294967295"];
} StagedChase;

// Places fewer than `chasers` if the ground is too small for them. Release the result with free().
sortie_status staging_plan_chase(const sortie_map *map, uint32_t chasers, uint64_t seed, StagedChase **chase,
                                 sortie_error *error);

#endif
