// The public calls for the roles of packs.
#include "world/world.h"

#include "base/error.h"

sortie_status sortie_pack_get_role(const sortie_world *world, sortie_agent agent, sortie_pack_role *role,
                                   sortie_error *error) {
    Agent *found;
    TRY(srt_world_find_agent(world, agent, &found, error));
    TRY(CHECK_POINTER(role, error));
    const Chaser *chaser = found->chasing ? srt_packs_find(&world->packs, agent.id) : NULL;
    *role = chaser ? chaser->duty.role : SORTIE_PACK_NO_ROLE;
    return SORTIE_OK;
}

sortie_status sortie_pack_add_ambush_spot(sortie_world *world, sortie_vec3 position, sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    TRY(srt_check_position("position", position, error));
    return ARRAY_PUSH(&world->host, world->packs.ambush_spots, position) ? SORTIE_OK : FAIL_MEMORY(error);
}

sortie_status sortie_pack_clear_ambush_spots(sortie_world *world, sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    world->packs.ambush_spots.count = 0;
    return SORTIE_OK;
}
