// The flight volume in a map's file. Only boxes are stored; loading links them as a bake does.
#include "map/flight/flight.h"

#include "base/error.h"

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

void srt_flight_write(const sortie_map *map, Writer *writer) {
    const Flight *flight = map->flight;
    srt_write_u8(writer, flight != NULL);
    if (!flight)
        return;
    srt_write_f32(writer, flight->grid.radius);
    srt_write_f32(writer, flight->grid.cell);
    for (int axis = 0; axis < 3; axis++) {
        srt_write_u32(writer, (uint32_t)flight->grid.min[axis]);
        srt_write_u32(writer, (uint32_t)flight->grid.max[axis]);
    }
    srt_write_u32(writer, flight->chunks.order.count);
    for (uint32_t place = 0; place < flight->chunks.order.count; place++)
        write_chunk(flight->chunks.order.items[place], writer);
    srt_write_u32(writer, flight->stale.count);
    for (uint32_t index = 0; index < flight->stale.count; index++) {
        srt_write_u32(writer, (uint32_t)flight->stale.items[index].x);
        srt_write_u32(writer, (uint32_t)flight->stale.items[index].z);
        srt_write_u8(writer, flight->stale.items[index].rebuild);
    }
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
