// Eight lanes of floats or integers: one AVX2 register, two 128-bit ones (SSE, NEON, WebAssembly), or plain C.
// Every operation is exactly rounded, so all three agree. A comparison gives -1 or 0 in each lane.
#ifndef SORTIE_BASE_SIMD_H
#define SORTIE_BASE_SIMD_H

#include <math.h>
#include <stdint.h>
#include <string.h>

enum { LANES = 8, ALL_LANES = (1 << LANES) - 1 };

#if !defined(__GNUC__) || defined(SORTIE_PLAIN_C)
#define SIMD_PARTS 8
typedef float FloatPart;
typedef int32_t IntPart;
#define SIMD_TRUTH(comparison) (-(int32_t)(comparison))
#define SIMD_CONVERT(part, type) ((type)(part))
#define SIMD_INLINE static inline
#else
#if defined(__AVX2__)
#include <immintrin.h>
#define SIMD_PARTS 1
#define SIMD_X86(name) _mm256_##name
#else
#define SIMD_PARTS 2
#if defined(__SSE2__)
#include <emmintrin.h>
#define SIMD_X86(name) _mm_##name
#endif
#endif
typedef float FloatPart __attribute__((vector_size(32 / SIMD_PARTS)));
typedef int32_t IntPart __attribute__((vector_size(32 / SIMD_PARTS)));
#define SIMD_TRUTH(comparison) (comparison)
#define SIMD_CONVERT(part, type) __builtin_convertvector(part, type)
// Unrolled and inlined with all of a sanitizer's checks, one kernel takes most of a minute to compile.
#ifdef SORTIE_SANITIZED
#define SIMD_INLINE static inline
#else
#define SIMD_INLINE static inline __attribute__((always_inline))
#endif
#endif

// For registers only: in memory keep plain arrays, which need no alignment, and load and store them.
typedef struct Floats {
    FloatPart part[SIMD_PARTS];
} Floats;

typedef struct Ints {
    IntPart part[SIMD_PARTS];
} Ints;

// Defines a function whose result is `expression` for each part `i`.
#define SIMD_DEFINE(type, name, parameters, expression)                                                                \
    SIMD_INLINE type name parameters {                                                                                 \
        type result;                                                                                                   \
        for (int i = 0; i < SIMD_PARTS; i++)                                                                           \
            result.part[i] = (expression);                                                                             \
        return result;                                                                                                 \
    }

#define SIMD_DEFINE_MEMORY(type, part_type, prefix, element)                                                           \
    SIMD_INLINE type prefix##_load(const element source[]) {                                                           \
        type result;                                                                                                   \
        for (size_t i = 0; i < SIMD_PARTS; i++) {                                                                      \
            part_type part;                                                                                            \
            memcpy(&part, source + i * (LANES / SIMD_PARTS), sizeof part);                                             \
            result.part[i] = part;                                                                                     \
        }                                                                                                              \
        return result;                                                                                                 \
    }                                                                                                                  \
    SIMD_INLINE void prefix##_store(element target[], type value) {                                                    \
        for (size_t i = 0; i < SIMD_PARTS; i++) {                                                                      \
            part_type part = value.part[i];                                                                            \
            memcpy(target + i * (LANES / SIMD_PARTS), &part, sizeof part);                                             \
        }                                                                                                              \
    }

SIMD_DEFINE_MEMORY(Floats, FloatPart, floats, float)
SIMD_DEFINE_MEMORY(Ints, IntPart, ints, int32_t)

// clang-format off
SIMD_DEFINE(Floats, floats_splat, (float value), value - (FloatPart){0})
SIMD_DEFINE(Floats, floats_add, (Floats a, Floats b), a.part[i] + b.part[i])
SIMD_DEFINE(Floats, floats_subtract, (Floats a, Floats b), a.part[i] - b.part[i])
SIMD_DEFINE(Floats, floats_multiply, (Floats a, Floats b), a.part[i] * b.part[i])
SIMD_DEFINE(Floats, floats_divide, (Floats a, Floats b), a.part[i] / b.part[i])
SIMD_DEFINE(Ints, floats_less, (Floats a, Floats b), SIMD_TRUTH(a.part[i] < b.part[i]))
SIMD_DEFINE(Ints, floats_less_or_equal, (Floats a, Floats b), SIMD_TRUTH(a.part[i] <= b.part[i]))
SIMD_DEFINE(Ints, floats_equal, (Floats a, Floats b), SIMD_TRUTH(a.part[i] == b.part[i]))
SIMD_DEFINE(Ints, floats_truncate, (Floats a), SIMD_CONVERT(a.part[i], IntPart)) // every lane must fit
SIMD_DEFINE(Floats, ints_to_floats, (Ints a), SIMD_CONVERT(a.part[i], FloatPart))

SIMD_DEFINE(Ints, ints_splat, (int32_t value), value - (IntPart){0})
SIMD_DEFINE(Ints, ints_add, (Ints a, Ints b), a.part[i] + b.part[i])
SIMD_DEFINE(Ints, ints_subtract, (Ints a, Ints b), a.part[i] - b.part[i])
SIMD_DEFINE(Ints, ints_and, (Ints a, Ints b), a.part[i] & b.part[i])
SIMD_DEFINE(Ints, ints_and_not, (Ints a, Ints b), a.part[i] & ~b.part[i])
SIMD_DEFINE(Ints, ints_or, (Ints a, Ints b), a.part[i] | b.part[i])
SIMD_DEFINE(Ints, ints_shift_left, (Ints a, int bits), a.part[i] << bits)
SIMD_DEFINE(Ints, ints_shift_right, (Ints a, int bits), a.part[i] >> bits)
SIMD_DEFINE(Ints, ints_less, (Ints a, Ints b), SIMD_TRUTH(a.part[i] < b.part[i]))
SIMD_DEFINE(Ints, ints_equal, (Ints a, Ints b), SIMD_TRUTH(a.part[i] == b.part[i]))
SIMD_DEFINE(Ints, ints_select, (Ints mask, Ints a, Ints b), (a.part[i] & mask.part[i]) | (b.part[i] & ~mask.part[i]))
// clang-format on

SIMD_INLINE Ints floats_bits(Floats a) {
    Ints result;
    memcpy(&result, &a, sizeof result);
    return result;
}

SIMD_INLINE Floats floats_from_bits(Ints a) {
    Floats result;
    memcpy(&result, &a, sizeof result);
    return result;
}

// `a` where the mask is set, else `b`.
SIMD_INLINE Floats floats_select(Ints mask, Floats a, Floats b) {
    return floats_from_bits(ints_select(mask, floats_bits(a), floats_bits(b)));
}

SIMD_INLINE Floats floats_absolute(Floats a) {
    return floats_from_bits(ints_and(floats_bits(a), ints_splat(INT32_MAX)));
}

// 0, 1, 2 and so on.
SIMD_INLINE Ints ints_lane_numbers(void) {
    static const int32_t numbers[LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    return ints_load(numbers);
}

// The opposite of ints_mask().
SIMD_INLINE Ints ints_from_mask(unsigned bits) {
    static const int32_t weights[LANES] = {1, 2, 4, 8, 16, 32, 64, 128};
    return ints_less(ints_splat(0), ints_and(ints_load(weights), ints_splat((int32_t)bits)));
}

// Minimum and maximum give `b` when either is NaN. ints_mask() gathers a comparison into one bit for each lane.
#ifdef SIMD_X86
SIMD_DEFINE(Floats, floats_min, (Floats a, Floats b), SIMD_X86(min_ps)(a.part[i], b.part[i]))
SIMD_DEFINE(Floats, floats_max, (Floats a, Floats b), SIMD_X86(max_ps)(a.part[i], b.part[i]))
SIMD_DEFINE(Floats, floats_sqrt, (Floats a), SIMD_X86(sqrt_ps)(a.part[i]))

SIMD_INLINE unsigned ints_mask(Ints mask) {
    unsigned bits = 0;
    for (int i = 0; i < SIMD_PARTS; i++)
        bits |= (unsigned)SIMD_X86(movemask_ps)((FloatPart)mask.part[i]) << (i * (LANES / SIMD_PARTS));
    return bits;
}
#else
SIMD_INLINE Floats floats_min(Floats a, Floats b) {
    return floats_select(floats_less(a, b), a, b);
}

SIMD_INLINE Floats floats_max(Floats a, Floats b) {
    return floats_select(floats_less(b, a), a, b);
}

SIMD_INLINE Floats floats_sqrt(Floats a) {
    float lanes[LANES];
    floats_store(lanes, a);
    for (int lane = 0; lane < LANES; lane++)
        lanes[lane] = sqrtf(lanes[lane]);
    return floats_load(lanes);
}

SIMD_INLINE unsigned ints_mask(Ints mask) {
    int32_t lanes[LANES];
    ints_store(lanes, mask);
    unsigned bits = 0;
    for (int lane = 0; lane < LANES; lane++)
        bits |= (unsigned)(lanes[lane] < 0) << lane;
    return bits;
}
#endif

#if SIMD_PARTS == 1
SIMD_DEFINE(Ints, ints_min, (Ints a, Ints b), (IntPart)_mm256_min_epi32((__m256i)a.part[i], (__m256i)b.part[i]))
SIMD_DEFINE(Ints, ints_max, (Ints a, Ints b), (IntPart)_mm256_max_epi32((__m256i)a.part[i], (__m256i)b.part[i]))
#else
SIMD_INLINE Ints ints_min(Ints a, Ints b) {
    return ints_select(ints_less(a, b), a, b);
}

SIMD_INLINE Ints ints_max(Ints a, Ints b) {
    return ints_select(ints_less(b, a), a, b);
}
#endif

// Each lane takes the next one's value; the last takes the first's.
SIMD_INLINE Ints ints_next_lanes(Ints a) {
#if SIMD_PARTS == 1
    return (Ints){
        {(IntPart)_mm256_permutevar8x32_epi32((__m256i)a.part[0], _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 0))}};
#else
    int32_t lanes[2 * LANES];
    ints_store(lanes, a);
    ints_store(lanes + LANES, a);
    return ints_load(lanes + 1);
#endif
}

SIMD_INLINE float floats_least_lane(Floats a) {
    float lanes[LANES];
    floats_store(lanes, a);
    for (int width = LANES / 2; width > 0; width /= 2)
        for (int lane = 0; lane < width; lane++)
            lanes[lane] = lanes[lane] < lanes[lane + width] ? lanes[lane] : lanes[lane + width];
    return lanes[0];
}

SIMD_INLINE float floats_greatest_lane(Floats a) {
    return -floats_least_lane(floats_subtract(floats_splat(0), a));
}

#endif
