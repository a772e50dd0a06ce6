#include "bake/voxel/layers.h"

// Cells between two storeys of one layer, so that each has its own rim of heights.
enum { STOREY_GAP = 2 };

static BitRow own_cells(const Grid *grid, const Strip *strip, BitRow tile_columns) {
    bool in_tile = strip->z >= grid->border && strip->z < grid->border + TILE_CELLS;
    return in_tile ? row_and(strip->walkable, tile_columns) : (BitRow){0};
}

static bool find_runs(const Grid *grid, const Floors *floors, BitRow tile_columns, Layers *layers) {
    if (!ARRAY_RESIZE(grid->host, layers->first_runs, floors->strips.count))
        return false;
    for (uint32_t index = 0; index < floors->strips.count; index++) {
        const Strip *strip = &floors->strips.items[index];
        BitRow cells = own_cells(grid, strip, tile_columns);
        layers->first_runs.items[index] = layers->runs.count;
        for (Stretch stretch = {0}; row_next_stretch(&cells, &stretch);)
            if (!ARRAY_PUSH(grid->host, layers->runs,
                            (Run){stretch, strip->z, index, NO_INDEX, NO_INDEX, NO_INDEX, NO_INDEX, NO_INDEX}))
                return false;
    }
    return true;
}

static bool add_contacts(const Grid *grid, const Floors *floors, const Bridge *bridge, BitRow cells, Layers *layers) {
    BitRow changes =
        row_or(floors->strips.items[bridge->north].area_changes, floors->strips.items[bridge->south].area_changes);
    uint32_t north = layers->first_runs.items[bridge->north], south = layers->first_runs.items[bridge->south];
    Run *runs = layers->runs.items;
    for (Stretch stretch = {0}; row_next_stretch(&cells, &stretch);) {
        int32_t change = row_find(&changes, stretch.first + 1, true);
        stretch.end = MIN(stretch.end, change);
        while (runs[north].cells.end < stretch.end)
            north++;
        while (runs[south].cells.end < stretch.end)
            south++;
        Contact contact = {stretch, north, south, runs[north].first_south, runs[south].first_north};
        runs[north].first_south = runs[south].first_north = layers->contacts.count;
        if (!ARRAY_PUSH(grid->host, layers->contacts, contact))
            return false;
    }
    return true;
}

static bool find_contacts(const Grid *grid, const Floors *floors, BitRow tile_columns, Layers *layers) {
    for (uint32_t index = 0; index < floors->bridges.count; index++) {
        const Bridge *bridge = &floors->bridges.items[index];
        BitRow north = own_cells(grid, &floors->strips.items[bridge->north], tile_columns);
        BitRow south = own_cells(grid, &floors->strips.items[bridge->south], tile_columns);
        if (!add_contacts(grid, floors, bridge, row_and(bridge->cells, row_and(north, south)), layers))
            return false;
    }
    return true;
}

static int32_t height_near(const Grid *grid, const Floors *floors, const Run *run, int32_t x) {
    return floors_row(grid, floors, run->strip, FLOOR_SURFACE)[CLAMP(x, run->cells.first, run->cells.end - 1)];
}

static int32_t run_height(const Grid *grid, const Floors *floors, const Run *run) {
    return height_near(grid, floors, run, (run->cells.first + run->cells.end) / 2);
}

static int32_t joined_length(const Layers *layers, const Run *run, uint32_t layer) {
    int32_t joined = 0;
    for (ContactWalk walk = contacts_of(run); contact_next(layers, &walk);)
        if (layers->runs.items[walk.other].layer == layer)
            joined += walk.contact->cells.end - walk.contact->cells.first;
    return joined;
}

// A run fits the growing layer if it covers none of it, is joined to all of it that it touches, and stays clear of
// its other storeys.
static bool fits(const Grid *grid, const Floors *floors, const Layers *layers, const Run *run) {
    int32_t touching = 0;
    for (int32_t z = run->z - STOREY_GAP; z <= run->z + STOREY_GAP; z++)
        for (uint32_t index = layers->taken[z]; index != NO_INDEX; index = layers->runs.items[index].next_taken) {
            const Run *other = &layers->runs.items[index];
            int32_t first = MAX(run->cells.first, other->cells.first), end = MIN(run->cells.end, other->cells.end);
            if (first >= end + STOREY_GAP)
                continue;
            int32_t rise = height_near(grid, floors, other, first) - height_near(grid, floors, run, first);
            if ((z == run->z && first <= end) || MAX(rise, -rise) >= grid->headroom)
                return false;
            touching += z == run->z - 1 || z == run->z + 1 ? MAX(end - first, 0) : 0;
        }
    return touching == joined_length(layers, run, layers->layers.count);
}

static void take(Layers *layers, uint32_t index, Layer *layer) {
    Run *run = &layers->runs.items[index];
    run->layer = layers->layers.count;
    run->next_taken = layers->taken[run->z];
    layers->taken[run->z] = index;
    layers->members.items[layer->first_member + layer->member_count++] = index;
    layer->columns = (Stretch){MIN(layer->columns.first, run->cells.first), MAX(layer->columns.end, run->cells.end)};
    layer->rows = (Stretch){MIN(layer->rows.first, run->z), MAX(layer->rows.end, run->z + 1)};
}

// Runs nearest in height to the seed go first, so that a storey is claimed whole before the stairs that lead over it.
static bool offer_neighbours(const Grid *grid, const Floors *floors, Layers *layers, const Run *run, int32_t height) {
    for (ContactWalk walk = contacts_of(run); contact_next(layers, &walk);) {
        Run *other = &layers->runs.items[walk.other];
        if (other->layer != NO_INDEX || other->offered_to == run->layer)
            continue;
        other->offered_to = run->layer;
        float distance = fabsf((float)(run_height(grid, floors, other) - height));
        if (!heap_push(grid->host, &layers->offers, sort_key(distance, walk.other)))
            return false;
    }
    return true;
}

static bool grow_layer(const Grid *grid, const Floors *floors, Layers *layers, uint32_t seed) {
    Layer layer = {layers->members.count, 0, {MAX_GRID_CELLS, 0}, {MAX_GRID_CELLS, 0}};
    int32_t height = run_height(grid, floors, &layers->runs.items[seed]);
    if (!heap_push(grid->host, &layers->offers, sort_key(0, seed)))
        return false;
    while (layers->offers.count > 0) {
        uint32_t index = sort_key_index(heap_pop(&layers->offers));
        if (!fits(grid, floors, layers, &layers->runs.items[index]))
            continue;
        take(layers, index, &layer);
        if (!offer_neighbours(grid, floors, layers, &layers->runs.items[index], height))
            return false;
    }
    memset(layers->taken + layer.rows.first, 0xff, (size_t)(layer.rows.end - layer.rows.first) * sizeof(uint32_t));
    layers->members.count += layer.member_count;
    return ARRAY_PUSH(grid->host, layers->layers, layer);
}

bool srt_layers_find(const Grid *grid, const Floors *floors, Layers *layers) {
    layers->runs.count = layers->contacts.count = layers->layers.count = 0;
    layers->members.count = layers->offers.count = 0;
    memset(layers->taken, 0xff, sizeof layers->taken);
    BitRow tile_columns = row_range(grid->border, grid->border + TILE_CELLS);
    if (!find_runs(grid, floors, tile_columns, layers) || !find_contacts(grid, floors, tile_columns, layers) ||
        !ARRAY_RESERVE(grid->host, layers->members, layers->runs.count))
        return false;
    for (uint32_t seed = 0; seed < layers->runs.count; seed++)
        if (layers->runs.items[seed].layer == NO_INDEX && !grow_layer(grid, floors, layers, seed))
            return false;
    return true;
}
