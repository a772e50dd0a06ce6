// The heights of one layer, on their way into a sheet.
#ifndef SORTIE_BAKE_VOXEL_RELIEF_H
#define SORTIE_BAKE_VOXEL_RELIEF_H

#include "bake/voxel/layers.h"

enum {
    UNKNOWN_HEIGHT = -1,
    RELIEF_WIDTH = TILE_CELLS + 2 * BLOCK_CELLS,
};

typedef struct Relief {
    // Indexed by cell, from the tile's corner less RELIEF_RIM.
    int32_t heights[RELIEF_WIDTH][RELIEF_WIDTH];
    BitRow known[MAX_GRID_CELLS];
} Relief;

// Polygons may reach a little beyond the layer's cells, and a height between cells needs those on both sides.
enum { RELIEF_RIM = 3 };

// Whether every cell of the layer is at one height, which is then given.
bool srt_layer_is_level(const Grid *grid, const Floors *floors, const Layers *layers, const Layer *layer,
                        int32_t *height);

// Appends the layer's sheet to the draft. False when memory runs out.
bool srt_layer_add_sheet(const Grid *grid, const Floors *floors, const Layers *layers, const Layer *layer,
                         Relief *relief, TileDraft *draft);

// Appends the blocks and samples of the draft's last sheet.
KERNEL_DECLARE(bool, srt_relief_fit, (const Grid *grid, const Relief *relief, TileDraft *draft));

#endif
