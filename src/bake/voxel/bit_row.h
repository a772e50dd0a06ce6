// One bit for each cell in a row of the grid.
#ifndef SORTIE_BAKE_VOXEL_BIT_ROW_H
#define SORTIE_BAKE_VOXEL_BIT_ROW_H

#include "bake/voxel/grid.h"
#include "base/bits.h"

enum { ROW_WORDS = MAX_GRID_CELLS / 64 };

typedef struct BitRow {
    uint64_t words[ROW_WORDS];
} BitRow;

#define ROW_DEFINE(name, parameters, expression)                                                                       \
    static inline BitRow name parameters {                                                                             \
        BitRow result;                                                                                                 \
        for (int i = 0; i < ROW_WORDS; i++)                                                                            \
            result.words[i] = (expression);                                                                            \
        return result;                                                                                                 \
    }

static inline uint64_t word_below(int32_t count) {
    return count <= 0 ? 0 : count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

// clang-format off
ROW_DEFINE(row_and, (BitRow a, BitRow b), a.words[i] & b.words[i])
ROW_DEFINE(row_and_not, (BitRow a, BitRow b), a.words[i] & ~b.words[i])
ROW_DEFINE(row_or, (BitRow a, BitRow b), a.words[i] | b.words[i])
ROW_DEFINE(row_xor, (BitRow a, BitRow b), a.words[i] ^ b.words[i])
ROW_DEFINE(row_moved_east, (BitRow a), a.words[i] << 1 | (i > 0 ? a.words[i - 1] >> 63 : 0))
ROW_DEFINE(row_moved_west, (BitRow a), a.words[i] >> 1 | (i + 1 < ROW_WORDS ? a.words[i + 1] << 63 : 0))
ROW_DEFINE(row_range, (int32_t first, int32_t end), word_below(end - 64 * i) & ~word_below(first - 64 * i))
// clang-format on

static inline BitRow row_widened(BitRow row) {
    return row_or(row, row_or(row_moved_east(row), row_moved_west(row)));
}

static inline BitRow row_narrowed(BitRow row) {
    return row_and(row, row_and(row_moved_east(row), row_moved_west(row)));
}

static inline bool row_is_empty(BitRow row) {
    uint64_t any = 0;
    for (int i = 0; i < ROW_WORDS; i++)
        any |= row.words[i];
    return !any;
}

static inline bool row_has(const BitRow *row, int32_t x) {
    return row->words[(uint32_t)x / 64] >> ((uint32_t)x % 64) & 1;
}

// The bits must not straddle two words, which those of a SIMD block never do.
static inline void row_set_bits(BitRow *row, int32_t x, uint64_t bits) {
    row->words[(uint32_t)x / 64] |= bits << ((uint32_t)x % 64);
}

static inline void row_set(BitRow *row, int32_t x) {
    row_set_bits(row, x, 1);
}

static inline void row_clear(BitRow *row, int32_t x) {
    row->words[(uint32_t)x / 64] &= ~(UINT64_C(1) << ((uint32_t)x % 64));
}

// The eight bits from `x`, a multiple of eight.
static inline unsigned row_byte(const BitRow *row, int32_t x) {
    return row->words[(uint32_t)x / 64] >> ((uint32_t)x % 64) & UINT8_MAX;
}

// The first cell from `x` on whose bit has the wanted value, or MAX_GRID_CELLS.
static inline int32_t row_find(const BitRow *row, int32_t x, bool wanted) {
    for (; x < MAX_GRID_CELLS; x = (x | 63) + 1) {
        uint64_t word = row->words[(uint32_t)x / 64];
        word = (wanted ? word : ~word) >> ((uint32_t)x % 64);
        if (word)
            return x + bits_lowest(word);
    }
    return MAX_GRID_CELLS;
}

#define FOR_EACH_CELL(x, row)                                                                                          \
    for (int32_t x = row_find(&(row), 0, true); (x) < MAX_GRID_CELLS; (x) = row_find(&(row), (x) + 1, true))

typedef struct Stretch {
    int32_t first, end;
} Stretch;

// Moves on to the next stretch of set bits. Start from a zeroed one.
static inline bool row_next_stretch(const BitRow *row, Stretch *stretch) {
    stretch->first = row_find(row, stretch->end, true);
    stretch->end = row_find(row, stretch->first, false);
    return stretch->first < MAX_GRID_CELLS;
}

#endif
