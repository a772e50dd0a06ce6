// Tiles are held as a map file holds them, by their fingerprint, and are checked when a bake takes them.
#include "bake/voxel/tile_cache.h"

#include "base/error.h"
#include "map/draft.h"

enum { FORMAT_VERSION = 1, LEAST_STORED_ENTRY = 12 };

static const char magic[MAGIC_SIZE] = {'S', 'O', 'R', 'T', 'I', 'E', 'T', 'C'};

typedef struct CachedTile {
    uint64_t fingerprint;
    unsigned char *bytes;
    uint32_t size;
    bool used;
} CachedTile;

struct sortie_tile_cache {
    sortie_host host;
    ARRAY(CachedTile) tiles;
    Table places; // by fingerprint
    uint32_t baked, reused;
};

sortie_status sortie_tile_cache_create(const sortie_host *host, sortie_tile_cache **cache, sortie_error *error) {
    TRY(CHECK_POINTER(cache, error));
    sortie_host copy;
    TRY(srt_host_copy(host, &copy, error));
    sortie_tile_cache *created = ALLOCATE(&copy, sortie_tile_cache, 1);
    if (!created)
        return FAIL_MEMORY(error);
    *created = (sortie_tile_cache){.host = copy};
    *cache = created;
    return SORTIE_OK;
}

static void keep_first(sortie_tile_cache *cache, uint32_t count) {
    while (cache->tiles.count > count) {
        const CachedTile *last = &cache->tiles.items[--cache->tiles.count];
        srt_table_remove(&cache->places, last->fingerprint);
        srt_release(&cache->host, last->bytes);
    }
}

void sortie_tile_cache_destroy(sortie_tile_cache *cache) {
    if (!cache)
        return;
    sortie_host host = cache->host;
    keep_first(cache, 0);
    ARRAY_RELEASE(&host, cache->tiles);
    srt_table_release(&host, &cache->places);
    srt_release(&host, cache);
}

static CachedTile *find(const sortie_tile_cache *cache, uint64_t fingerprint) {
    uint32_t place = table_get(&cache->places, fingerprint);
    return place == TABLE_MISSING ? NULL : &cache->tiles.items[place];
}

// Its bytes are left to fill. Null when memory runs out.
static CachedTile *add(sortie_tile_cache *cache, uint64_t fingerprint, uint32_t size) {
    const sortie_host *host = &cache->host;
    CachedTile tile = {fingerprint, ALLOCATE(host, unsigned char, size), size, false};
    if (!tile.bytes || !ARRAY_RESERVE(host, cache->tiles, (size_t)cache->tiles.count + 1) ||
        !srt_table_set(host, &cache->places, fingerprint, cache->tiles.count)) {
        srt_release(host, tile.bytes);
        return NULL;
    }
    cache->tiles.items[cache->tiles.count] = tile;
    return &cache->tiles.items[cache->tiles.count++];
}

bool srt_tile_cache_has(const sortie_tile_cache *cache, uint64_t fingerprint) {
    return find(cache, fingerprint);
}

sortie_status srt_tile_cache_read(const sortie_tile_cache *cache, const sortie_map *map, uint64_t fingerprint,
                                  TileDraft *draft, sortie_error *error) {
    const CachedTile *tile = find(cache, fingerprint);
    Reader reader = {.bytes = tile->bytes, .size = tile->size};
    return srt_draft_read_checked(map, &reader, draft, error);
}

bool srt_tile_cache_keep(sortie_tile_cache *cache, const sortie_map *map, uint64_t fingerprint,
                         const TileDraft *draft) {
    CachedTile *tile = find(cache, fingerprint);
    if (tile) {
        cache->reused++;
    } else {
        Writer writer = writer_make(NULL, 0);
        srt_draft_write(map, draft, &writer);
        tile = add(cache, fingerprint, (uint32_t)writer.size);
        if (!tile)
            return false;
        writer = writer_make(tile->bytes, tile->size);
        srt_draft_write(map, draft, &writer);
        cache->baked++;
    }
    tile->used = true;
    return true;
}

sortie_status sortie_tile_cache_save(const sortie_tile_cache *cache, void *bytes, uint64_t capacity, uint64_t *size,
                                     sortie_error *error) {
    TRY(CHECK_POINTER(cache, error));
    TRY(CHECK_POINTER(size, error));
    uint32_t count = 0;
    for (uint32_t index = 0; index < cache->tiles.count; index++)
        count += cache->tiles.items[index].used;
    Writer writer = writer_make(bytes, capacity);
    srt_writer_open(&writer, magic, FORMAT_VERSION);
    srt_write_u32(&writer, count);
    for (uint32_t index = 0; index < cache->tiles.count; index++) {
        const CachedTile *tile = &cache->tiles.items[index];
        if (!tile->used)
            continue;
        srt_write_u64(&writer, tile->fingerprint);
        srt_write_u32(&writer, tile->size);
        srt_write_bytes(&writer, tile->bytes, tile->size);
    }
    return srt_writer_close(&writer, size, error);
}

static sortie_status read_tiles(sortie_tile_cache *cache, Reader *reader, sortie_error *error) {
    for (uint32_t count = srt_read_count(reader, LEAST_STORED_ENTRY); count > 0 && !reader->failed; count--) {
        uint64_t fingerprint = srt_read_u64(reader);
        uint32_t size = srt_read_count(reader, 1);
        if (find(cache, fingerprint)) {
            reader->offset += size;
            continue;
        }
        CachedTile *tile = add(cache, fingerprint, size);
        if (!tile)
            return FAIL_MEMORY(error);
        srt_read_bytes(reader, tile->bytes, size);
    }
    return srt_reader_close(reader, "tile cache", error);
}

sortie_status sortie_tile_cache_load(sortie_tile_cache *cache, const void *bytes, uint64_t size, sortie_error *error) {
    TRY(CHECK_POINTER(cache, error));
    Reader reader;
    TRY(srt_reader_open(&reader, bytes, size, magic, FORMAT_VERSION, "tile cache", error));
    uint32_t before = cache->tiles.count;
    sortie_status status = read_tiles(cache, &reader, error);
    if (status != SORTIE_OK)
        keep_first(cache, before);
    return status;
}

void sortie_tile_cache_info_init(sortie_tile_cache_info *info) {
    if (info)
        *info = (sortie_tile_cache_info){.size = sizeof *info};
}

sortie_status sortie_tile_cache_get_info(const sortie_tile_cache *cache, sortie_tile_cache_info *info,
                                         sortie_error *error) {
    TRY(CHECK_POINTER(cache, error));
    TRY(CHECK_STRUCT(info, error));
    info->tiles_baked = cache->baked;
    info->tiles_reused = cache->reused;
    return SORTIE_OK;
}
