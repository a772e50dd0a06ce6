// Calls the API at random, mostly with sense and now and then with nonsense, and checks what holds for every call.
#ifndef SORTIE_TESTS_STRESS_CALLER_H
#define SORTIE_TESTS_STRESS_CALLER_H

#include "base/array.h"
#include "stress/game.h"

typedef enum Kind {
    AGENT,
    PLAYER,
    TERRAIN,
    SHAPE,
    VOLUME,
    STRUCTURE,
    LINK,
    LADDER,
    WAYPOINT,
    ROAD,
    ENCOUNTER,
    HARD_POINT,
    LOOP,
    HOLDING,
    POST,
    KIND_COUNT,
} Kind;

enum { MOST_HANDLES = 32, MOST_POINTS = 6 };

typedef struct Handles {
    uint64_t given[MOST_HANDLES]; // not removed by name, though some go with their owners
    uint64_t removed;             // the last that was
    uint32_t count;
} Handles;

typedef struct Caller {
    Game *game;
    Random random;
    uint64_t turn;     // the draws within one call's arguments follow from this, and so not from their order
    bool must_fail;    // the arguments drawn for the next call include one that is never valid
    bool is_half_done; // memory ran out in a call that works in parts, and no step has made up for it
    Handles handles[KIND_COUNT];
    sortie_error error;
    uint64_t hash, facts; // before the call
    uint32_t calls, failures, refusals;
    sortie_search *search;
    SavedGame saved;
    Handles saved_handles[KIND_COUNT];
} Caller;

typedef void Move(Caller *caller);

typedef struct Moves {
    Move *const *items;
    uint32_t count;
} Moves;

extern const Moves LEVEL_MOVES, PATH_MOVES, AGENT_MOVES, TACTICS_MOVES, COMBAT_MOVES, WORLD_MOVES, SPARE_MOVES;

typedef enum Effect {
    READS,    // the world's hash stays as it is
    CHANGES,  // unless it fails
    ASKS,     // caches such as posts, even if it fails; but never facts
    IN_PARTS, // even if it runs out of memory
    STEPS,    // even if it reports a map's fault
} Effect;

// These are true if the call succeeds. It passes ERROR.
#define CALL(effect, call) (caller_begin(caller, (effect)), caller_end(caller, (effect), (call), #call))
#define READ(call) CALL(READS, call)
#define CHANGE(call) CALL(CHANGES, call)
#define ASK(call) CALL(ASKS, call)
#define ERROR (&caller->error)

void caller_begin(Caller *caller, Effect effect);
bool caller_end(Caller *caller, Effect effect, sortie_status status, const char *call);

// Each of these is rarely null.
#define WORLD ((sortie_world *)caller_needed(caller, caller->game->world))
#define MAP ((sortie_map *)caller_needed(caller, caller->game->map))
#define GEOMETRY ((sortie_geometry *)caller_needed(caller, caller->game->geometry))
#define NEEDED(pointer) caller_needed(caller, (pointer))
#define OPTIONAL(pointer) caller_optional(caller, (pointer))

void *caller_needed(Caller *caller, void *pointer);
void *caller_optional(const Caller *caller, void *pointer);

// Now and then stale, null or made up.
#define HANDLE(type, kind) ((sortie_##type){caller_pick(caller, (kind))})
#define ANY_AGENT HANDLE(agent, AGENT)

uint64_t caller_pick(Caller *caller, Kind kind);

// The same where such a handle need not be an error.
uint64_t caller_pick_loosely(const Caller *caller, Kind kind);
sortie_actor caller_pick_actor(Caller *caller);
void caller_note(Caller *caller, Kind kind, uint64_t id);
void caller_forget(Caller *caller, Kind kind, uint64_t id);

static inline bool caller_has_room(const Caller *caller, Kind kind) {
    return caller->handles[kind].count < MOST_HANDLES;
}

// The call names the handle `doomed`.
#define REMOVE(type, kind, call)                                                                                       \
    do {                                                                                                               \
        sortie_##type doomed = HANDLE(type, kind);                                                                     \
        if (CHANGE(call))                                                                                              \
            caller_forget(caller, (kind), doomed.id);                                                                  \
    } while (0)

// The call passes `&added`.
#define ADD(type, kind, call)                                                                                          \
    do {                                                                                                               \
        sortie_##type added = {0};                                                                                     \
        if (caller_has_room(caller, (kind)) && CHANGE(call))                                                           \
            caller_note(caller, (kind), added.id);                                                                     \
    } while (0)

// Arguments, which are now and then huge or not finite. Within a call, `which` tells them apart.
Vec3 caller_position(Caller *caller, uint32_t which);
double caller_number(Caller *caller, uint32_t which, double least, double most);
uint32_t caller_whole(const Caller *caller, uint32_t which, uint32_t bound);
sortie_location caller_location(Caller *caller, uint32_t which);
sortie_bounds caller_bounds(const Caller *caller);

// Sensible values, for fields.
uint32_t caller_below(Caller *caller, uint32_t bound);
Vec3 caller_spot(Caller *caller);
sortie_region caller_region(Caller *caller);

// Now and then overwrites a field with a wild value. Set pointers, their counts, and handles afterwards.
#define SPOIL(item) caller_spoil(caller, &(item), sizeof(item))
void caller_spoil(Caller *caller, void *item, size_t size);

// Returns how many there are, from one up.
uint32_t caller_fill_points(Caller *caller, Vec3 points[MOST_POINTS], Vec3 centre, double reach);

#define assert_finite(number) require(isfinite(number), "%s is not finite", #number)
#define assert_finite_vector(vector) assert_finite((vector).x + (vector).y + (vector).z)

// A step, after which bodies go where they are told and, mostly, carry out their actions.
void caller_step(Caller *caller);

#endif
