#include "agent/grid.h"

#include "base/simd.h"

enum { LEAST_CELL_BITS = 6, CELLS_FOR_EACH_BODY = 2 };

static uint32_t cell_bits(uint32_t body_count) {
    uint32_t bits = LEAST_CELL_BITS;
    while ((UINT64_C(1) << bits) < (uint64_t)body_count * CELLS_FOR_EACH_BODY)
        bits++;
    return bits;
}

bool srt_grid_reserve(const sortie_host *host, BodyGrid *grid, uint32_t body_count) {
    size_t padded = (size_t)body_count + LANES;
    return ARRAY_RESERVE(host, grid->starts, ((size_t)1 << cell_bits(body_count)) + 1) &&
           ARRAY_RESERVE(host, grid->cells, body_count) && ARRAY_RESERVE(host, grid->slots, padded) &&
           ARRAY_RESERVE(host, grid->x, padded) && ARRAY_RESERVE(host, grid->z, padded);
}

void srt_grid_choose_cells(BodyGrid *grid, uint32_t body_count, float widest, double range) {
    grid->widest = widest;
    uint32_t bits = cell_bits(body_count);
    grid->cells_per_metre = 1 / (range + 2.0 * grid->widest);
    grid->row_shift = bits / 2;
    grid->mask = (UINT32_C(1) << bits) - 1;
}

// A counting sort, which leaves each cell's bodies in the order of their slots.
void srt_grid_build(BodyGrid *grid, const Body *bodies, uint32_t body_count, double range) {
    float widest = 0;
    for (uint32_t slot = 0; slot < body_count; slot++)
        widest = MAX(widest, bodies[slot].radius);
    srt_grid_choose_cells(grid, body_count, widest, range);
    uint32_t *starts = grid->starts.items, *cells = grid->cells.items;
    memset(starts, 0, ((size_t)grid->mask + 2) * sizeof *starts);
    for (uint32_t slot = 0; slot < body_count; slot++) {
        cells[slot] = grid_cell(grid, bodies[slot].position);
        starts[cells[slot]] += bodies[slot].role != ROLE_ABSENT;
    }
    for (uint32_t cell = 0; cell <= grid->mask; cell++)
        starts[cell + 1] += starts[cell];
    memset(grid->x.items + starts[grid->mask], 0, LANES * sizeof(int32_t));
    memset(grid->z.items + starts[grid->mask], 0, LANES * sizeof(int32_t));
    for (uint32_t slot = body_count; slot-- > 0;) {
        if (bodies[slot].role == ROLE_ABSENT)
            continue;
        uint32_t place = --starts[cells[slot]];
        grid->slots.items[place] = slot;
        grid->x.items[place] = (int32_t)(bodies[slot].position.x * GRID_UNITS);
        grid->z.items[place] = (int32_t)(bodies[slot].position.z * GRID_UNITS);
    }
}

void srt_grid_release(const sortie_host *host, BodyGrid *grid) {
    ARRAY_RELEASE(host, grid->starts);
    ARRAY_RELEASE(host, grid->cells);
    ARRAY_RELEASE(host, grid->slots);
    ARRAY_RELEASE(host, grid->x);
    ARRAY_RELEASE(host, grid->z);
}
