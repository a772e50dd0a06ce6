// Where a tile's ground comes from: the geometry's shapes, shapes that the game supplies, or a tile baked ahead.
#include "bake/as_is.h"
#include "bake/update_state.h"
#include "base/error.h"
#include "collision/history.h"
#include "map/tile_file.h"

// Never zero.
static uint64_t supply_tag(const sortie_map *map, int32_t x, int32_t z) {
    return hash_combine(srt_map_settings_hash(&map->settings), tile_key(x, z)) | 1;
}

static bool is_supplied(const Updater *updater) {
    return updater->has_bubbles && updater->bubbles.supply;
}

void srt_sources_withdraw(const sortie_map *map, int32_t x, int32_t z) {
    if (map->geometry && srt_map_lacks(map, x, z))
        srt_geometry_withdraw(map->geometry, supply_tag(map, x, z));
}

// Forgets what was worked out from shapes that have changed since.
static sortie_status renew_sources(Updater *updater, sortie_error *error) {
    const sortie_map *map = updater->map;
    uint64_t revision = srt_geometry_log(map->geometry, CHANGE_REBUILD)->revision;
    if (updater->sources_revision != revision) {
        srt_bin_cache_tidy(&updater->bins, &map->host, map->geometry);
        sortie_map_destroy(updater->whole);
        updater->whole = NULL;
        updater->sources_revision = revision;
    }
    return map->settings.as_is ? SORTIE_OK : srt_grid_make(&map->host, &map->settings, &updater->grid, error);
}

// Faces are welded across the whole of a hand-made mesh, so it is baked whole, once, for all of the tiles.
static sortie_status bake_whole(Updater *updater, sortie_error *error) {
    const sortie_map *map = updater->map;
    if (updater->whole)
        return SORTIE_OK;
    sortie_map *whole;
    TRY(srt_map_create(&map->host, &map->settings, map->geometry, &whole, error));
    sortie_status status = srt_bake_as_is(whole, NULL, error);
    if (status == SORTIE_OK)
        updater->whole = whole;
    else
        sortie_map_destroy(whole);
    return status;
}

sortie_status srt_sources_warm(Updater *updater, sortie_error *error) {
    TRY(renew_sources(updater, error));
    if (updater->map->settings.imported)
        return SORTIE_OK;
    return updater->map->settings.as_is
               ? bake_whole(updater, error)
               : srt_bin_cache_warm(&updater->bins, &updater->grid, updater->map->geometry, error);
}

static sortie_status take_tile(const sortie_map *source, TileJob *job, sortie_error *error) {
    const Tile *tile = srt_map_tile_at(source, job->x, job->z);
    return !tile || srt_tile_to_draft(&source->host, tile, &job->fresh) ? SORTIE_OK : FAIL_MEMORY(error);
}

// An imported mesh is streamed piece by piece, so each tile is made from the faces that touch it.
static sortie_status take_from_navmesh(const sortie_map *map, TileJob *job, sortie_error *error) {
    sortie_map *part;
    TRY(srt_map_create(&map->host, &map->settings, map->geometry, &part, error));
    sortie_bounds near = map_tile_bounds(map, job->x, job->z, map->settings.cell);
    sortie_status status = srt_bake_as_is(part, &near, error);
    if (status == SORTIE_OK)
        status = take_tile(part, job, error);
    sortie_map_destroy(part);
    return status;
}

static sortie_status take_from_shapes(Updater *updater, TileJob *job, sortie_error *error) {
    const sortie_map *map = updater->map;
    if (map->settings.imported)
        return take_from_navmesh(map, job, error);
    if (map->settings.as_is) {
        TRY(bake_whole(updater, error));
        return take_tile(updater->whole, job, error);
    }
    job->source = GROUND_VOXELS;
    TileSpot spot = {job->x, job->z, supply_tag(map, job->x, job->z)};
    return srt_bin_cache_find(&updater->bins, &updater->grid, map->geometry, spot, &job->bins, error);
}

static sortie_status ask_game(Updater *updater, const TileJob *job, sortie_tile_request *request, sortie_error *error) {
    const sortie_map *map = updater->map;
    double reach = map->settings.as_is ? 0 : srt_bin_reach(&updater->grid, map->geometry);
    *request = (sortie_tile_request){.size = sizeof *request,
                                     .x = job->x,
                                     .z = job->z,
                                     .bounds = map_tile_bounds(map, job->x, job->z, reach),
                                     .geometry = map->settings.as_is ? NULL : map->geometry};
    request->edited = !srt_map_lacks(map, job->x, job->z) || srt_geometry_was_edited(map->geometry, request->bounds);
    sortie_error cause = {.message = "no reason was given"};
    srt_geometry_withdraw(map->geometry, supply_tag(map, job->x, job->z));
    srt_geometry_supply(map->geometry, supply_tag(map, job->x, job->z));
    sortie_status status = updater->bubbles.supply(updater->bubbles.user, request, &cause);
    srt_geometry_supply(map->geometry, 0);
    return status == SORTIE_OK
               ? status
               : FAIL(error, status, "supplying tile (%d, %d): %.200s", (int)job->x, (int)job->z, cause.message);
}

static sortie_status take_baked(const sortie_map *map, const sortie_tile_request *request, TileJob *job,
                                sortie_error *error) {
    TRY(srt_tile_file_read(map, request->baked, request->baked_size, &job->fresh, error));
    if (job->fresh.x != job->x || job->fresh.z != job->z)
        return FAIL(error, SORTIE_ERROR_ARGUMENT, "tile (%d, %d) was supplied in place of (%d, %d)", (int)job->fresh.x,
                    (int)job->fresh.z, (int)job->x, (int)job->z);
    return SORTIE_OK;
}

sortie_status srt_job_set_up(Updater *updater, DirtyTile tile, TileJob *job, bool *ready, sortie_error *error) {
    *ready = true;
    job_aim(job, tile.x, tile.z, tile.need == NEED_CUT ? GROUND_PRESENT : GROUND_GIVEN);
    job->leaves = tile.need == NEED_DROP;
    if (tile.need != NEED_REBUILD)
        return SORTIE_OK;
    TRY(renew_sources(updater, error));
    sortie_tile_request request = {0};
    if (is_supplied(updater))
        TRY(ask_game(updater, job, &request, error));
    *ready = !request.later;
    if (request.later)
        return SORTIE_OK;
    return request.baked ? take_baked(updater->map, &request, job, error) : take_from_shapes(updater, job, error);
}
