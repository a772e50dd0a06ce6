// What a bake does with a sortie_tile_cache.
#ifndef SORTIE_BAKE_VOXEL_TILE_CACHE_H
#define SORTIE_BAKE_VOXEL_TILE_CACHE_H

#include <sortie/tile_cache.h>

#include "bake/voxel/bins.h"

// A hash of all that the tile is baked from. It ignores what a tile does not show: the order of triangles, the shapes
// that they are in, and how materials are numbered.
uint64_t srt_tile_fingerprint(const sortie_map *map, const Grid *grid, const Bins *bins, const Bin *bin);

// These two may run side by side. The second replaces the draft's content with a tile that the cache has.
bool srt_tile_cache_has(const sortie_tile_cache *cache, uint64_t fingerprint);
sortie_status srt_tile_cache_read(const sortie_tile_cache *cache, const sortie_map *map, uint64_t fingerprint,
                                  TileDraft *draft, sortie_error *error);

// Notes that a bake has used this tile, and copies it if it is new. False when memory runs out.
bool srt_tile_cache_keep(sortie_tile_cache *cache, const sortie_map *map, uint64_t fingerprint, const TileDraft *draft);

#endif
