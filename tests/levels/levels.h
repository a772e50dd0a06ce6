// The real levels in $SORTIE_LEVELS, for the tests that sweep them.
#ifndef SORTIE_TESTS_LEVELS_LEVELS_H
#define SORTIE_TESTS_LEVELS_LEVELS_H

#include "tools/pairs.h"

#include <sortie/bake.h>

typedef struct RealLevel {
    const char *file;
    bool is_arena; // one of the OpenArena maps, which have higher steps
    bool is_small; // enough to be tried in every run
} RealLevel;

// Ended by one with no file.
extern const RealLevel real_levels[];

// Whether this run tries the level: a soak tries all. It skips the test if there are no levels.
bool real_level_is_due(const RealLevel *level);

const RealLevel *real_level_find(const char *file);
sortie_map *real_level_bake(const RealLevel *level, bool auto_links);

// Release with free(pairs.items).
Pairs real_level_read_pairs(const RealLevel *level);

#endif
