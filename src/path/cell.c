#include "path/cell.h"

#include "base/simd.h"

void srt_workshop_release(Workshop *shop) {
    ARRAY_RELEASE(shop->host, shop->sides);
    ARRAY_RELEASE(shop->host, shop->partners);
    ARRAY_RELEASE(shop->host, shop->nodes);
    ARRAY_RELEASE(shop->host, shop->entries);
    ARRAY_RELEASE(shop->host, shop->costs);
    ARRAY_RELEASE(shop->host, shop->vias);
}

bool srt_workshop_pair(Workshop *shop, uint32_t divide) {
    uint32_t count = shop->sides.count, capacity = LANES;
    while (capacity < 2 * count)
        capacity *= 2;
    if (!ARRAY_RESIZE(shop->host, shop->entries, capacity) || !ARRAY_RESIZE(shop->host, shop->partners, count))
        return false;
    Table table = {memset(shop->entries.items, UINT8_MAX, capacity * sizeof(TableEntry)), 0, capacity};
    const StopSide *sides = shop->sides.items;
    uint32_t *partners = shop->partners.items;
    for (uint32_t side = 0; side < count; side++) {
        TableEntry *entry = table_probe(&table, sides[side].key >> 1);
        uint32_t other = entry->value;
        partners[side] = NO_PARTNER;
        if (other == TABLE_MISSING) {
            *entry = (TableEntry){sides[side].key >> 1, side};
        } else if (partners[other] == NO_PARTNER && sides[other].key != sides[side].key &&
                   (divide == 0 || (other < divide && side >= divide))) {
            partners[side] = other;
            partners[other] = side;
        }
    }
    return true;
}

static void number_nodes(Workshop *shop, Cell *cell) {
    uint32_t next_rim = 0, next_inner = cell->rim_count, *nodes = shop->nodes.items;
    for (uint32_t side = 0; side < shop->sides.count; side++) {
        uint32_t partner = shop->partners.items[side];
        if (partner == NO_PARTNER) {
            cell->rim[next_rim] = shop->sides.items[side];
            nodes[side] = next_rim++;
        } else {
            nodes[side] = partner < side ? nodes[partner] : next_inner++;
        }
    }
}

static size_t rim_bytes(const Cell *cell) {
    return cell->rim_count * (sizeof(StopSide) + cell->rim_count * sizeof(float));
}

static bool allocate_tables(const sortie_host *host, Cell *cell) {
    size_t count = cell->node_count, row_floats = cell_row(cell, count) + LANES; // sweeps read past the last row
    size_t below_count = count + (cell->tile ? PATCH_POLYGONS : count);
    size_t bytes = 2 * row_floats * sizeof(float) + below_count * sizeof(uint16_t) + count * count;
    cell->outward = srt_allocate(host, bytes, 1);
    cell->rim = srt_allocate(host, rim_bytes(cell), 1);
    if (!cell->outward || !cell->rim)
        return false;
    cell->table_bytes = (uint32_t)bytes;
    cell->inward = cell->outward + row_floats;
    cell->below = (uint16_t *)(cell->inward + row_floats);
    cell->via = (uint8_t *)(cell->below + below_count);
    cell->rim_costs = (float *)(cell->rim + cell->rim_count);
    memset(cell->inward - LANES, 0, LANES * sizeof(float));
    memset(cell->inward + row_floats - LANES, 0, LANES * sizeof(float));
    memset(cell->below, UINT8_MAX, below_count * sizeof(uint16_t));
    return true;
}

static bool clear_matrices(Workshop *shop, uint32_t node_count) {
    shop->stride = (node_count + LANES - 1) / LANES * LANES;
    size_t count = MAX((size_t)shop->stride * node_count, 1);
    if (!ARRAY_RESIZE(shop->host, shop->costs, count) || !ARRAY_RESIZE(shop->host, shop->vias, count))
        return false;
    float *costs = shop->costs.items;
    for (size_t i = 0; i < count; i++)
        costs[i] = INFINITY;
    memset(shop->vias.items, 0, count * sizeof(float));
    return true;
}

Built srt_cell_start(Workshop *shop, Cell *cell, uint32_t divide, uint32_t most_nodes) {
    if (!srt_workshop_pair(shop, divide) || !ARRAY_RESIZE(shop->host, shop->nodes, shop->sides.count))
        return BUILT_NO_MEMORY;
    uint32_t rim_count = 0;
    for (uint32_t side = 0; side < shop->sides.count; side++)
        rim_count += shop->partners.items[side] == NO_PARTNER;
    uint32_t inner_count = (shop->sides.count - rim_count) / 2;
    if (inner_count > MOST_INNER_NODES || rim_count + inner_count > most_nodes)
        return BUILT_TOO_LARGE;
    cell->rim_count = (uint16_t)rim_count;
    cell->node_count = (uint16_t)(rim_count + inner_count);
    if (!allocate_tables(shop->host, cell) || !clear_matrices(shop, cell->node_count))
        return BUILT_NO_MEMORY;
    number_nodes(shop, cell);
    return BUILT;
}

void srt_cell_finish(Workshop *shop, Cell *cell) {
    KERNEL_SELECT(shop->host, srt_cell_eliminate)(cell, shop->costs.items, shop->vias.items, shop->stride);
    cell->built = true;
}

// Only arcs from the nodes that both children share can be in both, so other rows are plainly copied.
static void take_child(Workshop *shop, Cell *cell, uint32_t which, const uint32_t *nodes) {
    const Cell *child = cell->children[which];
    size_t count = child->rim_count;
    for (size_t from = 0; from < count; from++) {
        cell->below[which * cell->node_count + nodes[from]] = (uint16_t)from;
        const float *source = child->rim_costs + from * count;
        float *costs = shop->costs.items + (size_t)nodes[from] * shop->stride;
        float *vias = shop->vias.items + (size_t)nodes[from] * shop->stride;
        if (which == 1 && nodes[from] >= cell->rim_count) {
            for (size_t to = 0; to < count; to++) {
                vias[nodes[to]] = (float)(source[to] < costs[nodes[to]]);
                costs[nodes[to]] = MIN(source[to], costs[nodes[to]]);
            }
            continue;
        }
        for (size_t to = 0; to < count; to++)
            costs[nodes[to]] = source[to];
        for (size_t to = 0; which == 1 && to < shop->stride; to++)
            vias[to] = 1;
    }
}

Built srt_cell_join(Workshop *shop, Cell *cell, uint32_t most_nodes) {
    const Cell *first = cell->children[0], *second = cell->children[1];
    if (!first->built || !second->built)
        return BUILT_TOO_LARGE;
    if (!ARRAY_RESERVE(shop->host, shop->sides, first->rim_count + second->rim_count + 1))
        return BUILT_NO_MEMORY;
    memcpy(shop->sides.items, first->rim, first->rim_count * sizeof(StopSide));
    memcpy(shop->sides.items + first->rim_count, second->rim, second->rim_count * sizeof(StopSide));
    shop->sides.count = first->rim_count + second->rim_count;
    // A divide of zero would let the second child's sides pair with each other.
    Built built = srt_cell_start(shop, cell, first->rim_count ? first->rim_count : UINT32_MAX, most_nodes);
    if (built != BUILT)
        return built;
    take_child(shop, cell, 0, shop->nodes.items);
    take_child(shop, cell, 1, shop->nodes.items + first->rim_count);
    srt_cell_finish(shop, cell);
    return BUILT;
}

void srt_cell_drop_rim(const sortie_host *host, Cell *cell) {
    srt_release(host, cell->rim);
    cell->rim = NULL;
    cell->rim_costs = NULL;
}

void srt_cell_empty(const sortie_host *host, Cell *cell) {
    srt_release(host, cell->rim);
    srt_release(host, cell->outward);
    *cell = (Cell){.children = {cell->children[0], cell->children[1]}, .parent = cell->parent, .dirty = cell->dirty};
}

uint64_t srt_cell_memory(const Cell *cell) {
    return sizeof *cell + cell->table_bytes + (cell->rim ? rim_bytes(cell) : 0);
}
