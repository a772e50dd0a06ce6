// A small game with no graphics and no physics: it plays a scenario on a map, doing for each body what Sortie proposes.
// Equal scenarios on equal maps give equal bits.
#ifndef SORTIE_SANDBOX_SANDBOX_H
#define SORTIE_SANDBOX_SANDBOX_H

#include "sandbox/scenario.h"

#include <sortie/recording.h>

enum { SANDBOX_STEPS_PER_SECOND = 30, SANDBOX_MAX_BODY_SIZES = 16 };

typedef struct Sandbox Sandbox;

// Something that happened to a body: one of the library's events, or the sandbox's own.
typedef struct SandboxEvent {
    double time;
    const char *name; // the body's
    const char *event;
    const char *reason;     // may be null
    uint32_t number, other; // the body's, and that of the one whom it concerns besides, or UINT32_MAX
    const char *other_name;
    bool has_line; // as a shot has
    sortie_vec3 from, to;
} SandboxEvent;

// All fields are optional.
typedef struct SandboxHooks {
    const sortie_host *host;
    double (*clock)(void); // seconds; for timing the library, and nothing else
    void (*on_event)(void *user, const SandboxEvent *event);
    void (*on_warning)(void *user, const char *message); // about what the scenario's author is unlikely to have meant
    void *user;
} SandboxHooks;

// The scenario and the map must outlive the sandbox. NPCs of another size than the map's get a map of their own, baked
// from its geometry. `hooks` may be null.
sortie_status sandbox_create(const Scenario *scenario, sortie_map *map, const SandboxHooks *hooks, Sandbox **sandbox,
                             sortie_error *error);
void sandbox_destroy(Sandbox *sandbox);

sortie_status sandbox_step(Sandbox *sandbox, sortie_error *error);

typedef struct SandboxSteering {
    sortie_vec3 move; // level; of length 1 for the player's own speed
    sortie_vec3 aim;  // a point
    bool crouching, firing;
} SandboxSteering;

// Takes the first player off its script for good. The steering holds until the next call.
void sandbox_steer(Sandbox *sandbox, const SandboxSteering *steering);

typedef struct SandboxStatus {
    uint32_t steps, total_steps; // taken, and in the scenario's seconds
    uint32_t body_count, map_count;
    double time;
    double library_seconds; // in the last step, by the hooks' clock
} SandboxStatus;

SandboxStatus sandbox_get_status(const Sandbox *sandbox);
sortie_world *sandbox_get_world(const Sandbox *sandbox);

// How a companion has done so far, in seconds.
typedef struct EscortTally {
    double near_enemy; // within 3 m
    double in_line_of_fire, in_view;
    double blocking, longest_block; // of the player's way, at a stretch
    double farthest;                // metres from the player
} EscortTally;

typedef struct SandboxBody {
    const char *name;
    bool is_player, is_chaser, alive, airborne;
    sortie_vec3 position;
    sortie_activity activity;
    // When an NPC first reached its present goal, or the ring round its player. Negative until then.
    double arrived_at;
    uint32_t repaths;
    sortie_detail detail;
    bool has_routine;
    sortie_routine_state routine;
    bool is_companion;
    EscortTally escort;
    sortie_pack_role pack_role;
    const char *faction; // null unless it takes a side
    sortie_agent agent;  // null for a player
    bool is_fighter;
    float health;
    sortie_stance stance;
    sortie_vec3 aim;
    sortie_fighter_state fighter; // zero unless it is a living fighter
    sortie_squad_state squad;     // likewise
} SandboxBody;

SandboxBody sandbox_get_body(const Sandbox *sandbox, uint32_t number);

// In its pack, or else as a fighter. Empty if it has none.
const char *sandbox_role_of(const SandboxBody *body);

// How a player's chasers stand now.
typedef struct SandboxSiege {
    uint32_t chasers;
    uint32_t reached;     // have been at the ring
    uint32_t around;      // are there now
    double last_arrival;  // of those that reached it
    double widest_gap;    // degrees between neighbours around the player
    double widest_escape; // the same, counting walls beside the ring as chasers
    double farthest;      // from the player, of those around it
    double least_spacing; // between the middles of two of them, or one and the player
} SandboxSiege;

sortie_status sandbox_measure_siege(Sandbox *sandbox, uint32_t player, SandboxSiege *siege, sortie_error *error);

// A snapshot of the game and its world, for a sandbox of the same scenario, map and build. Release it with free().
// Events change the map, so going back past one takes a new sandbox on a fresh map.
sortie_status sandbox_save(const Sandbox *sandbox, void **bytes, uint64_t *size, sortie_error *error);
sortie_status sandbox_restore(Sandbox *sandbox, const void *bytes, uint64_t size, sortie_error *error);

sortie_incident sandbox_describe_event(const Sandbox *sandbox, const SandboxEvent *event);

// Once a recorder has been started on its world. Release the bytes with free().
sortie_status sandbox_save_recording(const Sandbox *sandbox, void **bytes, uint64_t *size, sortie_error *error);

#endif
