// Maps that change while the game runs: rebuilds beside its frames, bubbles, and tiles that come and go.
//
// Tile (x, z) covers the square from (x, z) to (x + 1, z + 1) times the map's tile size. It is held if the map knows
// what is there, even if that is nothing, and missing if not. A baked map holds every tile.
// A call that builds, loads or drops tiles may have done part of that when it runs out of memory, or reports a tile
// that cannot be built. Repeat it for the rest.
#ifndef SORTIE_STREAM_H
#define SORTIE_STREAM_H

#include <sortie/bake.h>

#ifdef __cplusplus
extern "C" {
#endif

// As sortie_map_bake, but every tile is missing until a bubble builds it or the game loads it.
sortie_status sortie_map_create(sortie_geometry *geometry, const sortie_bake_settings *settings, sortie_map **map,
                                sortie_error *error);

// Tiles are built in batches, one at a time. A batch takes effect `delay` steps after it starts, or as many more as its
// tiles need at this pace, however fast the threads are.
typedef struct sortie_rebuild_settings {
    uint32_t size;
    uint32_t delay;           // 3
    uint32_t tiles_per_step;  // 1
    uint32_t chunks_per_step; // 2: of the flight volume, which are built within the step
} sortie_rebuild_settings;

void sortie_rebuild_settings_init(sortie_rebuild_settings *settings);
sortie_status sortie_map_configure_rebuilds(sortie_map *map, const sortie_rebuild_settings *settings,
                                            sortie_error *error);

// A question to the game about one tile. To answer, add shapes to `geometry`, set `baked`, or set `later`.
typedef struct sortie_tile_request {
    uint32_t size;
    int32_t x, z;
    sortie_bool edited;   // shapes have come or gone here since the level was baked, so a baked tile is out of date
    sortie_bounds bounds; // all that touches this box shapes the tile; it overlaps its neighbours'

    // Shapes added now belong to the tile: they shape no other, rays meet them, and they go when it goes or is asked
    // for again. The geometry's own shapes are baked along with them. Null on an as-is map.
    sortie_geometry *geometry;
    const void *baked; // from sortie_map_save_tile; read before the next request or the end of the step
    uint64_t baked_size;
    sortie_bool later; // the data is still on its way: ask again
} sortie_tile_request;

typedef struct sortie_bubble_settings {
    uint32_t size;
    float radius; // 40: tiles that come this near to a centre are built, nearest first
    float slack;  // 10: they are dropped once they are this much further from every centre

    // Optional. Called from the thread that steps, and must not touch the map. An error is passed on by the step.
    sortie_status (*supply)(void *user, sortie_tile_request *request, sortie_error *error);
    void *user;
} sortie_bubble_settings;

void sortie_bubble_settings_init(sortie_bubble_settings *settings);

// From now on the map keeps tiles only around the centres of its steps. Null stops that, and leaves the tiles as they
// are. Without `supply`, the map needs its shapes.
sortie_status sortie_map_set_bubbles(sortie_map *map, const sortie_bubble_settings *settings, sortie_error *error);

// One frame's work: cuts for changed volumes at once, and moves rebuilds and bubbles on. A world does this for its
// maps, with its agents and players as the centres. No query may run on the map meanwhile.
sortie_status sortie_map_step(sortie_map *map, const sortie_vec3 *centres, uint32_t centre_count, sortie_error *error);

// Builds the bubbles around the centres now, and drops nothing: for a loading screen, a spawn or a teleport.
sortie_status sortie_map_fill_bubbles(sortie_map *map, const sortie_vec3 *centres, uint32_t centre_count,
                                      sortie_error *error);

// Says that what `supply` gives has changed within the box, so that held tiles there are asked for again.
sortie_status sortie_map_refresh(sortie_map *map, sortie_bounds bounds, sortie_error *error);

// Whether the tile over this position is held.
sortie_bool sortie_map_holds(const sortie_map *map, sortie_vec3 position);

// Calls `visit` for every tile that has ground, or would have without its obstacles, in a fixed order.
sortie_status sortie_map_visit_tiles(const sortie_map *map, void (*visit)(void *user, int32_t x, int32_t z), void *user,
                                     sortie_error *error);

// One held tile, without the marks of volumes, for maps of the same settings. Sets `size` to the bytes needed, and
// writes them unless `bytes` is null.
sortie_status sortie_map_save_tile(const sortie_map *map, int32_t x, int32_t z, void *bytes, uint64_t capacity,
                                   uint64_t *size, sortie_error *error);

// These two take effect at once. Links and volumes stay with the map, and apply wherever it has ground.
sortie_status sortie_map_load_tile(sortie_map *map, const void *bytes, uint64_t size, sortie_error *error);
sortie_status sortie_map_unload_tile(sortie_map *map, int32_t x, int32_t z, sortie_error *error);

#ifdef __cplusplus
}
#endif
#endif
