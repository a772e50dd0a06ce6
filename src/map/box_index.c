#include "map/box_index.h"

#include "base/bits.h"

enum { FINEST_CELL = 16, COORDINATE_BITS = 24 };

static double cell_size(int level) {
    return (double)((uint64_t)FINEST_CELL << level);
}

static int32_t cell_of(double coordinate, int level) {
    return floor_to_int(CLAMP(coordinate, -SORTIE_MAX_COORDINATE, SORTIE_MAX_COORDINATE) / cell_size(level));
}

static uint64_t cell_key(int level, int32_t x, int32_t z) {
    uint32_t mask = (UINT32_C(1) << COORDINATE_BITS) - 1;
    return (((uint64_t)level + 1) << COORDINATE_BITS | ((uint32_t)x & mask)) << COORDINATE_BITS | ((uint32_t)z & mask);
}

bool srt_boxes_reserve(const sortie_host *host, BoxIndex *index, uint32_t count) {
    if (!ARRAY_RESERVE(host, index->entries, count) || !srt_table_reserve(host, &index->first, count))
        return false;
    while (index->entries.count < count)
        index->entries.items[index->entries.count++] = (BoxEntry){0};
    return true;
}

void srt_boxes_release(const sortie_host *host, BoxIndex *index) {
    ARRAY_RELEASE(host, index->entries);
    srt_table_release(host, &index->first);
    index->levels = 0;
}

uint64_t srt_boxes_memory(const BoxIndex *index) {
    return ARRAY_BYTES(index->entries) + (uint64_t)index->first.capacity * sizeof(TableEntry);
}

void srt_boxes_remove(BoxIndex *index, uint32_t item) {
    BoxEntry *entry = &index->entries.items[item];
    if (!entry->cell)
        return;
    uint32_t *first = &table_probe(&index->first, entry->cell)->value, *link = first;
    while (*link != item)
        link = &index->entries.items[*link].next;
    if (link == first && entry->next == TABLE_MISSING)
        srt_table_remove(&index->first, entry->cell);
    else
        *link = entry->next;
    entry->cell = 0;
}

void srt_boxes_place(BoxIndex *index, uint32_t item, Vec2 a, Vec2 b) {
    srt_boxes_remove(index, item);
    double extent = MAX(fabs(a.x - b.x), fabs(a.z - b.z));
    int level = 0;
    while (cell_size(level) < extent)
        level++;
    uint64_t cell = cell_key(level, cell_of(MIN(a.x, b.x), level), cell_of(MIN(a.z, b.z), level));
    TableEntry *first = table_probe(&index->first, cell);
    index->first.count += first->value == TABLE_MISSING;
    index->entries.items[item] = (BoxEntry){cell, first->value};
    *first = (TableEntry){cell, item};
    index->levels |= UINT32_C(1) << level;
}

static bool is_quicker_by_cells(const BoxIndex *index, double radius) {
    double across = index->levels ? 2 * radius / cell_size(bits_lowest(index->levels)) : 0;
    return across * across < index->entries.count;
}

void srt_boxes_visit(const BoxIndex *index, Vec2 centre, double radius, void (*visit)(void *user, uint32_t item),
                     void *user) {
    if (!is_quicker_by_cells(index, radius)) {
        for (uint32_t item = 0; item < index->entries.count; item++)
            if (index->entries.items[item].cell)
                visit(user, item);
        return;
    }
    for (uint32_t levels = index->levels; levels; levels &= levels - 1) {
        int level = bits_lowest(levels);
        int32_t west = cell_of(centre.x - radius, level) - 1, east = cell_of(centre.x + radius, level);
        int32_t north = cell_of(centre.z - radius, level) - 1, south = cell_of(centre.z + radius, level);
        for (int32_t z = north; z <= south; z++)
            for (int32_t x = west; x <= east; x++)
                for (uint32_t item = table_get(&index->first, cell_key(level, x, z)); item != TABLE_MISSING;
                     item = index->entries.items[item].next)
                    visit(user, item);
    }
}
