#include "agent/terrain.h"

#include "base/error.h"
#include "map/flight/flight.h"

static sortie_status create_parts(const sortie_host *host, const sortie_filter_settings *costs, Terrain *terrain,
                                  sortie_error *error) {
    TRY(sortie_filter_create(terrain->map, costs, &terrain->filter, error));
    terrain->costs = srt_filter_costs(terrain->filter);
    terrain->searches = ALLOCATE_ZEROED(host, sortie_search *, host->worker_count);
    if (!terrain->searches)
        return FAIL_MEMORY(error);
    for (uint32_t worker = 0; worker < host->worker_count; worker++)
        TRY(sortie_search_create(terrain->map, &terrain->searches[worker], error));
    if (!srt_terrain_update(host, terrain))
        return FAIL_MEMORY(error);
    return terrain->map->geometry ? sortie_geometry_prepare(terrain->map->geometry, error) : SORTIE_OK;
}

sortie_status srt_terrain_create(const sortie_host *host, sortie_map *map, const sortie_filter_settings *costs,
                                 Terrain *terrain, sortie_error *error) {
    *terrain = (Terrain){
        .map = map, .revision = map->revision, .change.tiles = bounds_empty(), .widest = map->settings.body.radius};
    sortie_status status = create_parts(host, costs, terrain, error);
    if (status != SORTIE_OK)
        srt_terrain_release(host, terrain);
    return status;
}

void srt_terrain_release(const sortie_host *host, Terrain *terrain) {
    for (uint32_t worker = 0; terrain->searches && worker < host->worker_count; worker++)
        sortie_search_destroy(terrain->searches[worker]);
    srt_release(host, terrain->searches);
    sortie_filter_destroy(terrain->filter);
    srt_pinches_release(host, &terrain->pinches);
}

MapChange srt_terrain_find_change(const Terrain *terrain) {
    const sortie_map *map = terrain->map;
    MapChange change = terrain->change;
    if (map->revision == terrain->revision)
        return change;
    change.any = true;
    for (uint32_t slot = 0; slot < map->tiles.count; slot++) {
        const Tile *tile = map->tiles.items[slot];
        if (!tile || tile->revision <= terrain->revision)
            continue;
        Vec3 far_corner = vec3_add(tile->origin, (Vec3){map->tile_size, 0, map->tile_size});
        change.tiles = bounds_add(bounds_add(change.tiles, tile->origin), far_corner);
    }
    return change;
}

bool srt_terrain_update(const sortie_host *host, Terrain *terrain) {
    terrain->change = srt_terrain_find_change(terrain);
    terrain->revision = terrain->map->revision;
    return sortie_filter_update(terrain->filter, NULL) == SORTIE_OK &&
           srt_pinches_update(host, &terrain->pinches, terrain->searches[0], terrain->costs,
                              PASSING_WIDTH * terrain->widest);
}

// Negative if the terrain is no use to it.
static float body_radius(const Terrain *terrain, sortie_movement movement) {
    const sortie_map *map = terrain->map;
    if (movement == SORTIE_WALKS)
        return map->settings.body.radius;
    if (!map->flight)
        return -INFINITY;
    return movement == SORTIE_FLIES ? map->flight->grid.radius
                                    : MIN(map->flight->grid.radius, map->settings.body.radius);
}

// A body that is wide enough beats one that is not; among equals, the nearer in size wins.
static bool fits_better(const Terrain *a, const Terrain *b, const sortie_agent_settings *settings) {
    float radius = settings->radius, a_radius = body_radius(a, settings->movement),
          b_radius = body_radius(b, settings->movement);
    bool a_fits = a_radius >= radius, b_fits = b_radius >= radius;
    if (a_fits != b_fits)
        return a_fits;
    return fabsf(a_radius - radius) < fabsf(b_radius - radius);
}

sortie_status srt_terrains_choose(const Terrains *terrains, const sortie_agent_settings *settings,
                                  sortie_terrain *chosen, sortie_error *error) {
    if (terrains->count == 0)
        return FAIL(error, SORTIE_ERROR_STATE, "the world has no terrain: add one with sortie_terrain_add");
    if (settings->terrain.id > terrains->count)
        return FAIL(error, SORTIE_ERROR_STALE_HANDLE, "settings.terrain is not a terrain of this world");
    uint32_t best = 0;
    for (uint32_t i = 1; i < terrains->count; i++)
        if (fits_better(&terrains->items[i], &terrains->items[best], settings))
            best = i;
    best = settings->terrain.id ? (uint32_t)settings->terrain.id - 1 : best;
    if (body_radius(&terrains->items[best], settings->movement) < 0)
        return FAIL(error, SORTIE_ERROR_STATE,
                    "settings.movement needs a map with a flight volume: see sortie_flight_bake");
    *chosen = (sortie_terrain){best + 1};
    return SORTIE_OK;
}
