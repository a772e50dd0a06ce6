// Which tiles to build and which to drop, so that a map has ground around its centres and nowhere else.
#include "bake/update.h"
#include "bake/update_state.h"
#include "base/error.h"
#include "base/sort.h"
#include "collision/history.h"

enum { MOST_TILES_IN_RADIUS = 200, TILES_IN_A_FILL = 64 };

void sortie_bubble_settings_init(sortie_bubble_settings *settings) {
    *settings = (sortie_bubble_settings){.size = sizeof *settings, .radius = 40, .slack = 10};
}

static sortie_status check_settings(const sortie_map *map, const sortie_bubble_settings *settings,
                                    sortie_error *error) {
    TRY(CHECK_STRUCT(settings, error));
    TRY(srt_check_range("settings.radius", settings->radius, map->settings.cell, MOST_TILES_IN_RADIUS * map->tile_size,
                        error));
    TRY(srt_check_range("settings.slack", settings->slack, 0, MOST_TILES_IN_RADIUS * map->tile_size, error));
    if (!settings->supply && !map->has_shapes)
        return FAIL(error, SORTIE_ERROR_STATE, "bubbles need the level's geometry, and the map was saved without it");
    return SORTIE_OK;
}

sortie_status sortie_map_set_bubbles(sortie_map *map, const sortie_bubble_settings *settings, sortie_error *error) {
    Updater *updater;
    TRY(srt_updater_find(map, &updater, error));
    if (settings) {
        TRY(check_settings(map, settings, error));
        srt_batch_wait(updater);
        TRY(srt_sources_warm(updater, error));
        if (!srt_coverage_make_partial(map))
            return FAIL_MEMORY(error);
        srt_geometry_seal(map->geometry);
        updater->bubbles = *settings;
    }
    updater->has_bubbles = settings != NULL;
    return SORTIE_OK;
}

double srt_map_bubble_radius(const sortie_map *map) {
    return srt_map_has_bubbles(map) ? map->updater->bubbles.radius : 0;
}

bool srt_map_has_bubbles(const sortie_map *map) {
    return map->updater && map->updater->has_bubbles;
}

static bool look_at_tile(Updater *updater, Vec3 centre, int32_t x, int32_t z) {
    const sortie_map *map = updater->map;
    BubbleScratch *scratch = &updater->scratch;
    sortie_bounds square = map_tile_bounds(map, x, z, 0);
    Vec2 nearest = {CLAMP(centre.x, square.min.x, square.max.x), CLAMP(centre.z, square.min.z, square.max.z)};
    double distance = vec2_distance(vec2_of(centre), nearest);
    uint32_t place = srt_keys_find(&map->coverage.held, tile_key(x, z));
    if (place != NOT_LISTED)
        scratch->kept.items[place] |= distance <= (double)updater->bubbles.radius + updater->bubbles.slack;
    return place != NOT_LISTED || distance > updater->bubbles.radius ||
           (ARRAY_PUSH(&map->host, scratch->ranks, sort_key((float)distance, scratch->missing.count)) &&
            ARRAY_PUSH(&map->host, scratch->missing, tile_key(x, z)));
}

static bool look_around(Updater *updater, Vec3 centre) {
    const sortie_map *map = updater->map;
    double reach = (double)updater->bubbles.radius + updater->bubbles.slack;
    for (int32_t z = map_tile_of(map, centre.z - reach); z <= map_tile_of(map, centre.z + reach); z++)
        for (int32_t x = map_tile_of(map, centre.x - reach); x <= map_tile_of(map, centre.x + reach); x++)
            if (!look_at_tile(updater, centre, x, z))
                return false;
    return true;
}

static bool mark(Updater *updater, uint64_t key, TileNeed need) {
    return srt_dirty_add(&updater->map->host, &updater->dirty, (DirtyTile){tile_key_x(key), tile_key_z(key), need});
}

bool srt_bubbles_mark(Updater *updater, const Vec3 *centres, uint32_t centre_count, bool drops) {
    const TileKeys *held = &updater->map->coverage.held;
    BubbleScratch *scratch = &updater->scratch;
    if (!srt_coverage_make_partial(updater->map) || !ARRAY_RESIZE(&updater->map->host, scratch->kept, held->count))
        return false;
    for (uint32_t place = 0; place < held->count; place++)
        scratch->kept.items[place] = !drops;
    scratch->missing.count = scratch->ranks.count = 0;
    for (uint32_t index = 0; index < centre_count; index++)
        if (!look_around(updater, centres[index]))
            return false;
    for (uint32_t place = 0; place < held->count; place++)
        if (!scratch->kept.items[place] && !mark(updater, held->items[place], NEED_DROP))
            return false;
    srt_sort_keys(scratch->ranks.items, scratch->ranks.count);
    for (uint32_t rank = 0; rank < scratch->ranks.count; rank++)
        if (!mark(updater, scratch->missing.items[sort_key_index(scratch->ranks.items[rank])], NEED_REBUILD))
            return false;
    return true;
}

sortie_status srt_bubbles_check_centres(const Vec3 *centres, uint32_t centre_count, sortie_error *error) {
    if (centre_count > 0)
        TRY(CHECK_POINTER(centres, error));
    for (uint32_t index = 0; index < centre_count; index++)
        TRY(srt_check_position("centres", centres[index], error));
    return SORTIE_OK;
}

sortie_status sortie_map_fill_bubbles(sortie_map *map, const sortie_vec3 *centres, uint32_t centre_count,
                                      sortie_error *error) {
    Updater *updater;
    TRY(srt_bubbles_check_centres(centres, centre_count, error));
    TRY(srt_updater_find(map, &updater, error));
    if (!updater->has_bubbles)
        return FAIL(error, SORTIE_ERROR_STATE, "the map has no bubbles: call sortie_map_set_bubbles first");
    do {
        TRY(srt_batch_finish(updater, error));
        TRY(srt_batch_start(updater, centres, centre_count, TILES_IN_A_FILL, false, error));
    } while (updater->batch.count > 0);
    return srt_updater_follow_tiles(updater, UINT32_MAX, SORTIE_LADDER_STEPS, error);
}
