// Reads a level file into geometry: OBJ, glTF, GLB, FBX, PLY and STL meshes, PNG heightmaps, and manifests of those.
#ifndef SORTIE_TOOLS_LEVEL_H
#define SORTIE_TOOLS_LEVEL_H

#include "tools/options.h"

#include <sortie/collision.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { LEVEL_UP_Y, LEVEL_UP_Z, LEVEL_UP_AS_DECLARED };

typedef struct LevelOptions {
    double scale; // metres for each of the file's units; 0 for what the file declares, or else 1
    uint32_t up;
    bool flip_winding;
    TextList skip;              // nodes to leave out, with all that is under them
    double heightmap_spacing;   // metres between pixels
    double heightmap_unit;      // metres for each step of a pixel's value
    double most_heightmap_area; // square metres; unlimited by default
} LevelOptions;

// Markup that the level itself holds, as YAML.
typedef struct LevelMarkup {
    char *origin, *text;
} LevelMarkup;

typedef struct Level {
    sortie_geometry *geometry;
    TextList materials; // the name of each material number; number 0, with an empty name, is "none"
    LIST(LevelMarkup) markup;
    bool partial; // it is only a shard's share
} Level;

LevelOptions level_default_options(void);

// Whether the path names a level that is made by code, such as "builtin:outpost", and not a file.
bool level_is_builtin(const char *path);

// `host` and `options` may be null for the defaults. A level with no triangles is refused.
bool level_load(const sortie_host *host, const char *path, const LevelOptions *options, Level *level, Failure *failure);
void level_release(Level *level);

// For levels that are made of parts. A part is moved to `at`, and may be empty or lack the nodes to skip.
bool level_create(const sortie_host *host, Level *level, Failure *failure);
bool level_load_part(const sortie_host *host, const char *path, const LevelOptions *options, sortie_vec3 at,
                     Level *part, Failure *failure);

// Copies the part's shapes, materials and markup. Given a box, it may leave out the triangles beyond it.
bool level_append(Level *level, const Level *part, const sortie_bounds *within, Failure *failure);

// Copies origins and texts, which come in turn.
void level_add_markup(Level *level, const TextList *markup);

#ifdef __cplusplus
}
#endif
#endif
