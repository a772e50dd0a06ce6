#include "bake/update.h"

#include <sortie/bake.h>

#include "bake/as_is.h"
#include "bake/update_bins.h"
#include "bake/update_dirty.h"
#include "bake/update_job.h"
#include "base/error.h"
#include "collision/geometry.h"
#include "map/link.h"

// Jobs keep their memory for the next update, up to this many.
enum { KEPT_JOBS = 8 };

struct Updater {
    sortie_map *map;
    Grid grid;
    DirtyTiles dirty;
    ARRAY(TileJob) jobs;
    TileWorker *workers;
    BinCache bins;
    bool poses_cut; // a loaded map has yet to cut ahead for them
};

static void keep_jobs(Updater *updater, uint32_t count) {
    while (updater->jobs.count > count)
        srt_job_release(&updater->map->host, &updater->jobs.items[--updater->jobs.count]);
    if (updater->jobs.count == 0)
        ARRAY_RELEASE(&updater->map->host, updater->jobs);
}

static void destroy_updater(Updater *updater) {
    const sortie_host *host = &updater->map->host;
    updater->map->updater = NULL;
    keep_jobs(updater, 0);
    for (uint32_t worker = 0; updater->workers && worker < host->worker_count; worker++)
        srt_worker_release(host, &updater->workers[worker]);
    srt_release(host, updater->workers);
    srt_dirty_release(host, &updater->dirty);
    srt_bin_cache_release(host, &updater->bins);
    srt_release(host, updater);
}

// The map's own, made on first use. Null when memory runs out.
static Updater *updater_of(sortie_map *map) {
    if (map->updater)
        return map->updater;
    Updater *updater = ALLOCATE(&map->host, Updater, 1);
    if (!updater)
        return NULL;
    *updater = (Updater){.map = map, .workers = ALLOCATE_ZEROED(&map->host, TileWorker, map->host.worker_count)};
    map->updater = updater;
    map->destroy_updater = destroy_updater;
    if (!updater->workers)
        destroy_updater(updater);
    return map->updater;
}

static bool make_jobs(Updater *updater, uint32_t count) {
    if (!ARRAY_RESERVE(&updater->map->host, updater->jobs, count))
        return false;
    while (updater->jobs.count < count)
        updater->jobs.items[updater->jobs.count++] = (TileJob){0};
    return true;
}

static void run_job(void *context, uint32_t index, uint32_t worker) {
    Updater *updater = context;
    srt_job_run(updater->map, &updater->grid, &updater->workers[worker], &updater->jobs.items[index]);
}

// Waking other threads takes longer than cutting a few tiles.
static sortie_status finish_jobs(Updater *updater, uint32_t count, sortie_error *error) {
    sortie_map *map = updater->map;
    bool heavy = count > KEPT_JOBS;
    for (uint32_t index = 0; index < count; index++) {
        if (!srt_job_prepare(map, &updater->jobs.items[index]))
            return FAIL_MEMORY(error);
        heavy |= index > 0 && updater->jobs.items[index].source == GROUND_VOXELS;
    }
    if (heavy)
        srt_jobs_run(&map->host, run_job, updater, count);
    for (uint32_t index = 0; !heavy && index < count; index++)
        run_job(updater, index, 0);
    return srt_jobs_commit(map, updater->jobs.items, count, error);
}

// Faces are welded across the whole of a hand-made mesh, so it is baked whole, once, for all of the tiles.
static sortie_status take_from_fresh_bake(const sortie_map *map, sortie_map **fresh, TileJob *job,
                                          sortie_error *error) {
    if (!*fresh) {
        TRY(srt_map_create(&map->host, &map->settings, map->geometry, fresh, error));
        TRY(srt_bake_as_is(*fresh, error));
    }
    const Tile *tile = srt_map_tile_at(*fresh, job->x, job->z);
    job->source = GROUND_GIVEN;
    job->fresh.polygons.count = job->fresh.edges.count = 0;
    return !tile || srt_tile_to_draft(&map->host, tile, &job->fresh) ? SORTIE_OK : FAIL_MEMORY(error);
}

static sortie_status set_up_job(Updater *updater, DirtyTile tile, sortie_map **fresh, TileJob *job,
                                sortie_error *error) {
    const sortie_map *map = updater->map;
    job->x = tile.x;
    job->z = tile.z;
    job->source = tile.rebuild ? GROUND_VOXELS : GROUND_PRESENT;
    if (!tile.rebuild)
        return SORTIE_OK;
    if (map->settings.as_is)
        return take_from_fresh_bake(map, fresh, job, error);
    TRY(srt_grid_make(&map->host, &map->settings, &updater->grid, error));
    return srt_bin_cache_find(&updater->bins, &updater->grid, map->geometry, tile.x, tile.z, &job->bins, error);
}

static sortie_status update_dirty_tiles(Updater *updater, sortie_error *error) {
    uint32_t count = updater->dirty.tiles.count;
    sortie_status status = make_jobs(updater, count) ? SORTIE_OK : FAIL_MEMORY(error);
    sortie_map *fresh = NULL;
    for (uint32_t index = 0; index < count && status == SORTIE_OK; index++)
        status = set_up_job(updater, updater->dirty.tiles.items[index], &fresh, &updater->jobs.items[index], error);
    sortie_map_destroy(fresh);
    return status == SORTIE_OK ? finish_jobs(updater, count, error) : status;
}

static uint32_t count_unseen(const sortie_map *map, ChangeKind kind) {
    return changes_count_since(srt_geometry_log(map->geometry, kind), map->seen[kind]);
}

static void count_work(const Updater *updater, sortie_update_report *report) {
    sortie_update_report_init(report);
    for (uint32_t index = 0; index < updater->dirty.tiles.count; index++) {
        const TileJob *job = &updater->jobs.items[index];
        uint32_t *cut_count = job->relabels ? &report->tiles_relabelled : &report->tiles_cut;
        *(job->source == GROUND_PRESENT ? cut_count : &report->tiles_rebuilt) += !job->idle;
    }
    if (!updater->map->has_shapes)
        report->changes_ignored = count_unseen(updater->map, CHANGE_REBUILD);
}

static sortie_status update(Updater *updater, sortie_update_report *report, sortie_error *error) {
    sortie_map *map = updater->map;
    if (count_unseen(map, CHANGE_REBUILD) > 0)
        srt_bin_cache_tidy(&updater->bins, &map->host, map->geometry);
    TRY(srt_dirty_mark_unseen(map, &updater->dirty, error));
    if (!updater->poses_cut)
        TRY(srt_dirty_mark_volumes(map, true, &updater->dirty, error));
    TRY(update_dirty_tiles(updater, error));
    if (report)
        count_work(updater, report);
    updater->poses_cut = true;
    srt_map_catch_up(map);
    return SORTIE_OK;
}

void sortie_update_report_init(sortie_update_report *report) {
    *report = (sortie_update_report){.size = sizeof *report};
}

sortie_status sortie_map_update(sortie_map *map, sortie_update_report *report, sortie_error *error) {
    TRY(CHECK_POINTER(map, error));
    if (report)
        TRY(CHECK_STRUCT(report, error));
    if (!map->geometry)
        return FAIL(error, SORTIE_ERROR_STATE, "the map has no geometry to follow");
    Updater *updater = updater_of(map);
    if (!updater)
        return FAIL_MEMORY(error);
    sortie_status status = update(updater, report, error);
    srt_dirty_clear(&updater->dirty);
    keep_jobs(updater, KEPT_JOBS);
    return status;
}

sortie_status srt_map_apply_volumes(sortie_map *map, sortie_error *error) {
    if (srt_geometry_volumes(map->geometry)->pool.live_count == 0)
        return SORTIE_OK;
    Updater *updater = updater_of(map);
    if (!updater)
        return FAIL_MEMORY(error);
    sortie_status status = srt_dirty_mark_volumes(map, false, &updater->dirty, error);
    if (status == SORTIE_OK)
        status = update_dirty_tiles(updater, error);
    destroy_updater(updater);
    return status;
}

sortie_status srt_map_commit_uncut(sortie_map *map, TileDraft *drafts, uint32_t count, sortie_error *error) {
    Updater *updater = updater_of(map);
    if (!updater || !make_jobs(updater, count))
        return FAIL_MEMORY(error);
    for (uint32_t index = 0; index < count; index++) {
        TileJob *job = &updater->jobs.items[index];
        TileDraft spare = job->fresh;
        job->fresh = drafts[index];
        drafts[index] = spare;
        job->x = job->fresh.x;
        job->z = job->fresh.z;
        job->source = GROUND_GIVEN;
    }
    sortie_status status = finish_jobs(updater, count, error);
    keep_jobs(updater, KEPT_JOBS);
    return status;
}

static sortie_status copy_tile(const Tile *tile, TileDraft *scratch, sortie_map *copy, sortie_error *error) {
    return srt_tile_to_draft(&copy->host, tile, scratch) ? srt_map_commit(copy, scratch, 1, error) : FAIL_MEMORY(error);
}

static sortie_status copy_content(const sortie_map *map, TileDraft *scratch, sortie_map *copy, sortie_error *error) {
    for (uint32_t rank = 0; rank < map->order.count; rank++) {
        const Tile *tile = map_tile_in_order(map, rank);
        if (!srt_uncut_find(&map->uncuts, tile->x, tile->z))
            TRY(copy_tile(tile, scratch, copy, error));
    }
    for (uint32_t place = 0; place < map->uncuts.tiles.count; place++)
        TRY(srt_map_commit(copy, &map->uncuts.tiles.items[place].draft, 1, error));
    for (uint32_t slot = 0; slot < pool_slot_count(&map->links); slot++) {
        const Link *link = pool_at(&map->links, slot);
        sortie_link handle;
        if (link)
            TRY(sortie_link_add(copy, &link->settings, &handle, error));
    }
    return SORTIE_OK;
}

sortie_status srt_map_copy_uncut(const sortie_map *map, sortie_map **copy, sortie_error *error) {
    sortie_map *made;
    TRY(srt_map_create(&map->host, &map->settings, NULL, &made, error));
    TileDraft scratch = {0};
    sortie_status status = copy_content(map, &scratch, made, error);
    srt_tile_draft_release(&map->host, &scratch);
    if (status == SORTIE_OK)
        *copy = made;
    else
        sortie_map_destroy(made);
    return status;
}
