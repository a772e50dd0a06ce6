// A cell stays if a disc of floor lies around it. The disc is a stack of rows: each is tested by narrowing a strip's
// bits, and the results are carried over bridges from the outermost row inward, so floors never affect each other.
#include "bake/voxel/erosion.h"

// Whether a body at this height would find nothing to stand on or bump into in the column.
static bool is_drop(const Grid *grid, const Spans *spans, int32_t x, int32_t z, int32_t height) {
    if (x < 0 || z < 0 || x >= grid->width || z >= grid->width)
        return false;
    for (uint32_t chain = *spans_chain(grid, spans, x, z); chain != NO_SLAB; chain = spans->next.items[chain]) {
        const Slab *slab = &spans->slabs[chain];
        if (slab->high[x % LANES] >= height - grid->step)
            return slab->low[x % LANES] >= height;
    }
    return true;
}

static void trim_side(const Grid *grid, const Spans *spans, Floors *floors, uint32_t index, BitRow joined,
                      int32_t toward_x, int32_t toward_z) {
    Strip *strip = &floors->strips.items[index];
    const int32_t *tops = floors_row(grid, floors, index, FLOOR_TOP);
    BitRow open = row_and_not(strip->walkable, joined);
    FOR_EACH_CELL (x, open)
        if (is_drop(grid, spans, x + toward_x, strip->z + toward_z, tops[x]))
            row_clear(&strip->walkable, x);
}

// The last cell before a drop may be mostly air, so it does not count as floor.
static void trim_ledges(const Grid *grid, const Spans *spans, Floors *floors, Clearance *joined) {
    memset(joined, 0, floors->strips.count * sizeof *joined);
    for (uint32_t index = 0; index < floors->bridges.count; index++) {
        const Bridge *bridge = &floors->bridges.items[index];
        joined[bridge->north].south = row_or(joined[bridge->north].south, bridge->cells);
        joined[bridge->south].north = row_or(joined[bridge->south].north, bridge->cells);
    }
    for (uint32_t index = 0; index < floors->strips.count; index++) {
        BitRow present = floors->strips.items[index].present;
        trim_side(grid, spans, floors, index, row_moved_east(present), -1, 0);
        trim_side(grid, spans, floors, index, row_moved_west(present), 1, 0);
        trim_side(grid, spans, floors, index, joined[index].north, 0, -1);
        trim_side(grid, spans, floors, index, joined[index].south, 0, 1);
    }
}

// Cells on each side of the middle, in the disc's row at `distance` from its centre.
static int32_t half_width(int32_t margin, int32_t distance) {
    return (int32_t)sqrt((margin + 0.5) * (margin + 0.5) - distance * distance);
}

static void test_row(Floors *floors, Clearance *clear, int32_t narrowings) {
    for (uint32_t index = 0; index < floors->strips.count; index++) {
        BitRow walkable = floors->strips.items[index].walkable;
        for (int32_t count = 0; count < narrowings; count++)
            walkable = row_narrowed(walkable);
        floors->strips.items[index].walkable = walkable;
        clear[index] = (Clearance){row_and(clear[index].north, walkable), row_and(clear[index].south, walkable)};
    }
}

static void carry_inward(const Floors *floors, const Clearance *from, Clearance *to) {
    memset(to, 0, floors->strips.count * sizeof *to);
    for (uint32_t index = 0; index < floors->bridges.count; index++) {
        const Bridge *bridge = &floors->bridges.items[index];
        to[bridge->south].north = row_or(to[bridge->south].north, row_and(from[bridge->north].north, bridge->cells));
        to[bridge->north].south = row_or(to[bridge->north].south, row_and(from[bridge->south].south, bridge->cells));
    }
}

bool srt_floors_erode(const Grid *grid, const Spans *spans, Floors *floors, Erosion *erosion) {
    uint32_t count = floors->strips.count;
    for (uint32_t index = 0; index < count; index++)
        floors->strips.items[index].walkable = floors->strips.items[index].present;
    if (grid->margin == 0 || count == 0)
        return true;
    if (!ARRAY_RESERVE(grid->host, erosion->current, count) || !ARRAY_RESERVE(grid->host, erosion->next, count))
        return false;
    Clearance *clear = erosion->current.items, *spare = erosion->next.items;
    trim_ledges(grid, spans, floors, spare);
    memset(clear, 0xff, count * sizeof *clear);
    int32_t narrowed = 0;
    for (int32_t distance = grid->margin; distance > 0; distance--) {
        test_row(floors, clear, half_width(grid->margin, distance) - narrowed);
        narrowed = half_width(grid->margin, distance);
        carry_inward(floors, clear, spare);
        Clearance *carried = spare;
        spare = clear;
        clear = carried;
    }
    test_row(floors, clear, grid->margin - narrowed);
    for (uint32_t index = 0; index < count; index++)
        floors->strips.items[index].walkable = row_and(clear[index].north, clear[index].south);
    return true;
}
