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

// `like` gives the coordinates, and heights that take in the batch.
static sortie_status add_to_bin(const Binner *binner, TriangleBatch batch, Bin like) {
    const sortie_host *host = binner->grid->host;
    Bins *bins = binner->bins;
    uint64_t key = tile_key(like.x, like.z);
    uint32_t index = table_get(&bins->by_coordinates, key);
    if (index == TABLE_MISSING) {
        index = bins->bins.count;
        if (index == MAX_TILES)
            return fail_too_wide(binner);
        if (!ARRAY_PUSH(host, bins->bins, like) || !srt_table_set(host, &bins->by_coordinates, key, index))
            return FAIL_MEMORY(binner->error);
    }
    Bin *bin = &bins->bins.items[index];
    if (!ARRAY_PUSH(host, bins->batches, batch))
        return FAIL_MEMORY(binner->error);
    bins->batches.items[bins->batches.count - 1].next = bin->first_batch;
    bin->first_batch = bins->batches.count - 1;
    bin->low = MIN(bin->low, like.low);
    bin->high = MAX(bin->high, like.high);
    return SORTIE_OK;
}

static sortie_status add_group(const Binner *binner, const Group *group) {
    TileRange tiles = clip_range(group->tiles, binner->within);
    if (count_tiles(tiles) > MAX_TILES)
        return fail_too_wide(binner);
    double base = group->batch.shape->origin.y;
    for (int32_t z = tiles.first_z; z <= tiles.last_z; z++)
        for (int32_t x = tiles.first_x; x <= tiles.last_x; x++)
            TRY(add_to_bin(binner, group->batch, (Bin){x, z, NO_BATCH, base + group->low, base + group->high}));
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
    if (!shape || shape->triangle_count == 0 || shape->navmesh != binner->grid->navmesh)
        return false;
    TileRange tiles = tiles_near(binner, vec2_of(shape->bounds.min), vec2_of(shape->bounds.max));
    return count_tiles(clip_range(tiles, binner->within)) > 0;
}

bool srt_bins_start(const Grid *grid, const sortie_geometry *geometry, Bins *bins) {
    bins->rules.count = bins->forced.count = bins->bins.count = bins->batches.count = 0;
    srt_table_clear(&bins->by_coordinates);
    return srt_paint_rules_copy(grid->host, srt_geometry_paint_rules(geometry), &bins->rules) &&
           srt_prisms_gather(grid->host, srt_geometry_volumes(geometry), &bins->forced);
}

sortie_status srt_bins_add_shape(const Grid *grid, const Shape *shape, const TileRange *within, Bins *bins,
                                 sortie_error *error) {
    double tiles_per_metre = 1 / (grid->cell * TILE_CELLS);
    Binner binner = {grid, within, bins, tiles_per_metre, bins_reach(grid, &bins->rules) * tiles_per_metre, error};
    return matters(&binner, shape) ? add_shape(&binner, shape) : SORTIE_OK;
}

sortie_status srt_bins_fill(const Grid *grid, const sortie_geometry *geometry, const TileRange *within, Bins *bins,
                            sortie_error *error) {
    if (!srt_bins_start(grid, geometry, bins))
        return FAIL_MEMORY(error);
    for (uint32_t slot = 0; slot < srt_geometry_slot_count(geometry); slot++) {
        const Shape *shape = srt_geometry_shape_at(geometry, slot);
        if (shape && !shape->supplied_for)
            TRY(srt_bins_add_shape(grid, shape, within, bins, error));
    }
    return SORTIE_OK;
}

sortie_status srt_bins_copy_tile(const Grid *grid, const Bins *source, int32_t x, int32_t z, Bins *bins,
                                 sortie_error *error) {
    uint32_t index = table_get(&source->by_coordinates, tile_key(x, z));
    if (index == TABLE_MISSING)
        return SORTIE_OK;
    const Bin *bin = &source->bins.items[index];
    Binner binner = {.grid = grid, .bins = bins, .error = error};
    for (uint32_t batch = bin->first_batch; batch != NO_BATCH; batch = source->batches.items[batch].next)
        TRY(add_to_bin(&binner, source->batches.items[batch], (Bin){x, z, NO_BATCH, bin->low, bin->high}));
    return SORTIE_OK;
}

void srt_bins_release(const sortie_host *host, Bins *bins) {
    ARRAY_RELEASE(host, bins->rules);
    ARRAY_RELEASE(host, bins->forced);
    ARRAY_RELEASE(host, bins->bins);
    ARRAY_RELEASE(host, bins->batches);
    srt_table_release(host, &bins->by_coordinates);
}
