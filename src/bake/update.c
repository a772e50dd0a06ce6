#include "bake/update.h"

#include "bake/flight/update.h"
#include "bake/ladders/ladder.h"
#include "bake/links/renew.h"
#include "bake/links/zones.h"
#include "bake/update_state.h"
#include "base/error.h"
#include "collision/geometry.h"
#include "map/link.h"

// Jobs keep their memory for the next update, up to this many.
enum { KEPT_JOBS = 8 };

static void keep_jobs(const sortie_host *host, TileJobs *jobs, uint32_t count) {
    while (jobs->count > count)
        srt_job_release(host, &jobs->items[--jobs->count]);
    if (jobs->count == 0)
        ARRAY_RELEASE(host, *jobs);
}

void srt_jobs_trim(const sortie_host *host, TileJobs *jobs) {
    keep_jobs(host, jobs, KEPT_JOBS);
}

bool srt_jobs_make(const sortie_host *host, TileJobs *jobs, uint32_t count) {
    if (!ARRAY_RESERVE(host, *jobs, count))
        return false;
    while (jobs->count < count)
        jobs->items[jobs->count++] = (TileJob){0};
    return true;
}

static void destroy_updater(Updater *updater) {
    const sortie_host *host = &updater->map->host;
    srt_batch_abandon(updater);
    updater->map->updater = NULL;
    keep_jobs(host, &updater->jobs, 0);
    keep_jobs(host, &updater->batch.jobs, 0);
    for (uint32_t worker = 0; updater->workers && worker < host->worker_count; worker++)
        srt_worker_release(host, &updater->workers[worker]);
    srt_release(host, updater->workers);
    srt_dirty_release(host, &updater->dirty);
    srt_bin_cache_release(host, &updater->bins);
    sortie_map_destroy(updater->whole);
    ARRAY_RELEASE(host, updater->scratch.kept);
    ARRAY_RELEASE(host, updater->scratch.missing);
    ARRAY_RELEASE(host, updater->scratch.ranks);
    srt_release(host, updater);
}

Updater *srt_updater_of(sortie_map *map) {
    if (map->updater)
        return map->updater;
    Updater *updater = ALLOCATE(&map->host, Updater, 1);
    if (!updater)
        return NULL;
    *updater = (Updater){.map = map, .workers = ALLOCATE_ZEROED(&map->host, TileWorker, map->host.worker_count)};
    sortie_rebuild_settings_init(&updater->pace);
    map->updater = updater;
    map->destroy_updater = destroy_updater;
    if (!updater->workers)
        destroy_updater(updater);
    return map->updater;
}

sortie_status srt_updater_find(sortie_map *map, Updater **updater, sortie_error *error) {
    TRY(CHECK_POINTER(map, error));
    if (!map->geometry)
        return FAIL(error, SORTIE_ERROR_STATE, "the map has no geometry to follow");
    *updater = srt_updater_of(map);
    return *updater ? SORTIE_OK : FAIL_MEMORY(error);
}

typedef struct Errand {
    Updater *updater;
    TileJob *jobs;
} Errand;

static void run_job(void *context, uint32_t index, uint32_t worker) {
    const Errand *errand = context;
    Updater *updater = errand->updater;
    double began = timer_read(&updater->map->timer);
    srt_job_run(updater->map, &updater->grid, &updater->workers[worker], &errand->jobs[index]);
    errand->jobs[index].seconds += timer_read(&updater->map->timer) - began;
}

// Waking other threads takes longer than cutting a few tiles.
sortie_status srt_jobs_finish(Updater *updater, TileJob *jobs, uint32_t count, sortie_error *error) {
    sortie_map *map = updater->map;
    Errand errand = {updater, jobs};
    bool heavy = count > KEPT_JOBS;
    for (uint32_t index = 0; index < count; index++) {
        if (!srt_job_prepare(map, &jobs[index]))
            return FAIL_MEMORY(error);
        heavy |= index > 0 && jobs[index].source == GROUND_VOXELS;
    }
    if (heavy)
        srt_jobs_run(&map->host, run_job, &errand, count);
    for (uint32_t index = 0; !heavy && index < count; index++)
        run_job(&errand, index, 0);
    TRY(srt_jobs_commit(map, jobs, count, error));
    sortie_status renewal = count > 0 ? srt_links_renew(map, jobs, count, error) : SORTIE_OK;
    updater->owes_links |= renewal != SORTIE_OK && map->has_shapes;
    for (const TileJob *job = jobs; map->timer.report && job && job < jobs + count; job++)
        if (!job->idle && !job->leaves)
            map->timer.report(map->timer.listener, job->x, job->z, job->seconds);
    return renewal;
}

sortie_status srt_updater_follow_tiles(Updater *updater, uint32_t chunks, uint32_t ladder_steps, sortie_error *error) {
    if (updater->owes_links)
        TRY(srt_links_renew_all(updater->map, error));
    updater->owes_links = false;
    TRY(srt_flight_update(updater->map->flight, chunks, error));
    return srt_ladders_advance(updater->map, ladder_steps, error);
}

static sortie_status update_dirty_tiles(Updater *updater, sortie_error *error) {
    uint32_t count = updater->dirty.tiles.count;
    if (!srt_jobs_make(&updater->map->host, &updater->jobs, count))
        return FAIL_MEMORY(error);
    for (uint32_t index = 0; index < count; index++) {
        DirtyTile tile = updater->dirty.tiles.items[index];
        bool ready;
        TRY(srt_job_set_up(updater, tile, &updater->jobs.items[index], &ready, error));
        if (!ready)
            return FAIL(error, SORTIE_ERROR_STATE, "the game has yet to supply tile (%d, %d)", (int)tile.x,
                        (int)tile.z);
    }
    return srt_jobs_finish(updater, updater->jobs.items, count, error);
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

// Cuts the dirty tiles, and those under volumes that have changed.
static sortie_status follow_volumes(Updater *updater, sortie_error *error) {
    sortie_map *map = updater->map;
    TRY(srt_dirty_mark_unseen(map, CHANGE_CUT, &updater->dirty, error));
    if (!updater->poses_cut)
        TRY(srt_dirty_mark_volumes(map, true, &updater->dirty, error));
    TRY(update_dirty_tiles(updater, error));
    updater->poses_cut = true;
    map->seen[CHANGE_CUT] = srt_geometry_log(map->geometry, CHANGE_CUT)->revision;
    return SORTIE_OK;
}

static sortie_status tidy_up(Updater *updater, sortie_status status) {
    srt_dirty_clear(&updater->dirty);
    srt_jobs_trim(&updater->map->host, &updater->jobs);
    return status;
}

sortie_status srt_updater_cut(Updater *updater, sortie_error *error) {
    return tidy_up(updater, follow_volumes(updater, error));
}

static sortie_status update(Updater *updater, sortie_update_report *report, sortie_error *error) {
    TRY(srt_batch_finish(updater, error));
    TRY(srt_dirty_mark_unseen(updater->map, CHANGE_REBUILD, &updater->dirty, error));
    TRY(follow_volumes(updater, error));
    if (report)
        count_work(updater, report);
    TRY(srt_updater_follow_tiles(updater, UINT32_MAX, SORTIE_LADDER_STEPS, error));
    srt_map_catch_up(updater->map);
    return SORTIE_OK;
}

void sortie_update_report_init(sortie_update_report *report) {
    *report = (sortie_update_report){.size = sizeof *report};
}

sortie_status sortie_map_update(sortie_map *map, sortie_update_report *report, sortie_error *error) {
    Updater *updater;
    if (report)
        TRY(CHECK_STRUCT(report, error));
    TRY(srt_updater_find(map, &updater, error));
    return tidy_up(updater, update(updater, report, error));
}

sortie_status srt_map_update_with_links(sortie_map *map, sortie_error *error) {
    Updater *updater;
    TRY(srt_updater_find(map, &updater, error));
    sortie_bounds everywhere = bounds_around((Vec3){0}, SORTIE_MAX_COORDINATE);
    updater->owes_links |= map->has_shapes && (map->settings.auto_links || srt_zones_any_invite(map, everywhere));
    srt_ladders_disturb_all(map);
    return sortie_map_update(map, NULL, error);
}

sortie_status srt_map_apply_volumes(sortie_map *map, sortie_error *error) {
    if (srt_geometry_volumes(map->geometry)->pool.live_count == 0)
        return SORTIE_OK;
    Updater *updater = srt_updater_of(map);
    if (!updater)
        return FAIL_MEMORY(error);
    sortie_status status = srt_dirty_mark_volumes(map, false, &updater->dirty, error);
    if (status == SORTIE_OK)
        status = update_dirty_tiles(updater, error);
    destroy_updater(updater);
    return status;
}

sortie_status srt_map_commit_uncut(sortie_map *map, TileDraft *drafts, uint32_t count, sortie_error *error) {
    Updater *updater = srt_updater_of(map);
    if (!updater || !srt_jobs_make(&map->host, &updater->jobs, count))
        return FAIL_MEMORY(error);
    for (uint32_t index = 0; index < count; index++) {
        TileJob *job = &updater->jobs.items[index];
        TileDraft spare = job->fresh;
        job->fresh = drafts[index];
        drafts[index] = spare;
        job->x = job->fresh.x;
        job->z = job->fresh.z;
        job->source = GROUND_GIVEN;
        job->leaves = false;
    }
    return tidy_up(updater, srt_jobs_finish(updater, updater->jobs.items, count, error));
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
