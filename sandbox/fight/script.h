// The parts of a scenario that are about fighting. They hold no pointers.
#ifndef SORTIE_SANDBOX_FIGHT_SCRIPT_H
#define SORTIE_SANDBOX_FIGHT_SCRIPT_H

#include <sortie/companion.h>
#include <sortie/squad.h>

#include <stdbool.h>

// What any body brings to a fight.
typedef struct ScenarioArms {
    char faction[SORTIE_NAME_SIZE]; // empty for the usual one of players, or of NPCs
    sortie_type type;
    float health;
} ScenarioArms;

typedef struct ScenarioFighter {
    sortie_vec3 facing;
    sortie_zone zone;
    sortie_senses senses; // a range below zero stands for its type's
    bool invulnerable, squad, stays_put;
} ScenarioFighter;

// What a player does once its route is walked.
typedef enum ScenarioTactic {
    TACTIC_STAND,
    TACTIC_CAMP,   // stands, but runs from a grenade, or from a flanker's hit
    TACTIC_RUSH,   // runs at one enemy after another
    TACTIC_CIRCLE, // goes round them
} ScenarioTactic;

typedef struct ScenarioConduct {
    ScenarioTactic tactic;
    sortie_bool shoots, crouches;
} ScenarioConduct;

typedef struct ScenarioRelation {
    char first[SORTIE_NAME_SIZE], second[SORTIE_NAME_SIZE];
    sortie_relation relation; // both ways
} ScenarioRelation;

typedef struct ScenarioRegard {
    char faction[SORTIE_NAME_SIZE], other[SORTIE_NAME_SIZE];
    double strength;
} ScenarioRegard;

typedef enum CueKind {
    CUE_NONE,
    CUE_SET_ZONE,
    CUE_SET_ENCOUNTER,
    CUE_SET_HARD_POINT,
    CUE_SET_PLAYER,
    CUE_SET_RELATION,
    CUE_NOISE,
    CUE_KILL,
    CUE_ALERT,
    CUE_SET_COMPANION,
    CUE_DROP_CARGO,
    CUE_KIND_COUNT,
} CueKind;

typedef struct CueSettings {
    sortie_encounter_settings encounter;
    sortie_hard_point_settings hard_point;
    ScenarioConduct conduct;
} CueSettings;

// An event in a fight.
typedef struct ScenarioCue {
    CueKind kind;
    sortie_zone zone;
    CueSettings values, given; // only the bytes that are not zero in `given` are changed
    bool has_goal;             // the event's position, for a player
    float speed;               // of a player; zero to keep it
    ScenarioRelation relation;
    sortie_companion_mode mode;
    float range; // of a noise
} ScenarioCue;

#endif
