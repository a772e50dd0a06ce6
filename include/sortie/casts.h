// Where lines of sight and fire are tested: in the geometry of the world's first terrain, or by the game's physics.
#ifndef SORTIE_CASTS_H
#define SORTIE_CASTS_H

#include <sortie/agent.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sortie_cast {
    sortie_vec3 from, to;
} sortie_cast;

typedef struct sortie_caster {
    uint32_t size;
    // If set, `cast` is called once, at the end of a step, and may return at once. Both arrays then last until the
    // world is next stepped, saved, hashed, restored or destroyed, and the answers must be in by then.
    sortie_bool deferred;
    void *user;
    // Sets blocked[i] if the level stops casts[i]. They all start clear. Agents and players must not count.
    // It may not call into the world.
    void (*cast)(void *user, const sortie_cast *casts, sortie_bool *blocked, uint32_t count);
} sortie_caster;

void sortie_caster_init(sortie_caster *caster);

// Null, as at first, stands for Sortie's own ray caster.
sortie_status sortie_casts_configure(sortie_world *world, const sortie_caster *caster, sortie_error *error);

// How many lines the world has had tested since it was created or restored.
uint64_t sortie_casts_get_count(const sortie_world *world);

#ifdef __cplusplus
}
#endif
#endif
