// What a map keeps between updates, for the files that make them.
#ifndef SORTIE_BAKE_UPDATE_STATE_H
#define SORTIE_BAKE_UPDATE_STATE_H

#include <sortie/stream.h>

#include "bake/update_bins.h"
#include "bake/update_dirty.h"
#include "bake/update_job.h"

typedef ARRAY(TileJob) TileJobs; // they keep their memory from one use to the next

// Tiles that are being built beside the game's frames; see update_batch.c.
typedef struct Batch {
    TileJobs jobs;
    uint32_t count;      // of the jobs that are in use; none between batches
    uint32_t started;    // of those, the ones that have been run or submitted
    uint32_t steps_left; // until it is committed; between batches, until bubbles are next looked at
    uint64_t revision;   // of the geometry's log, when it was frozen
    bool submitted;
    void *ticket;
    TileTimer timer; // the map's when it was frozen, for its clock
} Batch;

// Scratch for finding the tiles that bubbles want; see bubbles.c.
typedef struct BubbleScratch {
    ARRAY(bool) kept; // for each held tile
    TileKeys missing, ranks;
} BubbleScratch;

struct Updater {
    sortie_map *map;
    Grid grid;
    DirtyTiles dirty;
    TileJobs jobs;
    TileWorker *workers; // a batch uses only their bakers, and cuts only their cutters
    BinCache bins;
    sortie_map *whole; // a hand-made mesh baked from the present shapes, or null
    uint64_t sources_revision;
    bool poses_cut;  // a loaded map has yet to cut ahead for them
    bool owes_links; // memory ran out between a commit and the links for it

    Batch batch;
    sortie_rebuild_settings pace;
    bool has_bubbles;
    sortie_bubble_settings bubbles;
    BubbleScratch scratch;
};

// The map's own, made on first use. Null when memory runs out.
Updater *srt_updater_of(sortie_map *map);

// The same for a public call, which needs a map with geometry.
sortie_status srt_updater_find(sortie_map *map, Updater **updater, sortie_error *error);

// False when memory runs out.
bool srt_jobs_make(const sortie_host *host, TileJobs *jobs, uint32_t count);

// Releases the jobs that only an unusually large update needed.
void srt_jobs_trim(const sortie_host *host, TileJobs *jobs);

// Runs jobs that are set up, and commits them.
sortie_status srt_jobs_finish(Updater *updater, TileJob *jobs, uint32_t count, sortie_error *error);

// Moves on what depends on the tiles and shapes: owed links, the flight volume, and ladders.
sortie_status srt_updater_follow_tiles(Updater *updater, uint32_t chunks, uint32_t ladder_steps, sortie_error *error);

// Cuts for the volumes that have changed.
sortie_status srt_updater_cut(Updater *updater, sortie_error *error);

// Gives a job all that its tile is made from. `ready` is cleared if the game has yet to load that.
sortie_status srt_job_set_up(Updater *updater, DirtyTile tile, TileJob *job, bool *ready, sortie_error *error);

// Sorts the geometry's large shapes into tiles, which the first rebuild would otherwise wait for.
sortie_status srt_sources_warm(Updater *updater, sortie_error *error);

// Removes the shapes that the game supplied for a tile, unless it is held.
void srt_sources_withdraw(const sortie_map *map, int32_t x, int32_t z);

// Freezes the unseen changes of shapes, and up to `most` of the tiles that the centres lack. If `drops`, tiles that
// are far from all of them go too. There must be no batch already, and there may be none after.
sortie_status srt_batch_start(Updater *updater, const Vec3 *centres, uint32_t centre_count, uint32_t most, bool drops,
                              sortie_error *error);

// Returns once all of the batch's tiles are baked.
void srt_batch_wait(Updater *updater);

// Commits the batch, if there is one, without waiting for its step.
sortie_status srt_batch_finish(Updater *updater, sortie_error *error);
void srt_batch_abandon(Updater *updater);

sortie_status srt_bubbles_check_centres(const Vec3 *centres, uint32_t centre_count, sortie_error *error);

// Marks the tiles that bubbles leave behind, if `drops`, and then those that they lack, nearest first.
bool srt_bubbles_mark(Updater *updater, const Vec3 *centres, uint32_t centre_count, bool drops);

#endif
