// Hashing and seeded random streams, both on the SplitMix64 mixer (Steele, Lea and Flood, 2014).
#ifndef SORTIE_BASE_RANDOM_H
#define SORTIE_BASE_RANDOM_H

#include <stdint.h>

#define GOLDEN_GAMMA UINT64_C(0x9e3779b97f4a7c15)

static inline uint64_t hash_mix(uint64_t value) {
    value = (value ^ value >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    value = (value ^ value >> 27) * UINT64_C(0x94d049bb133111eb);
    return value ^ value >> 31;
}

static inline uint64_t hash_combine(uint64_t hash, uint64_t value) {
    return hash_mix((hash + GOLDEN_GAMMA) ^ value);
}

typedef struct Random {
    uint64_t state;
} Random;

static inline Random random_make(uint64_t seed) {
    return (Random){hash_mix(seed)};
}

static inline uint64_t random_next(Random *random) {
    random->state += GOLDEN_GAMMA;
    return hash_mix(random->state);
}

// From 0 up to, but not including, 1.
static inline double random_unit(Random *random) {
    return (double)(random_next(random) >> 11) * 0x1p-53;
}

static inline double random_between(Random *random, double least, double most) {
    return least + (most - least) * random_unit(random);
}

static inline uint32_t random_below(Random *random, uint32_t bound) {
    return (uint32_t)((random_next(random) >> 32) * bound >> 32);
}

#endif
