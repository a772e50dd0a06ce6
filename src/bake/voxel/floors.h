// The tops of spans that a body can stand on, arranged so that whole rows are handled as bits.
//
// A strip holds at most one floor for each cell of one row. Floors side by side in a strip are always joined, and no
// others in that row are. A bridge says which floors of a strip are joined to those of a strip in the next row.
#ifndef SORTIE_BAKE_VOXEL_FLOORS_H
#define SORTIE_BAKE_VOXEL_FLOORS_H

#include "bake/voxel/bit_row.h"
#include "bake/voxel/raster.h"

// Each strip has a row of each of these.
typedef enum FloorValue {
    FLOOR_SURFACE, // the ground at the cell's centre
    FLOOR_TOP,     // the highest point in the cell
    FLOOR_LIMIT,   // twice the highest that the feet can be, plus one if the floor is forced to be walkable
    FLOOR_VALUE_COUNT
} FloorValue;

typedef struct Strip {
    BitRow present;
    BitRow walkable;     // what erosion leaves
    BitRow area_changes; // floors whose areas differ from those to their west
    int32_t z;
    int32_t end;             // after its last floor
    int32_t lowest, highest; // of its surfaces
} Strip;

typedef struct Bridge {
    BitRow cells;
    uint32_t north, south; // strips
} Bridge;

// One slab's floors, with room to load eight lanes from any of its own.
typedef struct BlockFloors {
    int32_t values[FLOOR_VALUE_COUNT][2 * LANES];
    unsigned present, joined_to_next;
} BlockFloors;

typedef struct Floors {
    ARRAY(Strip) strips;                        // by row
    ARRAY(Bridge) bridges;                      // by row
    ARRAY(int32_t) values;                      // only those of present cells mean anything
    ARRAY(int32_t) areas;                       // a row for each strip; empty if nothing is painted
    uint32_t first_bridges[MAX_GRID_CELLS + 1]; // for each row, of those that lead into it from the north
    ARRAY(Slab *) stack;                        // scratch for one block
    ARRAY(BlockFloors) block;
} Floors;

static inline size_t floors_row_size(const Grid *grid) {
    return (size_t)grid->width + LANES;
}

static inline int32_t *floors_row(const Grid *grid, const Floors *floors, uint32_t strip, FloorValue value) {
    return floors->values.items + ((size_t)strip * FLOOR_VALUE_COUNT + value) * floors_row_size(grid);
}

static inline int32_t *floors_areas(const Grid *grid, const Floors *floors, uint32_t strip) {
    return floors->areas.items + strip * floors_row_size(grid);
}

static inline uint32_t floors_areas_at(const Grid *grid, const Floors *floors, uint32_t strip, int32_t x) {
    return floors->areas.count > 0 ? (uint32_t)floors_areas(grid, floors, strip)[x] : 0;
}

// Eight floors side by side.
typedef struct FloorLanes {
    Ints surface, top, limit;
} FloorLanes;

SIMD_INLINE FloorLanes load_floors(const int32_t *values, size_t stride) {
    return (FloorLanes){ints_load(values + FLOOR_SURFACE * stride), ints_load(values + FLOOR_TOP * stride),
                        ints_load(values + FLOOR_LIMIT * stride)};
}

SIMD_INLINE Ints floor_limit(FloorLanes floor) {
    return ints_shift_right(floor.limit, 1);
}

// Sorts and merges the spans, and replaces the floors with theirs.
KERNEL_DECLARE(bool, srt_floors_find, (const Grid *grid, Raster *raster, Floors *floors));

#endif
