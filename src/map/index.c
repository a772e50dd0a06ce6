// A box is one 64-bit word of six fields, each under a spare guard bit: its three least coordinates, and its three
// greatest counted down from the top. It meets another exactly when none of its fields passes the other's opposite
// one, which a single subtraction tests for all six. A box round each run of GROUP_SIZE polygons follows the polygons'
// own; bakers number polygons floor by floor, so these are tight without any sorting.
#include "map/index.h"

#include "base/bits.h"
#include "map/map.h"

enum { GROUP_SIZE = 16, TOP_CELL = TILE_CELLS - 1, TOP_LEVEL = 0x7fff, MAX_PROBED_TILES = 64 };

#define GUARDS UINT64_C(0x8000800080808080)
#define LEAST_RISE 0.001

typedef struct Cell {
    uint64_t x, z, level;
} Cell;

static inline uint64_t quantise(double value, double top) {
    return (uint64_t)(int32_t)CLAMP(value, 0.0, top);
}

static inline Cell cell_of(const Tile *tile, Vec3 local) {
    return (Cell){quantise(local.x * tile->cells_per_metre, TOP_CELL),
                  quantise(local.z * tile->cells_per_metre, TOP_CELL),
                  quantise((local.y - tile->floor) / tile->rise, TOP_LEVEL)};
}

static inline uint64_t pack(Cell up, Cell down) {
    return up.x | up.z << 8 | (TOP_CELL - down.x) << 16 | (TOP_CELL - down.z) << 24 | up.level << 32 |
           (TOP_LEVEL - down.level) << 48;
}

// `probe` is packed with its corners exchanged, and has its guards set.
static inline bool box_meets(uint64_t box, uint64_t probe) {
    return ((probe - box) & GUARDS) == GUARDS;
}

static uint32_t group_count(uint32_t polygon_count) {
    return (polygon_count + GROUP_SIZE - 1) / GROUP_SIZE;
}

size_t srt_index_size(uint32_t polygon_count) {
    return (size_t)polygon_count + group_count(polygon_count);
}

static inline Interval interval_cover(Interval interval, double low, double high) {
    return (Interval){MIN(interval.low, low), MAX(interval.high, high)};
}

static inline Interval cover_block(Interval heights, const HeightBlock *block) {
    double span = block->divisions ? block->step * (UINT8_MAX * HEIGHT_STEP) : 0;
    return interval_cover(heights, block->base, block->base + span);
}

static inline uint64_t block_of(double cell, int16_t first_cell, uint8_t count) {
    return quantise((cell - 0.5 - first_cell) * (1.0 / BLOCK_CELLS), count - 1);
}

sortie_bounds srt_ground_bounds(const Tile *tile, const Polygon *polygon) {
    sortie_bounds bounds = bounds_empty();
    const Edge *edges = tile->edges + polygon->first_edge;
    for (uint32_t corner = 0; corner < polygon->edge_count; corner++)
        bounds = bounds_add(bounds, (Vec3){edges[corner].x, edges[corner].y, edges[corner].z});
    if (polygon->sheet == NO_SHEET)
        return bounds;
    const Sheet *sheet = &tile->sheets[polygon->sheet];
    Vec3 low = vec3_scale(bounds.min, tile->cells_per_metre), high = vec3_scale(bounds.max, tile->cells_per_metre);
    uint64_t first = block_of(low.x, sheet->x, sheet->columns), last = block_of(high.x, sheet->x, sheet->columns);
    uint64_t last_row = block_of(high.z, sheet->z, sheet->rows);
    Interval heights = {bounds.min.y, bounds.max.y};
    for (uint64_t row = block_of(low.z, sheet->z, sheet->rows); row <= last_row; row++)
        for (uint64_t column = first; column <= last; column++)
            heights = cover_block(heights, &tile->blocks[sheet->first_block + row * sheet->columns + column]);
    bounds.min.y = heights.low;
    bounds.max.y = heights.high;
    return bounds;
}

// Ground beyond the corners' heights falls into the lowest or highest level, which reach on without end.
static void choose_levels(Tile *tile) {
    Interval heights = {INFINITY, -INFINITY};
    for (uint32_t edge = 0; edge < tile->edge_count; edge++)
        heights = interval_cover(heights, tile->edges[edge].y, tile->edges[edge].y);
    double rise = 3 * (heights.high - heights.low) / TOP_LEVEL;
    tile->rise = MAX(rise, LEAST_RISE);
    tile->floor = (heights.low + heights.high - tile->rise * TOP_LEVEL) / 2;
}

static uint64_t box_of(const Tile *tile, sortie_bounds local) {
    return pack(cell_of(tile, local.min), cell_of(tile, local.max));
}

void srt_index_build(Tile *tile) {
    choose_levels(tile);
    for (uint32_t first = 0; first < tile->polygon_count; first += GROUP_SIZE) {
        sortie_bounds group = bounds_empty();
        for (uint32_t index = first; index < MIN(first + GROUP_SIZE, tile->polygon_count); index++) {
            sortie_bounds bounds = srt_ground_bounds(tile, &tile->polygons[index]);
            tile->boxes[index] = box_of(tile, bounds);
            group = bounds_union(group, bounds);
        }
        tile->boxes[tile->polygon_count + first / GROUP_SIZE] = box_of(tile, group);
    }
}

Interval srt_index_heights(Face face) {
    const Tile *tile = face.tile;
    uint64_t box = tile->boxes[face.index];
    int32_t low = (int32_t)(box >> 32 & TOP_LEVEL), high = TOP_LEVEL - (int32_t)(box >> 48);
    double floor = tile->origin.y + tile->floor;
    return (Interval){low > 0 ? floor + low * tile->rise : -INFINITY,
                      high < TOP_LEVEL ? floor + (high + 1) * tile->rise : INFINITY};
}

static void visit_tile(const Tile *tile, const sortie_bounds *box, FaceVisitor *visit, void *user) {
    uint64_t probe = GUARDS | pack(cell_of(tile, vec3_subtract(box->max, tile->origin)),
                                   cell_of(tile, vec3_subtract(box->min, tile->origin)));
    const uint64_t *boxes = tile->boxes, *groups = boxes + tile->polygon_count;
    for (uint32_t group = 0, count = group_count(tile->polygon_count); group < count; group++) {
        if (!box_meets(groups[group], probe))
            continue;
        uint32_t first = group * GROUP_SIZE, met = 0;
        for (uint32_t index = MIN(first + GROUP_SIZE, tile->polygon_count); index > first; index--)
            met = met * 2 + box_meets(boxes[index - 1], probe);
        for (; met; met &= met - 1)
            visit(user, (Face){tile, first + (uint32_t)bits_lowest(met)});
    }
}

static inline int32_t tile_of(const sortie_map *map, double coordinate) {
    return floor_to_int(CLAMP(coordinate, -2 * SORTIE_MAX_COORDINATE, 2 * SORTIE_MAX_COORDINATE) / map->tile_size);
}

void srt_map_visit_box(const sortie_map *map, sortie_bounds box, FaceVisitor *visit, void *user) {
    Vec3 margin = {HOLD_TOLERANCE, HOLD_TOLERANCE, HOLD_TOLERANCE};
    box = (sortie_bounds){vec3_subtract(box.min, margin), vec3_add(box.max, margin)};
    int32_t west = tile_of(map, box.min.x), east = tile_of(map, box.max.x);
    int32_t north = tile_of(map, box.min.z), south = tile_of(map, box.max.z);
    if ((int64_t)(east - west + 1) * (south - north + 1) > MAX(map->order.count, MAX_PROBED_TILES)) {
        for (uint32_t rank = 0; rank < map->order.count; rank++) {
            uint64_t key = map->order.items[rank]; // during a commit, its tile may have gone
            const Tile *tile = srt_map_tile_at(map, tile_key_x(key), tile_key_z(key));
            if (tile && tile->x >= west && tile->x <= east && tile->z >= north && tile->z <= south)
                visit_tile(tile, &box, visit, user);
        }
        return;
    }
    for (int32_t z = north; z <= south; z++)
        for (int32_t x = west; x <= east; x++) {
            const Tile *tile = srt_map_tile_at(map, x, z);
            if (tile)
                visit_tile(tile, &box, visit, user);
        }
}
