// The game's own physics, which knows only the level's boxes: a character controller, and rays that take a frame.
#ifndef GAME_PHYSICS_H
#define GAME_PHYSICS_H

#include <sortie/casts.h>

#include <stdbool.h>

typedef struct Physics {
    bool door_shut;
    const sortie_cast *casts; // asked, and not yet answered
    sortie_bool *blocked;
    uint32_t cast_count;
} Physics;

typedef struct Capsule {
    sortie_vec3 position, velocity;
} Capsule;

double physics_distance(sortie_vec3 a, sortie_vec3 b);
sortie_vec3 physics_above(sortie_vec3 position, double height);

bool physics_line_is_blocked(const Physics *physics, sortie_vec3 from, sortie_vec3 to);

// A deferred caster, whose lines wait for physics_answer_casts.
sortie_caster physics_make_caster(Physics *physics);
void physics_answer_casts(Physics *physics);

// The capsule lags behind the velocity that is wished for, falls, and slides along boxes.
void physics_move(const Physics *physics, Capsule *capsule, sortie_vec3 wish, double seconds);

#endif
