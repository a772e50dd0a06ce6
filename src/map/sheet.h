// Ground height, kept apart from the polygons so that cutting them again never moves the ground.
//
// A sheet covers one floor of one tile with blocks of 8 x 8 cells. Each block holds the coarsest square grid of samples
// that follows the ground closely enough, and heights between samples are bilinear.
#ifndef SORTIE_MAP_SHEET_H
#define SORTIE_MAP_SHEET_H

#include "base/maths.h"

#include <stddef.h>

enum { BLOCK_CELLS = 8 };

typedef struct HeightBlock {
    float base;            // above the tile's origin
    uint32_t first_sample; // of (divisions + 1) squared bytes, row by row
    uint16_t step;         // a sample counts this many HEIGHT_STEPs above `base`
    uint16_t divisions;    // 1, 2, 4 or 8; or 0 for a level block with no samples
} HeightBlock;

#define HEIGHT_STEP (1.0 / 4096)

typedef struct Sheet {
    uint32_t first_block; // of columns * rows, row by row
    int16_t x, z;         // the cell at whose centre the first sample lies
    uint8_t columns, rows;
} Sheet;

// `at` is in cells from the tile's corner, and the result in blocks from the sheet's.
static inline Vec2 sheet_point(const Sheet *sheet, Vec2 at) {
    double x = (at.x - 0.5 - sheet->x) * (1.0 / BLOCK_CELLS), z = (at.z - 0.5 - sheet->z) * (1.0 / BLOCK_CELLS);
    return (Vec2){CLAMP(x, 0.0, sheet->columns - 1e-9), CLAMP(z, 0.0, sheet->rows - 1e-9)};
}

static inline const HeightBlock *sheet_block(const Sheet *sheet, const HeightBlock *blocks, Vec2 point) {
    return &blocks[sheet->first_block + (uint32_t)point.z * sheet->columns + (uint32_t)point.x];
}

// `at` is in cells from the tile's corner. Beyond the sheet, its rim's height continues.
static inline double sheet_height(const Sheet *sheet, const HeightBlock *blocks, const uint8_t *samples, Vec2 at) {
    Vec2 point = sheet_point(sheet, at);
    double x = point.x, z = point.z;
    const HeightBlock *block = sheet_block(sheet, blocks, point);
    if (block->divisions == 0)
        return block->base;
    x = (x - (int)x) * block->divisions;
    z = (z - (int)z) * block->divisions;
    size_t stride = (size_t)block->divisions + 1;
    const uint8_t *first = samples + block->first_sample + (size_t)z * stride + (size_t)x, *second = first + stride;
    x -= (int)x;
    z -= (int)z;
    double along_first = first[0] + (first[1] - first[0]) * x, along_second = second[0] + (second[1] - second[0]) * x;
    return block->base + (along_first + (along_second - along_first) * z) * block->step * HEIGHT_STEP;
}

#endif
