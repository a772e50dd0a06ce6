// A game's physics for tests: it answers a world's casts from a geometry, at once or a step late.
#ifndef SORTIE_TESTS_PHYSICS_H
#define SORTIE_TESTS_PHYSICS_H

#include <sortie/world.h>

typedef enum Timing { OWN_CASTER, AT_ONCE, DEFERRED, TIMING_COUNT } Timing;

typedef struct Physics {
    const sortie_geometry *geometry;
    Timing timing;
    uint32_t batches, most_in_a_batch;
    const sortie_cast *casts; // those that wait for physics_answer
    sortie_bool *blocked;
    uint32_t waiting;
} Physics;

// The struct must not move afterwards.
void physics_install(Physics *physics, sortie_world *world, sortie_geometry *geometry, Timing timing);

// Call after each step.
void physics_answer(Physics *physics);

#endif
