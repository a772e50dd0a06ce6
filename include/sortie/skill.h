// A game's own skills and roles. Each step a fighter runs the skill of highest priority that wants to run. A skill
// pushes behaviours on the fighter's stack, and the top one runs until it ends.
#ifndef SORTIE_SKILL_H
#define SORTIE_SKILL_H

#include <sortie/combat.h>

#ifdef __cplusplus
extern "C" {
#endif

// The priorities of Sortie's own. Of equals, the game's skill comes first.
enum {
    SORTIE_PRIORITY_FLEE = 900,
    SORTIE_PRIORITY_MELEE = 800,
    SORTIE_PRIORITY_PANIC = 700,
    SORTIE_PRIORITY_ROLE = 600,
    SORTIE_PRIORITY_COMBAT = 500,
    SORTIE_PRIORITY_ADVANCE = 400,
    SORTIE_PRIORITY_INVESTIGATE = 300,
    SORTIE_PRIORITY_SEARCH = 200,
    SORTIE_PRIORITY_PATROL = 100,
};

typedef struct sortie_behaviour {
    uint32_t size;
    sortie_behaviour_kind kind;
    sortie_bool has_position;
    sortie_vec3 position;         // where to go, throw or look; for a query, its point
    char query[SORTIE_NAME_SIZE]; // for taking cover: "take_cover" by default
    float seconds;                // 1: of a wait
    float tolerance;              // 0.3: of a move
    float pace;                   // 1: the share of its speed
    sortie_bool pass_through;     // a move does not brake, for another will follow
    sortie_bool fires;            // on the way or while it waits, if it has a token
    sortie_bool crouches;         // while it waits or reloads
    sortie_bool scans;            // it looks from side to side
} sortie_behaviour;

void sortie_behaviour_init(sortie_behaviour *behaviour, sortie_behaviour_kind kind);

typedef struct sortie_skill_call {
    uint32_t size;
    sortie_world *world;
    sortie_agent agent;
    sortie_bool running;      // the skill had the fighter in the last step too
    uint32_t behaviour_count; // on its stack
    sortie_outcome outcome;   // of the behaviour that ended last: complete if it did its job
    double seconds;           // for which the skill has been running
} sortie_skill_call;

// `wants` and `run` are called within sortie_world_step, on its thread. They may read the world, run queries, push
// behaviours and direct fighters. Adding or removing a body, stepping and restoring are errors there.
typedef struct sortie_skill {
    uint32_t size;
    char name[SORTIE_NAME_SIZE];
    int32_t priority;    // SORTIE_PRIORITY_ROLE
    sortie_bool is_role; // only for the fighters that are given it by sortie_fighter_set_role
    sortie_bool (*wants)(void *user, const sortie_skill_call *call); // null for always
    void (*run)(void *user, const sortie_skill_call *call);

    // Optional: the skill's own state, which goes into snapshots. The bytes from `save` must last until the world's
    // call returns. `load` is called once a restore has succeeded, if the snapshot has state under this name.
    const void *(*save)(void *user, uint64_t *size);
    void (*load)(void *user, const void *bytes, uint64_t size);
    void *user;
} sortie_skill;

void sortie_skill_init(sortie_skill *skill);

// In place of any of that name. Register skills before restoring a snapshot that uses them.
sortie_status sortie_skill_register(sortie_world *world, const sortie_skill *skill, sortie_error *error);

// Takes a fighter from Sortie's directors, and puts the registered role in its slot. Null gives it back.
sortie_status sortie_fighter_set_role(sortie_world *world, sortie_agent agent, const char *role, sortie_error *error);

// The stack is emptied whenever the fighter changes skill.
sortie_status sortie_behaviour_push(sortie_world *world, sortie_agent agent, const sortie_behaviour *behaviour,
                                    sortie_error *error);
sortie_status sortie_behaviours_clear(sortie_world *world, sortie_agent agent, sortie_error *error);

#ifdef __cplusplus
}
#endif
#endif
