// The flight volume, for the layers below.
//
// Space is a grid of cubic cells, anchored at the world's origin. A cell is free if the flyer's centre may be anywhere
// in it, so whatever line stays in free cells is clear. Cells are not stored: each chunk, a column of the volume's
// whole height, keeps its free cells as a few boxes, and each box lists those that share a face with it.
#ifndef SORTIE_MAP_FLIGHT_FLIGHT_H
#define SORTIE_MAP_FLIGHT_FLIGHT_H

#include "map/map.h"

enum { CHUNK_CELLS = 32, MOST_FLIGHT_LAYERS = 16384 };

// Face 2n looks down axis n, and face 2n + 1 up it.
enum { BOX_FACES = 6 };

// Of a cell: how far inside its box a point is put, so that rounding never takes it out.
#define AIR_INSET 0.02

// In cells from its chunk's origin; `max` is the first that is left out.
typedef struct AirBox {
    int16_t min[3], max[3];
    uint32_t areas;
} AirBox;

typedef ARRAY(AirBox) AirBoxes;

// A neighbour's number above LINK_SHIFT; below it the face, and whether that is the chunk's own side.
enum { LINK_FACE = 7, LINK_LEAVES = 8, LINK_SHIFT = 4 };

// Two regions that meet across a chunk's side.
typedef struct RegionJoin {
    uint32_t own, other, face;
} RegionJoin;

// All of a chunk that depends on the chunks beside it.
typedef struct Weave {
    uint32_t *starts; // of each box's links, and their end
    ARRAY(uint32_t) links;
    ARRAY(RegionJoin) joins;
} Weave;

typedef struct Chunk {
    int32_t origin[3]; // in cells
    double cell;
    AirBoxes boxes; // roughly the largest first
    bool marked;    // volumes touch it, and `bare` is its air without them
    AirBoxes bare;
    uint32_t *regions; // for each box: which connected piece of the chunk it is in
    uint32_t region_count;
    uint64_t hash; // of its place and boxes
    Weave weave;
    const struct Chunk *beside[BOX_FACES];
    uint32_t first_box, first_region; // its numbers in the whole volume
} Chunk;

typedef struct FlightGrid {
    float radius, cell;
    int32_t min[3], max[3]; // the cells that it covers; `max` is the first that is left out
} FlightGrid;

// A chunk that does not reflect the geometry yet.
typedef struct StaleChunk {
    int32_t x, z;
    bool rebuild; // or else only its volumes have changed
} StaleChunk;

typedef struct ChunkSet {
    ARRAY(Chunk *) order; // by key
    Table places;         // from a key to its place in that
    uint32_t *components; // for each region; equal where air joins them
    uint32_t box_count, region_count;
    uint64_t hash; // equal for equal air, also after a snapshot is restored
} ChunkSet;

struct Flight {
    const sortie_map *map;
    FlightGrid grid;
    ChunkSet chunks;
    uint64_t revision;                // grows with every change, also from the volume that this one replaced
    uint64_t seen[CHANGE_KIND_COUNT]; // how much of the geometry's logs the chunks and `stale` reflect
    uint64_t coverage_hash;           // of the tiles that they reflect
    ARRAY(StaleChunk) stale;
    Table stale_places;
};

// One box. The chunk is null for none.
typedef struct Air {
    const Chunk *chunk;
    uint32_t box;
} Air;

typedef struct AirPlace {
    Air air;
    Vec3 position;
} AirPlace;

static inline const AirBox *air_box(Air air) {
    return &air.chunk->boxes.items[air.box];
}

static inline Air air_across(Air air, uint32_t link) {
    return (Air){link & LINK_LEAVES ? air.chunk->beside[link & LINK_FACE] : air.chunk, link >> LINK_SHIFT};
}

static inline sortie_bounds air_bounds(Air air) {
    const AirBox *box = air_box(air);
    const int32_t *origin = air.chunk->origin;
    double cell = air.chunk->cell;
    return (sortie_bounds){
        {(origin[0] + box->min[0]) * cell, (origin[1] + box->min[1]) * cell, (origin[2] + box->min[2]) * cell},
        {(origin[0] + box->max[0]) * cell, (origin[1] + box->max[1]) * cell, (origin[2] + box->max[2]) * cell}};
}

// The cell is counted from the world's origin.
static inline bool air_holds_cell(Air air, const int32_t cell[3]) {
    const AirBox *box = air_box(air);
    const int32_t *origin = air.chunk->origin;
    int32_t x = cell[0] - origin[0], y = cell[1] - origin[1], z = cell[2] - origin[2];
    return (x >= box->min[0]) & (x < box->max[0]) & (y >= box->min[1]) & (y < box->max[1]) & (z >= box->min[2]) &
           (z < box->max[2]);
}

// The nearest point that is safely inside the box.
static inline Vec3 air_closest(Air air, Vec3 point) {
    sortie_bounds box = air_bounds(air);
    double inset = AIR_INSET * air.chunk->cell;
    return (Vec3){CLAMP(point.x, box.min.x + inset, box.max.x - inset),
                  CLAMP(point.y, box.min.y + inset, box.max.y - inset),
                  CLAMP(point.z, box.min.z + inset, box.max.z - inset)};
}

// Equal for two boxes exactly if air joins them. Never ANY_COMPONENT.
static inline uint32_t air_component(const Flight *flight, Air air) {
    return flight->chunks.components[air.chunk->first_region + air.chunk->regions[air.box]];
}

#define ANY_COMPONENT UINT32_MAX

static inline int32_t chunk_of_cell(int32_t cell) {
    return floor_to_int((double)cell / CHUNK_CELLS);
}

static inline uint64_t chunk_key(const Chunk *chunk) {
    return tile_key(chunk->origin[0] / CHUNK_CELLS, chunk->origin[2] / CHUNK_CELLS);
}

// Null where there is none.
static inline Chunk *chunk_at(const ChunkSet *chunks, int32_t x, int32_t z) {
    uint32_t place = table_get(&chunks->places, tile_key(x, z));
    return place == TABLE_MISSING ? NULL : chunks->order.items[place];
}

// A rectangle of chunks, last ones included.
typedef struct ChunkRange {
    int32_t first_x, last_x, first_z, last_z;
} ChunkRange;

static inline double chunk_range_size(ChunkRange range) {
    return (range.last_x + 1.0 - range.first_x) * (range.last_z + 1.0 - range.first_z);
}

static inline bool chunk_range_holds(ChunkRange range, int32_t x, int32_t z) {
    return x >= range.first_x && x <= range.last_x && z >= range.first_z && z <= range.last_z;
}

// flight.c
sortie_status srt_flight_check_grid(const FlightGrid *grid, sortie_error *error);

// Without chunks, and having seen all changes so far. Null when memory runs out.
Flight *srt_flight_create(const sortie_map *map, const FlightGrid *grid);
void srt_flight_destroy(Flight *flight);
uint64_t srt_flight_memory(const Flight *flight);
sortie_bounds srt_flight_bounds(const Flight *flight);

// The chunks of the grid that come within `margin` of the bounds, seen from above.
ChunkRange srt_flight_range(const Flight *flight, sortie_bounds bounds, double margin);

typedef void ChunkVisitor(void *user, const Chunk *chunk);

// Visits those of the range that exist, in the order of their keys.
void srt_flight_visit_chunks(const Flight *flight, ChunkRange range, ChunkVisitor *visit, void *user);

// False when memory runs out.
bool srt_flight_mark_stale(Flight *flight, StaleChunk chunk);

// weave.c: a chunk without boxes, or null when memory runs out.
Chunk *srt_chunk_create(const Flight *flight, int32_t x, int32_t z);
void srt_chunk_destroy(const sortie_host *host, Chunk *chunk);

// Finds the regions, once the boxes are there. This and the next are false when memory runs out.
bool srt_chunk_finish(const Flight *flight, Chunk *chunk);
bool srt_chunk_weave(const Flight *flight, const Chunk *chunk, const Chunk *const beside[BOX_FACES], Weave *weave);
void srt_weave_release(const sortie_host *host, Weave *weave);

// commit.c: adds or replaces finished chunks and drops those with the given keys, all or nothing. It takes the chunks
// over even if it fails, which it does only when memory runs out.
bool srt_flight_commit(Flight *flight, Chunk **fresh, uint32_t count, const uint64_t *dropped, uint32_t dropped_count);

// Leaves the chunks themselves alone.
void srt_chunk_set_release(const sortie_host *host, ChunkSet *chunks);

// locate.c: the box that holds the point, if it is free.
Air srt_flight_locate(const Flight *flight, Vec3 position);

// The position if it is free, else the nearest free point within `reach`, if possible on the same side of the walls.
AirPlace srt_flight_snap(const Flight *flight, Vec3 position, double reach);

// The nearest point of one component, or of any, through walls or not.
AirPlace srt_flight_nearest(const Flight *flight, Vec3 position, double reach, uint32_t component);

static inline bool flight_is_free(const Flight *flight, Vec3 position) {
    return srt_flight_locate(flight, position).chunk != NULL;
}

// file.c. Both take a map with or without a volume; reading comes after its geometry.
void srt_flight_write(const sortie_map *map, Writer *writer);
sortie_status srt_flight_read(sortie_map *map, Reader *reader, sortie_error *error);

uint64_t srt_flight_grid_hash(const FlightGrid *grid);

// For snapshots: the chunks that lag behind the geometry, which are all that it does not determine. Reading puts them
// into a volume that is up to date, and is false when memory runs out.
void srt_flight_write_lag(const Flight *flight, Writer *writer);
bool srt_flight_read_lag(Flight *flight, Reader *reader);

#endif
