// The min-plus arithmetic of cells.
#include "path/cell.h"

#include "base/simd.h"

enum { GROUP = 4 }; // vectors held in registers at once

// An inner node through which the row being worked on has ways.
typedef struct Pivot {
    const float *row;
    float cost, via;
} Pivot;

// Later pivots have greater codes, so a maximum picks the one that improved a lane last.
SIMD_INLINE void relax(Floats *cost, Floats *via, const float *row, Floats pivot_cost, Floats pivot_via) {
    Floats through = floats_add(floats_load(row), pivot_cost);
    *via = floats_max(*via, floats_from_bits(ints_and(floats_less(through, *cost), floats_bits(pivot_via))));
    *cost = floats_min(through, *cost);
}

SIMD_INLINE void relax_columns(float *costs, float *vias, size_t column, size_t width, const Pivot *pivots,
                               size_t pivot_count) {
    Floats cost[GROUP], via[GROUP];
    for (size_t i = 0; i < width; i++) {
        cost[i] = floats_load(costs + column + i * LANES);
        via[i] = floats_load(vias + column + i * LANES);
    }
    for (const Pivot *pivot = pivots; pivot < pivots + pivot_count; pivot++)
        for (size_t i = 0; i < width; i++)
            relax(&cost[i], &via[i], pivot->row + column + i * LANES, floats_splat(pivot->cost),
                  floats_splat(pivot->via));
    for (size_t i = 0; i < width; i++) {
        floats_store(costs + column + i * LANES, cost[i]);
        floats_store(vias + column + i * LANES, via[i]);
    }
}

// Takes every way through an inner node above `node` into its row. Lanes beyond the row's end are never used.
static void eliminate_row(const Cell *cell, const Workshop *shop, Heading heading, size_t node) {
    const float *same = shop->costs[heading], *opposite = shop->costs[heading == OUTWARD ? INWARD : OUTWARD];
    Pivot pivots[MOST_INNER_NODES + 1];
    size_t count = 0, column = 0;
    float via = PATCH_POLYGONS;
    for (size_t inner = cell->node_count; inner-- > MAX(node + 1, cell->rim_count); via++) {
        pivots[count] = (Pivot){same + inner * shop->stride, opposite[inner * shop->stride + node], via};
        count += pivots[count].cost < INFINITY;
    }
    float *costs = shop->costs[heading] + node * shop->stride, *vias = shop->vias[heading] + node * shop->stride;
    for (; count && column + (GROUP - 1) * LANES < node; column += GROUP * LANES)
        relax_columns(costs, vias, column, GROUP, pivots, count);
    for (; count && column + LANES < node; column += 2 * LANES)
        relax_columns(costs, vias, column, 2, pivots, count);
    if (count && column < node)
        relax_columns(costs, vias, column, 1, pivots, count);
}

// Whole vectors are written, in rising order, so each row's excess is covered by the next.
static void store_rows(const Cell *cell, const Workshop *shop, Heading heading) {
    for (size_t node = 1; node < cell->node_count; node++) {
        const float *costs = shop->costs[heading] + node * shop->stride,
                    *vias = shop->vias[heading] + node * shop->stride;
        float *row = node < cell->rim_count ? cell->rim_costs[heading] + triangle(node)
                                            : cell->rows[heading] + cell_row(cell, node);
        uint8_t *codes = cell->via[heading] + triangle(node);
        for (size_t column = 0; column < node; column += LANES) {
            int32_t whole[LANES];
            floats_store(row + column, floats_load(costs + column));
            ints_store(whole, floats_truncate(floats_load(vias + column)));
            for (size_t lane = 0; lane < LANES; lane++)
                codes[column + lane] = (uint8_t)whole[lane];
        }
    }
}

void KERNEL(srt_cell_eliminate)(const Cell *cell, const Workshop *shop) {
    for (size_t node = cell->node_count; node-- > 1;)
        for (Heading heading = OUTWARD; heading < cell_headings(cell); heading++)
            eliminate_row(cell, shop, heading, node);
    for (Heading heading = OUTWARD; heading < cell_headings(cell); heading++)
        store_rows(cell, shop, heading);
}

// Sweeps `count` inner nodes, from `first` up, in one pass over the nodes below them.
SIMD_INLINE void sweep_rows(const float *first_row, size_t first, size_t count, float *costs, float limit) {
    // Rows are packed, so a row's last vector runs into the next; adding a slice of this hides that part.
    static const float tail[2 * LANES] = {
        0, 0, 0, 0, 0, 0, 0, 0, INFINITY, INFINITY, INFINITY, INFINITY, INFINITY, INFINITY, INFINITY, INFINITY};
    const float *rows[GROUP];
    float settled[GROUP], least = INFINITY;
    for (size_t i = 0; i < count; i++)
        least = MIN(least, costs[first + i]);
    if (least >= limit)
        return;
    for (size_t i = count; i-- > 0;) {
        rows[i] = first_row + i * first + triangle(i);
        settled[i] = costs[first + i];
        for (size_t above = count - 1; above > i; above--)
            settled[i] = MIN(settled[i], rows[above][first + i] + settled[above]);
    }
    Floats hidden = floats_load(tail + LANES - first % LANES);
    for (size_t end = first - first % LANES + LANES; end > 0; end -= LANES, hidden = floats_splat(0)) {
        size_t column = end - LANES;
        Floats through = floats_add(floats_load(rows[0] + column), floats_splat(settled[0]));
        for (size_t i = 1; i < count; i++)
            through = floats_min(through, floats_add(floats_load(rows[i] + column), floats_splat(settled[i])));
        floats_store(costs + column, floats_min(floats_add(through, hidden), floats_load(costs + column)));
    }
    for (size_t i = 0; i + 1 < count; i++)
        costs[first + i] = settled[i];
}

void KERNEL(srt_cell_sweep)(const Cell *cell, const float *rows, float *costs, float limit) {
    size_t node = cell->node_count, rim_count = cell->rim_count;
    for (; node >= rim_count + GROUP; node -= GROUP)
        sweep_rows(rows + cell_row(cell, node - GROUP), node - GROUP, GROUP, costs, limit);
    for (; node > rim_count; node--)
        sweep_rows(rows + cell_row(cell, node - 1), node - 1, 1, costs, limit);
}
