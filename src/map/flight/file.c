// The flight volume in a map's file. Only boxes are stored; loading links them as a bake does.
#include "map/flight/flight.h"

#include "base/error.h"
#include "collision/geometry.h"

enum { STORED_BOX = 12, STORED_STALE = 9, LEAST_STORED_CHUNK = 13 };

typedef ARRAY(Chunk *) Chunks;

static void write_boxes(const AirBoxes *boxes, Writer *writer) {
    srt_write_u32(writer, boxes->count);
    for (uint32_t index = 0; index < boxes->count; index++) {
        const AirBox *box = &boxes->items[index];
        const uint8_t sides[] = {(uint8_t)box->min[0], (uint8_t)box->max[0], (uint8_t)box->min[2],
                                 (uint8_t)box->max[2]};
        srt_write_bytes(writer, sides, sizeof sides);
        srt_write_u16(writer, (uint16_t)box->min[1]);
        srt_write_u16(writer, (uint16_t)box->max[1]);
        srt_write_u32(writer, box->areas);
    }
}

static void write_chunk(const Chunk *chunk, Writer *writer) {
    srt_write_u32(writer, (uint32_t)(chunk->origin[0] / CHUNK_CELLS));
    srt_write_u32(writer, (uint32_t)(chunk->origin[2] / CHUNK_CELLS));
    write_boxes(&chunk->boxes, writer);
    srt_write_u8(writer, chunk->marked);
    if (chunk->marked)
        write_boxes(&chunk->bare, writer);
}

static void write_grid(const FlightGrid *grid, Writer *writer) {
    srt_write_f32(writer, grid->radius);
    srt_write_f32(writer, grid->cell);
    for (int axis = 0; axis < 3; axis++) {
        srt_write_u32(writer, (uint32_t)grid->min[axis]);
        srt_write_u32(writer, (uint32_t)grid->max[axis]);
    }
}

uint64_t srt_flight_grid_hash(const FlightGrid *grid) {
    Writer writer = writer_make(NULL, 0);
    write_grid(grid, &writer);
    return srt_writer_hash(&writer);
}

static void write_stale(const Flight *flight, Writer *writer) {
    srt_write_u32(writer, flight->stale.count);
    for (uint32_t index = 0; index < flight->stale.count; index++) {
        srt_write_u32(writer, (uint32_t)flight->stale.items[index].x);
        srt_write_u32(writer, (uint32_t)flight->stale.items[index].z);
        srt_write_u8(writer, flight->stale.items[index].rebuild);
    }
}

void srt_flight_write(const sortie_map *map, Writer *writer) {
    const Flight *flight = map->flight;
    srt_write_u8(writer, flight != NULL);
    if (!flight)
        return;
    write_grid(&flight->grid, writer);
    srt_write_u32(writer, flight->chunks.order.count);
    for (uint32_t place = 0; place < flight->chunks.order.count; place++)
        write_chunk(flight->chunks.order.items[place], writer);
    write_stale(flight, writer);
}

// These readers are false when memory runs out, and leave damage in `failed`.
static bool read_boxes(const Flight *flight, Reader *reader, AirBoxes *boxes) {
    const int32_t sizes[3] = {CHUNK_CELLS, flight->grid.max[1] - flight->grid.min[1], CHUNK_CELLS};
    uint32_t count = srt_read_count(reader, STORED_BOX);
    if (!ARRAY_RESIZE(&flight->map->host, *boxes, count))
        return false;
    for (uint32_t index = 0; index < count; index++) {
        uint8_t sides[4] = {0};
        srt_read_bytes(reader, sides, sizeof sides);
        int16_t bottom = (int16_t)srt_read_u16(reader), top = (int16_t)srt_read_u16(reader);
        AirBox box = {{sides[0], bottom, sides[2]}, {sides[1], top, sides[3]}, srt_read_u32(reader)};
        for (int axis = 0; axis < 3; axis++)
            reader->failed |= box.min[axis] < 0 || box.min[axis] >= box.max[axis] || box.max[axis] > sizes[axis];
        boxes->items[index] = box;
    }
    return true;
}

static StaleChunk read_coordinates(const Flight *flight, Reader *reader) {
    int32_t x = (int32_t)srt_read_u32(reader), z = (int32_t)srt_read_u32(reader);
    reader->failed |= !chunk_range_holds(srt_flight_range(flight, srt_flight_bounds(flight), 0), x, z);
    return reader->failed ? (StaleChunk){0} : (StaleChunk){.x = x, .z = z};
}

static bool read_chunk(const Flight *flight, Reader *reader, Chunks *chunks) {
    StaleChunk at = read_coordinates(flight, reader);
    Chunk *chunk = srt_chunk_create(flight, at.x, at.z);
    if (!chunk)
        return false;
    reader->failed |= chunks->count > 0 && chunk_key(chunk) <= chunk_key(chunks->items[chunks->count - 1]);
    chunks->items[chunks->count++] = chunk;
    if (!read_boxes(flight, reader, &chunk->boxes))
        return false;
    chunk->marked = srt_read_u8(reader) != 0;
    return (!chunk->marked || read_boxes(flight, reader, &chunk->bare)) &&
           (reader->failed || srt_chunk_finish(flight, chunk));
}

static bool read_chunks(Flight *flight, Reader *reader) {
    const sortie_host *host = &flight->map->host;
    uint32_t count = srt_read_count(reader, LEAST_STORED_CHUNK);
    Chunks chunks = {0};
    bool enough = ARRAY_RESERVE(host, chunks, count);
    while (enough && !reader->failed && chunks.count < count)
        enough = read_chunk(flight, reader, &chunks);
    if (enough && !reader->failed)
        enough = srt_flight_commit(flight, chunks.items, chunks.count, NULL, 0);
    else
        while (chunks.count > 0)
            srt_chunk_destroy(host, chunks.items[--chunks.count]);
    ARRAY_RELEASE(host, chunks);
    return enough;
}

static bool read_stale(Flight *flight, Reader *reader) {
    for (uint32_t count = srt_read_count(reader, STORED_STALE); count > 0 && !reader->failed; count--) {
        StaleChunk stale = read_coordinates(flight, reader);
        stale.rebuild = srt_read_u8(reader) && flight->map->has_shapes;
        if (!srt_flight_mark_stale(flight, stale))
            return false;
    }
    return true;
}

sortie_status srt_flight_read(sortie_map *map, Reader *reader, sortie_error *error) {
    if (!srt_read_u8(reader))
        return SORTIE_OK;
    FlightGrid grid = {.radius = srt_read_f32(reader)};
    grid.cell = srt_read_f32(reader);
    for (int axis = 0; axis < 3; axis++) {
        grid.min[axis] = (int32_t)srt_read_u32(reader);
        grid.max[axis] = (int32_t)srt_read_u32(reader);
    }
    TRY(srt_flight_check_grid(&grid, error));
    map->flight = srt_flight_create(map, &grid);
    if (!map->flight || !read_chunks(map->flight, reader) || !read_stale(map->flight, reader))
        return FAIL_MEMORY(error);
    // The geometry's logs now hold just the changes that were stored with it.
    for (ChangeKind kind = 0; kind < CHANGE_KIND_COUNT; kind++)
        map->flight->seen[kind] = map->seen[kind];
    return map->has_shapes ? sortie_geometry_prepare(map->geometry, error) : SORTIE_OK;
}

// A map without its shapes has only volumes to follow.
static uint32_t count_unseen(const Flight *flight, ChangeKind kind) {
    const sortie_map *map = flight->map;
    return kind == CHANGE_CUT || map->has_shapes
               ? changes_count_since(srt_geometry_log(map->geometry, kind), flight->seen[kind])
               : 0;
}

static bool lags(const Flight *flight, const Chunk *chunk) {
    int32_t x = chunk->origin[0] / CHUNK_CELLS, z = chunk->origin[2] / CHUNK_CELLS;
    for (ChangeKind kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
        const ChangeLog *log = srt_geometry_log(flight->map->geometry, kind);
        for (uint32_t age = 0; age < count_unseen(flight, kind); age++)
            if (chunk_range_holds(srt_flight_range(flight, srt_changes_region(log, age), flight->grid.radius), x, z))
                return true;
    }
    return table_get(&flight->stale_places, chunk_key(chunk)) != TABLE_MISSING;
}

void srt_flight_write_lag(const Flight *flight, Writer *writer) {
    const ChunkSet *chunks = &flight->chunks;
    uint32_t count = 0;
    for (uint32_t place = 0; place < chunks->order.count; place++)
        count += lags(flight, chunks->order.items[place]);
    srt_write_u32(writer, count);
    for (uint32_t place = 0; count > 0 && place < chunks->order.count; place++)
        if (lags(flight, chunks->order.items[place]))
            write_chunk(chunks->order.items[place], writer);
    write_stale(flight, writer);
    for (uint32_t index = 0; index < flight->stale.count; index++)
        srt_write_u8(writer, chunk_at(chunks, flight->stale.items[index].x, flight->stale.items[index].z) != NULL);
    for (ChangeKind kind = 0; kind < CHANGE_KIND_COUNT; kind++)
        srt_write_u32(writer, count_unseen(flight, kind));
}

// Those that were waiting to be built for the first time.
static bool drop_unbuilt(Flight *flight, Reader *reader) {
    const sortie_host *host = &flight->map->host;
    TileKeys dropped = {0};
    bool enough = true;
    for (uint32_t index = 0; enough && index < flight->stale.count; index++)
        enough = srt_read_u8(reader) ||
                 ARRAY_PUSH(host, dropped, tile_key(flight->stale.items[index].x, flight->stale.items[index].z));
    enough = enough && (reader->failed || srt_flight_commit(flight, NULL, 0, dropped.items, dropped.count));
    ARRAY_RELEASE(host, dropped);
    return enough;
}

bool srt_flight_read_lag(Flight *flight, Reader *reader) {
    if (!read_chunks(flight, reader) || !read_stale(flight, reader) || !drop_unbuilt(flight, reader))
        return false;
    for (ChangeKind kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
        uint64_t revision = srt_geometry_log(flight->map->geometry, kind)->revision, unseen = srt_read_u32(reader);
        flight->seen[kind] = revision - MIN(unseen, revision);
    }
    return true;
}
