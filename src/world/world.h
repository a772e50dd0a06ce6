// What a world holds.
#ifndef SORTIE_WORLD_WORLD_H
#define SORTIE_WORLD_WORLD_H

#include <sortie/world.h>

#include "combat/pack/pack.h"
#include "tactics/tactics.h"

struct sortie_world {
    sortie_host host;
    Terrains terrains;
    Crowd crowd;
    Tactics tactics;
    Packs packs;
    uint32_t events_taken;
};

// These check the world and the handle.
sortie_status srt_world_find_agent(const sortie_world *world, sortie_agent handle, Agent **agent, sortie_error *error);
sortie_status srt_world_find_player(const sortie_world *world, sortie_player handle, Agent **player,
                                    sortie_error *error);
sortie_status srt_world_find_actor(const sortie_world *world, sortie_actor handle, Agent **body, sortie_error *error);

#endif
