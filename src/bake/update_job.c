#include "bake/update_job.h"

#include "base/error.h"
#include "collision/geometry.h"

// Never zero.
static uint64_t state_of(const Stamps *stamps) {
    uint64_t state = stamps->hash;
    for (uint32_t rank = 0; rank < stamps->order.count; rank++)
        state = hash_combine(state, stamp_at(stamps, rank)->active);
    return state | 1;
}

bool srt_job_prepare(const sortie_map *map, TileJob *job) {
    job->idle = job->relabels = false;
    job->kept = NULL;
    job->outcome.status = SORTIE_OK;
    if (!srt_stamps_gather(map, job->x, job->z, &job->stamps))
        return false;
    if (job->source != GROUND_PRESENT)
        return true;
    job->kept = srt_uncut_find(&map->uncuts, job->x, job->z);
    if (job->kept) {
        job->idle = job->kept->state == state_of(&job->stamps);
        job->relabels = job->kept->pieces.covers.count > 0 && job->kept->pieces.stamps_hash == job->stamps.hash;
        return true;
    }
    const Tile *tile = srt_map_tile_at(map, job->x, job->z);
    job->idle = !tile || job->stamps.order.count == 0;
    return job->idle || srt_tile_to_draft(&map->host, tile, &job->fresh);
}

static const TileDraft *ground_of(const TileJob *job) {
    return job->kept ? &job->kept->draft : &job->fresh;
}

static const Pieces *pieces_of(const TileJob *job) {
    return job->relabels ? &job->kept->pieces : &job->pieces;
}

static sortie_status bake_ground(const Grid *grid, TileWorker *worker, TileJob *job) {
    if (!job_has_triangles(job))
        return SORTIE_OK;
    if (!worker->baker)
        worker->baker = srt_tile_baker_create(grid->host);
    if (!worker->baker)
        return FAIL_MEMORY(&job->outcome);
    return srt_tile_bake(worker->baker, grid, &job->bins, job->bins.bins.items, &job->fresh, &job->outcome);
}

void srt_job_bake(const Grid *grid, TileWorker *worker, TileJob *job) {
    job->outcome.status = bake_ground(grid, worker, job);
}

// Null if the batch before it is of the same shape.
static const Shape *shape_starting_at(const TileJob *job, uint32_t index) {
    const TriangleBatch *batches = job->bins.batches.items;
    return index == 0 || batches[index].shape != batches[index - 1].shape ? batches[index].shape : NULL;
}

void srt_job_freeze(TileJob *job) {
    job->frozen = job_has_triangles(job);
    for (uint32_t index = 0; job->frozen && index < job->bins.batches.count; index++)
        if (shape_starting_at(job, index))
            srt_shape_retain(shape_starting_at(job, index));
}

void srt_job_thaw(const sortie_map *map, TileJob *job) {
    for (uint32_t index = job->frozen ? job->bins.batches.count : 0; index-- > 0;)
        srt_shape_release(&map->host, shape_starting_at(job, index));
    job->frozen = false;
}

static sortie_status run(const sortie_map *map, const Grid *grid, TileWorker *worker, TileJob *job) {
    TRY(bake_ground(grid, worker, job));
    if (!job->relabels)
        TRY(srt_cut_pieces(&worker->cutter, map, ground_of(job), &job->stamps, &job->pieces, &job->outcome));
    if (!srt_cut_assemble(&worker->cutter, &map->host, ground_of(job), &job->stamps, pieces_of(job), &job->cut))
        return FAIL_MEMORY(&job->outcome);
    return SORTIE_OK;
}

void srt_job_run(const sortie_map *map, const Grid *grid, TileWorker *worker, TileJob *job) {
    if (!job->idle)
        job->outcome.status = run(map, grid, worker, job);
}

// It borrows all of its arrays.
static TileDraft finished_draft(const TileJob *job) {
    TileDraft draft = *ground_of(job);
    draft.x = job->x;
    draft.z = job->z;
    draft.polygons.items = job->cut.polygons.items;
    draft.polygons.count = job->cut.polygons.count;
    draft.edges.items = job->cut.edges.items;
    draft.edges.count = job->cut.edges.count;
    return draft;
}

static void remember_ground(sortie_map *map, TileJob *job) {
    if (!job->relabels && !job->pieces.changed && job->pieces.covers.count == 0) {
        srt_uncut_remove(&map->host, &map->uncuts, job->x, job->z);
        return;
    }
    Uncut *uncut = srt_uncut_insert(&map->uncuts, job->x, job->z);
    uncut->state = state_of(&job->stamps);
    if (!job->kept) {
        TileDraft spare = uncut->draft;
        uncut->draft = job->fresh;
        job->fresh = spare;
    }
    if (job->relabels)
        return;
    srt_pieces_release(&map->host, &uncut->pieces);
    if (job->pieces.covers.count > 0) {
        uncut->pieces = job->pieces;
        job->pieces = (Pieces){0};
    }
}

static void cover(Coverage *coverage, const TileJob *job) {
    if (coverage->partial)
        (job->leaves ? srt_keys_remove : srt_keys_insert)(&coverage->held, tile_key(job->x, job->z));
}

// `drafts` has room for one from each job. Once the uncut tiles may have moved, `kept` is only a flag.
static sortie_status commit(sortie_map *map, TileJob *jobs, uint32_t count, TileDraft *drafts, sortie_error *error) {
    uint32_t draft_count = 0;
    for (const TileJob *job = jobs; job && job < jobs + count; job++) {
        if (job->outcome.status != SORTIE_OK)
            return FAIL(error, job->outcome.status, "%s", job->outcome.message);
        if (job->idle)
            continue;
        drafts[draft_count++] = finished_draft(job);
        if (!srt_ledger_note(map, job->x, job->z))
            return FAIL_MEMORY(error);
    }
    if (draft_count == 0)
        return SORTIE_OK;
    if (!ARRAY_RESERVE(&map->host, map->uncuts.tiles, (size_t)map->uncuts.tiles.count + draft_count) ||
        (map->coverage.partial &&
         !ARRAY_RESERVE(&map->host, map->coverage.held, (size_t)map->coverage.held.count + draft_count)))
        return FAIL_MEMORY(error);
    TRY(srt_map_commit(map, drafts, draft_count, error));
    for (TileJob *job = jobs; job && job < jobs + count; job++)
        if (!job->idle) {
            remember_ground(map, job);
            cover(&map->coverage, job);
        }
    return SORTIE_OK;
}

sortie_status srt_jobs_commit(sortie_map *map, TileJob *jobs, uint32_t count, sortie_error *error) {
    if (count == 0)
        return SORTIE_OK;
    TileDraft *drafts = ALLOCATE(&map->host, TileDraft, count);
    sortie_status status = drafts ? commit(map, jobs, count, drafts, error) : FAIL_MEMORY(error);
    srt_release(&map->host, drafts);
    for (const TileJob *job = jobs; job && job < jobs + count; job++)
        srt_ledger_review(map, job->x, job->z);
    if (status == SORTIE_OK && map->coverage.partial)
        srt_ledger_close(map);
    return status;
}

void srt_job_release(const sortie_host *host, TileJob *job) {
    srt_bins_release(host, &job->bins);
    srt_tile_draft_release(host, &job->fresh);
    srt_stamps_release(host, &job->stamps);
    srt_pieces_release(host, &job->pieces);
    srt_tile_draft_release(host, &job->cut);
}

void srt_worker_release(const sortie_host *host, TileWorker *worker) {
    srt_tile_baker_destroy(host, worker->baker);
    worker->baker = NULL;
    srt_cutter_release(host, &worker->cutter);
}
