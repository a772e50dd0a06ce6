// Makes calls that may be refused memory, and holds them to their word: an error, and the game's facts as they were.
#ifndef SORTIE_TESTS_STRESS_GUARD_H
#define SORTIE_TESTS_STRESS_GUARD_H

#include "support/check.h"
#include "support/test_host.h"

#include <sortie/world.h>

typedef struct Guard {
    TestHost test;
    sortie_host host;          // the one to lend: it also weighs what is allocated
    atomic_llong bytes;        // not yet released
    const sortie_world *world; // whose facts a refused call must leave alone, or null
    bool is_famine;            // from the refused allocation to the end of its call, every other is refused too
    long calls;                // so far
    long suspect;              // the call that will be refused, or -1. Only its facts are worth noting beforehand
    uint64_t facts;            // before that call
    uint32_t errors;           // for want of memory, steps included
    uint32_t half_done;        // steps and the like that failed, after which a game may go another way
    long *ends, ends_capacity; // optional: the allocations made by the end of each call
} Guard;

// The struct must not move afterwards.
void guard_init(Guard *guard, uint32_t threads);

// In these three, the call passes `&error`. A call that runs out of memory is made again; a step is not.
#define ATTEMPT(guard, call)                                                                                           \
    do {                                                                                                               \
        sortie_error error = {0};                                                                                      \
        guard_begin(guard);                                                                                            \
        while (guard_must_repeat((guard), (call), &error, #call))                                                      \
            continue;                                                                                                  \
    } while (0)

// For the calls that may have done part of their work by then, and do the rest when they are made again.
#define ATTEMPT_IN_PARTS(guard, call)                                                                                  \
    do {                                                                                                               \
        uint32_t errors_before = (guard)->errors;                                                                      \
        ATTEMPT_STEP(guard, call);                                                                                     \
        if ((guard)->errors > errors_before)                                                                           \
            assert_ok(call);                                                                                           \
    } while (0)

#define ATTEMPT_STEP(guard, call)                                                                                      \
    do {                                                                                                               \
        sortie_error error = {0};                                                                                      \
        guard_end_step((guard), (call), &error, #call);                                                                \
    } while (0)

void guard_begin(Guard *guard);
bool guard_must_repeat(Guard *guard, sortie_status status, const sortie_error *error, const char *call);
void guard_end_step(Guard *guard, sortie_status status, const sortie_error *error, const char *call);

// Such as DECLARE(path_request, request): a sized struct, filled by its init function.
#define DECLARE(type, name)                                                                                            \
    sortie_##type name;                                                                                                \
    sortie_##type##_init(&(name))

typedef struct Bytes {
    unsigned char *data; // release with free()
    uint64_t size;
} Bytes;

typedef sortie_status Saver(const sortie_world *world, void *bytes, uint64_t capacity, uint64_t *size,
                            sortie_error *error);

Bytes bytes_save(const sortie_world *world, Saver *saver);
uint64_t hash_facts(const sortie_world *world);

static inline bool is_soaking(void) {
    return getenv("SORTIE_SOAK") != NULL;
}

#endif
