// Squads: allies who are near each other keep a frontline, and hold, press or fall back as their confidence goes.
// They form by themselves, from the fighters whose settings have `joins_squads`.
#ifndef SORTIE_SQUAD_H
#define SORTIE_SQUAD_H

#include <sortie/encounter.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SORTIE_SQUAD_MAX_MEMBERS 12

typedef int32_t sortie_confidence;
enum {
    SORTIE_CONFIDENCE_PANIC = -2,
    SORTIE_CONFIDENCE_WORRIED = -1,
    SORTIE_CONFIDENCE_NEUTRAL = 0,
    SORTIE_CONFIDENCE_CONFIDENT = 1,
    SORTIE_CONFIDENCE_HEROIC = 2,
};

// In lower case, such as "worried".
const char *sortie_confidence_get_name(sortie_confidence confidence);

// What a squad is doing.
typedef int32_t sortie_manoeuvre;
enum {
    SORTIE_MANOEUVRE_NONE = 0, // it knows of no enemy
    SORTIE_MANOEUVRE_SEEK = 1, // none has shown itself lately, so it closes in
    SORTIE_MANOEUVRE_FORM_UP = 2,
    SORTIE_MANOEUVRE_HOLD = 3,
    SORTIE_MANOEUVRE_PRESS = 4,
    SORTIE_MANOEUVRE_RETREAT = 5,
    SORTIE_MANOEUVRE_LAST_STAND = 6,
    SORTIE_MANOEUVRE_HOLD_ROOM = 7, // from its doors and windows
    SORTIE_MANOEUVRE_STORM = 8,     // it gathers at the ways into the enemy's room, and goes in if it dares
    SORTIE_MANOEUVRE_COUNT = 9,
};

// In lower case with underscores, such as "form_up".
const char *sortie_manoeuvre_get_name(sortie_manoeuvre manoeuvre);

// Lengths are in metres, times in seconds, and angles in degrees.
typedef struct sortie_squad_settings {
    uint32_t size;
    float merge_distance; // 14 between members of two squads
    float split_distance; // 26 between two parts of one

    float lane_width;    // 4
    float neutral_depth; // 10 before the nearest enemy, in close mode
    float enemy_depth;   // 5 behind the furthest
    float slack;         // 3: how far out of place a member may be
    float bound_length;  // 7

    float window;           // 3: the line follows small changes over this time,
    float big_turn;         // 20: and changes past this angle
    float big_shift;        // or 4 metres three times as fast. At three times those it snaps
    float cluster_distance; // 10 between enemies of one cluster
    float cluster_share;    // 0.6 of the largest cluster, for another to be part of the front
    float flanker_grace;    // 6: for which an enemy flanker is let be
    float sprint_speed;     // 4.5 metres a second: the squad waits for a faster player to settle

    // The ratios of friendly to enemy strength at which confidence changes.
    float panic_ratio, worried_ratio, confident_ratio, heroic_ratio; // 0.2, 0.55, 1.45 and 2.8
    float ally_range;                                                // 40: allies and casualties this near count
    float player_strength;                                           // 3, where a rifleman is 1
    float severe_wound;  // 0.35: the health under which a body counts for half
    float casualty_time; // 180: for a casualty to fade
    float player_sway;   // 1.6: the most by which a passive player multiplies the ratio, and a bold one divides it

    float holding_range; // 40: holdings and fortifications serve those who started this near
    float leash;         // 30 beyond a defence zone of no binding, where a squad stops
    float recovery_time; // 20: back in its zone, before it will leave again
    float home_pull;     // 40: from where a retreat begins to bend toward home
} sortie_squad_settings;

void sortie_squad_settings_init(sortie_squad_settings *settings);
sortie_status sortie_squads_configure(sortie_world *world, const sortie_squad_settings *settings, sortie_error *error);

// How strong one of `other` looks to `faction`, before weapon, armour, wounds and confidence. All are 1 at first.
sortie_status sortie_faction_set_regard(sortie_world *world, uint32_t faction, uint32_t other, double strength,
                                        sortie_error *error);

// Ground that squads are tied to. A fortification is a hard point with a kill zone: see encounter.h.
typedef struct sortie_holding {
    uint64_t id;
} sortie_holding;

typedef int32_t sortie_holding_kind;
enum {
    SORTIE_HOLDING_DEFENCE_ZONE = 0,
    SORTIE_HOLDING_HOME = 1,
};

typedef struct sortie_holding_settings {
    uint32_t size;
    sortie_holding_kind kind;
    uint32_t faction; // SORTIE_ANY_FACTION
    float binding;    // 0.5, of a defence zone: it shortens the leash, and at 1 nobody leaves
    sortie_region region;
} sortie_holding_settings;

void sortie_holding_settings_init(sortie_holding_settings *settings);

// `holding` may be null if the handle is not wanted.
sortie_status sortie_holding_add(sortie_world *world, const sortie_holding_settings *settings, sortie_holding *holding,
                                 sortie_error *error);
sortie_status sortie_holding_remove(sortie_world *world, sortie_holding holding, sortie_error *error);

typedef struct sortie_squad_state {
    uint32_t size;
    uint64_t squad; // a number that its members share; zero, with all the rest, for a fighter in none
    uint32_t member_count;
    sortie_manoeuvre manoeuvre;
    sortie_confidence confidence, own_confidence;
    float ratio; // of friendly to known enemy strength

    // The frontline. Depths are measured back from the enemy's centre, toward the squad.
    sortie_bool has_line, far_mode;
    sortie_vec3 enemy_centre;
    sortie_vec3 direction; // level, toward the enemy
    float width;
    float rear_depth, front_depth; // the enemy's area lies between these,
    float neutral_depth;           // and the neutral area from there to this
    uint32_t lane, lane_count;     // from the left
    sortie_bool has_ghost;         // this member is flanking, and has left one
    uint32_t enemy_flankers;
} sortie_squad_state;

void sortie_squad_state_init(sortie_squad_state *state);
sortie_status sortie_squad_get_state(const sortie_world *world, sortie_agent member, sortie_squad_state *state,
                                     sortie_error *error);

#ifdef __cplusplus
}
#endif
#endif
