#include "map/flight/flight.h"

#include "base/error.h"
#include "collision/geometry.h"

static const double LEAST_CELL = 0.02, MOST_LENGTH = 1000; // metres

sortie_status srt_flight_check_grid(const FlightGrid *grid, sortie_error *error) {
    TRY(srt_check_range("the flight radius", grid->radius, 0, MOST_LENGTH, error));
    TRY(srt_check_range("the flight cell", grid->cell, (float)LEAST_CELL, MOST_LENGTH, error));
    double farthest = 2 * SORTIE_MAX_COORDINATE / grid->cell;
    for (int axis = 0; axis < 3; axis++) {
        TRY(srt_check_range("the flight volume's first cell", grid->min[axis], -farthest, farthest, error));
        TRY(srt_check_range("the flight volume's last cell", grid->max[axis], grid->min[axis] + 1, farthest, error));
    }
    if (grid->max[1] - grid->min[1] > MOST_FLIGHT_LAYERS)
        return FAIL(error, SORTIE_ERROR_LIMIT,
                    "the flight volume is %d cells high, and the most is %d; use larger cells",
                    grid->max[1] - grid->min[1], MOST_FLIGHT_LAYERS);
    return SORTIE_OK;
}

Flight *srt_flight_create(const sortie_map *map, const FlightGrid *grid) {
    Flight *flight = ALLOCATE(&map->host, Flight, 1);
    if (!flight)
        return NULL;
    *flight = (Flight){.map = map, .grid = *grid, .revision = map->flight ? map->flight->revision + 1 : 1};
    for (ChangeKind kind = 0; map->geometry && kind < CHANGE_KIND_COUNT; kind++)
        flight->seen[kind] = srt_geometry_log(map->geometry, kind)->revision;
    return flight;
}

void srt_flight_destroy(Flight *flight) {
    if (!flight)
        return;
    const sortie_host *host = &flight->map->host;
    for (uint32_t place = 0; place < flight->chunks.order.count; place++)
        srt_chunk_destroy(host, flight->chunks.order.items[place]);
    srt_chunk_set_release(host, &flight->chunks);
    ARRAY_RELEASE(host, flight->stale);
    srt_table_release(host, &flight->stale_places);
    srt_release(host, flight);
}

uint64_t srt_flight_memory(const Flight *flight) {
    const ChunkSet *chunks = &flight->chunks;
    uint64_t bytes = sizeof *flight + (uint64_t)chunks->order.capacity * sizeof(Chunk *) + ARRAY_BYTES(flight->stale) +
                     ((uint64_t)chunks->places.capacity + flight->stale_places.capacity) * sizeof(TableEntry) +
                     (uint64_t)chunks->region_count * sizeof(uint32_t);
    for (uint32_t place = 0; place < chunks->order.count; place++) {
        const Chunk *chunk = chunks->order.items[place];
        bytes += sizeof *chunk + ARRAY_BYTES(chunk->boxes) + ARRAY_BYTES(chunk->bare) +
                 ARRAY_BYTES(chunk->weave.links) + ARRAY_BYTES(chunk->weave.joins) +
                 (2 * (uint64_t)chunk->boxes.count + 1) * sizeof(uint32_t);
    }
    return bytes;
}

sortie_bounds srt_flight_bounds(const Flight *flight) {
    const FlightGrid *grid = &flight->grid;
    return (sortie_bounds){vec3_scale((Vec3){grid->min[0], grid->min[1], grid->min[2]}, grid->cell),
                           vec3_scale((Vec3){grid->max[0], grid->max[1], grid->max[2]}, grid->cell)};
}

// One that is wholly beside the grid comes out empty.
static void find_span(const FlightGrid *grid, int axis, double low, double high, int32_t *first, int32_t *last) {
    low = MAX(low / grid->cell, (double)grid->min[axis]);
    high = MIN(high / grid->cell, grid->max[axis] - 0.5);
    *first = low <= high ? chunk_of_cell(floor_to_int(low)) : 1;
    *last = low <= high ? chunk_of_cell(floor_to_int(high)) : 0;
}

ChunkRange srt_flight_range(const Flight *flight, sortie_bounds bounds, double margin) {
    ChunkRange range;
    margin += flight->grid.cell;
    find_span(&flight->grid, 0, bounds.min.x - margin, bounds.max.x + margin, &range.first_x, &range.last_x);
    find_span(&flight->grid, 2, bounds.min.z - margin, bounds.max.z + margin, &range.first_z, &range.last_z);
    return range;
}

void srt_flight_visit_chunks(const Flight *flight, ChunkRange range, ChunkVisitor *visit, void *user) {
    const ChunkSet *chunks = &flight->chunks;
    if (chunk_range_size(range) <= chunks->order.count) {
        for (int32_t z = range.first_z; z <= range.last_z; z++)
            for (int32_t x = range.first_x; x <= range.last_x; x++)
                if (chunk_at(chunks, x, z))
                    visit(user, chunk_at(chunks, x, z));
        return;
    }
    for (uint32_t place = 0; place < chunks->order.count; place++) {
        const Chunk *chunk = chunks->order.items[place];
        if (chunk_range_holds(range, chunk->origin[0] / CHUNK_CELLS, chunk->origin[2] / CHUNK_CELLS))
            visit(user, chunk);
    }
}

bool srt_flight_mark_stale(Flight *flight, StaleChunk chunk) {
    const sortie_host *host = &flight->map->host;
    uint64_t key = tile_key(chunk.x, chunk.z);
    uint32_t place = table_get(&flight->stale_places, key);
    if (place != TABLE_MISSING) {
        flight->stale.items[place].rebuild |= chunk.rebuild;
        return true;
    }
    return srt_table_reserve(host, &flight->stale_places, (size_t)flight->stale.count + 1) &&
           ARRAY_PUSH(host, flight->stale, chunk) &&
           srt_table_set(host, &flight->stale_places, key, flight->stale.count - 1);
}
