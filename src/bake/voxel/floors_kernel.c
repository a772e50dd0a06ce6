#include "bake/voxel/floors.h"

// The strips of the row being read.
typedef struct RowBuilder {
    const Grid *grid;
    Floors *floors;
    int32_t z;
    uint32_t first_strip;
    uint32_t likely_strip; // floors tend to come in the same order in each block
} RowBuilder;

SIMD_INLINE Ints distance_between(Ints a, Ints b) {
    return ints_subtract(ints_max(a, b), ints_min(a, b));
}

// Surfaces alone would step over a spike, and tops alone would climb a leaning wall in two halves.
SIMD_INLINE unsigned joined_lanes(const Grid *grid, FloorLanes a, FloorLanes b) {
    Ints step = ints_max(distance_between(a.surface, b.surface), distance_between(a.top, b.top));
    Ints too_low = ints_less(ints_min(floor_limit(a), floor_limit(b)), ints_max(a.top, b.top));
    Ints forced = ints_less(ints_splat(0), ints_and(ints_or(a.limit, b.limit), ints_splat(1)));
    Ints highest = ints_select(forced, ints_splat(grid->headroom - 1), ints_splat(grid->step));
    return ints_mask(ints_or(ints_less(highest, step), too_low)) ^ ALL_LANES;
}

SIMD_INLINE void swap_lanes(int32_t *a, int32_t *b, Ints swap) {
    Ints first = ints_load(a), second = ints_load(b);
    ints_store(a, ints_select(swap, second, first));
    ints_store(b, ints_select(swap, first, second));
}

// False if they were in order already.
SIMD_INLINE bool order_slabs(Slab *lower, Slab *upper) {
    Ints swap = ints_less(ints_load(upper->low), ints_load(lower->low));
    if (!ints_mask(swap))
        return false;
    swap_lanes(lower->low, upper->low, swap);
    swap_lanes(lower->high, upper->high, swap);
    swap_lanes(lower->surface, upper->surface, swap);
    return true;
}

// Where the two overlap, the upper takes in the lower, whose lane is left empty.
SIMD_INLINE void merge_upward(Slab *lower, Slab *upper) {
    Ints low = ints_load(lower->low), high = ints_load(lower->high), surface = ints_load(lower->surface);
    Ints overlaps = ints_less(ints_load(upper->low), high), nothing = ints_splat(-FAR_ABOVE);
    if (!ints_mask(overlaps))
        return;
    ints_store(upper->low, ints_select(overlaps, low, ints_load(upper->low)));
    ints_store(upper->high, ints_max(ints_select(overlaps, high, nothing), ints_load(upper->high)));
    ints_store(upper->surface, ints_max(ints_select(overlaps, surface, nothing), ints_load(upper->surface)));
    ints_store(lower->low, ints_select(overlaps, ints_splat(FAR_ABOVE), low));
    ints_store(lower->high, ints_select(overlaps, nothing, high));
    ints_store(lower->surface, ints_select(overlaps, nothing, surface));
}

// Leaves the chain's slabs in `floors->stack`, lowest spans first and none overlapping.
static bool settle_chain(const Grid *grid, Spans *spans, uint32_t chain, Floors *floors) {
    floors->stack.count = 0;
    for (; chain != NO_SLAB; chain = spans->next.items[chain])
        if (!ARRAY_PUSH(grid->host, floors->stack, &spans->slabs[chain]))
            return false;
    Slab **stack = floors->stack.items;
    for (uint32_t sorted = 1; sorted < floors->stack.count; sorted++)
        for (uint32_t place = sorted; place > 0 && order_slabs(stack[place - 1], stack[place]);)
            place--;
    for (uint32_t upper = 1; upper < floors->stack.count; upper++)
        merge_upward(stack[upper - 1], stack[upper]);
    return true;
}

SIMD_INLINE FloorLanes force_lanes(const Grid *grid, FloorLanes floor, Ints forced) {
    Ints bare = ints_less(ints_add(floor.surface, ints_splat(grid->step)), floor.top);
    floor.surface = ints_select(ints_and(forced, bare), floor.top, floor.surface);
    floor.limit = ints_subtract(floor.limit, forced);
    return floor;
}

// Fills `floors->block` from the stack. Ground may lie under something no higher than a step, such as a rounded kerb.
static bool find_block_floors(const Grid *grid, const Spans *forced, uint32_t forced_chain, Floors *floors) {
    if (!ARRAY_RESERVE(grid->host, floors->block, floors->stack.count))
        return false;
    floors->block.count = 0;
    Ints limit = ints_splat(FAR_ABOVE);
    for (uint32_t level = floors->stack.count; level-- > 0;) {
        const Slab *slab = floors->stack.items[level];
        FloorLanes lanes = {ints_load(slab->surface), ints_load(slab->high), ints_add(limit, limit)};
        if (forced_chain != NO_SLAB)
            lanes = force_lanes(grid, lanes, spans_overlap(forced, forced_chain, lanes.top, lanes.top));
        limit = ints_min(limit, ints_load(slab->low));
        Ints least_surface = ints_max(ints_subtract(lanes.top, ints_splat(grid->step)), ints_splat(0));
        unsigned present = ints_mask(ints_less(lanes.surface, least_surface)) ^ ALL_LANES;
        if (!present)
            continue;
        BlockFloors *block = &floors->block.items[floors->block.count++];
        FloorLanes next = {ints_next_lanes(lanes.surface), ints_next_lanes(lanes.top), ints_next_lanes(lanes.limit)};
        block->present = present;
        block->joined_to_next = joined_lanes(grid, lanes, next) & present & present >> 1;
        ints_store(block->values[FLOOR_SURFACE], lanes.surface);
        ints_store(block->values[FLOOR_TOP], lanes.top);
        ints_store(block->values[FLOOR_LIMIT], lanes.limit);
    }
    return true;
}

static bool add_strip(RowBuilder *row) {
    Floors *floors = row->floors;
    size_t size = ((size_t)floors->strips.count + 1) * FLOOR_VALUE_COUNT * floors_row_size(row->grid);
    // Values of absent cells are loaded and then ignored, but must not be large enough to overflow.
    size_t initialised = floors->values.count;
    if (size > initialised) {
        if (!ARRAY_RESIZE(row->grid->host, floors->values, size))
            return false;
        memset(floors->values.items + initialised, 0, (size - initialised) * sizeof *floors->values.items);
    }
    return ARRAY_PUSH(row->grid->host, floors->strips, (Strip){.z = row->z});
}

SIMD_INLINE bool continues(const RowBuilder *row, uint32_t strip, int32_t x, FloorLanes piece) {
    if (row->floors->strips.items[strip].end != x || x == 0)
        return false;
    const int32_t *last = floors_row(row->grid, row->floors, strip, 0) + x - 1;
    size_t stride = floors_row_size(row->grid);
    FloorLanes before = {ints_splat(last[FLOOR_SURFACE * stride]), ints_splat(last[FLOOR_TOP * stride]),
                         ints_splat(last[FLOOR_LIMIT * stride])};
    return joined_lanes(row->grid, before, piece) & 1;
}

// Keeping each strip to one storey lets most pairs of strips be told apart by height alone.
static bool has_room(const RowBuilder *row, uint32_t strip, int32_t x, int32_t surface) {
    int32_t end = row->floors->strips.items[strip].end;
    if (end >= x)
        return false;
    int32_t rise = surface - floors_row(row->grid, row->floors, strip, FLOOR_SURFACE)[end - 1];
    return MAX(rise, -rise) < row->grid->headroom;
}

// The strip that the piece continues, or else one with room, or else the number that a new one would have.
SIMD_INLINE uint32_t choose_strip(RowBuilder *row, int32_t x, FloorLanes piece, int32_t surface) {
    uint32_t end = row->floors->strips.count, strip = row->likely_strip;
    for (uint32_t tried = row->first_strip; tried < end; tried++, strip++) {
        strip = strip >= end ? row->first_strip : strip;
        if (continues(row, strip, x, piece))
            return strip;
    }
    for (strip = row->first_strip; strip < end && !has_room(row, strip, x, surface);)
        strip++;
    return strip;
}

// Adds the floors that are joined in a line from `lane` on.
static bool add_piece(RowBuilder *row, BlockFloors *block, int32_t block_x, int lane) {
    int length = bits_lowest(~(block->joined_to_next >> lane)) + 1;
    FloorLanes piece = load_floors(&block->values[0][0] + lane, COUNT_OF(block->values[0]));
    int32_t x = block_x + lane;
    uint32_t index = choose_strip(row, x, piece, block->values[FLOOR_SURFACE][lane]);
    if (index == row->floors->strips.count && !add_strip(row))
        return false;
    ints_store(floors_row(row->grid, row->floors, index, FLOOR_SURFACE) + x, piece.surface);
    ints_store(floors_row(row->grid, row->floors, index, FLOOR_TOP) + x, piece.top);
    ints_store(floors_row(row->grid, row->floors, index, FLOOR_LIMIT) + x, piece.limit);
    Strip *strip = &row->floors->strips.items[index];
    row_set_bits(&strip->present, x, (1U << length) - 1);
    strip->end = x + length;
    row->likely_strip = index + 1;
    return true;
}

static unsigned piece_starts(const BlockFloors *block) {
    return block->present & ~(block->joined_to_next << 1);
}

// One floor may pass from slab to slab within the block, so pieces are taken from west to east.
static bool add_block(RowBuilder *row, int32_t x) {
    Floors *floors = row->floors;
    unsigned lanes = 0;
    for (uint32_t level = 0; level < floors->block.count; level++)
        lanes |= piece_starts(&floors->block.items[level]);
    for (; lanes; lanes &= lanes - 1) {
        int lane = bits_lowest(lanes);
        for (uint32_t level = 0; level < floors->block.count; level++) {
            BlockFloors *block = &floors->block.items[level];
            if (piece_starts(block) >> lane & 1 && !add_piece(row, block, x, lane))
                return false;
        }
    }
    return true;
}

static void measure_strip(const Grid *grid, Floors *floors, uint32_t index) {
    Strip *strip = &floors->strips.items[index];
    const int32_t *surfaces = floors_row(grid, floors, index, FLOOR_SURFACE);
    Ints lowest = ints_splat(FAR_ABOVE), highest = ints_splat(0);
    for (int32_t x = row_find(&strip->present, 0, true) & -LANES; x < strip->end; x += LANES) {
        Ints present = ints_from_mask(row_byte(&strip->present, x)), surface = ints_load(surfaces + x);
        lowest = ints_select(present, ints_min(lowest, surface), lowest);
        highest = ints_max(highest, ints_and(present, surface));
    }
    strip->lowest = (int32_t)floats_least_lane(ints_to_floats(lowest));
    strip->highest = (int32_t)floats_greatest_lane(ints_to_floats(highest));
}

static bool bridge_strips(const Grid *grid, Floors *floors, uint32_t north, uint32_t south) {
    const Strip *a = &floors->strips.items[north], *b = &floors->strips.items[south];
    if (a->lowest - b->highest >= grid->headroom || b->lowest - a->highest >= grid->headroom)
        return true;
    BitRow both = row_and(a->present, b->present);
    Bridge bridge = {.north = north, .south = south};
    const int32_t *north_values = floors_row(grid, floors, north, 0),
                  *south_values = floors_row(grid, floors, south, 0);
    size_t stride = floors_row_size(grid);
    for (int32_t x = row_find(&both, 0, true) & -LANES, end = MIN(a->end, b->end); x < end; x += LANES) {
        unsigned joined =
            joined_lanes(grid, load_floors(north_values + x, stride), load_floors(south_values + x, stride));
        row_set_bits(&bridge.cells, x, joined & row_byte(&both, x));
    }
    return row_is_empty(bridge.cells) || ARRAY_PUSH(grid->host, floors->bridges, bridge);
}

static bool read_row(RowBuilder *row, Raster *raster) {
    Spans *spans = &raster->spans;
    const Grid *grid = row->grid;
    for (int32_t x = 0; x < grid->width; x += LANES) {
        uint32_t chain = *spans_chain(grid, spans, x, row->z);
        if (chain == NO_SLAB)
            continue;
        if (!settle_chain(grid, spans, chain, row->floors) ||
            !find_block_floors(grid, &raster->forced, *spans_chain(grid, &raster->forced, x, row->z), row->floors) ||
            !add_block(row, x))
            return false;
    }
    return true;
}

bool KERNEL(srt_floors_find)(const Grid *grid, Raster *raster, Floors *floors) {
    floors->strips.count = floors->bridges.count = 0;
    uint32_t previous_row = 0;
    for (int32_t z = 0; z < grid->width; z++) {
        RowBuilder row = {grid, floors, z, floors->strips.count, floors->strips.count};
        floors->first_bridges[z] = floors->bridges.count;
        if (!read_row(&row, raster))
            return false;
        for (uint32_t south = row.first_strip; south < floors->strips.count; south++) {
            measure_strip(grid, floors, south);
            for (uint32_t north = previous_row; north < row.first_strip; north++)
                if (!bridge_strips(grid, floors, north, south))
                    return false;
        }
        previous_row = row.first_strip;
    }
    return true;
}
