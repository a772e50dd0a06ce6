// Maps, and the files that hold parts of them: tiles, graphs, tile caches and shards. Their magic tells them apart.
#include "formats/samples.h"
#include "fuzz/exercise.h"
#include "fuzz/parser.h"
#include "support/check.h"
#include "tools/cache_file.h"
#include "tools/shards/shard_file.h"
#include "tools/shards/shards.h"
#include "tools/vectors.h"

#include <sortie/waypoints.h>

enum { MAGIC_SIZE = 8, SHARD_HEADER_SIZE = 32, BLOCK_HEADER_SIZE = 12, WIDEST_MERGED_LEVEL = 200 };

static bool starts_with(FileBytes bytes, const char *magic) {
    return bytes.size >= MAGIC_SIZE && memcmp(bytes.data, magic, MAGIC_SIZE) == 0;
}

// Returns the offset of what follows it.
static size_t repair_block(FileBytes shard, size_t offset, bool is_framed) {
    uint64_t size = number_in(shard, offset, sizeof size);
    size_t start = offset + BLOCK_HEADER_SIZE;
    if (start > shard.size || size > shard.size - start)
        return shard.size;
    FileBytes block = {shard.data + start, size};
    if (is_framed)
        repair_frame(block);
    uint32_t checksum = shard_checksum(block);
    memcpy(block.data - sizeof checksum, &checksum, sizeof checksum);
    return start + size;
}

static size_t repair_two_texts(FileBytes shard, size_t offset) {
    return repair_block(shard, repair_block(shard, offset, false), false);
}

static void repair_shard(FileBytes shard) {
    for (size_t offset = repair_two_texts(shard, SHARD_HEADER_SIZE); offset < shard.size;) {
        bool is_part = number_in(shard, offset, sizeof(uint32_t)) != UINT32_MAX;
        offset += sizeof(uint32_t);
        offset = repair_block(shard, is_part ? repair_two_texts(shard, offset) : offset, true);
    }
}

static void repair(FileBytes bytes) {
    (shard_recognise(bytes) ? repair_shard : repair_frame)(bytes);
}

static bool try_map(FileBytes bytes, Failure *failure) {
    sortie_map *map = NULL;
    sortie_error error;
    if (!succeeded(sortie_map_load(rationed_host(), bytes.data, bytes.size, &map, &error), &error, failure))
        return false;
    exercise_map(map);
    sortie_map_destroy(map);
    return true;
}

static bool try_tile(FileBytes bytes, Failure *failure) {
    sortie_map *map = sample_load_map(rationed_host(), "yard.map");
    sortie_error error;
    bool loaded = succeeded(sortie_map_load_tile(map, bytes.data, bytes.size, &error), &error, failure);
    if (loaded)
        exercise_map(map);
    sortie_map_destroy(map);
    return loaded;
}

static bool try_graph(FileBytes bytes, Failure *failure) {
    sortie_graph *graph = NULL;
    sortie_error error;
    if (!succeeded(sortie_graph_load(rationed_host(), bytes.data, bytes.size, &graph, &error), &error, failure))
        return false;
    sortie_map *map = sample_load_map(NULL, "yard.map");
    assert_int_equal(sortie_map_attach_roads(map, graph, NULL), SORTIE_OK);
    exercise_queries(map);
    sortie_map_destroy(map);
    return true;
}

// Its tiles are checked only now.
static bool bake_from(sortie_tile_cache *cache, Failure *failure) {
    sortie_map *original = sample_load_map(NULL, "yard.map"), *map = NULL;
    sortie_bake_settings settings;
    sortie_bake_settings_init(&settings);
    settings.cell = SAMPLE_CELL;
    settings.cache = cache;
    sortie_error error;
    bool baked =
        succeeded(sortie_map_bake(sortie_map_get_geometry(original), &settings, &map, &error), &error, failure);
    if (baked)
        exercise_queries(map);
    sortie_map_destroy(map);
    sortie_map_destroy(original);
    return baked;
}

static bool try_cache(FileBytes bytes, Failure *failure) {
    sortie_tile_cache *cache = NULL;
    assert_ok(sortie_tile_cache_create(rationed_host(), &cache, &error));
    sortie_error error;
    bool loaded = succeeded(sortie_tile_cache_load(cache, bytes.data, bytes.size, &error), &error, failure) &&
                  bake_from(cache, failure);
    sortie_tile_cache_destroy(cache);
    return loaded;
}

// `merge` has a host of its own, which no ration stops.
static bool carries_wide_level(const char *path) {
    ShardReader reader;
    Level part = {0};
    Failure failure;
    bool is_wide = false;
    if (shard_read_header(path, &reader, &failure) && shard_read_part(&reader, NULL, &part, &failure)) {
        sortie_bounds bounds = geometry_bounds(part.geometry);
        is_wide = fmax(bounds.max.x - bounds.min.x, bounds.max.z - bounds.min.z) > WIDEST_MERGED_LEVEL;
    }
    level_release(&part);
    shard_header_release(&reader.header);
    return is_wide;
}

static bool try_shard(FileBytes bytes, Failure *failure) {
    const char *path = "tried.shard";
    require(file_write(path, bytes.data, bytes.size, failure), "%s", failure->message);
    if (carries_wide_level(path))
        return true;
    MapOptions options = map_options_default();
    options.threads = 1;
    options.cell = SAMPLE_CELL;
    MapSource source = {0};
    bool merged = cache_open(NULL, &options.cache, failure) && shards_merge(&path, 1, &options, &source, failure);
    if (merged)
        exercise_queries(source.map);
    map_source_close(&source);
    sortie_tile_cache_destroy(options.cache);
    map_options_release(&options);
    return merged;
}

static bool attempt(FileBytes bytes, Failure *failure) {
    if (shard_recognise(bytes))
        return try_shard(bytes, failure);
    if (starts_with(bytes, "SORTTILE"))
        return try_tile(bytes, failure);
    if (starts_with(bytes, "SORTIEGR"))
        return try_graph(bytes, failure);
    return (starts_with(bytes, "SORTIETC") ? try_cache : try_map)(bytes, failure);
}

static const char *const seeds[] = {"yard.map",   "imported.map", "yard.tile", "yard.graph",
                                    "yard.cache", "yard.shard",   NULL};

const Parser map_parser = {.name = "maps", .seeds = seeds, .repair = repair, .attempt = attempt};
