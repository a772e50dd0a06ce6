// Keeping the world's maps up to date with the game's edits, and with where its bodies are.
#include "world/world.h"

#include "bake/update.h"
#include "base/error.h"

#include <sortie/stream.h>

// A player needs ground on every map, so that NPCs of any size can come to it.
bool srt_world_needs_bubble(const Crowd *crowd, const Agent *body, const sortie_map *map) {
    return body->is_player ||
           (body->settings.bubble && agent_needs_tiles(body) && crowd_terrain(crowd, body)->map == map);
}

static bool gather_centres(sortie_world *world, const sortie_map *map) {
    const Pool *bodies = &world->crowd.agents;
    world->centres.count = 0;
    for (uint32_t slot = 0; srt_map_has_bubbles(map) && slot < pool_slot_count(bodies); slot++) {
        const Agent *body = pool_at(bodies, slot);
        if (body && srt_world_needs_bubble(&world->crowd, body, map) &&
            !ARRAY_PUSH(&world->host, world->centres, body->position))
            return false;
    }
    return true;
}

static sortie_status keep_up(sortie_world *world, sortie_map *map, sortie_error *error) {
    if (!gather_centres(world, map))
        return FAIL_MEMORY(error);
    sortie_status status = sortie_map_step(map, world->centres.items, world->centres.count, error);
    TRY(sortie_geometry_prepare(map->geometry, error));
    return status;
}

bool srt_world_first_has_map(const sortie_world *world, uint32_t terrain) {
    for (uint32_t earlier = 0; earlier < terrain; earlier++)
        if (world->terrains.items[earlier].map == world->terrains.items[terrain].map)
            return false;
    return true;
}

sortie_status srt_world_keep_up_maps(sortie_world *world, sortie_error *error) {
    sortie_status first_fault = SORTIE_OK;
    for (uint32_t terrain = 0; terrain < world->terrains.count; terrain++) {
        sortie_map *map = world->terrains.items[terrain].map;
        if (!map->geometry || !srt_world_first_has_map(world, terrain))
            continue;
        BakeWatch watch = {world->crowd.monitor, map, {terrain + 1}};
        srt_watch_bakes(map, &watch);
        sortie_status status = keep_up(world, map, first_fault == SORTIE_OK ? error : NULL);
        srt_watch_bakes(map, NULL);
        first_fault = first_fault == SORTIE_OK ? status : first_fault;
    }
    return first_fault;
}
