// Finding volumes by place. Each is listed once, in the cell that holds its north-west corner, on the finest grid
// whose cells are as large as it is. So a volume of any size is entered in constant time.
#include "collision/volume.h"

#define FINEST_CELL 16.0
#define NO_VOLUME TABLE_MISSING

enum { COORDINATE_BITS = 26 };

typedef struct CellRange {
    int32_t west, north, east, south;
} CellRange;

static double cell_size(uint32_t level) {
    return FINEST_CELL * (double)(UINT32_C(1) << level);
}

static int32_t cell_of(double coordinate, uint32_t level) {
    double most = 1 << (COORDINATE_BITS - 2);
    return floor_to_int(CLAMP(coordinate / cell_size(level), -most, most));
}

static uint64_t cell_key(uint32_t level, int32_t x, int32_t z) {
    uint64_t mask = (UINT64_C(1) << COORDINATE_BITS) - 1;
    return ((uint64_t)level << COORDINATE_BITS | ((uint32_t)x & mask)) << COORDINATE_BITS | ((uint32_t)z & mask);
}

static Volume *volume_at(const Volumes *volumes, uint32_t slot) {
    return pool_at(&volumes->pool, slot);
}

void srt_volumes_enter(const sortie_host *host, Volumes *volumes, uint32_t slot) {
    Volume *volume = volume_at(volumes, slot);
    volume->handle.id = pool_id_at(&volumes->pool, slot);
    Vec3 least = volume->bounds.min, size = vec3_subtract(volume->bounds.max, least);
    uint32_t level = 0;
    while (cell_size(level) < MAX(size.x, size.z) && level + 1 < VOLUME_GRID_LEVELS)
        level++;
    volumes->level_counts[level]++;
    volumes->solid_count += volume->settings.solid != 0;
    volume->cell = cell_key(level, cell_of(least.x, level), cell_of(least.z, level));
    volume->previous = NO_VOLUME;
    volume->next = table_get(&volumes->first_in_cell, volume->cell);
    if (volume->next != NO_VOLUME)
        volume_at(volumes, volume->next)->previous = slot;
    srt_table_set(host, &volumes->first_in_cell, volume->cell, slot);
}

void srt_volumes_leave(const sortie_host *host, Volumes *volumes, uint32_t slot) {
    const Volume *volume = volume_at(volumes, slot);
    volumes->level_counts[volume->cell >> 2 * COORDINATE_BITS]--;
    volumes->solid_count -= volume->settings.solid != 0;
    if (volume->next != NO_VOLUME)
        volume_at(volumes, volume->next)->previous = volume->previous;
    if (volume->previous != NO_VOLUME)
        volume_at(volumes, volume->previous)->next = volume->next;
    else if (volume->next != NO_VOLUME)
        srt_table_set(host, &volumes->first_in_cell, volume->cell, volume->next);
    else
        srt_table_remove(&volumes->first_in_cell, volume->cell);
}

static CellRange cells_near(sortie_bounds box, uint32_t level) {
    return (CellRange){cell_of(box.min.x, level) - 1, cell_of(box.min.z, level) - 1, cell_of(box.max.x, level),
                       cell_of(box.max.z, level)};
}

static void visit_level(const Volumes *volumes, uint32_t level, sortie_bounds box, VolumeVisitor *visit, void *user) {
    CellRange cells = cells_near(box, level);
    for (int32_t z = cells.north; z <= cells.south; z++)
        for (int32_t x = cells.west; x <= cells.east; x++)
            for (uint32_t slot = table_get(&volumes->first_in_cell, cell_key(level, x, z)); slot != NO_VOLUME;) {
                const Volume *volume = volume_at(volumes, slot);
                if (bounds_overlap(volume->bounds, box))
                    visit(user, volume);
                slot = volume->next;
            }
}

void srt_volumes_visit_box(const Volumes *volumes, sortie_bounds box, VolumeVisitor *visit, void *user) {
    CellRange finest = cells_near(box, 0);
    if ((finest.east + 1.0 - finest.west) * (finest.south + 1.0 - finest.north) < pool_slot_count(&volumes->pool)) {
        for (uint32_t level = 0; level < VOLUME_GRID_LEVELS; level++)
            if (volumes->level_counts[level] > 0)
                visit_level(volumes, level, box, visit, user);
        return;
    }
    for (uint32_t slot = 0; slot < pool_slot_count(&volumes->pool); slot++) {
        const Volume *volume = volume_at(volumes, slot);
        if (volume && bounds_overlap(volume->bounds, box))
            visit(user, volume);
    }
}
