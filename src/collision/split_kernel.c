// The surface area heuristic over bins (Wald, "On fast construction of SAH-based bounding volume hierarchies", 2007).
// A side costs its area times the leaves that it needs, which favours full leaves.
// Items are also binned by size, as if that were a fourth axis, so that a wall does not swell the boxes of its
// fittings.
#include "collision/split.h"

enum { MAX_BINS = 16, LEAST_BINS = 4, ITEMS_A_BIN = 4 };
enum { SIZE_AXIS = 3, AXES = 4 };

#define LEAST_SPREAD 1.0e-20F
#define SIZE_CUT_COST 2.0F // its halves overlap, so it must look this much better

// Maps the centres of a run's items to bins.
typedef struct Binning {
    float least[AXES], scale[AXES];
    int count;
} Binning;

typedef struct Bins {
    Floats bounds[MAX_BINS];
    uint32_t counts[MAX_BINS];
} Bins;

typedef struct Cut {
    float cost;
    int axis, bin; // bins before this one go to the first half
} Cut;

SIMD_INLINE Floats item_lanes(const TreeItem *item) {
    float lanes[LANES];
    memcpy(lanes, item, sizeof lanes);
    return floats_load(lanes);
}

SIMD_INLINE TreeItem item_from_lanes(Floats value) {
    float lanes[LANES];
    TreeItem item;
    floats_store(lanes, value);
    memcpy(&item, lanes, sizeof item);
    return item;
}

// Twice the centre, or the sum of the sides.
static inline float place_of(const TreeItem *item, int axis) {
    if (axis == SIZE_AXIS)
        return -((item->min[0] + item->negated_max[0]) + (item->min[1] + item->negated_max[1]) +
                 (item->min[2] + item->negated_max[2]));
    return item->min[axis] - item->negated_max[axis];
}

static inline int bin_of(const Binning *binning, const TreeItem *item, int axis) {
    return (int)((place_of(item, axis) - binning->least[axis]) * binning->scale[axis]);
}

ItemRun KERNEL(srt_run_make)(TreeItem *items, uint32_t count) {
    Floats bounds = floats_splat(INFINITY);
    for (uint32_t index = 0; index < count; index++)
        bounds = floats_min(bounds, item_lanes(&items[index]));
    return (ItemRun){items, count, item_from_lanes(bounds)};
}

static Binning plan_bins(const ItemRun *run) {
    Binning binning = {{INFINITY, INFINITY, INFINITY, INFINITY},
                       .count = (int)MIN(MAX_BINS, LEAST_BINS + run->count / ITEMS_A_BIN)};
    float most[AXES] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
    for (const TreeItem *item = run->items; item < run->items + run->count; item++)
        for (int axis = 0; axis < AXES; axis++) {
            float place = place_of(item, axis);
            binning.least[axis] = MIN(binning.least[axis], place);
            most[axis] = MAX(most[axis], place);
        }
    for (int axis = 0; axis < AXES; axis++) {
        float spread = most[axis] - binning.least[axis];
        binning.scale[axis] = spread > LEAST_SPREAD ? ((float)binning.count - 0.01F) / spread : 0;
    }
    return binning;
}

static void fill_bins(const ItemRun *run, const Binning *binning, Bins bins[AXES]) {
    for (int axis = 0; axis < AXES; axis++)
        for (int bin = 0; bin < MAX_BINS; bin++) {
            bins[axis].bounds[bin] = floats_splat(INFINITY);
            bins[axis].counts[bin] = 0;
        }
    for (const TreeItem *item = run->items; item < run->items + run->count; item++)
        for (int axis = 0; axis < AXES; axis++) {
            int bin = bin_of(binning, item, axis);
            bins[axis].bounds[bin] = floats_min(bins[axis].bounds[bin], item_lanes(item));
            bins[axis].counts[bin]++;
        }
}

SIMD_INLINE float side_cost(Floats bounds, uint32_t count, int leaf_bits) {
    TreeItem box = item_from_lanes(bounds);
    return item_area(&box) * (float)(((count - 1) >> leaf_bits) + 1);
}

// The first and last bins are never empty.
static void improve_cut(const Bins *bins, int bin_count, int axis, int leaf_bits, Cut *best) {
    float later_costs[MAX_BINS] = {0};
    Floats bounds = floats_splat(INFINITY);
    uint32_t count = 0;
    for (int bin = bin_count - 1; bin > 0; bin--) {
        bounds = floats_min(bounds, bins->bounds[bin]);
        count += bins->counts[bin];
        later_costs[bin] = side_cost(bounds, count, leaf_bits);
    }
    bounds = floats_splat(INFINITY);
    count = 0;
    for (int bin = 1; bin < bin_count; bin++) {
        bounds = floats_min(bounds, bins->bounds[bin - 1]);
        count += bins->counts[bin - 1];
        float cost = (side_cost(bounds, count, leaf_bits) + later_costs[bin]) * (axis == SIZE_AXIS ? SIZE_CUT_COST : 1);
        if (cost < best->cost)
            *best = (Cut){cost, axis, bin};
    }
}

// Returns the size of the first half. Every item is swapped, which needs no unpredictable branch.
static uint32_t partition(const ItemRun *run, const Binning *binning, Cut cut) {
    uint32_t first_count = 0;
    for (uint32_t index = 0; index < run->count; index++) {
        bool goes_first = bin_of(binning, &run->items[index], cut.axis) < cut.bin;
        TreeItem item = run->items[index];
        run->items[index] = run->items[first_count];
        run->items[first_count] = item;
        first_count += goes_first;
    }
    return first_count;
}

void KERNEL(srt_run_split)(ItemRun run, int leaf_bits, ItemRun halves[2]) {
    Binning binning = plan_bins(&run);
    Bins bins[AXES];
    fill_bins(&run, &binning, bins);
    Cut cut = {.cost = INFINITY};
    for (int axis = 0; axis < AXES; axis++)
        if (binning.scale[axis] > 0)
            improve_cut(&bins[axis], binning.count, axis, leaf_bits, &cut);
    uint32_t first_count = cut.bin > 0 ? partition(&run, &binning, cut) : run.count / 2;
    halves[0] = KERNEL(srt_run_make)(run.items, first_count);
    halves[1] = KERNEL(srt_run_make)(run.items + first_count, run.count - first_count);
}
