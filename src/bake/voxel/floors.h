// The tops of spans that a body can stand on, arranged so that whole rows are handled as bits.
//
// A strip holds at most one floor for each cell of one row. Floors side by side in a strip are always joined, and no
// others in that row are. A bridge says which floors of a strip are joined to those of a strip in the next row.
#ifndef SORTIE_BAKE_VOXEL_FLOORS_H
#define SORTIE_BAKE_VOXEL_FLOORS_H

#include "bake/voxel/bit_row.h"
#include "bake/voxel/spans.h"

// Each strip has a row of each of these.
typedef enum FloorValue {
    FLOOR_SURFACE, // the ground at the cell's centre
    FLOOR_TOP,     // the highest point in the cell
    FLOOR_LIMIT,   // the highest that the feet can be
    FLOOR_VALUE_COUNT
} FloorValue;

typedef struct Strip {
    BitRow present;
    BitRow walkable; // what erosion leaves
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

// Sorts and merges the spans, and replaces the floors with theirs.
KERNEL_DECLARE(bool, srt_floors_find, (const Grid *grid, Spans *spans, Floors *floors));

#endif
