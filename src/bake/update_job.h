// The work that brings one tile up to date, in three phases. Preparing copies what the job needs of the volumes.
// Running touches only the job and its worker, so jobs may run side by side, and beside queries. Committing changes
// the map for a batch of jobs at once.
//
// From preparing to committing, a job reads the map's uncut tiles, which may not change meanwhile. Baking reads only
// the shapes that the bins name, so a job that is frozen may bake ahead of the rest, while the game goes on editing.
#ifndef SORTIE_BAKE_UPDATE_JOB_H
#define SORTIE_BAKE_UPDATE_JOB_H

#include "bake/cut/cutter.h"
#include "bake/voxel/tile_baker.h"

// Where the tile's uncut ground comes from.
typedef enum GroundSource {
    GROUND_PRESENT, // the map has it
    GROUND_VOXELS,  // it is baked from `bins`, which the caller fills
    GROUND_GIVEN,   // the caller puts it in `fresh`
} GroundSource;

// A zeroed one is ready, and keeps its memory from tile to tile.
typedef struct TileJob {
    int32_t x, z;
    GroundSource source;
    Bins bins;
    TileDraft fresh;
    bool leaves; // the tile becomes missing
    bool frozen;

    bool idle; // preparing found nothing to do
    Stamps stamps;
    const Uncut *kept; // read in place of `fresh`, if not null
    bool relabels;     // its pieces serve too

    Pieces pieces;
    TileDraft cut; // polygons and edges only
    sortie_error outcome;
    double seconds; // spent on it by the map's timer
} TileJob;

// One worker's scratch memory. A zeroed one is ready.
typedef struct TileWorker {
    TileBaker *baker;
    Cutter cutter;
} TileWorker;

// Starts the job afresh, with no ground.
static inline void job_aim(TileJob *job, int32_t x, int32_t z, GroundSource source) {
    job->x = job->fresh.x = x;
    job->z = job->fresh.z = z;
    job->source = source;
    job->fresh.polygons.count = job->fresh.edges.count = 0;
    job->leaves = false;
    job->seconds = 0;
    job->outcome.status = SORTIE_OK;
}

static inline double timer_read(const TileTimer *timer) {
    return timer->clock ? timer->clock(timer->user) : 0;
}

static inline bool job_has_triangles(const TileJob *job) {
    return job->source == GROUND_VOXELS && job->bins.bins.count > 0;
}

// These take and give up a share of the job's shapes.
void srt_job_freeze(TileJob *job);
void srt_job_thaw(const sortie_map *map, TileJob *job);

// Bakes `fresh` if the job has triangles, and sets the outcome.
void srt_job_bake(const Grid *grid, TileWorker *worker, TileJob *job);

// For a job whose coordinates and source are set. False when memory runs out.
bool srt_job_prepare(const sortie_map *map, TileJob *job);

// `grid` is read only to bake voxels.
void srt_job_run(const sortie_map *map, const Grid *grid, TileWorker *worker, TileJob *job);

// All or nothing; fails if any job did. The jobs are for different tiles, and must be prepared again before reuse.
sortie_status srt_jobs_commit(sortie_map *map, TileJob *jobs, uint32_t count, sortie_error *error);

void srt_job_release(const sortie_host *host, TileJob *job);
void srt_worker_release(const sortie_host *host, TileWorker *worker);

#endif
