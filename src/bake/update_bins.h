// Finds one tile's triangles. A large shape is sorted into tiles the first time that it is needed, and never again.
#ifndef SORTIE_BAKE_UPDATE_BINS_H
#define SORTIE_BAKE_UPDATE_BINS_H

#include "bake/voxel/bins.h"

typedef struct ShapeBins {
    const Shape *shape; // shared
    Bins bins;
} ShapeBins;

// A zeroed one is empty.
typedef struct BinCache {
    ARRAY(ShapeBins) shapes;
    Table places; // by the shape's id
    double reach; // with which they were binned
} BinCache;

typedef struct TileSpot {
    int32_t x, z;
    uint64_t tag; // of the shapes that were supplied for it
} TileSpot;

// How far beyond a tile a shape can matter to it.
double srt_bin_reach(const Grid *grid, const sortie_geometry *geometry);

// Replaces the content of `bins` with the tile's one bin, or none if no triangle comes near it.
sortie_status srt_bin_cache_find(BinCache *cache, const Grid *grid, const sortie_geometry *geometry, TileSpot spot,
                                 Bins *bins, sortie_error *error);

// Sorts every large shape now.
sortie_status srt_bin_cache_warm(BinCache *cache, const Grid *grid, const sortie_geometry *geometry,
                                 sortie_error *error);

// Drops what is kept for shapes that have been removed.
void srt_bin_cache_tidy(BinCache *cache, const sortie_host *host, const sortie_geometry *geometry);
void srt_bin_cache_release(const sortie_host *host, BinCache *cache);

#endif
