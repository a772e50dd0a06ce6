#include "bake/update_bins.h"

#include "base/error.h"
#include "collision/geometry.h"

// A shape with fewer triangles is quicker to scan than to keep.
enum { LEAST_KEPT_TRIANGLES = 1024 };

static sortie_status keep_shape(BinCache *cache, const Grid *grid, const Shape *shape, const PaintRules *rules,
                                sortie_error *error) {
    if (!ARRAY_RESERVE(grid->host, cache->shapes, (size_t)cache->shapes.count + 1) ||
        !srt_table_reserve(grid->host, &cache->places, (size_t)cache->shapes.count + 1))
        return FAIL_MEMORY(error);
    ShapeBins kept = {.shape = shape};
    sortie_status status = srt_paint_rules_copy(grid->host, rules, &kept.bins.rules)
                               ? srt_bins_add_shape(grid, shape, NULL, &kept.bins, error)
                               : FAIL_MEMORY(error);
    if (status != SORTIE_OK) {
        srt_bins_release(grid->host, &kept.bins);
        return status;
    }
    srt_table_set(grid->host, &cache->places, shape->id, cache->shapes.count);
    cache->shapes.items[cache->shapes.count++] = kept;
    srt_shape_retain(shape);
    return SORTIE_OK;
}

static bool is_worth_keeping(const Shape *shape) {
    return shape->triangle_count >= LEAST_KEPT_TRIANGLES && !shape->supplied_for;
}

double srt_bin_reach(const Grid *grid, const sortie_geometry *geometry) {
    return bins_reach(grid, srt_geometry_paint_rules(geometry)) + grid->cell;
}

static void match_reach(BinCache *cache, const Grid *grid, const sortie_geometry *geometry) {
    double reach = srt_bin_reach(grid, geometry);
    if (reach != cache->reach)
        srt_bin_cache_release(grid->host, cache);
    cache->reach = reach;
}

static bool comes_near(const BinCache *cache, const Grid *grid, const Shape *shape, int32_t x, int32_t z) {
    double size = grid->cell * TILE_CELLS, reach = cache->reach;
    return bounds_overlap(shape->bounds, (sortie_bounds){{x * size - reach, -INFINITY, z * size - reach},
                                                         {(x + 1) * size + reach, INFINITY, (z + 1) * size + reach}});
}

static sortie_status add_shape(BinCache *cache, const Grid *grid, const Shape *shape, int32_t x, int32_t z, Bins *bins,
                               sortie_error *error) {
    if (!is_worth_keeping(shape))
        return srt_bins_add_shape(grid, shape, &(TileRange){x, x, z, z}, bins, error);
    if (table_get(&cache->places, shape->id) == TABLE_MISSING)
        TRY(keep_shape(cache, grid, shape, &bins->rules, error));
    const Bins *kept = &cache->shapes.items[table_get(&cache->places, shape->id)].bins;
    return srt_bins_copy_tile(grid, kept, x, z, bins, error);
}

sortie_status srt_bin_cache_find(BinCache *cache, const Grid *grid, const sortie_geometry *geometry, TileSpot spot,
                                 Bins *bins, sortie_error *error) {
    match_reach(cache, grid, geometry);
    if (!srt_bins_start(grid, geometry, bins))
        return FAIL_MEMORY(error);
    for (uint32_t slot = 0, count = srt_geometry_slot_count(geometry); slot < count; slot++) {
        const Shape *shape = srt_geometry_shape_at(geometry, slot);
        if (shape && (!shape->supplied_for || shape->supplied_for == spot.tag) &&
            comes_near(cache, grid, shape, spot.x, spot.z))
            TRY(add_shape(cache, grid, shape, spot.x, spot.z, bins, error));
    }
    return SORTIE_OK;
}

sortie_status srt_bin_cache_warm(BinCache *cache, const Grid *grid, const sortie_geometry *geometry,
                                 sortie_error *error) {
    match_reach(cache, grid, geometry);
    for (uint32_t slot = 0; slot < srt_geometry_slot_count(geometry); slot++) {
        const Shape *shape = srt_geometry_shape_at(geometry, slot);
        if (shape && is_worth_keeping(shape) && table_get(&cache->places, shape->id) == TABLE_MISSING)
            TRY(keep_shape(cache, grid, shape, srt_geometry_paint_rules(geometry), error));
    }
    return SORTIE_OK;
}

void srt_bin_cache_tidy(BinCache *cache, const sortie_host *host, const sortie_geometry *geometry) {
    for (uint32_t place = cache->shapes.count; place-- > 0;) {
        ShapeBins *kept = &cache->shapes.items[place];
        uint32_t slot = pool_slot_of(kept->shape->id);
        if (slot < srt_geometry_slot_count(geometry) && srt_geometry_shape_at(geometry, slot) == kept->shape)
            continue;
        srt_bins_release(host, &kept->bins);
        srt_table_remove(&cache->places, kept->shape->id);
        srt_shape_release(host, kept->shape);
        *kept = cache->shapes.items[--cache->shapes.count];
        if (place < cache->shapes.count)
            srt_table_set(host, &cache->places, kept->shape->id, place);
    }
}

void srt_bin_cache_release(const sortie_host *host, BinCache *cache) {
    for (uint32_t place = 0; place < cache->shapes.count; place++) {
        srt_bins_release(host, &cache->shapes.items[place].bins);
        srt_shape_release(host, cache->shapes.items[place].shape);
    }
    ARRAY_RELEASE(host, cache->shapes);
    srt_table_release(host, &cache->places);
}
