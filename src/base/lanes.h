// Gathering the chosen lanes of a vector without a branch, where the instruction set allows.
#ifndef SORTIE_BASE_LANES_H
#define SORTIE_BASE_LANES_H

#include "base/simd.h"

// lanes_pack_reversed() writes the values whose bits are set in `chosen`, the highest lane first, and returns their
// number. It may overwrite all LANES of `target`.
#if defined(__AVX2__) && SIMD_PARTS == 1

// For each set of lanes their numbers, four bits each, with the highest lowest.
#define LANE_APPEND(order, set, lane) ((order) << 4 * ((set) >> (lane)&1) | (lane) * ((set) >> (lane)&1))
#define LANE_APPEND_2(order, set, lane) LANE_APPEND(LANE_APPEND(order, set, lane), set, (lane) + 1)
#define LANE_APPEND_4(order, set, lane) LANE_APPEND_2(LANE_APPEND_2(order, set, lane), set, (lane) + 2)
#define LANE_ORDER(set) LANE_APPEND_4(LANE_APPEND_4(0U, set, 0), set, 4)
#define LANE_ORDERS_4(set) LANE_ORDER(set), LANE_ORDER((set) + 1), LANE_ORDER((set) + 2), LANE_ORDER((set) + 3)
#define LANE_ORDERS_16(set)                                                                                            \
    LANE_ORDERS_4(set), LANE_ORDERS_4((set) + 4), LANE_ORDERS_4((set) + 8), LANE_ORDERS_4((set) + 12)
#define LANE_ORDERS_64(set)                                                                                            \
    LANE_ORDERS_16(set), LANE_ORDERS_16((set) + 16), LANE_ORDERS_16((set) + 32), LANE_ORDERS_16((set) + 48)

SIMD_INLINE size_t lanes_pack_reversed(uint32_t target[LANES], const uint32_t values[LANES], unsigned chosen) {
    static const uint32_t orders[] = {LANE_ORDERS_64(0), LANE_ORDERS_64(64), LANE_ORDERS_64(128), LANE_ORDERS_64(192)};
    __m256i order =
        _mm256_srlv_epi32(_mm256_set1_epi32((int)orders[chosen]), _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
    _mm256_storeu_si256((__m256i *)target,
                        _mm256_permutevar8x32_epi32(_mm256_loadu_si256((const __m256i *)values), order));
    return (size_t)_mm_popcnt_u32(chosen);
}
#else
SIMD_INLINE size_t lanes_pack_reversed(uint32_t target[LANES], const uint32_t values[LANES], unsigned chosen) {
    size_t count = 0;
    for (int lane = LANES - 1; lane >= 0; lane--) {
        target[count] = values[lane];
        count += chosen >> lane & 1;
    }
    return count;
}
#endif

#endif
