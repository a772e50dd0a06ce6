// Baking and updating are one process: chunks are marked stale, and stale chunks are made side by side.
#include "bake/flight/update.h"

#include <sortie/flight.h>

#include "bake/flight/chunk_baker.h"
#include "base/error.h"
#include "collision/geometry.h"

enum { MOST_CHUNKS = 1 << 20 };

typedef struct ChunkBatch {
    const Flight *flight;
    const StaleChunk *wanted;
    Chunk **made;
} ChunkBatch;

typedef struct Marking {
    Flight *flight;
    bool rebuild;
    bool enough;
} Marking;

static void bake_task(void *context, uint32_t index, uint32_t worker) {
    (void)worker;
    ChunkBatch *batch = context;
    batch->made[index] = srt_chunk_bake(batch->flight, batch->wanted[index]);
}

// False when memory runs out.
static bool bake_stale(Flight *flight) {
    const sortie_host *host = &flight->map->host;
    uint32_t count = flight->stale.count;
    ChunkBatch batch = {flight, flight->stale.items, ALLOCATE_ZEROED(host, Chunk *, count)};
    if (!batch.made)
        return false;
    srt_jobs_run(host, bake_task, &batch, count);
    bool enough = true;
    for (uint32_t index = 0; index < count; index++)
        enough &= batch.made[index] != NULL;
    for (uint32_t index = 0; !enough && index < count; index++)
        srt_chunk_destroy(host, batch.made[index]);
    enough = enough && srt_flight_commit(flight, batch.made, count, NULL, 0);
    srt_release(host, batch.made);
    if (enough) {
        ARRAY_RELEASE(host, flight->stale);
        srt_table_release(host, &flight->stale_places);
    }
    return enough;
}

static void mark_chunk(void *user, const Chunk *chunk) {
    Marking *marking = user;
    StaleChunk stale = {chunk->origin[0] / CHUNK_CELLS, chunk->origin[2] / CHUNK_CELLS, marking->rebuild};
    marking->enough &= srt_flight_mark_stale(marking->flight, stale);
}

// False when memory runs out.
static bool mark_unseen(Flight *flight) {
    const sortie_map *map = flight->map;
    for (ChangeKind kind = map->has_shapes ? CHANGE_REBUILD : CHANGE_CUT; kind < CHANGE_KIND_COUNT; kind++) {
        const ChangeLog *log = srt_geometry_log(map->geometry, kind);
        Marking marking = {flight, kind == CHANGE_REBUILD, true};
        for (uint32_t age = 0; age < changes_count_since(log, flight->seen[kind]); age++)
            srt_flight_visit_chunks(flight, srt_flight_range(flight, srt_changes_region(log, age), flight->grid.radius),
                                    mark_chunk, &marking);
        if (!marking.enough)
            return false;
        flight->seen[kind] = log->revision;
    }
    return true;
}

sortie_status srt_flight_update(sortie_map *map, uint32_t most, sortie_error *error) {
    Flight *flight = map->flight;
    if (!flight)
        return SORTIE_OK;
    if (!mark_unseen(flight))
        return FAIL_MEMORY(error);
    if (flight->stale.count == 0)
        return SORTIE_OK;
    TRY(sortie_geometry_prepare(map->geometry, error));
    return bake_stale(flight) ? SORTIE_OK : FAIL_MEMORY(error);
}

void sortie_flight_settings_init(sortie_flight_settings *settings) {
    *settings = (sortie_flight_settings){.size = sizeof *settings, .radius = 0.4F, .cell = 0.25F, .headroom = 30};
}

static sortie_status find_bounds(const sortie_map *map, const sortie_flight_settings *settings, sortie_bounds *bounds,
                                 sortie_error *error) {
    *bounds = settings->bounds;
    if (settings->bounded) {
        TRY(srt_check_position("settings.bounds.min", bounds->min, error));
        return srt_check_position("settings.bounds.max", bounds->max, error);
    }
    sortie_geometry_info info;
    sortie_geometry_info_init(&info);
    TRY(srt_check_range("settings.headroom", settings->headroom, 0, SORTIE_MAX_COORDINATE, error));
    TRY(sortie_geometry_get_info(map->geometry, &info, error));
    if (info.shape_count == 0)
        return FAIL(error, SORTIE_ERROR_STATE, "the map has no shapes yet, so settings.bounds must say where the air is");
    *bounds = info.bounds;
    bounds->max.y += settings->headroom;
    return SORTIE_OK;
}

static sortie_status make_grid(const sortie_map *map, const sortie_flight_settings *settings, FlightGrid *grid,
                               sortie_error *error) {
    sortie_bounds bounds;
    *grid = (FlightGrid){.radius = settings->radius, .cell = settings->cell, .max = {1, 1, 1}};
    TRY(srt_flight_check_grid(grid, error));
    TRY(find_bounds(map, settings, &bounds, error));
    const double low[3] = {bounds.min.x, bounds.min.y, bounds.min.z}, high[3] = {bounds.max.x, bounds.max.y, bounds.max.z};
    for (int axis = 0; axis < 3; axis++) {
        if (low[axis] > high[axis])
            return FAIL(error, SORTIE_ERROR_ARGUMENT, "settings.bounds is inside out");
        grid->min[axis] = floor_to_int(low[axis] / grid->cell);
        grid->max[axis] = MAX(-floor_to_int(-high[axis] / grid->cell), grid->min[axis] + 1);
    }
    return srt_flight_check_grid(grid, error);
}

static sortie_status bake_all(Flight *flight, sortie_error *error) {
    ChunkRange range = srt_flight_range(flight, srt_flight_bounds(flight), 0);
    if (chunk_range_size(range) > MOST_CHUNKS)
        return FAIL(error, SORTIE_ERROR_LIMIT,
                    "the flight volume would have %.0f chunks, and the most is %d; use larger cells or smaller bounds",
                    chunk_range_size(range), MOST_CHUNKS);
    for (int32_t z = range.first_z; z <= range.last_z; z++)
        for (int32_t x = range.first_x; x <= range.last_x; x++)
            if (!srt_flight_mark_stale(flight, (StaleChunk){x, z, true}))
                return FAIL_MEMORY(error);
    return bake_stale(flight) ? SORTIE_OK : FAIL_MEMORY(error);
}

sortie_status sortie_flight_bake(sortie_map *map, const sortie_flight_settings *settings, sortie_error *error) {
    sortie_flight_settings defaults;
    sortie_flight_settings_init(&defaults);
    settings = settings ? settings : &defaults;
    TRY(CHECK_POINTER(map, error));
    TRY(CHECK_STRUCT(settings, error));
    if (!map->has_shapes)
        return FAIL(error, SORTIE_ERROR_STATE, "the map was saved without its shapes, which a flight volume is made from");
    FlightGrid grid;
    TRY(make_grid(map, settings, &grid, error));
    TRY(sortie_geometry_prepare(map->geometry, error));
    Flight *flight = srt_flight_create(map, &grid);
    sortie_status status = flight ? bake_all(flight, error) : FAIL_MEMORY(error);
    srt_flight_destroy(status == SORTIE_OK ? map->flight : flight);
    if (status == SORTIE_OK)
        map->flight = flight;
    return status;
}
