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
    ShapeBins kept = {.shape = shape->id};
    sortie_status status = srt_paint_rules_copy(grid->host, rules, &kept.bins.rules)
                               ? srt_bins_add_shape(grid, shape, NULL, &kept.bins, error)
                               : FAIL_MEMORY(error);
    if (status != SORTIE_OK) {
        srt_bins_release(grid->host, &kept.bins);
        return status;
    }
    srt_table_set(grid->host, &cache->places, shape->id, cache->shapes.count);
    cache->shapes.items[cache->shapes.count++] = kept;
    return SORTIE_OK;
}

static bool comes_near(const BinCache *cache, const Grid *grid, const Shape *shape, int32_t x, int32_t z) {
    double size = grid->cell * TILE_CELLS, reach = cache->reach + grid->cell;
    return bounds_overlap(shape->bounds, (sortie_bounds){{x * size - reach, -INFINITY, z * size - reach},
                                                         {(x + 1) * size + reach, INFINITY, (z + 1) * size + reach}});
}

static sortie_status add_shape(BinCache *cache, const Grid *grid, const Shape *shape, int32_t x, int32_t z, Bins *bins,
                               sortie_error *error) {
    if (shape->triangle_count < LEAST_KEPT_TRIANGLES)
        return srt_bins_add_shape(grid, shape, &(TileRange){x, x, z, z}, bins, error);
    if (table_get(&cache->places, shape->id) == TABLE_MISSING)
        TRY(keep_shape(cache, grid, shape, &bins->rules, error));
    const Bins *kept = &cache->shapes.items[table_get(&cache->places, shape->id)].bins;
    return srt_bins_copy_tile(grid, kept, x, z, bins, error);
}

sortie_status srt_bin_cache_find(BinCache *cache, const Grid *grid, const sortie_geometry *geometry, int32_t x,
                                 int32_t z, Bins *bins, sortie_error *error) {
    double reach = bins_reach(grid, srt_geometry_paint_rules(geometry));
    if (reach != cache->reach)
        srt_bin_cache_release(grid->host, cache);
    cache->reach = reach;
    if (!srt_bins_start(grid, geometry, bins))
        return FAIL_MEMORY(error);
    for (uint32_t slot = 0, count = srt_geometry_slot_count(geometry); slot < count; slot++) {
        const Shape *shape = srt_geometry_shape_at(geometry, slot);
        if (shape && comes_near(cache, grid, shape, x, z))
            TRY(add_shape(cache, grid, shape, x, z, bins, error));
    }
    return SORTIE_OK;
}

void srt_bin_cache_tidy(BinCache *cache, const sortie_host *host, const sortie_geometry *geometry) {
    for (uint32_t place = cache->shapes.count; place-- > 0;) {
        ShapeBins *kept = &cache->shapes.items[place];
        const Shape *shape = srt_geometry_shape_at(geometry, pool_slot_of(kept->shape));
        if (shape && shape->id == kept->shape)
            continue;
        srt_bins_release(host, &kept->bins);
        srt_table_remove(&cache->places, kept->shape);
        *kept = cache->shapes.items[--cache->shapes.count];
        if (place < cache->shapes.count)
            srt_table_set(host, &cache->places, kept->shape, place);
    }
}

void srt_bin_cache_release(const sortie_host *host, BinCache *cache) {
    for (uint32_t place = 0; place < cache->shapes.count; place++)
        srt_bins_release(host, &cache->shapes.items[place].bins);
    ARRAY_RELEASE(host, cache->shapes);
    srt_table_release(host, &cache->places);
}
