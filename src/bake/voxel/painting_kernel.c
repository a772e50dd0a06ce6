#include "bake/voxel/painting.h"

// How far from its own triangle rounding may put a floor, in height units.
enum { SAME_SURFACE_UNITS = 4 };

// The floors of one block that the rule's zone reaches.
SIMD_INLINE Ints reached_lanes(const Grid *grid, const sortie_paint_rule *rule, const Spans *zone, uint32_t chain,
                               FloorLanes floor) {
    // Around a rock the ground may rise or fall.
    int32_t reach = rule->margin > 0 ? grid->step + (int32_t)(rule->margin * UNITS_PER_METRE) : SAME_SURFACE_UNITS;
    Ints low = ints_subtract(floor.surface, ints_splat(reach)), high = ints_add(floor.top, ints_splat(reach));
    if (rule->surface == SORTIE_SURFACE_FOLIAGE)
        high = ints_add(floor.top, ints_splat(grid->headroom));
    if (rule->surface == SORTIE_SURFACE_WATER) { // a ceiling keeps a tunnel under a river dry
        low = ints_add(floor.surface, ints_splat((int32_t)(rule->depth * UNITS_PER_METRE) + 1));
        high = ints_add(floor_limit(floor), ints_splat(grid->headroom));
    }
    return spans_overlap(zone, chain, low, high);
}

static void paint_strip(const Grid *grid, const sortie_paint_rule *rule, const Spans *zone, Floors *floors,
                        uint32_t index) {
    const Strip *strip = &floors->strips.items[index];
    int32_t *areas = floors_areas(grid, floors, index);
    for (int32_t x = 0; x < strip->end; x += LANES) {
        uint32_t chain = *spans_chain(grid, zone, x, strip->z);
        if (chain == NO_SLAB)
            continue;
        FloorLanes floor = load_floors(floors_row(grid, floors, index, 0) + x, floors_row_size(grid));
        Ints added = ints_and(reached_lanes(grid, rule, zone, chain, floor), ints_splat((int32_t)rule->areas));
        ints_store(areas + x, ints_or(ints_load(areas + x), added));
    }
}

static bool start_painting(const Grid *grid, Floors *floors) {
    if (floors->areas.count > 0)
        return true;
    if (!ARRAY_RESIZE(grid->host, floors->areas, floors->strips.count * floors_row_size(grid)))
        return false;
    memset(floors->areas.items, 0, floors->areas.count * sizeof *floors->areas.items);
    return true;
}

static void find_area_changes(const Grid *grid, Floors *floors, uint32_t index) {
    Strip *strip = &floors->strips.items[index];
    const int32_t *areas = floors_areas(grid, floors, index);
    BitRow before_change = {0};
    for (int32_t x = 0; x < strip->end; x += LANES)
        row_set_bits(&before_change, x,
                     ints_mask(ints_equal(ints_load(areas + x), ints_load(areas + x + 1))) ^ ALL_LANES);
    strip->area_changes = row_moved_east(before_change);
}

bool KERNEL(srt_floors_paint)(const TileSource *source, Spans *zone, Floors *floors) {
    const Grid *grid = source->grid;
    floors->areas.count = 0;
    for (uint32_t index = 0; index < source->bins->rules.count && floors->strips.count > 0; index++) {
        const sortie_paint_rule *rule = &source->bins->rules.items[index];
        if (!rule->areas)
            continue;
        if (!srt_spans_clear(grid, zone) || !KERNEL(srt_rasterise_material)(source, rule->material, rule->margin, zone))
            return false;
        if (spans_are_empty(zone))
            continue;
        if (!start_painting(grid, floors))
            return false;
        for (uint32_t strip = 0; strip < floors->strips.count; strip++)
            paint_strip(grid, rule, zone, floors, strip);
    }
    for (uint32_t strip = 0; floors->areas.count > 0 && strip < floors->strips.count; strip++)
        find_area_changes(grid, floors, strip);
    return true;
}
