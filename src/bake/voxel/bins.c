#include "bake/voxel/bins.h"

#include "base/error.h"
#include "collision/geometry.h"

enum { MAX_TILES = 1 << 20 };

typedef struct Binner {
    const Grid *grid;
    const TileRange *within;
    Bins *bins;
    double tiles_per_metre, border; // the border is in tiles
    sortie_error *error;
} Binner;

// Triangles that follow each other and touch the same tiles.
typedef struct Group {
    TriangleBatch batch;
    TileRange tiles;
    float low, high; // from the shape's origin
} Group;

static TileRange tiles_near(const Binner *binner, Vec2 least, Vec2 most) {
    return (TileRange){floor_to_int(least.x * binner->tiles_per_metre - binner->border),
                       floor_to_int(most.x * binner->tiles_per_metre + binner->border),
                       floor_to_int(least.z * binner->tiles_per_metre - binner->border),
                       floor_to_int(most.z * binner->tiles_per_metre + binner->border)};
}

static TileRange clip_range(TileRange range, const TileRange *within) {
    if (!within)
        return range;
    return (TileRange){MAX(range.first_x, within->first_x), MIN(range.last_x, within->last_x),
                       MAX(range.first_z, within->first_z), MIN(range.last_z, within->last_z)};
}

static double count_tiles(TileRange range) {
    return MAX(range.last_x + 1.0 - range.first_x, 0) * MAX(range.last_z + 1.0 - range.first_z, 0);
}

static sortie_status fail_too_wide(const Binner *binner) {
    double side = binner->grid->cell * TILE_CELLS;
    return FAIL(binner->error, SORTIE_ERROR_LIMIT,
                "the level covers more than %d tiles of %g m (%.0f square km): check its scale, or use a larger cell",
                MAX_TILES, side, MAX_TILES * side * side / 1e6);
}

static sortie_status add_to_bin(const Binner *binner, const Group *group, int32_t x, int32_t z) {
    const sortie_host *host = binner->grid->host;
    Bins *bins = binner->bins;
    uint64_t key = (uint64_t)(uint32_t)z << 32 | (uint32_t)x;
    uint32_t index = table_get(&bins->by_coordinates, key);
    if (index == TABLE_MISSING) {
        index = bins->bins.count;
        if (index == MAX_TILES)
            return fail_too_wide(binner);
        if (!ARRAY_PUSH(host, bins->bins, (Bin){x, z, NO_BATCH, INFINITY, -INFINITY}) ||
            !srt_table_set(host, &bins->by_coordinates, key, index))
            return FAIL_MEMORY(binner->error);
    }
    Bin *bin = &bins->bins.items[index];
    if (!ARRAY_PUSH(host, bins->batches, group->batch))
        return FAIL_MEMORY(binner->error);
    bins->batches.items[bins->batches.count - 1].next = bin->first_batch;
    bin->first_batch = bins->batches.count - 1;
    bin->low = MIN(bin->low, group->batch.shape->origin.y + group->low);
    bin->high = MAX(bin->high, group->batch.shape->origin.y + group->high);
    return SORTIE_OK;
}

static sortie_status add_group(const Binner *binner, const Group *group) {
    TileRange tiles = clip_range(group->tiles, binner->within);
    if (count_tiles(tiles) > MAX_TILES)
        return fail_too_wide(binner);
    for (int32_t z = tiles.first_z; z <= tiles.last_z; z++)
        for (int32_t x = tiles.first_x; x <= tiles.last_x; x++)
            TRY(add_to_bin(binner, group, x, z));
    return SORTIE_OK;
}

static inline Group group_of_one(const Binner *binner, const Shape *shape, uint32_t triangle) {
    uint32_t corners[3];
    shape_triangle(shape, triangle, corners);
    const float *a = shape->vertices + 3 * (size_t)corners[0], *b = shape->vertices + 3 * (size_t)corners[1],
                *c = shape->vertices + 3 * (size_t)corners[2];
    float least[3], most[3];
    for (int axis = 0; axis < 3; axis++) {
        float lesser = MIN(a[axis], b[axis]), greater = MAX(a[axis], b[axis]);
        least[axis] = MIN(lesser, c[axis]);
        most[axis] = MAX(greater, c[axis]);
    }
    Vec2 origin = vec2_of(shape->origin);
    TileRange tiles =
        tiles_near(binner, vec2_add(origin, (Vec2){least[0], least[2]}), vec2_add(origin, (Vec2){most[0], most[2]}));
    return (Group){{.shape = shape, .first = triangle, .count = 1}, tiles, least[1], most[1]};
}

static bool same_tiles(TileRange a, TileRange b) {
    return a.first_x == b.first_x && a.last_x == b.last_x && a.first_z == b.first_z && a.last_z == b.last_z;
}

static sortie_status add_shape(const Binner *binner, const Shape *shape) {
    Group group = group_of_one(binner, shape, 0);
    for (uint32_t triangle = 1; triangle < shape->triangle_count; triangle++) {
        Group next = group_of_one(binner, shape, triangle);
        if (same_tiles(next.tiles, group.tiles)) {
            group.batch.count++;
            group.low = MIN(group.low, next.low);
            group.high = MAX(group.high, next.high);
        } else {
            TRY(add_group(binner, &group));
            group = next;
        }
    }
    return add_group(binner, &group);
}

static bool matters(const Binner *binner, const Shape *shape) {
    if (!shape || shape->triangle_count == 0)
        return false;
    TileRange tiles = tiles_near(binner, vec2_of(shape->bounds.min), vec2_of(shape->bounds.max));
    return count_tiles(clip_range(tiles, binner->within)) > 0;
}

sortie_status srt_bins_fill(const Grid *grid, const sortie_geometry *geometry, const TileRange *within, Bins *bins,
                            sortie_error *error) {
    if (!srt_paint_rules_copy(grid->host, srt_geometry_paint_rules(geometry), &bins->rules))
        return FAIL_MEMORY(error);
    double tiles_per_metre = 1 / (grid->cell * TILE_CELLS);
    Binner binner = {grid, within, bins, tiles_per_metre, bins_reach(grid, &bins->rules) * tiles_per_metre, error};
    for (uint32_t slot = 0; slot < srt_geometry_slot_count(geometry); slot++) {
        const Shape *shape = srt_geometry_shape_at(geometry, slot);
        if (matters(&binner, shape))
            TRY(add_shape(&binner, shape));
    }
    return SORTIE_OK;
}

void srt_bins_release(const sortie_host *host, Bins *bins) {
    ARRAY_RELEASE(host, bins->rules);
    ARRAY_RELEASE(host, bins->forced);
    ARRAY_RELEASE(host, bins->bins);
    ARRAY_RELEASE(host, bins->batches);
    srt_table_release(host, &bins->by_coordinates);
}
