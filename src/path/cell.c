#include "path/cell.h"

void srt_workshop_release(Workshop *shop) {
    ARRAY_RELEASE(shop->host, shop->sides);
    ARRAY_RELEASE(shop->host, shop->partners);
    ARRAY_RELEASE(shop->host, shop->nodes);
    ARRAY_RELEASE(shop->host, shop->entries);
    ARRAY_RELEASE(shop->host, shop->floats);
}

uint64_t srt_workshop_memory(const Workshop *shop) {
    return ARRAY_BYTES(shop->sides) + ARRAY_BYTES(shop->partners) + ARRAY_BYTES(shop->nodes) +
           ARRAY_BYTES(shop->entries) + ARRAY_BYTES(shop->floats);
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

// Each table has a vector's room after it, for the kernels work in whole ones.
static size_t rim_bytes(const Cell *cell) {
    return cell->rim_count * sizeof(StopSide) +
           cell_headings(cell) * (triangle(cell->rim_count) + LANES) * sizeof(float);
}

static bool allocate_tables(const sortie_host *host, Cell *cell) {
    size_t count = cell->node_count, headings = cell_headings(cell);
    size_t row_floats = cell_row(cell, count) + LANES, via_bytes = triangle(count) + LANES;
    size_t below_count = count + (cell->tile ? PATCH_POLYGONS : 3 * count - cell->rim_count);
    size_t bytes = headings * (row_floats * sizeof(float) + via_bytes) + below_count * sizeof(uint16_t);
    cell->rows[OUTWARD] = srt_allocate_zeroed(host, bytes, 1);
    cell->rim = srt_allocate(host, rim_bytes(cell), 1);
    if (!cell->rows[OUTWARD] || !cell->rim)
        return false;
    cell->table_bytes = (uint32_t)bytes;
    cell->below = memset(cell->rows[OUTWARD] + headings * row_floats, UINT8_MAX, below_count * sizeof(uint16_t));
    cell->via[OUTWARD] = (uint8_t *)(cell->below + below_count);
    cell->rim_costs[OUTWARD] = (float *)(cell->rim + cell->rim_count);
    cell->rows[INWARD] = cell->rows[OUTWARD] + (headings - 1) * row_floats;
    cell->via[INWARD] = cell->via[OUTWARD] + (headings - 1) * via_bytes;
    cell->rim_costs[INWARD] = cell->rim_costs[OUTWARD] + (headings - 1) * (triangle(cell->rim_count) + LANES);
    return true;
}

static bool clear_workshop(Workshop *shop, const Cell *cell) {
    shop->stride = (cell->node_count + LANES - 1U) / LANES * LANES;
    size_t size = shop->stride * cell->node_count, headings = cell_headings(cell);
    if (!ARRAY_RESERVE(shop->host, shop->floats, 2 * headings * size + LANES))
        return false;
    for (Heading heading = OUTWARD; heading < HEADING_COUNT; heading++) {
        shop->costs[heading] = align_floats(shop->floats.items) + 2 * (heading % headings) * size;
        shop->vias[heading] = shop->costs[heading] + size;
    }
    for (Heading heading = OUTWARD; heading < headings; heading++)
        for (size_t node = 0; node < cell->node_count; node++)
            for (size_t column = 0; column <= node; column += LANES) {
                floats_store(shop->costs[heading] + node * shop->stride + column, floats_splat(INFINITY));
                floats_store(shop->vias[heading] + node * shop->stride + column, floats_splat(0));
            }
    return true;
}

Built srt_cell_start(Workshop *shop, Cell *cell, uint32_t divide, uint32_t most_nodes) {
    if (!srt_workshop_pair(shop, divide) || !ARRAY_RESERVE(shop->host, shop->nodes, 1) ||
        !ARRAY_RESIZE(shop->host, shop->nodes, shop->sides.count))
        return BUILT_NO_MEMORY;
    uint32_t rim_count = 0;
    for (uint32_t side = 0; side < shop->sides.count; side++)
        rim_count += shop->partners.items[side] == NO_PARTNER;
    uint32_t inner_count = (shop->sides.count - rim_count) / 2;
    if (inner_count > MOST_INNER_NODES || rim_count + inner_count > most_nodes)
        return BUILT_TOO_LARGE;
    cell->rim_count = (uint16_t)rim_count;
    cell->node_count = (uint16_t)(rim_count + inner_count);
    if (!allocate_tables(shop->host, cell) || !clear_workshop(shop, cell))
        return BUILT_NO_MEMORY;
    number_nodes(shop, cell);
    return BUILT;
}

void srt_cell_finish(Workshop *shop, Cell *cell) {
    KERNEL_SELECT(shop->host, srt_cell_eliminate)(cell, shop);
    cell->built = true;
}

// The child's rim nodes that stay on the rim keep their order and have arcs in no other child, so arcs to them are
// plainly copied.
static void take_row(const Workshop *shop, const Cell *cell, uint32_t which, const uint32_t *nodes, size_t row,
                     Heading heading) {
    const float *source = cell->children[which]->rim_costs[heading] + triangle(row);
    size_t node = nodes[row], rim_count = cell->rim_count;
    float *costs = shop->costs[heading] + node * shop->stride, *vias = shop->vias[heading] + node * shop->stride;
    for (size_t column = 0; column < row; column++) {
        size_t other = nodes[column];
        if (other < rim_count) {
            costs[other] = source[column];
            vias[other] = (float)which;
        } else {
            workshop_offer(shop, heading == OUTWARD ? node : other, heading == OUTWARD ? other : node, source[column],
                           (float)which);
        }
    }
}

static void take_child(const Workshop *shop, Cell *cell, uint32_t which, const uint32_t *nodes) {
    for (size_t row = 0; row < cell->children[which]->rim_count; row++) {
        cell->below[which * cell->node_count + nodes[row]] = (uint16_t)row;
        cell_nodes_above(cell, which)[row] = (uint16_t)nodes[row];
        for (Heading heading = OUTWARD; heading < cell_headings(cell); heading++)
            take_row(shop, cell, which, nodes, row, heading);
    }
}

Built srt_cell_join(Workshop *shop, Cell *cell, uint32_t most_nodes) {
    const Cell *first = cell->children[0], *second = cell->children[1];
    if (!first->built || !second->built)
        return BUILT_TOO_LARGE;
    size_t room = first->rim_count + second->rim_count + 1U; // so that neither array is null where there are no stops
    if (!ARRAY_RESERVE(shop->host, shop->sides, room) || !ARRAY_RESERVE(shop->host, shop->nodes, room))
        return BUILT_NO_MEMORY;
    memcpy(shop->sides.items, first->rim, first->rim_count * sizeof(StopSide));
    memcpy(shop->sides.items + first->rim_count, second->rim, second->rim_count * sizeof(StopSide));
    shop->sides.count = first->rim_count + second->rim_count;
    cell->symmetric = first->symmetric && second->symmetric;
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
    cell->rim_costs[OUTWARD] = cell->rim_costs[INWARD] = NULL;
}

void srt_cell_empty(const sortie_host *host, Cell *cell) {
    srt_release(host, cell->rim);
    srt_release(host, cell->rows[OUTWARD]);
    *cell = (Cell){.children = {cell->children[0], cell->children[1]}, .parent = cell->parent, .dirty = cell->dirty};
}

uint64_t srt_cell_memory(const Cell *cell) {
    return sizeof *cell + cell->table_bytes + (cell->rim ? rim_bytes(cell) : 0);
}
