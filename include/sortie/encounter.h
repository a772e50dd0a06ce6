// Encounters: a designer marks what matters and sets a few numbers, and Sortie casts the fighters in roles.
// Each faction within an encounter is a side, and is directed by itself.
#ifndef SORTIE_ENCOUNTER_H
#define SORTIE_ENCOUNTER_H

#include <sortie/combat.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SORTIE_ANY_FACTION UINT32_MAX
#define SORTIE_LOOP_MAX_POINTS 32

// Times are in seconds, and lengths in metres. A timer of zero is switched off.
typedef struct sortie_encounter_settings {
    uint32_t size;
    uint32_t engagers;     // 3
    uint32_t ambushers;    // 2
    float replace_delay;   // 3: before a dead engager is replaced
    float alert_range;     // 80: all of a side who are this near to a known enemy are told of it
    float ambush_distance; // 20 along the ground, from the target to ambush points
    float spring_distance; // 9: an ambusher holds fire until the target is this near

    uint32_t min_shooters;       // 1: reloading is put off to keep this many firing
    uint32_t max_shooters;       // 3
    sortie_bool count_by_target; // set: those two hold for each target. Else for the side as a whole
    float shooter_time;          // 3: a turn with a token
    float handover_time;         // 1.1: a token rests this long after its last shot
    float confront_distance;     // 6: one who is this near to its target shoots first, and puts off reloading

    float accuracy_floor; // 0.1
    float ramp_time;      // 3: from first sight to full accuracy at the far end of a weapon's range; less when nearer
    float ramp_reset;     // 4: the ramp starts again if the target reappears this far from where it was last seen

    float advance_time;     // 12: between advances
    float stale_time;       // 4 without news of the target, before engagers go to look
    float camp_radius;      // 4: a target that stays within this is camping
    float grenade_time;     // 10 of camping, for each grenade
    float blast_radius;     // 5: none is thrown that near to a friend
    float flank_time;       // 15 of camping, for each flanker
    float min_flank_rating; // 0.5: the share of a flanker's way that lies clear of the combat vector
    float sniping_distance; // 35: harm from further off makes the side close in, from cover to cover,
    float sniping_time;     // for 15

    float slip_distance;   // 12: an unseen target has slipped away once it is this far from where it was last known
    float search_time;     // 90
    float search_radius;   // 35: of the ground that generated loops cover
    float detour_interval; // 10: between a searcher's looks behind cover or over an edge
    float turn_interval;   // 60: the least time between its reversals
} sortie_encounter_settings;

void sortie_encounter_settings_init(sortie_encounter_settings *settings);

// `settings` may be null for the defaults.
sortie_status sortie_encounter_add(sortie_world *world, const sortie_encounter_settings *settings,
                                   sortie_encounter *encounter, sortie_error *error);

// Its hard points and loops go with it, and its fighters join the world's own encounter.
sortie_status sortie_encounter_remove(sortie_world *world, sortie_encounter encounter, sortie_error *error);

// At any time in play.
sortie_status sortie_encounter_configure(sortie_world *world, sortie_encounter encounter,
                                         const sortie_encounter_settings *settings, sortie_error *error);
sortie_status sortie_encounter_get_settings(const sortie_world *world, sortie_encounter encounter,
                                            sortie_encounter_settings *settings, sortie_error *error);

// A frustum between two upright rectangles, each centred on its end.
typedef struct sortie_kill_zone {
    sortie_vec3 from, to;
    float near_width, far_width; // with both zero, there is none
    float near_height, far_height;
} sortie_kill_zone;

typedef struct sortie_hard_point_settings {
    uint32_t size;
    char name[SORTIE_NAME_SIZE]; // optional
    uint32_t least, most;        // 0 and 2 NPCs of each side that it serves
    sortie_bool enabled;         // set
    sortie_bool is_exit;         // generated search loops pass it. With a least of 1 it keeps a guard
    uint32_t faction;            // SORTIE_ANY_FACTION
    sortie_encounter encounter;
    sortie_region region;
    // This makes it a fortification: manned, up to its most, only while a target is there, and by those who started
    // within the squads' `holding_range`.
    sortie_kill_zone kill_zone;
    uint64_t user;
} sortie_hard_point_settings;

void sortie_hard_point_settings_init(sortie_hard_point_settings *settings);

// `point` may be null if the handle is not wanted.
sortie_status sortie_hard_point_add(sortie_world *world, const sortie_hard_point_settings *settings,
                                    sortie_hard_point *point, sortie_error *error);
sortie_status sortie_hard_point_remove(sortie_world *world, sortie_hard_point point, sortie_error *error);
sortie_status sortie_hard_point_get(const sortie_world *world, sortie_hard_point point,
                                    sortie_hard_point_settings *settings, sortie_error *error);
sortie_status sortie_hard_point_set(sortie_world *world, sortie_hard_point point,
                                    const sortie_hard_point_settings *settings, sortie_error *error);

// The handle is null if none has that name.
sortie_status sortie_hard_point_find(const sortie_world *world, const char *name, sortie_hard_point *point,
                                     sortie_error *error);

typedef struct sortie_loop {
    uint64_t id;
} sortie_loop;

// A round for searchers. Where an encounter has none within twice its search radius, loops are generated.
typedef struct sortie_loop_settings {
    uint32_t size;
    uint32_t most;        // 2 searchers
    uint32_t point_count; // from 2 to SORTIE_LOOP_MAX_POINTS; the last leads back to the first
    const sortie_vec3 *points;
    sortie_encounter encounter;
} sortie_loop_settings;

void sortie_loop_settings_init(sortie_loop_settings *settings);

// `loop` may be null if the handle is not wanted.
sortie_status sortie_loop_add(sortie_world *world, const sortie_loop_settings *settings, sortie_loop *loop,
                              sortie_error *error);
sortie_status sortie_loop_remove(sortie_world *world, sortie_loop loop, sortie_error *error);

#ifdef __cplusplus
}
#endif
#endif
