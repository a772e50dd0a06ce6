// A change that a scenario's event makes to the level, for the maps of all sizes of body.
#ifndef SORTIE_SANDBOX_EDIT_H
#define SORTIE_SANDBOX_EDIT_H

#include "sandbox/markup.h"

#include <stdbool.h>

typedef enum EditKind { EDIT_NONE, EDIT_ADD, EDIT_REMOVE, EDIT_MOVE, EDIT_SWITCH, EDIT_POSE } EditKind;

typedef struct EditMove {
    bool has_to, has_turn;
    sortie_vec3 to, by;
    double turn;    // what a volume's turn becomes
    double seconds; // that it takes, at an even pace
} EditMove;

// All but an addition act on every volume, link, ladder, shape, structure and waypoint of that name.
typedef struct ScenarioEdit {
    EditKind kind;
    const char *name;
    Markup additions;
    EditMove move;
    bool enabled;
    uint32_t pose;
} ScenarioEdit;

// How far a move has got, in steps.
typedef struct EditProgress {
    uint32_t done, total;
} EditProgress;

// Makes one step of an edit other than an addition, and counts in `found` the things that it could act on. The maps
// share one geometry.
sortie_status edit_things(const ScenarioEdit *edit, EditProgress progress, sortie_map *const *maps, uint32_t map_count,
                          uint32_t *found, sortie_error *error);

#endif
