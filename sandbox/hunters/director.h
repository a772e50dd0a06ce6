// The cargo hunters: an example of a game's own director. It uses nothing but Sortie's public headers.
//
// Once a frame, before the world's step, hunt_direct gives each hunter a role or none. Four registered skills (roles.c)
// play the roles. A hunter with none is left to Sortie, and so follows its routine and looks into noises.
#ifndef SORTIE_SANDBOX_HUNTERS_DIRECTOR_H
#define SORTIE_SANDBOX_HUNTERS_DIRECTOR_H

#include <sortie/world.h>

#include <stdbool.h>

enum { HUNT_MAX_HUNTERS = 64, HUNT_MAX_CARGO = 16, HUNT_MAX_SWEPT = 64 };

typedef struct HuntSettings {
    sortie_region territory;
    sortie_vec3 home;    // where cargo is taken
    uint32_t cargo;      // pieces that the player starts with
    uint32_t party;      // hunters who answer a ping
    uint32_t grass;      // the areas that hide someone, which are swept first
    float ping_interval; // seconds
    float sweep_radius;  // metres around the ping
    float pursuit;       // metres beyond the territory at which they give up
} HuntSettings;

typedef enum CargoPlace { CARGO_WITH_PLAYER, CARGO_ON_GROUND, CARGO_WITH_HUNTER, CARGO_AT_HOME } CargoPlace;
typedef enum HuntRole { HUNT_ROUTINE, HUNT_SWEEP, HUNT_CHASE, HUNT_FETCH, HUNT_CARRY, HUNT_ROLE_COUNT } HuntRole;

typedef struct Cargo {
    sortie_vec3 position; // on the ground
    double retry_at;      // after a hunter has found no way to it
    uint64_t place;       // a CargoPlace
} Cargo;

typedef struct Hunter {
    sortie_agent agent; // null once it is gone
    uint32_t role;      // a HuntRole
    uint32_t cargo;     // that it fetches or carries
} Hunter;

// All that changes. It goes into the world's snapshots as it lies, so it has no pointers and no padding.
typedef struct HuntState {
    double time, pinged_at;
    sortie_vec3 ping;
    uint32_t pings, has_ping, swept_count, hunter_count;
    sortie_vec3 swept[HUNT_MAX_SWEPT];
    Cargo cargo[HUNT_MAX_CARGO];
    Hunter hunters[HUNT_MAX_HUNTERS];
} HuntState;

typedef struct Hunt {
    sortie_world *world;
    HuntSettings settings;
    sortie_encounter encounter;
    uint32_t faction;
    sortie_actor player;
    HuntState state;
} Hunt;

HuntSettings hunt_default_settings(void);

// The hunt must not move afterwards.
sortie_status hunt_open(Hunt *hunt, sortie_world *world, const HuntSettings *settings, sortie_error *error);
sortie_status hunt_enlist(Hunt *hunt, sortie_agent agent, const sortie_fighter_settings *settings, sortie_error *error);

// `player` is null if there is none. Its position is used only for the territory and for pings.
sortie_status hunt_direct(Hunt *hunt, sortie_actor player, sortie_vec3 position, double seconds, sortie_error *error);

// The game calls these three as it resolves what happens. The first is for a hunter's SORTIE_ACTION_GRAB that is in
// reach, and says where the cargo now is: with the hunter, or at home. It is with the player if nothing came of it.
CargoPlace hunt_resolve_grab(Hunt *hunt, sortie_agent agent);
bool hunt_drop_cargo(Hunt *hunt, sortie_vec3 position); // one of the player's; false if there is none
void hunt_dismiss(Hunt *hunt, sortie_agent agent, sortie_vec3 position);

uint32_t hunt_count_cargo(const Hunt *hunt, CargoPlace place);

// Null for any other agent.
Hunter *hunt_find(Hunt *hunt, sortie_agent agent);

// roles.c
extern const char *const hunt_role_names[HUNT_ROLE_COUNT];
sortie_status hunt_register_roles(Hunt *hunt, sortie_error *error);

#endif
