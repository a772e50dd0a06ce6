// Bakes one tile: triangles to spans, floors, layers, outlines, triangles again, and convex polygons.
#ifndef SORTIE_BAKE_VOXEL_TILE_BAKER_H
#define SORTIE_BAKE_VOXEL_TILE_BAKER_H

#include "bake/voxel/bins.h"

// One worker's scratch memory, kept from tile to tile.
typedef struct TileBaker TileBaker;

// Null when memory runs out.
TileBaker *srt_tile_baker_create(const sortie_host *host);
void srt_tile_baker_destroy(const sortie_host *host, TileBaker *baker);

// Replaces the draft's content, reusing its memory. It reads nothing but its arguments, so tiles may bake side by side.
sortie_status srt_tile_bake(TileBaker *baker, const Grid *grid, const Bins *bins, const Bin *bin, TileDraft *draft,
                            sortie_error *error);

#endif
