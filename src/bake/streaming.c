// The public calls for single tiles.
#include "bake/flight/update.h"
#include "bake/update.h"
#include "bake/update_state.h"
#include "base/error.h"
#include "collision/geometry.h"
#include "map/tile_file.h"

static sortie_status check_tile(int32_t x, int32_t z, sortie_error *error) {
    TRY(srt_check_range("x", x, -FARTHEST_TILE, FARTHEST_TILE, error));
    return srt_check_range("z", z, -FARTHEST_TILE, FARTHEST_TILE, error);
}

sortie_status sortie_map_refresh(sortie_map *map, sortie_bounds bounds, sortie_error *error) {
    Updater *updater;
    TRY(srt_check_position("bounds.min", bounds.min, error));
    TRY(srt_check_position("bounds.max", bounds.max, error));
    if (bounds.min.x > bounds.max.x || bounds.min.z > bounds.max.z)
        return FAIL(error, SORTIE_ERROR_ARGUMENT, "bounds.min lies beyond bounds.max");
    TRY(srt_updater_find(map, &updater, error));
    if (!map->has_shapes)
        return FAIL(error, SORTIE_ERROR_STATE, "a map that was saved without its geometry rebuilds no tiles");
    srt_changes_note(srt_geometry_log(map->geometry, CHANGE_REBUILD), bounds);
    return SORTIE_OK;
}

sortie_bool sortie_map_holds(const sortie_map *map, sortie_vec3 position) {
    return map && srt_check_position("position", position, NULL) == SORTIE_OK && !srt_map_lacks_point(map, position);
}

sortie_status sortie_map_visit_tiles(const sortie_map *map, void (*visit)(void *user, int32_t x, int32_t z), void *user,
                                     sortie_error *error) {
    TRY(CHECK_POINTER(map, error));
    TRY(CHECK_POINTER(visit, error));
    TileKeys keys = {0};
    if (!srt_map_list_ground(map, &keys))
        return FAIL_MEMORY(error);
    for (uint32_t index = 0; index < keys.count; index++)
        visit(user, tile_key_x(keys.items[index]), tile_key_z(keys.items[index]));
    ARRAY_RELEASE(&map->host, keys);
    return SORTIE_OK;
}

sortie_status sortie_map_save_tile(const sortie_map *map, int32_t x, int32_t z, void *bytes, uint64_t capacity,
                                   uint64_t *size, sortie_error *error) {
    TRY(CHECK_POINTER(map, error));
    TRY(CHECK_POINTER(size, error));
    TRY(check_tile(x, z, error));
    if (srt_map_lacks(map, x, z))
        return FAIL(error, SORTIE_ERROR_STATE, "tile (%d, %d) is missing", (int)x, (int)z);
    Writer writer = writer_make(bytes, capacity);
    srt_tile_file_write(map, x, z, &writer);
    return srt_writer_close(&writer, size, error);
}

// A batch that is building the same tile would undo the change later, so it is committed first.
static sortie_status finish_batch_with(Updater *updater, int32_t x, int32_t z, sortie_error *error) {
    for (uint32_t index = 0; index < updater->batch.count; index++)
        if (updater->batch.jobs.items[index].x == x && updater->batch.jobs.items[index].z == z)
            return srt_batch_finish(updater, error);
    return SORTIE_OK;
}

static sortie_status commit_at_once(Updater *updater, TileJob *job, sortie_error *error) {
    TRY(srt_jobs_finish(updater, job, 1, error));
    srt_sources_withdraw(updater->map, job->x, job->z);
    return srt_flight_update(updater->map->flight, 0, error);
}

static sortie_status find_job(sortie_map *map, Updater **updater, sortie_error *error) {
    TRY(srt_updater_find(map, updater, error));
    return srt_jobs_make(&map->host, &(*updater)->jobs, 1) ? SORTIE_OK : FAIL_MEMORY(error);
}

sortie_status sortie_map_load_tile(sortie_map *map, const void *bytes, uint64_t size, sortie_error *error) {
    Updater *updater;
    TRY(CHECK_POINTER(bytes, error));
    TRY(find_job(map, &updater, error));
    TileJob *job = updater->jobs.items;
    job_aim(job, 0, 0, GROUND_GIVEN);
    TRY(srt_tile_file_read(map, bytes, size, &job->fresh, error));
    job->x = job->fresh.x;
    job->z = job->fresh.z;
    TRY(finish_batch_with(updater, job->x, job->z, error));
    return commit_at_once(updater, job, error);
}

sortie_status sortie_map_unload_tile(sortie_map *map, int32_t x, int32_t z, sortie_error *error) {
    Updater *updater;
    TRY(check_tile(x, z, error));
    TRY(find_job(map, &updater, error));
    TRY(finish_batch_with(updater, x, z, error));
    bool was_partial = map->coverage.partial;
    if (!srt_coverage_make_partial(map))
        return FAIL_MEMORY(error);
    job_aim(updater->jobs.items, x, z, GROUND_GIVEN);
    updater->jobs.items->leaves = true;
    sortie_status status = commit_at_once(updater, updater->jobs.items, error);
    map->coverage.partial = was_partial || srt_map_lacks(map, x, z); // it may have gone before memory ran out
    return status;
}
