// The demo level: a walled outpost at the origin, with a river to its west, a chasm to its south and boulder fields
// between them. It is 160 m square, and the same bits on every machine. docs/scenarios.md lists its landmarks.
#ifndef SORTIE_SANDBOX_OUTPOST_H
#define SORTIE_SANDBOX_OUTPOST_H

#include <sortie/collision.h>

// What stands for this level wherever a file name could.
#define OUTPOST_LEVEL_NAME "builtin:outpost"

// The river has no surface of its own: its bed is ground with a water material, and this is the height of the water.
#define OUTPOST_WATER_LEVEL (-2.0)

typedef enum OutpostMaterial {
    OUTPOST_NO_MATERIAL,
    OUTPOST_GROUND,
    OUTPOST_ROCK,
    OUTPOST_WATER,
    OUTPOST_DEEP_WATER,
    OUTPOST_TALL_GRASS,
    OUTPOST_ROAD,
    OUTPOST_STONE,
    OUTPOST_WOOD,
    OUTPOST_SANDBAG,
    OUTPOST_MATERIAL_COUNT
} OutpostMaterial;

extern const char *const outpost_material_names[OUTPOST_MATERIAL_COUNT];

// YAML that gives its materials their areas, and names its places and roads.
extern const char outpost_markup[];

// Adds the level's shapes. After a failure, some of them may have been added.
sortie_status outpost_build(sortie_geometry *geometry, sortie_error *error);

#endif
