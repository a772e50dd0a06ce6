// A layer's outline and the borders between its areas, as chains of cell corners that meet only at their ends.
#ifndef SORTIE_BAKE_VOXEL_OUTLINE_H
#define SORTIE_BAKE_VOXEL_OUTLINE_H

#include "bake/triangulation.h"
#include "bake/voxel/layers.h"

typedef struct OutlinePoint {
    LatticePoint at;
    bool kept; // by simplification
} OutlinePoint;

// Seams and tile borders are single straight segments, which simplification leaves alone.
typedef struct Chain {
    uint32_t first, last; // points; a loop's two are at the same place
    uint32_t seam;        // a contact, or NO_INDEX
    Side side;
    bool ground_left, ground_right;
    uint32_t areas_left, areas_right;
} Chain;

// Bit x of row z stands for the corner (x, z), or for the cell border that leads east or south from it.
typedef struct Outline {
    ARRAY(OutlinePoint) points;
    ARRAY(Chain) chains;
    Table straight_chains;                  // by their two ends
    uint32_t areas[TILE_CELLS][TILE_CELLS]; // of the cells, if the tile is painted
    BitRow cells[MAX_GRID_CELLS];
    BitRow eastward[MAX_GRID_CELLS], southward[MAX_GRID_CELLS];
    BitRow corners[MAX_GRID_CELLS]; // where chains end; after simplification, every kept point
} Outline;

// These are false when memory runs out.
bool srt_outline_trace(const Grid *grid, const Floors *floors, const Layers *layers, const Layer *layer,
                       Outline *outline);

// Keeps few points, in such a way that no two segments cross and nothing changes sides.
bool srt_outline_simplify(const Grid *grid, Outline *outline);

static inline uint32_t outline_next_kept(const Outline *outline, uint32_t point) {
    do
        point++;
    while (!outline->points.items[point].kept);
    return point;
}

#endif
