// Baking, updating and streaming are one process: chunks are marked stale, and stale chunks are made side by side.
#include "bake/flight/update.h"

#include "bake/flight/chunk_baker.h"
#include "base/error.h"
#include "collision/geometry.h"

typedef struct ChunkBatch {
    const Flight *flight;
    ARRAY(StaleChunk) wanted;
    ARRAY(Chunk *) made;
} ChunkBatch;

typedef struct Marking {
    Flight *flight;
    bool rebuild;
    bool enough;
} Marking;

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

// Air is kept only where the map holds every tile near enough to shape it, for shapes may come and go with tiles.
static bool is_held(const Flight *flight, int32_t x, int32_t z) {
    const sortie_map *map = flight->map;
    if (!map->coverage.partial || !map->has_shapes)
        return true;
    double width = CHUNK_CELLS * (double)flight->grid.cell, margin = flight->grid.radius;
    for (int32_t row = map_tile_of(map, z * width - margin); row <= map_tile_of(map, (z + 1) * width + margin); row++)
        for (int32_t at = map_tile_of(map, x * width - margin); at <= map_tile_of(map, (x + 1) * width + margin); at++)
            if (srt_map_lacks(map, at, row))
                return false;
    return true;
}

static bool mark_missing(Flight *flight, sortie_bounds bounds) {
    ChunkRange range = srt_flight_range(flight, bounds, 0);
    for (int32_t z = range.first_z; z <= range.last_z; z++)
        for (int32_t x = range.first_x; x <= range.last_x; x++)
            if (!chunk_at(&flight->chunks, x, z) && is_held(flight, x, z) &&
                !srt_flight_mark_stale(flight, (StaleChunk){x, z, true}))
                return false;
    return true;
}

static bool drop_unheld(Flight *flight) {
    const sortie_host *host = &flight->map->host;
    TileKeys dropped = {0};
    bool enough = true;
    for (uint32_t place = 0; enough && place < flight->chunks.order.count; place++) {
        uint64_t key = chunk_key(flight->chunks.order.items[place]);
        enough = is_held(flight, tile_key_x(key), tile_key_z(key)) || ARRAY_PUSH(host, dropped, key);
    }
    enough = enough && srt_flight_commit(flight, NULL, 0, dropped.items, dropped.count);
    ARRAY_RELEASE(host, dropped);
    return enough;
}

// False when memory runs out.
static bool follow_tiles(Flight *flight) {
    const sortie_map *map = flight->map;
    const Coverage *coverage = &map->coverage;
    Writer writer = writer_make(NULL, 0);
    srt_coverage_write(coverage, &writer);
    if (!map->has_shapes || srt_writer_hash(&writer) == flight->coverage_hash)
        return true;
    bool enough = drop_unheld(flight) && (coverage->partial || mark_missing(flight, srt_flight_bounds(flight)));
    for (uint32_t place = 0; enough && coverage->partial && place < coverage->held.count; place++) {
        uint64_t key = coverage->held.items[place];
        enough = mark_missing(flight, map_tile_bounds(map, tile_key_x(key), tile_key_z(key), 0));
    }
    if (enough)
        flight->coverage_hash = srt_writer_hash(&writer);
    return enough;
}

static bool is_wanted(const Flight *flight, StaleChunk stale) {
    return is_held(flight, stale.x, stale.z) && (stale.rebuild || chunk_at(&flight->chunks, stale.x, stale.z));
}

static void bake_task(void *context, uint32_t index, uint32_t worker) {
    (void)worker;
    ChunkBatch *batch = context;
    batch->made.items[index] = srt_chunk_bake(batch->flight, batch->wanted.items[index]);
}

// False when memory runs out.
static bool bake_batch(Flight *flight, ChunkBatch *batch, uint32_t most) {
    const sortie_host *host = &flight->map->host;
    for (uint32_t index = 0; index < flight->stale.count; index++) {
        StaleChunk stale = flight->stale.items[index];
        if (stale.rebuild && most == 0)
            continue;
        most -= stale.rebuild;
        if (is_wanted(flight, stale) && !ARRAY_PUSH(host, batch->wanted, stale))
            return false;
    }
    uint32_t count = batch->wanted.count;
    if (!ARRAY_RESIZE(host, batch->made, count))
        return false;
    srt_jobs_run(host, bake_task, batch, count);
    bool enough = true;
    for (uint32_t index = 0; index < count; index++)
        enough &= batch->made.items[index] != NULL;
    for (uint32_t index = 0; !enough && index < count; index++)
        srt_chunk_destroy(host, batch->made.items[index]);
    return enough && srt_flight_commit(flight, batch->made.items, count, NULL, 0);
}

// Leaves the rebuilds that came after the first `most`.
static void forget_baked(Flight *flight, uint32_t most) {
    uint32_t count = flight->stale.count;
    flight->stale.count = 0;
    srt_table_clear(&flight->stale_places);
    for (uint32_t index = 0; index < count; index++) {
        StaleChunk stale = flight->stale.items[index];
        if (stale.rebuild && most == 0)
            srt_flight_mark_stale(flight, stale);
        else
            most -= stale.rebuild;
    }
}

sortie_status srt_flight_update(Flight *flight, uint32_t most, sortie_error *error) {
    if (!flight)
        return SORTIE_OK;
    if (!mark_unseen(flight) || !follow_tiles(flight))
        return FAIL_MEMORY(error);
    if (flight->stale.count == 0)
        return SORTIE_OK;
    TRY(sortie_geometry_prepare(flight->map->geometry, error));
    ChunkBatch batch = {.flight = flight};
    bool enough = bake_batch(flight, &batch, most);
    ARRAY_RELEASE(&flight->map->host, batch.wanted);
    ARRAY_RELEASE(&flight->map->host, batch.made);
    if (!enough)
        return FAIL_MEMORY(error);
    forget_baked(flight, most);
    return SORTIE_OK;
}
