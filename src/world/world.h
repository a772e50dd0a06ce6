// What a world holds.
#ifndef SORTIE_WORLD_WORLD_H
#define SORTIE_WORLD_WORLD_H

#include <sortie/world.h>

#include "combat/combat.h"
#include "combat/pack/pack.h"
#include "tactics/tactics.h"
#include "world/watch/watch.h"

struct sortie_world {
    sortie_host host;
    Terrains terrains;
    Crowd crowd;
    Tactics tactics;
    Packs packs;
    Combat combat;
    uint32_t events_taken;
    ARRAY(Vec3) centres; // of one map's bubbles, during a step
    Watchers watchers;
};

bool srt_world_needs_bubble(const Crowd *crowd, const Agent *body, const sortie_map *map);

// Whether no earlier terrain shares this one's map.
bool srt_world_first_has_map(const sortie_world *world, uint32_t terrain);

// Steps every map, and reports the first fault.
sortie_status srt_world_keep_up_maps(sortie_world *world, sortie_error *error);

// For bulk calls: puts the item's number before the message.
sortie_status srt_world_blame_item(const char *array, uint32_t index, const sortie_error *cause, sortie_error *error);

// Null passes.
sortie_status srt_world_check_bounds(const sortie_bounds *bounds, sortie_error *error);

// Before and after work that casts between steps.
sortie_status srt_world_prepare_casts(sortie_world *world, sortie_error *error);
sortie_status srt_world_check_memory(const sortie_world *world, sortie_error *error);

// These check the world and the handle.
sortie_status srt_world_find_agent(const sortie_world *world, sortie_agent handle, Agent **agent, sortie_error *error);
sortie_status srt_world_find_player(const sortie_world *world, sortie_player handle, Agent **player,
                                    sortie_error *error);
sortie_status srt_world_find_actor(const sortie_world *world, sortie_actor handle, Agent **body, sortie_error *error);

sortie_status srt_world_find_fighter(const sortie_world *world, sortie_agent agent, Fighter **fighter,
                                     sortie_error *error);

// `rules` may be null.
sortie_status srt_world_find_encounter(const sortie_world *world, sortie_encounter encounter,
                                       sortie_encounter_settings **rules, sortie_error *error);

// For the calls that a game's skill may not make from within a step.
sortie_status srt_world_check_idle(const sortie_world *world, sortie_error *error);

// Points the layers at each other, after they have been made or have moved in memory.
void srt_world_attach(sortie_world *world);

#endif
