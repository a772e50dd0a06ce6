// Which triangles each tile needs.
#ifndef SORTIE_BAKE_VOXEL_BINS_H
#define SORTIE_BAKE_VOXEL_BINS_H

#include "bake/voxel/forced.h"
#include "bake/voxel/grid.h"
#include "collision/paint.h"
#include "collision/shape.h"

#define NO_BATCH UINT32_MAX

// Consecutive triangles of one shape. A bin's batches of one shape follow each other.
typedef struct TriangleBatch {
    const Shape *shape;
    uint32_t first, count;
    uint32_t next;
} TriangleBatch;

typedef struct Bin {
    int32_t x, z;
    uint32_t first_batch;
    double low, high; // of its triangles
} Bin;

// All that tiles are baked from. A zeroed one is empty.
typedef struct Bins {
    PaintRules rules;
    Prisms forced;
    ARRAY(Bin) bins;
    ARRAY(TriangleBatch) batches;
    Table by_coordinates;
} Bins;

// A rectangle of tiles, last ones included.
typedef struct TileRange {
    int32_t first_x, last_x, first_z, last_z;
} TileRange;

// How far beyond a tile its geometry matters, in metres.
static inline double bins_reach(const Grid *grid, const PaintRules *rules) {
    return grid->border * grid->cell + srt_paint_widest_margin(rules);
}

// Makes a bin for every tile that the geometry comes near, or only for those `within` a range if that is not null.
sortie_status srt_bins_fill(const Grid *grid, const sortie_geometry *geometry, const TileRange *within, Bins *bins,
                            sortie_error *error);

// The two steps of that. The first empties the bins and copies all but triangles; it is false when memory runs out.
// The shape may be null.
bool srt_bins_start(const Grid *grid, const sortie_geometry *geometry, Bins *bins);
sortie_status srt_bins_add_shape(const Grid *grid, const Shape *shape, const TileRange *within, Bins *bins,
                                 sortie_error *error);

// Adds what `source` holds for one tile.
sortie_status srt_bins_copy_tile(const Grid *grid, const Bins *source, int32_t x, int32_t z, Bins *bins,
                                 sortie_error *error);

void srt_bins_release(const sortie_host *host, Bins *bins);

#endif
