// Finding places for bodies on any map, for those who stage a chase or a fight on it.
#ifndef SORTIE_SANDBOX_STAGE_H
#define SORTIE_SANDBOX_STAGE_H

#include "sandbox/staging.h"
#include "sandbox/support.h"

enum { STAGE_SPOT_CANDIDATES = 96 };

typedef struct Stage {
    Staged *staged;
    sortie_search *search;
    sortie_filter *filter;
    uint64_t random;
    double body_radius;
    double spacing;           // between bodies, in radii: for the director to set
    double span;              // a good length for a walk across the main ground
    uint32_t room;            // for this many bodies
    sortie_location clearing; // the most open spot near its heart
} Stage;

// Has `direct` fill in a scenario that has no bodies yet. Release the result with free().
typedef sortie_status StageDirector(Stage *stage, const void *wishes, sortie_error *error);
sortie_status stage_set(const sortie_map *map, uint64_t seed, StageDirector *direct, const void *wishes,
                        Staged **staged, sortie_error *error);

// Of some free spots that lead to `centre` and back, the one whose walk there is nearest to `wanted` metres. `length`
// is that walk's, and is infinite if none is free.
sortie_status stage_find_spot(Stage *stage, sortie_location centre, double wanted, int candidates, sortie_vec3 *spot,
                              double *length, sortie_error *error);

// Named by the stem, of at most 12 bytes, and its number.
ScenarioNpc *stage_add_npc(Stage *stage, const char *stem, sortie_vec3 position);

#endif
