// Hashes of exact bits: equal only for the very same numbers.
#ifndef SORTIE_BASE_HASH_H
#define SORTIE_BASE_HASH_H

#include "base/maths.h"
#include "base/random.h"

#include <string.h>

static inline uint64_t hash_number(uint64_t hash, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return hash_combine(hash, bits);
}

static inline uint64_t hash_point(uint64_t hash, Vec3 point) {
    return hash_number(hash_number(hash_number(hash, point.x), point.y), point.z);
}

#endif
