// Tiles go in rounds, so that only a few drafts exist at a time. While the workers bake one round, the calling thread
// commits the round before.
#include "bake/voxel/voxel_bake.h"

#include "bake/voxel/tile_baker.h"
#include "bake/voxel/tile_cache.h"
#include "base/error.h"

enum { TILES_PER_WORKER = 24 };

typedef struct VoxelBake VoxelBake;

typedef struct Round {
    const VoxelBake *bake;
    uint32_t first, count; // bins
    TileDraft *drafts;
    sortie_error *errors;
    uint64_t *fingerprints; // if there is a cache
} Round;

struct VoxelBake {
    sortie_map *map;
    sortie_tile_cache *cache; // or null
    Grid grid;
    Bins bins;
    TileBaker **bakers; // for each worker, made on first use
    uint32_t round_size;
    Round rounds[2];
};

static void bake_task(void *context, uint32_t index, uint32_t worker) {
    const Round *round = context;
    const VoxelBake *bake = round->bake;
    sortie_error *error = &round->errors[index];
    const Bin *bin = &bake->bins.bins.items[round->first + index];
    if (bake->cache) {
        uint64_t fingerprint = round->fingerprints[index] =
            srt_tile_fingerprint(bake->map, &bake->grid, &bake->bins, bin);
        if (srt_tile_cache_has(bake->cache, fingerprint)) {
            error->status = srt_tile_cache_read(bake->cache, bake->map, fingerprint, &round->drafts[index], error);
            return;
        }
    }
    if (!bake->bakers[worker])
        bake->bakers[worker] = srt_tile_baker_create(bake->grid.host);
    error->status = bake->bakers[worker] ? srt_tile_bake(bake->bakers[worker], &bake->grid, &bake->bins, bin,
                                                         &round->drafts[index], error)
                                         : FAIL_MEMORY(error);
}

static sortie_status commit_round(const Round *round, const sortie_bake_settings *settings, sortie_error *error) {
    if (round->count == 0)
        return SORTIE_OK;
    for (uint32_t index = 0; index < round->count; index++)
        if (round->errors[index].status != SORTIE_OK)
            return FAIL(error, round->errors[index].status, "%s", round->errors[index].message);
    TRY(srt_map_commit(round->bake->map, round->drafts, round->count, error));
    if (settings && settings->progress)
        settings->progress(settings->progress_user, round->first + round->count, round->bake->bins.bins.count);
    return SORTIE_OK;
}

// While no worker reads the cache.
static sortie_status cache_round(const Round *round, sortie_error *error) {
    const VoxelBake *bake = round->bake;
    for (uint32_t index = 0; bake->cache && index < round->count; index++)
        if (round->errors[index].status == SORTIE_OK &&
            !srt_tile_cache_keep(bake->cache, bake->map, round->fingerprints[index], &round->drafts[index]))
            return FAIL_MEMORY(error);
    return SORTIE_OK;
}

static sortie_status run_rounds(VoxelBake *bake, const sortie_bake_settings *settings, sortie_error *error) {
    Round *baked = &bake->rounds[0], *baking = &bake->rounds[1];
    for (uint32_t first = 0; first < bake->bins.bins.count; first += bake->round_size) {
        baking->first = first;
        baking->count = MIN(bake->round_size, bake->bins.bins.count - first);
        void *ticket = srt_jobs_submit(bake->grid.host, bake_task, baking, baking->count);
        sortie_status status = commit_round(baked, settings, error);
        srt_jobs_wait(bake->grid.host, ticket);
        TRY(status);
        TRY(cache_round(baking, error));
        Round *spare = baked;
        baked = baking;
        baking = spare;
    }
    return commit_round(baked, settings, error);
}

static bool allocate_scratch(VoxelBake *bake) {
    const sortie_host *host = bake->grid.host;
    bake->round_size = MIN(TILES_PER_WORKER * host->worker_count, bake->bins.bins.count);
    bake->bakers = ALLOCATE_ZEROED(host, TileBaker *, host->worker_count);
    bool allocated = bake->bakers;
    for (Round *round = bake->rounds; round < bake->rounds + COUNT_OF(bake->rounds); round++) {
        round->bake = bake;
        round->drafts = ALLOCATE_ZEROED(host, TileDraft, bake->round_size);
        round->errors = ALLOCATE(host, sortie_error, bake->round_size);
        round->fingerprints = ALLOCATE(host, uint64_t, bake->round_size);
        allocated = allocated && round->drafts && round->errors && round->fingerprints;
    }
    return allocated;
}

static void release_scratch(VoxelBake *bake) {
    const sortie_host *host = bake->grid.host;
    for (uint32_t worker = 0; bake->bakers && worker < host->worker_count; worker++)
        srt_tile_baker_destroy(host, bake->bakers[worker]);
    srt_release(host, bake->bakers);
    for (Round *round = bake->rounds; round < bake->rounds + COUNT_OF(bake->rounds); round++) {
        for (uint32_t index = 0; round->drafts && index < bake->round_size; index++)
            srt_tile_draft_release(host, &round->drafts[index]);
        srt_release(host, round->drafts);
        srt_release(host, round->errors);
        srt_release(host, round->fingerprints);
    }
    srt_bins_release(host, &bake->bins);
}

sortie_status srt_bake_voxels(sortie_map *map, const TileRange *within, const sortie_bake_settings *settings,
                              sortie_error *error) {
    VoxelBake bake = {.map = map, .cache = settings ? settings->cache : NULL};
    TRY(srt_grid_make(&map->host, &map->settings, &bake.grid, error));
    sortie_status status = srt_bins_fill(&bake.grid, map->geometry, within, &bake.bins, error);
    if (status == SORTIE_OK)
        status = allocate_scratch(&bake) ? run_rounds(&bake, settings, error) : FAIL_MEMORY(error);
    release_scratch(&bake);
    return status;
}
