// Building tiles beside the game's frames.
//
// A batch is frozen at one step: it takes every tile that the changes of shapes so far have touched, a few that bubbles
// lack, and a share of each shape that they are baked from. Its tiles are baked by the host's threads, or without any a
// few in each step, and committed together at a step that was fixed at the start. So results never depend on timing,
// and as there is only one batch at a time, the map always shows the geometry as it was at a single moment.
//
// Volumes are not frozen. Cutting is quick, so it is done at the commit, and an obstacle never waits for a rebuild.
#include "bake/flight/update.h"
#include "bake/update.h"
#include "bake/update_state.h"
#include "base/error.h"
#include "collision/geometry.h"

enum { MOST_PACE = 10000 };

void sortie_rebuild_settings_init(sortie_rebuild_settings *settings) {
    *settings =
        (sortie_rebuild_settings){.size = sizeof *settings, .delay = 3, .tiles_per_step = 1, .chunks_per_step = 2};
}

sortie_status sortie_map_configure_rebuilds(sortie_map *map, const sortie_rebuild_settings *settings,
                                            sortie_error *error) {
    TRY(CHECK_STRUCT(settings, error));
    TRY(srt_check_range("settings.delay", settings->delay, 1, MOST_PACE, error));
    TRY(srt_check_range("settings.chunks_per_step", settings->chunks_per_step, 1, UINT32_MAX, error));
    TRY(srt_check_range("settings.tiles_per_step", settings->tiles_per_step, 1, MOST_PACE, error));
    Updater *updater;
    TRY(srt_updater_find(map, &updater, error));
    updater->pace = *settings;
    return SORTIE_OK;
}

static void bake_task(void *context, uint32_t index, uint32_t worker) {
    Updater *updater = context;
    TileJob *job = &updater->batch.jobs.items[index];
    double began = timer_read(&updater->batch.timer);
    srt_job_bake(&updater->grid, &updater->workers[worker], job);
    job->seconds += timer_read(&updater->batch.timer) - began;
}

static void bake_inline(Updater *updater, uint32_t most) {
    Batch *batch = &updater->batch;
    for (; batch->started < batch->count && most > 0; batch->started++) {
        most -= job_has_triangles(&batch->jobs.items[batch->started]);
        bake_task(updater, batch->started, 0);
    }
}

void srt_batch_wait(Updater *updater) {
    if (updater->batch.submitted)
        srt_jobs_wait(&updater->map->host, updater->batch.ticket);
    updater->batch.submitted = false;
    bake_inline(updater, UINT32_MAX);
}

void srt_batch_abandon(Updater *updater) {
    Batch *batch = &updater->batch;
    batch->started = batch->count;
    srt_batch_wait(updater);
    for (TileJob *job = batch->jobs.items; batch->count > 0; batch->count--, job++) {
        srt_job_thaw(updater->map, job);
        srt_sources_withdraw(updater->map, job->x, job->z);
    }
    batch->started = 0;
    srt_jobs_trim(&updater->map->host, &batch->jobs);
}

// A tile that can never be built is left without ground, so that it is reported once and holds up no other.
static sortie_status commit(Updater *updater, sortie_error *error) {
    Batch *batch = &updater->batch;
    sortie_error fault = {0};
    for (TileJob *job = batch->jobs.items; job && job < batch->jobs.items + batch->count; job++) {
        if (job->outcome.status == SORTIE_ERROR_MEMORY)
            return FAIL_MEMORY(error);
        if (job->outcome.status != SORTIE_OK) {
            fault = job->outcome;
            job_aim(job, job->x, job->z, GROUND_GIVEN);
        }
        job->source = GROUND_GIVEN;
    }
    TRY(srt_jobs_finish(updater, batch->jobs.items, batch->count, error));
    updater->map->seen[CHANGE_REBUILD] = batch->revision;
    TRY(srt_flight_update(updater->map->flight, 0, error)); // it must know of the tiles, whatever fails next
    return fault.status == SORTIE_OK ? SORTIE_OK : FAIL(error, fault.status, "%s", fault.message);
}

// After a failure the map has still not seen the changes, so the next batch takes them up.
sortie_status srt_batch_finish(Updater *updater, sortie_error *error) {
    if (updater->batch.count == 0)
        return SORTIE_OK;
    srt_batch_wait(updater);
    sortie_status status = commit(updater, error);
    srt_batch_abandon(updater);
    updater->batch.steps_left = 0;
    return status;
}

// The first `edits` of the dirty tiles go in together or not at all.
static sortie_status set_up_jobs(Updater *updater, uint32_t edits, uint32_t most, sortie_error *error) {
    Batch *batch = &updater->batch;
    for (uint32_t index = 0; index < updater->dirty.tiles.count && most > 0; index++) {
        DirtyTile tile = updater->dirty.tiles.items[index];
        if (!srt_jobs_make(&updater->map->host, &batch->jobs, batch->count + 1))
            return FAIL_MEMORY(error);
        TileJob *job = &batch->jobs.items[batch->count++];
        bool ready;
        TRY(srt_job_set_up(updater, tile, job, &ready, error));
        if (ready) {
            srt_job_freeze(job);
            most -= index >= edits && tile.need == NEED_REBUILD;
        } else if (index < edits) {
            srt_batch_abandon(updater);
            return SORTIE_OK;
        } else {
            srt_sources_withdraw(updater->map, tile.x, tile.z);
            batch->count--;
        }
    }
    if (batch->count == 0)
        updater->map->seen[CHANGE_REBUILD] = batch->revision;
    return SORTIE_OK;
}

static uint32_t count_steps(const Updater *updater) {
    uint32_t tiles = 0;
    for (uint32_t index = 0; index < updater->batch.count; index++)
        tiles += job_has_triangles(&updater->batch.jobs.items[index]);
    return MAX(updater->pace.delay, (tiles + updater->pace.tiles_per_step - 1) / updater->pace.tiles_per_step);
}

static sortie_status freeze(Updater *updater, const Vec3 *centres, uint32_t centre_count, uint32_t most, bool drops,
                            sortie_error *error) {
    TRY(srt_dirty_mark_unseen(updater->map, CHANGE_REBUILD, &updater->dirty, error));
    uint32_t edits = updater->dirty.tiles.count;
    updater->batch.revision = srt_geometry_log(updater->map->geometry, CHANGE_REBUILD)->revision;
    if (updater->has_bubbles && !srt_bubbles_mark(updater, centres, centre_count, drops))
        return FAIL_MEMORY(error);
    return set_up_jobs(updater, edits, most, error);
}

sortie_status srt_batch_start(Updater *updater, const Vec3 *centres, uint32_t centre_count, uint32_t most, bool drops,
                              sortie_error *error) {
    Batch *batch = &updater->batch;
    sortie_status status = freeze(updater, centres, centre_count, most, drops, error);
    srt_dirty_clear(&updater->dirty);
    if (status != SORTIE_OK)
        srt_batch_abandon(updater);
    batch->steps_left = count_steps(updater);
    batch->timer = updater->map->timer;
    if (batch->count > 0 && updater->map->host.submit) {
        batch->started = batch->count;
        batch->ticket = srt_jobs_submit(&updater->map->host, bake_task, updater, batch->count);
        batch->submitted = true;
    }
    return status;
}

static bool has_unseen(const sortie_map *map, ChangeKind kind) {
    return srt_geometry_log(map->geometry, kind)->revision != map->seen[kind];
}

static sortie_status advance(Updater *updater, const Vec3 *centres, uint32_t centre_count, sortie_error *error) {
    Batch *batch = &updater->batch;
    batch->steps_left -= batch->steps_left > 0;
    if (batch->steps_left == 0)
        TRY(srt_batch_finish(updater, error));
    bool edited = updater->map->has_shapes && has_unseen(updater->map, CHANGE_REBUILD);
    if (batch->count == 0 && (edited || (updater->has_bubbles && batch->steps_left == 0)))
        TRY(srt_batch_start(updater, centres, centre_count, updater->pace.delay * updater->pace.tiles_per_step, true,
                            error));
    bake_inline(updater, updater->pace.tiles_per_step);
    return SORTIE_OK;
}

sortie_status sortie_map_step(sortie_map *map, const sortie_vec3 *centres, uint32_t centre_count, sortie_error *error) {
    Updater *updater;
    TRY(srt_bubbles_check_centres(centres, centre_count, error));
    TRY(srt_updater_find(map, &updater, error));
    if (!updater->poses_cut || has_unseen(map, CHANGE_CUT))
        TRY(srt_updater_cut(updater, error));
    TRY(advance(updater, centres, centre_count, error));
    return srt_updater_follow_tiles(updater, updater->pace.chunks_per_step, 1, error);
}
