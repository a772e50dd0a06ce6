// Fighters: agents that look for enemies and fight them. Sortie decides; the game moves them and resolves their
// actions.
//
//     sortie_type_get_built_in("rifleman", &settings.type, 0);
//     sortie_fighter_add(world, agent, &settings, 0);
//     each frame: take the stance, aim and action from its proposal
//     sortie_harm_report(world, &harm, 0);    when anyone is hit
#ifndef SORTIE_COMBAT_H
#define SORTIE_COMBAT_H

#include <sortie/query.h>

#ifdef __cplusplus
extern "C" {
#endif

// See encounter.h. Null stands for the one that every world starts with.
typedef struct sortie_encounter {
    uint64_t id;
} sortie_encounter;

typedef struct sortie_hard_point {
    uint64_t id;
} sortie_hard_point;

// What a director has cast a fighter as.
typedef int32_t sortie_role;
enum {
    SORTIE_ROLE_NONE = 0,
    SORTIE_ROLE_ENGAGER = 1,  // goes for its target
    SORTIE_ROLE_DEFENDER = 2, // keeps to a hard point, its zone or its own ground
    SORTIE_ROLE_AMBUSHER = 3, // hides where the target may go, and holds fire until it comes
    SORTIE_ROLE_FLANKER = 4,
    SORTIE_ROLE_SEARCHER = 5,
    SORTIE_ROLE_OWN = 6,        // the game's: see sortie_fighter_set_role
    SORTIE_ROLE_HOLDER = 7,     // in a squad: it holds its place in the line,
    SORTIE_ROLE_COVERER = 8,    // gives covering fire,
    SORTIE_ROLE_MOVER = 9,      // or makes a bound under it
    SORTIE_ROLE_COMPANION = 10, // see companion.h
    SORTIE_ROLE_COUNT = 11,
};

// In lower case, such as "engager".
const char *sortie_role_get_name(sortie_role role);

// A kind of NPC. To derive one, copy another and change it. The defaults are a rifleman's.
typedef struct sortie_type {
    uint32_t size;
    char name[SORTIE_NAME_SIZE];
    sortie_role role;        // none, to be cast as needed; else always an engager, or always a defender
    sortie_bool takes_cover; // set
    sortie_bool flanks;      // set
    sortie_bool rushes;      // it runs right up to its target, so frontlines leave it out
    float least_range;       // 10
    float most_range;        // 25: it likes posts between these, but never leaves a good one for their sake
    float reach;             // 50: the longest shot
    uint32_t magazine;       // 24 rounds; zero for one with no gun, who charges
    uint32_t burst;          // 3 rounds
    float shot_interval;     // 0.12 seconds, within a burst
    float burst_pause;       // 0.6 seconds
    float accuracy;          // 0.6: the chance of a hit, at best
    uint32_t grenades;       // 2
    float throw_range;       // 25
    float melee_range;       // 1.5; zero for one who never strikes
    float panic_health;      // 0: it panics at or below this share of its health
    float sight_range;       // 50: for the senses that it gets if it has none
    float damage;            // 0.12: the share of an unarmoured body's health that a hit takes, for the game
    float armour;            // 1: divides the damage that it takes, for the game; multiplies its strength
    float firepower;         // 1: multiplies its strength
    float courage;           // 1: multiplies the odds as it sees them, in a squad
    uint32_t reserved[16];   // room to grow inside sortie_fighter_settings
} sortie_type;

void sortie_type_init(sortie_type *type);

// "pistol", "rifleman", "shotgunner", "sniper", "heavy", "grenadier" or "chaser".
sortie_status sortie_type_get_built_in(const char *name, sortie_type *type, sortie_error *error);

// For listing them: null past the last.
const char *sortie_type_get_built_in_name(uint32_t number);

// Takes on each field in which `other` differs from the defaults, but for the name.
sortie_status sortie_type_mix(sortie_type *type, const sortie_type *other, sortie_error *error);

typedef struct sortie_fighter_settings {
    uint32_t size;
    uint32_t faction;         // SORTIE_FACTION_NPCS
    sortie_bool joins_squads; // see squad.h
    sortie_bool stays_put;    // a squad of such keeps its line in far mode, and so never follows the enemy
    sortie_encounter encounter;
    sortie_vec3 facing; // where it looks while it stands guard; zero, the default, for the way that it faces now
    sortie_type type;
} sortie_fighter_settings;

void sortie_fighter_settings_init(sortie_fighter_settings *settings);

// Sortie sets the agent's goals and cover from now on. While nothing is amiss, it follows its routine, or goes to the
// game's last goal, or stands guard where it is. For an agent that is a fighter already, this starts it afresh.
// `settings` may be null for the defaults.
sortie_status sortie_fighter_add(sortie_world *world, sortie_agent agent, const sortie_fighter_settings *settings,
                                 sortie_error *error);

// Leaves a plain agent with senses. Removing the agent does this too.
sortie_status sortie_fighter_remove(sortie_world *world, sortie_agent agent, sortie_error *error);

// Defines the position queries that fighters use, but for any of the same name that the world has already. Adding a
// fighter does this too. If memory runs out, some may have been defined.
sortie_status sortie_query_define_built_in(sortie_world *world, sortie_error *error);

// For listing them: null past the last.
const char *sortie_query_get_built_in_name(uint32_t number);

typedef struct sortie_zone {
    uint32_t size;
    sortie_bool follows; // the region's centre is an offset from where it believes its target to be
    sortie_region region;
} sortie_zone;

void sortie_zone_init(sortie_zone *zone);

// Confines a fighter, which then takes no other role. Null frees it.
sortie_status sortie_fighter_set_zone(sortie_world *world, sortie_agent agent, const sortie_zone *zone,
                                      sortie_error *error);

typedef int32_t sortie_alert;
enum {
    SORTIE_ALERT_UNAWARE = 0,
    SORTIE_ALERT_SUSPICIOUS = 1,
    SORTIE_ALERT_COMBAT = 2,
    SORTIE_ALERT_SEARCH = 3,
};

// In lower case, such as "search".
const char *sortie_alert_get_name(sortie_alert alert);

#define SORTIE_MAX_BEHAVIOURS 4

// The reusable parts of skills. See skill.h.
typedef int32_t sortie_behaviour_kind;
enum {
    SORTIE_BEHAVIOUR_MOVE_TO = 0,
    SORTIE_BEHAVIOUR_TAKE_COVER = 1,    // picks a post by a query, claims it and goes there
    SORTIE_BEHAVIOUR_PEEK_AND_FIRE = 2, // once, from the post that it holds
    SORTIE_BEHAVIOUR_RELOAD = 3,
    SORTIE_BEHAVIOUR_THROW = 4,
    SORTIE_BEHAVIOUR_STRIKE = 5,
    SORTIE_BEHAVIOUR_WAIT = 6,
    SORTIE_BEHAVIOUR_GRAB = 7, // offers SORTIE_ACTION_GRAB, at its position or else at the target
    SORTIE_BEHAVIOUR_KIND_COUNT = 8,
};

// In lower case with underscores, such as "move_to".
const char *sortie_behaviour_kind_get_name(sortie_behaviour_kind kind);

typedef struct sortie_fighter_state {
    uint32_t size;
    sortie_alert alert;
    sortie_role role;
    char role_name[SORTIE_NAME_SIZE]; // empty with no role; the game's own by its name
    char skill[SORTIE_NAME_SIZE];     // empty before its first step, and while it has no body
    uint32_t behaviour_count;
    sortie_behaviour_kind behaviours[SORTIE_MAX_BEHAVIOURS]; // the last is running
    sortie_actor target;
    sortie_hard_point hard_point;
    sortie_bool is_shooter; // it holds a token
    sortie_bool suppresses;
    sortie_bool has_post;
    sortie_bool in_cover;      // it is at its post, which protects it
    sortie_reason post_reason; // why it left the one before
    sortie_vec3 post;
    char query[SORTIE_NAME_SIZE]; // the one that gave its post
    uint32_t rounds, grenades;
    float health;
    float accuracy; // of a shot now
} sortie_fighter_state;

void sortie_fighter_state_init(sortie_fighter_state *state);
sortie_status sortie_fighter_get_state(const sortie_world *world, sortie_agent agent, sortie_fighter_state *state,
                                       sortie_error *error);

// A hit, or a near miss. The victim learns where the attacker is.
typedef struct sortie_harm {
    uint32_t size;
    float health; // the share that the victim has left, from 0 to the default of 1. Report 0 before removing the dead
    sortie_actor victim;
    sortie_actor attacker; // may be null
} sortie_harm;

void sortie_harm_init(sortie_harm *harm);
sortie_status sortie_harm_report(sortie_world *world, const sortie_harm *harm, sortie_error *error);

// Something to get away from, such as a live grenade.
typedef struct sortie_hazard {
    uint32_t size;
    float radius;  // 5
    float seconds; // 3: until it is over
    sortie_vec3 position;
} sortie_hazard;

void sortie_hazard_init(sortie_hazard *hazard);
sortie_status sortie_hazard_report(sortie_world *world, const sortie_hazard *hazard, sortie_error *error);

// How all the fighters of a world go about it. Times are in seconds.
typedef struct sortie_combat_settings {
    uint32_t size;
    uint32_t query_budget;       // 2 position queries a step,
    uint32_t fighters_per_query; // and one more for each 32 fighters
    float post_dwell;            // 10.5: the least time at a post, while it is safe and the target keeps still
    float least_dwell;           // 3: the same while the target moves
    float still_distance;        // 3: a target that has moved less than this has kept still
    float review_interval;       // 2: between looks for a better post, while its own is flawed
    float reaction_time;         // 0.25: from rising to the first shot
    float peek_time;             // 1: out of cover, with nothing to shoot at
    float glance_interval;       // 4: about this long between the peeks of one who may not shoot
    float suppress_time;         // 8: how stale news may be, for fire on where the target was
    float elbow_room;            // 1.1 metres between bodies as they move, where there is room
    float friend_margin;         // 0.5 metres between a shot and a friend's body
    float pinned_accuracy;       // 0.6: the share of its accuracy that is left to one who is being shot at
    float offer_time;            // 0.5: an action that is not accepted by then is withdrawn
    float advance_stride;        // 9 metres from cover to cover
    float guard_radius;          // 5: the ground that a defender keeps if it has no hard point
    float walking_pace;          // 0.45 of its speed, to search and investigate
    float inspect_time;          // 3: looking round a suspicious place
} sortie_combat_settings;

void sortie_combat_settings_init(sortie_combat_settings *settings);
sortie_status sortie_combat_configure(sortie_world *world, const sortie_combat_settings *settings, sortie_error *error);

#ifdef __cplusplus
}
#endif
#endif
