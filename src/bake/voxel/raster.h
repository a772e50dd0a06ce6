// Turns a tile's triangles into spans. They are not yet sorted, and may overlap.
#ifndef SORTIE_BAKE_VOXEL_RASTER_H
#define SORTIE_BAKE_VOXEL_RASTER_H

#include "bake/voxel/bins.h"
#include "bake/voxel/spans.h"
#include "base/kernel.h"

typedef struct TileSource {
    const Grid *grid;
    const Bins *bins;
    const Bin *bin;
    Vec2 corner;        // of the grid, in cells from the world's origin
    double base_height; // in metres
} TileSource;

typedef struct Raster {
    Spans spans;
    Spans forced;  // where every surface is ground
    Spans scratch; // for one solid shape while it is filled
} Raster;

// These are false when memory runs out. The first replaces all that the raster holds.
KERNEL_DECLARE(bool, srt_rasterise, (const TileSource *source, Raster *raster));

// Adds where the material's triangles are, widened by a margin in metres, and without headroom.
KERNEL_DECLARE(bool, srt_rasterise_material, (const TileSource *source, uint16_t material, double margin, Spans *zone));

#endif
