#include "map/coverage.h"

#include "base/sort.h"
#include "map/map.h"

uint32_t srt_keys_find(const TileKeys *keys, uint64_t key) {
    uint32_t place = count_keys_below(keys->items, keys->count, key);
    return place < keys->count && keys->items[place] == key ? place : NOT_LISTED;
}

void srt_keys_insert(TileKeys *keys, uint64_t key) {
    uint32_t place = count_keys_below(keys->items, keys->count, key);
    if (place < keys->count && keys->items[place] == key)
        return;
    memmove(keys->items + place + 1, keys->items + place, (keys->count++ - place) * sizeof key);
    keys->items[place] = key;
}

void srt_keys_remove(TileKeys *keys, uint64_t key) {
    uint32_t place = srt_keys_find(keys, key);
    if (place != NOT_LISTED)
        memmove(keys->items + place, keys->items + place + 1, (--keys->count - place) * sizeof key);
}

bool srt_map_lacks(const sortie_map *map, int32_t x, int32_t z) {
    return map->coverage.partial && srt_keys_find(&map->coverage.held, tile_key(x, z)) == NOT_LISTED;
}

bool srt_map_lacks_point(const sortie_map *map, sortie_vec3 point) {
    return map->coverage.partial && srt_map_lacks(map, map_tile_of(map, point.x), map_tile_of(map, point.z));
}

static void sort_without_repeats(TileKeys *keys) {
    srt_sort_keys(keys->items, keys->count);
    uint32_t count = 0;
    for (uint32_t index = 0; index < keys->count; index++)
        if (count == 0 || keys->items[index] != keys->items[count - 1])
            keys->items[count++] = keys->items[index];
    keys->count = count;
}

bool srt_map_list_ground(const sortie_map *map, TileKeys *keys) {
    if (!ARRAY_RESERVE(&map->host, *keys, (size_t)map->order.count + map->uncuts.tiles.count))
        return false;
    for (keys->count = 0; keys->count < map->order.count; keys->count++)
        keys->items[keys->count] = map->order.items[keys->count];
    for (uint32_t place = 0; place < map->uncuts.tiles.count; place++) {
        const TileDraft *draft = &map->uncuts.tiles.items[place].draft;
        keys->items[keys->count++] = tile_key(draft->x, draft->z);
    }
    sort_without_repeats(keys);
    return true;
}

bool srt_coverage_make_partial(sortie_map *map) {
    TileKeys *held = &map->coverage.held;
    if (map->coverage.partial)
        return true;
    if (!srt_map_list_ground(map, held) || !ARRAY_RESERVE(&map->host, *held, (size_t)held->count * SIDE_COUNT)) {
        held->count = 0;
        return false;
    }
    for (uint32_t index = 0, count = held->count; index < count; index++)
        for (Side side = SIDE_WEST; side < SIDE_COUNT; side++)
            held->items[held->count++] = tile_key(tile_key_x(held->items[index]) + side_step_x(side),
                                                  tile_key_z(held->items[index]) + side_step_z(side));
    sort_without_repeats(held);
    map->coverage.partial = true;
    return true;
}

void srt_coverage_write(const Coverage *coverage, Writer *writer) {
    uint32_t count = coverage->partial ? coverage->held.count : 0;
    srt_write_u8(writer, coverage->partial);
    srt_write_u32(writer, count);
    for (uint32_t index = 0; index < count; index++)
        srt_write_u64(writer, coverage->held.items[index]);
}

bool srt_coverage_read(const sortie_host *host, Reader *reader, Coverage *coverage) {
    coverage->partial = srt_read_u8(reader) != 0;
    uint32_t count = srt_read_count(reader, sizeof(uint64_t));
    if (!ARRAY_RESIZE(host, coverage->held, count))
        return false;
    for (uint32_t index = 0; index < count; index++) {
        uint64_t key = coverage->held.items[index] = srt_read_u64(reader);
        reader->failed |= !tile_key_is_valid(key) || (index > 0 && key <= coverage->held.items[index - 1]);
    }
    return true;
}
