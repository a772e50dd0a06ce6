// The min-plus arithmetic of cells.
#include "path/cell.h"

#include "base/simd.h"

enum { GROUP = 4 }; // vectors held in registers at once

// An inner node that the row being worked on has an arc to.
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

// Takes every way through a later inner node into one row. Each vector of inner columns must be final before it yields
// pivots for those before it; the rim's columns then take all pivots in one go.
static void eliminate_row(Cell *cell, size_t node, float *matrix, float *vias, size_t stride) {
    Pivot pivots[MOST_INNER_NODES];
    float *costs = matrix + node * stride;
    size_t count = 0, lowest = MAX(node + 1, cell->rim_count), column = stride;
    for (; column > lowest; column -= LANES) {
        relax_columns(costs, vias, column - LANES, 1, pivots, count);
        for (size_t inner = MIN(column, cell->node_count); inner-- > MAX(column - LANES, lowest);) {
            cell->inward[cell_row(cell, inner) + node] = costs[inner];
            if (costs[inner] == INFINITY)
                continue;
            pivots[count] = (Pivot){matrix + inner * stride, costs[inner],
                                    (float)(int)(PATCH_POLYGONS + cell->node_count - 1 - inner)};
            relax_columns(costs, vias, column - LANES, 1, &pivots[count++], 1);
        }
    }
    for (; count && column >= GROUP * LANES; column -= GROUP * LANES)
        relax_columns(costs, vias, column - GROUP * LANES, GROUP, pivots, count);
    for (; count && column > 0; column -= LANES)
        relax_columns(costs, vias, column - LANES, 1, pivots, count);
}

void KERNEL(srt_cell_eliminate)(Cell *cell, float *costs, float *vias, size_t stride) {
    size_t count = cell->node_count, rim_count = cell->rim_count;
    for (size_t node = count; node-- > 0;) {
        float *row = costs + node * stride, *row_vias = vias + node * stride;
        eliminate_row(cell, node, costs, row_vias, stride);
        uint8_t *codes = cell->via + node * count;
        for (size_t other = 0; other < count; other++)
            codes[other] = (uint8_t)(int)row_vias[other];
        if (node < rim_count) {
            memcpy(cell->rim_costs + node * rim_count, row, rim_count * sizeof *row);
            continue;
        }
        memcpy(cell->outward + cell_row(cell, node), row, node * sizeof *row);
        // As a pivot, the row may reach only the nodes below it.
        for (size_t other = node; other % LANES || other == node; other++)
            row[other] = INFINITY;
    }
}

void KERNEL(srt_cell_sweep)(const Cell *cell, const float *rows, float *costs, float limit) {
    // Rows are packed, so a row's last vector runs into the next; adding a slice of this hides that part.
    static const float tail[2 * LANES] = {
        0, 0, 0, 0, 0, 0, 0, 0, INFINITY, INFINITY, INFINITY, INFINITY, INFINITY, INFINITY, INFINITY, INFINITY};
    size_t rim_count = cell->rim_count;
    const float *row = rows + cell_row(cell, cell->node_count);
    for (size_t node = cell->node_count; node-- > rim_count;) {
        row -= node;
        if (costs[node] >= limit)
            continue;
        Floats cost = floats_splat(costs[node]);
        size_t whole = node - node % LANES;
        Floats last = floats_add(floats_load(row + whole), floats_load(tail + LANES - node % LANES));
        floats_store(costs + whole, floats_min(floats_add(last, cost), floats_load(costs + whole)));
        for (size_t i = 0; i < whole; i += LANES)
            floats_store(costs + i, floats_min(floats_add(floats_load(row + i), cost), floats_load(costs + i)));
    }
}
