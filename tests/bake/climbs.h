// Looking at the links of a stage.
#ifndef SORTIE_TESTS_BAKE_CLIMBS_H
#define SORTIE_TESTS_BAKE_CLIMBS_H

#include "support/stage.h"

enum { MOST_ARCS = 8 };

// A path, by its links.
typedef struct Passage {
    bool complete;
    double length;
    uint32_t arc_count;
    sortie_arc arcs[MOST_ARCS];
    sortie_link links[MOST_ARCS];
} Passage;

// The points are in the stage's own coordinates.
Passage stage_pass(const Stage *stage, Vec3 from, Vec3 to);

// Requires a path with one link, of this kind.
sortie_arc stage_require_link(const Stage *stage, Vec3 from, Vec3 to, uint8_t kind);

uint32_t count_links(const sortie_map *map);

// Equal for maps with like links, whatever their handles.
uint64_t hash_links(const sortie_map *map);

#endif
