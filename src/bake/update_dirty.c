#include "bake/update_dirty.h"

#include "bake/cut/stamps.h"
#include "bake/update_bins.h"
#include "base/error.h"
#include "collision/geometry.h"

// A range of more tiles than this is searched for those that have something in them, and not walked.
enum { MOST_WALKED = 256 };

typedef struct Marker {
    const sortie_map *map;
    DirtyTiles *dirty;
    TileRange range;
    bool rebuild;
    bool out_of_memory;
} Marker;

bool srt_dirty_add(const sortie_host *host, DirtyTiles *dirty, DirtyTile tile) {
    uint32_t place = table_get(&dirty->places, tile_key(tile.x, tile.z));
    if (place != TABLE_MISSING) {
        dirty->tiles.items[place].need = MAX(dirty->tiles.items[place].need, tile.need);
        return true;
    }
    return srt_table_reserve(host, &dirty->places, (size_t)dirty->tiles.count + 1) &&
           ARRAY_PUSH(host, dirty->tiles, tile) &&
           srt_table_set(host, &dirty->places, tile_key(tile.x, tile.z), dirty->tiles.count - 1);
}

static void mark(Marker *marker, int32_t x, int32_t z) {
    TileRange range = marker->range;
    if (x < range.first_x || x > range.last_x || z < range.first_z || z > range.last_z ||
        srt_map_lacks(marker->map, x, z))
        return;
    DirtyTile tile = {x, z, marker->rebuild ? NEED_REBUILD : NEED_CUT};
    marker->out_of_memory |= !srt_dirty_add(&marker->map->host, marker->dirty, tile);
}

static bool has_ground(const sortie_map *map, int32_t x, int32_t z) {
    return srt_map_tile_at(map, x, z) || srt_uncut_find(&map->uncuts, x, z);
}

static void walk_range(Marker *marker) {
    for (int32_t z = marker->range.first_z; z <= marker->range.last_z; z++)
        for (int32_t x = marker->range.first_x; x <= marker->range.last_x; x++)
            if (marker->rebuild || has_ground(marker->map, x, z))
                mark(marker, x, z);
}

static sortie_status search_range(Marker *marker, const Grid *grid, sortie_error *error) {
    const sortie_map *map = marker->map;
    for (uint32_t rank = 0; rank < map->order.count; rank++)
        mark(marker, map_tile_in_order(map, rank)->x, map_tile_in_order(map, rank)->z);
    for (uint32_t place = 0; place < map->uncuts.tiles.count; place++)
        mark(marker, map->uncuts.tiles.items[place].draft.x, map->uncuts.tiles.items[place].draft.z);
    for (uint32_t place = 0; marker->rebuild && map->coverage.partial && place < map->coverage.held.count; place++)
        mark(marker, tile_key_x(map->coverage.held.items[place]), tile_key_z(map->coverage.held.items[place]));
    if (!marker->rebuild || map->coverage.partial)
        return SORTIE_OK;
    Bins bins = {0};
    sortie_status status = srt_bins_fill(grid, map->geometry, &marker->range, &bins, error);
    for (uint32_t index = 0; index < bins.bins.count; index++)
        mark(marker, bins.bins.items[index].x, bins.bins.items[index].z);
    srt_bins_release(&map->host, &bins);
    return status;
}

sortie_status srt_dirty_mark(const sortie_map *map, ChangeKind kind, sortie_bounds bounds, DirtyTiles *dirty,
                             sortie_error *error) {
    Marker marker = {.map = map, .dirty = dirty, .rebuild = kind == CHANGE_REBUILD};
    Grid grid = {.host = &map->host, .cell = map->settings.cell, .border = 1, .navmesh = srt_map_navmesh(map)};
    if (marker.rebuild && !map->settings.as_is)
        TRY(srt_grid_make(&map->host, &map->settings, &grid, error));
    double reach = marker.rebuild ? srt_bin_reach(&grid, map->geometry) : srt_stamps_reach(&map->settings);
    TileRange range = marker.range =
        (TileRange){map_tile_of(map, bounds.min.x - reach), map_tile_of(map, bounds.max.x + reach),
                    map_tile_of(map, bounds.min.z - reach), map_tile_of(map, bounds.max.z + reach)};
    if ((range.last_x + 1.0 - range.first_x) * (range.last_z + 1.0 - range.first_z) <= MOST_WALKED)
        walk_range(&marker);
    else
        TRY(search_range(&marker, &grid, error));
    return marker.out_of_memory ? FAIL_MEMORY(error) : SORTIE_OK;
}

sortie_status srt_dirty_mark_unseen(const sortie_map *map, ChangeKind kind, DirtyTiles *dirty, sortie_error *error) {
    const ChangeLog *log = srt_geometry_log(map->geometry, kind);
    uint32_t count = kind == CHANGE_CUT || map->has_shapes ? changes_count_since(log, map->seen[kind]) : 0;
    for (uint32_t age = 0; age < count; age++)
        TRY(srt_dirty_mark(map, kind, srt_changes_region(log, age), dirty, error));
    return SORTIE_OK;
}

sortie_status srt_dirty_mark_volumes(const sortie_map *map, bool only_posed, DirtyTiles *dirty, sortie_error *error) {
    const Pool *pool = &srt_geometry_volumes(map->geometry)->pool;
    for (uint32_t slot = 0; slot < pool_slot_count(pool); slot++) {
        const Volume *volume = pool_at(pool, slot);
        if (volume && (!only_posed || volume->settings.pose_count > 0))
            TRY(srt_dirty_mark(map, CHANGE_CUT, volume->bounds, dirty, error));
    }
    return SORTIE_OK;
}

void srt_dirty_clear(DirtyTiles *dirty) {
    for (; dirty->tiles.count > 0; dirty->tiles.count--) {
        DirtyTile tile = dirty->tiles.items[dirty->tiles.count - 1];
        srt_table_remove(&dirty->places, tile_key(tile.x, tile.z));
    }
}

void srt_dirty_release(const sortie_host *host, DirtyTiles *dirty) {
    ARRAY_RELEASE(host, dirty->tiles);
    srt_table_release(host, &dirty->places);
}
