// Tiles that were baked before, so that a bake redoes only those whose triangles, rules or settings have changed.
//
// A bake with a cache (see sortie_bake_settings) gives the same map as one without, whatever the cache holds. So a
// world can be baked in regions on many machines, and then once more, quickly, from all of their caches.
#ifndef SORTIE_TILE_CACHE_H
#define SORTIE_TILE_CACHE_H

#include <sortie/bake.h>

#ifdef __cplusplus
extern "C" {
#endif

// One bake at a time may use it.
sortie_status sortie_tile_cache_create(const sortie_host *host, sortie_tile_cache **cache, sortie_error *error);
void sortie_tile_cache_destroy(sortie_tile_cache *cache);

// Only the tiles that bakes have made or taken since it was created, so outdated ones fall away. Sets `size` to the
// bytes needed, and writes them unless `bytes` is null.
sortie_status sortie_tile_cache_save(const sortie_tile_cache *cache, void *bytes, uint64_t capacity, uint64_t *size,
                                     sortie_error *error);

// Adds the tiles of a saved cache to those that are there.
sortie_status sortie_tile_cache_load(sortie_tile_cache *cache, const void *bytes, uint64_t size, sortie_error *error);

// Totals since it was created. Tiles with geometry but no ground count too.
typedef struct sortie_tile_cache_info {
    uint32_t size;
    uint32_t tiles_baked, tiles_reused;
} sortie_tile_cache_info;

void sortie_tile_cache_info_init(sortie_tile_cache_info *info);
sortie_status sortie_tile_cache_get_info(const sortie_tile_cache *cache, sortie_tile_cache_info *info,
                                         sortie_error *error);

#ifdef __cplusplus
}
#endif
#endif
