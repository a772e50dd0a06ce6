// A tile cache in a file of its own, for `bake --cache`.
#ifndef SORTIE_TOOLS_CACHE_FILE_H
#define SORTIE_TOOLS_CACHE_FILE_H

#include "tools/files.h"

#include <sortie/tile_cache.h>

// The cache starts empty if `path` is null or there is no such file yet. Destroy it even if this fails.
bool cache_open(const char *path, sortie_tile_cache **cache, Failure *failure);

bool cache_save_bytes(const sortie_tile_cache *cache, FileBytes *bytes, Failure *failure);
bool cache_save_file(const sortie_tile_cache *cache, const char *path, Failure *failure);

// All zero for a null cache.
sortie_tile_cache_info cache_get_info(const sortie_tile_cache *cache);

#endif
