#include "bake/voxel/tile_cache.h"
#include "base/hash.h"

#include <string.h>

// A material is known by the first rule that names it.
static uint32_t first_rule(const PaintRules *rules, uint16_t material) {
    uint32_t index = 0;
    while (index < rules->count && rules->items[index].material != material)
        index++;
    return index;
}

static uint64_t hash_rules(uint64_t hash, const PaintRules *rules) {
    for (uint32_t index = 0; index < rules->count; index++) {
        const sortie_paint_rule *rule = &rules->items[index];
        hash = hash_combine(hash_combine(hash, first_rule(rules, rule->material)), rule->surface);
        hash = hash_number(hash_number(hash_combine(hash, rule->areas), rule->margin), rule->depth);
    }
    return hash;
}

static uint64_t sum_prisms(const Prisms *prisms, sortie_bounds near) {
    uint64_t sum = 0;
    for (uint32_t index = 0; index < prisms->count; index++) {
        const Prism *prism = &prisms->items[index];
        sortie_bounds box = bounds_empty();
        uint64_t hash = hash_number(0, prism->top);
        for (int corner = 0; corner < 3; corner++) {
            box = bounds_add(box, vec3_of(prism->corners[corner], 0));
            hash = hash_point(hash, vec3_of(prism->corners[corner], prism->bottom));
        }
        sum += bounds_overlap(box, near) ? hash : 0;
    }
    return sum;
}

// The faces of a solid act together, and its bounds say which solid that is.
static uint64_t sum_batch(const PaintRules *rules, const TriangleBatch *batch) {
    const Shape *shape = batch->shape;
    uint64_t sum = 0, solid = shape->solid ? hash_point(hash_point(0, shape->bounds.min), shape->bounds.max) : 0;
    for (uint32_t triangle = batch->first; triangle < batch->first + batch->count; triangle++) {
        Vec3 corners[3];
        shape_corners(shape, triangle, corners);
        uint64_t hash = hash_combine(solid, first_rule(rules, shape_material(shape, triangle)));
        sum += hash_point(hash_point(hash_point(hash, corners[0]), corners[1]), corners[2]);
    }
    return sum;
}

uint64_t srt_tile_fingerprint(const sortie_map *map, const Grid *grid, const Bins *bins, const Bin *bin) {
    uint64_t hash = hash_combine(srt_map_settings_hash(&map->settings), tile_key(bin->x, bin->z)), triangles = 0;
    for (const char *letter = SORTIE_VERSION; *letter; letter++)
        hash = hash_combine(hash, (uint8_t)*letter);
    for (uint32_t batch = bin->first_batch; batch != NO_BATCH; batch = bins->batches.items[batch].next)
        triangles += sum_batch(&bins->rules, &bins->batches.items[batch]);
    sortie_bounds near = map_tile_bounds(map, bin->x, bin->z, bins_reach(grid, &bins->rules) + grid->cell);
    return hash_combine(hash_combine(hash_rules(hash, &bins->rules), sum_prisms(&bins->forced, near)), triangles);
}
