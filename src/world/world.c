#include "world/world.h"

#include "agent/life/stages.h"
#include "agent/settings.h"
#include "base/error.h"
#include "world/map_snapshot.h"

static const double LEAST_STEP = 1e-6; // seconds

void sortie_world_settings_init(sortie_world_settings *settings) {
    *settings = (sortie_world_settings){.size = sizeof *settings};
}

void srt_world_attach(sortie_world *world) {
    world->crowd.host = &world->host;
    world->crowd.terrains = &world->terrains;
    srt_tactics_attach(&world->tactics, &world->crowd);
    world->combat.tactics = &world->tactics;
    world->combat.world = world;
    world->combat.packs = &world->packs;
}

sortie_status srt_world_check_idle(const sortie_world *world, sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    return world->combat.deciding ? FAIL(error, SORTIE_ERROR_STATE, "a skill may not call this; do it after the step")
                                  : SORTIE_OK;
}

sortie_status sortie_world_create(const sortie_host *host, const sortie_world_settings *settings, sortie_world **world,
                                  sortie_error *error) {
    sortie_host own;
    TRY(CHECK_POINTER(world, error));
    TRY(srt_host_copy(host, &own, error));
    if (settings)
        TRY(CHECK_STRUCT(settings, error));
    sortie_world *made = ALLOCATE_ZEROED(&own, sortie_world, 1);
    if (!made)
        return FAIL_MEMORY(error);
    made->host = own;
    made->crowd = srt_crowd_make(&made->host, &made->terrains, settings ? settings->seed : 0);
    made->tactics = srt_tactics_make(&made->crowd);
    made->packs = srt_packs_make();
    made->combat = srt_combat_make();
    srt_world_attach(made);
    *world = made;
    return SORTIE_OK;
}

void sortie_world_destroy(sortie_world *world) {
    if (!world)
        return;
    sortie_host host = world->host;
    srt_watchers_release(world);
    srt_combat_release(&host, &world->combat);
    srt_packs_release(&host, &world->packs);
    srt_tactics_release(&world->tactics);
    srt_crowd_release(&world->crowd);
    for (uint32_t i = 0; i < world->terrains.count; i++)
        srt_terrain_release(&host, &world->terrains.items[i]);
    ARRAY_RELEASE(&host, world->terrains);
    ARRAY_RELEASE(&host, world->centres);
    srt_release(&host, world);
}

sortie_status sortie_terrain_add(sortie_world *world, sortie_map *map, const sortie_filter_settings *costs,
                                 sortie_terrain *terrain, sortie_error *error) {
    TRY(srt_world_check_idle(world, error));
    TRY(CHECK_POINTER(map, error));
    Terrains *terrains = &world->terrains;
    if (!ARRAY_RESERVE(&world->host, *terrains, (size_t)terrains->count + 1))
        return FAIL_MEMORY(error);
    TRY(srt_terrain_create(&world->host, map, costs, &terrains->items[terrains->count], error));
    terrains->count++;
    srt_maps_seal(map);
    if (terrain)
        terrain->id = terrains->count;
    return SORTIE_OK;
}

sortie_status sortie_terrain_get(const sortie_world *world, sortie_terrain terrain, sortie_map **map,
                                 const sortie_filter **filter, sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    if (terrain.id == 0 || terrain.id > world->terrains.count)
        return FAIL(error, SORTIE_ERROR_STALE_HANDLE, "terrain is not a terrain of this world");
    if (map)
        *map = world->terrains.items[terrain.id - 1].map;
    if (filter)
        *filter = world->terrains.items[terrain.id - 1].filter;
    return SORTIE_OK;
}

sortie_status sortie_world_step(sortie_world *world, double seconds, sortie_error *error) {
    TRY(srt_world_check_idle(world, error));
    TRY(srt_check_range("seconds", seconds, LEAST_STEP, MOST_TIME, error));
    Crowd *crowd = &world->crowd;
    if (!srt_crowd_reserve(crowd))
        return FAIL_MEMORY(error);
    crowd->short_of_memory = false;
    world->events_taken = 0;
    Monitor *monitor = crowd->monitor;
    if (monitor)
        srt_watchers_begin_step(world);
    monitor_enter(monitor, "maps");
    sortie_status upkeep = srt_world_keep_up_maps(world, error);

    // The maps must not change from here to the end of the step.
    for (uint32_t i = 0; i < world->terrains.count; i++)
        crowd->short_of_memory |= !srt_terrain_update(&world->host, &world->terrains.items[i]);
    monitor_enter(monitor, "bodies");
    srt_crowd_begin(crowd, seconds);
    srt_lives_step(crowd);
    monitor_enter(monitor, "tactics");
    srt_tactics_begin_step(&world->tactics);
    monitor_enter(monitor, "directors");
    srt_combat_step(&world->combat);
    srt_packs_direct(&world->packs, &world->tactics);
    srt_packs_step(&world->packs, crowd);
    srt_tactics_end_step(&world->tactics);
    monitor_enter(monitor, "paths");
    srt_journeys_step(crowd);
    srt_crowd_search(crowd);
    monitor_enter(monitor, "steering");
    srt_crowd_move(crowd);

    for (uint32_t i = 0; i < world->terrains.count; i++)
        world->terrains.items[i].change = (MapChange){.tiles = bounds_empty()};
    crowd->short_of_memory |= monitor && !srt_watchers_end_step(world);
    return crowd->short_of_memory ? FAIL_MEMORY(error) : upkeep;
}

sortie_bool sortie_world_poll_event(sortie_world *world, sortie_event *event) {
    if (!world || !event || world->events_taken == world->crowd.events.count)
        return false;
    *event = world->crowd.events.items[world->events_taken++];
    return true;
}

sortie_status sortie_crowd_configure(sortie_world *world, const sortie_crowd_settings *settings, sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    TRY(srt_crowd_check_settings(settings, error));
    world->crowd.settings = *settings;
    return SORTIE_OK;
}

sortie_status sortie_pack_configure(sortie_world *world, const sortie_pack_settings *settings, sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    TRY(srt_packs_check_settings(settings, error));
    srt_packs_configure(&world->packs, settings);
    return SORTIE_OK;
}
