#include "tools/cache_file.h"

#include "tools/memory.h"

#include <stdlib.h>
#include <unistd.h>

bool cache_open(const char *path, sortie_tile_cache **cache, Failure *failure) {
    sortie_error error;
    if (!succeeded(sortie_tile_cache_create(NULL, cache, &error), &error, failure))
        return false;
    if (!path || access(path, F_OK) != 0)
        return true;
    FileBytes bytes;
    if (!file_read(path, &bytes, failure))
        return false;
    sortie_status status = sortie_tile_cache_load(*cache, bytes.data, bytes.size, &error);
    free(bytes.data);
    return status == SORTIE_OK || REFUSE(failure, "%s: %s; remove it, or name another cache", path, error.message);
}

bool cache_save_bytes(const sortie_tile_cache *cache, FileBytes *bytes, Failure *failure) {
    sortie_error error;
    uint64_t size = 0;
    if (!succeeded(sortie_tile_cache_save(cache, NULL, 0, &size, &error), &error, failure))
        return false;
    *bytes = (FileBytes){memory_allocate(size + 1, 1), size};
    sortie_tile_cache_save(cache, bytes->data, size, &size, NULL);
    return true;
}

bool cache_save_file(const sortie_tile_cache *cache, const char *path, Failure *failure) {
    FileBytes bytes = {0};
    bool saved = cache_save_bytes(cache, &bytes, failure) && file_write(path, bytes.data, bytes.size, failure);
    free(bytes.data);
    return saved;
}

sortie_tile_cache_info cache_get_info(const sortie_tile_cache *cache) {
    sortie_tile_cache_info info;
    sortie_tile_cache_info_init(&info);
    sortie_tile_cache_get_info(cache, &info, NULL);
    return info;
}
