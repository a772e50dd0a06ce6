// A batch in a snapshot. Its inputs may be gone from the geometry by now, so what is stored is the tiles that they
// give.
#include "bake/update.h"
#include "bake/update_state.h"
#include "base/error.h"
#include "collision/geometry.h"
#include "map/draft.h"

// How many changes the tiles reflect once the batch is in, that they do not yet.
static uint64_t count_frozen(const sortie_map *map, const Batch *batch) {
    return batch->count > 0 && map->has_shapes ? batch->revision - map->seen[CHANGE_REBUILD] : 0;
}

static void write_result(const sortie_map *map, const TileJob *job, Writer *writer) {
    bool has_ground = job->outcome.status == SORTIE_OK && job->fresh.polygons.count > 0;
    srt_write_u8(writer, (uint8_t)job->outcome.status);
    srt_draft_write(map, has_ground ? &job->fresh : &(TileDraft){.x = job->x, .z = job->z}, writer);
}

void srt_batch_write(const sortie_map *map, bool brief, Writer *writer) {
    const Batch none = {0}, *batch = map->updater ? &map->updater->batch : &none;
    if (map->updater && !brief)
        srt_batch_wait(map->updater);
    srt_write_u32(writer, batch->count > 0 || srt_map_has_bubbles(map) ? batch->steps_left : 0);
    srt_write_u32(writer, (uint32_t)count_frozen(map, batch));
    srt_write_u32(writer, batch->count);
    for (uint32_t index = 0; index < batch->count; index++) {
        const TileJob *job = &batch->jobs.items[index];
        srt_write_u8(writer, job->leaves);
        if (brief)
            srt_write_u64(writer, tile_key(job->x, job->z));
        else
            write_result(map, job, writer);
    }
}

static sortie_status read_job(const sortie_map *map, Reader *reader, TileJob *job, sortie_error *error) {
    job_aim(job, 0, 0, GROUND_GIVEN);
    job->leaves = srt_read_u8(reader) != 0;
    sortie_status status = srt_read_u8(reader);
    TRY(srt_draft_read_checked(map, reader, &job->fresh, error));
    job->x = job->fresh.x;
    job->z = job->fresh.z;
    reader->failed |= status > SORTIE_ERROR_STATE;
    if (status != SORTIE_OK)
        srt_error_set(&job->outcome, status, "tile (%d, %d) could not be built", (int)job->x, (int)job->z);
    return SORTIE_OK;
}

void srt_map_stop_rebuilds(sortie_map *map) {
    if (!map->updater)
        return;
    Batch *batch = &map->updater->batch;
    srt_batch_wait(map->updater);
    for (; batch->count > 0; batch->count--)
        srt_job_thaw(map, &batch->jobs.items[batch->count - 1]);
    batch->started = batch->steps_left = 0;
}

sortie_status srt_batch_read(sortie_map *map, Reader *reader, sortie_error *error) {
    Updater *updater = srt_updater_of(map);
    if (!updater)
        return FAIL_MEMORY(error);
    Batch *batch = &updater->batch;
    batch->steps_left = srt_read_u32(reader);
    uint64_t frozen = map->seen[CHANGE_REBUILD] + srt_read_u32(reader);
    batch->revision = MIN(frozen, srt_geometry_log(map->geometry, CHANGE_REBUILD)->revision);
    for (uint32_t count = srt_read_count(reader, 1); batch->count < count; batch->started = ++batch->count) {
        if (!srt_jobs_make(&map->host, &batch->jobs, batch->count + 1))
            return FAIL_MEMORY(error);
        TRY(read_job(map, reader, &batch->jobs.items[batch->count], error));
    }
    return SORTIE_OK;
}
