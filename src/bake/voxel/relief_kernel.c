#include "bake/voxel/relief.h"

enum {
    BLOCK_NODES = BLOCK_CELLS + 1,
    LEVEL_RANGE_UNITS = 2,
    STEPS_PER_UNIT = 8, // HEIGHT_STEPs in a height unit
};

// The heights of one block, with those of the next blocks' first row and column.
typedef struct Patch {
    const int32_t (*rows)[RELIEF_WIDTH];
    int32_t x;
    int32_t lowest, highest; // of those that are known
} Patch;

static Patch measure_patch(const Relief *relief, int32_t x, int32_t z) {
    Patch patch = {.rows = &relief->heights[z], .x = x};
    Ints lowest = ints_splat(INT32_MAX), highest = ints_splat(UNKNOWN_HEIGHT);
    for (int row = 0; row < BLOCK_NODES; row++)
        for (int shift = 0; shift < 2; shift++) {
            Ints heights = ints_load(patch.rows[row] + x + shift);
            lowest = ints_min(lowest, ints_and(heights, ints_splat(INT32_MAX)));
            highest = ints_max(highest, heights);
        }
    patch.highest = (int32_t)floats_greatest_lane(ints_to_floats(highest));
    patch.lowest = patch.highest < 0 ? patch.highest : (int32_t)floats_least_lane(ints_to_floats(lowest));
    return patch;
}

static int32_t node_height(const Patch *patch, int column, int row) {
    return MAX(patch->rows[row][patch->x + column], patch->lowest);
}

// One row of nodes `spacing` cells apart, interpolated to every cell.
SIMD_INLINE Floats interpolate_row(const Patch *patch, int row, int spacing) {
    Floats sum = floats_splat(0), cells = ints_to_floats(ints_lane_numbers());
    for (int column = 0; column <= BLOCK_CELLS; column += spacing) {
        Floats distance = floats_absolute(floats_subtract(cells, floats_splat((float)column)));
        Floats weight =
            floats_subtract(floats_splat(1), floats_multiply(distance, floats_splat(1.0F / (float)spacing)));
        Floats height = floats_splat((float)(node_height(patch, column, row) - patch->lowest));
        sum = floats_add(sum, floats_multiply(floats_max(weight, floats_splat(0)), height));
    }
    return sum;
}

SIMD_INLINE Ints misses(const Patch *patch, int row, Floats estimate, Floats tolerance) {
    Ints heights = ints_load(patch->rows[row] + patch->x);
    Floats error = floats_subtract(ints_to_floats(ints_subtract(heights, ints_splat(patch->lowest))), estimate);
    return ints_and(floats_less(tolerance, floats_absolute(error)), ints_less(ints_splat(UNKNOWN_HEIGHT), heights));
}

SIMD_INLINE bool follows_ground(const Patch *patch, int spacing, Floats tolerance) {
    Floats north = interpolate_row(patch, 0, spacing);
    Ints missed = ints_splat(0);
    for (int row = 0; row < BLOCK_CELLS; row += spacing) {
        Floats south = interpolate_row(patch, row + spacing, spacing), change = floats_subtract(south, north);
        for (int between = 0; between < spacing; between++) {
            Floats estimate = floats_add(north, floats_multiply(change, floats_splat((float)between / (float)spacing)));
            missed = ints_or(missed, misses(patch, row + between, estimate, tolerance));
        }
        north = south;
    }
    return !ints_mask(ints_or(missed, misses(patch, BLOCK_CELLS, north, tolerance)));
}

static int widest_spacing(const Grid *grid, const Patch *patch) {
    Floats tolerance = floats_splat((float)grid->height_tolerance);
    return follows_ground(patch, 8, tolerance)   ? 8
           : follows_ground(patch, 4, tolerance) ? 4
           : follows_ground(patch, 2, tolerance) ? 2
                                                 : 1;
}

// The draft has room for the samples.
static HeightBlock fit_block(const Grid *grid, const Patch *patch, TileDraft *draft) {
    HeightBlock block = {.base = (float)MAX(patch->lowest, 0) / UNITS_PER_METRE};
    int32_t range = patch->highest - patch->lowest;
    if (range <= LEVEL_RANGE_UNITS)
        return block;
    int spacing = widest_spacing(grid, patch);
    block.first_sample = draft->samples.count;
    block.divisions = (uint16_t)(BLOCK_CELLS / spacing);
    block.step = (uint16_t)MIN((range * STEPS_PER_UNIT + UINT8_MAX - 1) / UINT8_MAX, UINT16_MAX);
    float scale = (float)STEPS_PER_UNIT / (float)block.step;
    uint8_t *sample = draft->samples.items + block.first_sample;
    for (int row = 0; row < BLOCK_NODES; row += spacing)
        for (int column = 0; column < BLOCK_NODES; column += spacing)
            *sample++ = (uint8_t)(int32_t)((float)(node_height(patch, column, row) - patch->lowest) * scale + 0.5F);
    draft->samples.count = (uint32_t)(sample - draft->samples.items);
    return block;
}

bool KERNEL(srt_relief_fit)(const Grid *grid, const Relief *relief, TileDraft *draft) {
    const Sheet *sheet = &draft->sheets.items[draft->sheets.count - 1];
    size_t count = (size_t)sheet->columns * sheet->rows;
    if (!ARRAY_RESERVE(grid->host, draft->blocks, draft->blocks.count + count) ||
        !ARRAY_RESERVE(grid->host, draft->samples, draft->samples.count + count * BLOCK_NODES * BLOCK_NODES))
        return false;
    for (int32_t row = 0; row < sheet->rows; row++)
        for (int32_t column = 0; column < sheet->columns; column++) {
            Patch patch = measure_patch(relief, sheet->x + RELIEF_RIM + column * BLOCK_CELLS,
                                        sheet->z + RELIEF_RIM + row * BLOCK_CELLS);
            draft->blocks.items[draft->blocks.count++] = fit_block(grid, &patch, draft);
        }
    return true;
}
