// The cells inside one tile. Its polygons are halved where few edges join them, which also parts its floors.
#ifndef SORTIE_PATH_TILE_CELLS_H
#define SORTIE_PATH_TILE_CELLS_H

#include "path/cell.h"

// Where a polygon enters the overlay.
typedef struct Foothold {
    uint32_t first_stop;
    uint32_t patch; // among the tile's cells
} Foothold;

typedef struct TileCells {
    Cell root;                  // keeps its address, and so its place in the tree, when the tile is rebuilt
    ARRAY(Cell *) cells;        // the others
    ARRAY(Foothold) footholds;  // by polygon
    ARRAY(uint16_t) stop_nodes; // for each stop of each polygon, its node in the patch
    const Tile *source;         // with the signature, tells when a neighbour's change has made no difference here
    uint64_t signature;
    int32_t x, z;
    uint32_t crowding[2]; // how many floors cross its east and its south border, roughly
    bool present;
} TileCells;

#define ROOT_PATCH UINT32_MAX

static inline const Cell *tile_cells_patch(const TileCells *cells, uint32_t polygon) {
    uint32_t patch = cells->footholds.items[polygon].patch;
    return patch == ROOT_PATCH ? &cells->root : cells->cells.items[patch];
}

// Scratch for building them.
typedef struct TileWorkshop {
    Workshop cells;
    Stops stops;
    ARRAY(uint16_t) order, queue; // polygons
    ARRAY(uint32_t) stamps;
} TileWorkshop;

void srt_tile_workshop_release(TileWorkshop *shop);
uint64_t srt_tile_workshop_memory(const TileWorkshop *shop);

// Replaces the cells unless they would be the same; `tile` may be null. The root stays unbuilt if the tile is too
// crowded. False when memory runs out.
bool srt_tile_cells_build(TileWorkshop *shop, const Costs *costs, const Tile *tile, TileCells *cells, bool *changed);
void srt_tile_cells_release(const sortie_host *host, TileCells *cells);
uint64_t srt_tile_cells_memory(const TileCells *cells);

#endif
