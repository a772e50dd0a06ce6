// Sorting whose result does not depend on the C library.
#ifndef SORTIE_BASE_SORT_H
#define SORTIE_BASE_SORT_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

// Ascending and in place. To sort records, put the key in the high bits and the record's index in the low bits, which
// also breaks ties.
void srt_sort_keys(uint64_t *keys, size_t count);

// Of sorted keys: the place of the first that is not below `key`.
static inline uint32_t count_keys_below(const uint64_t *keys, uint32_t count, uint64_t key) {
    uint32_t low = 0, high = count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (keys[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// A key that orders by `value`, then by `index`.
static inline uint64_t sort_key(float value, uint32_t index) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits ^= bits >> 31 ? UINT32_MAX : UINT32_C(1) << 31;
    return (uint64_t)bits << 32 | index;
}

static inline float sort_key_value(uint64_t key) {
    uint32_t bits = (uint32_t)(key >> 32);
    bits ^= bits >> 31 ? UINT32_C(1) << 31 : UINT32_MAX;
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint32_t sort_key_index(uint64_t key) {
    return (uint32_t)key;
}

#endif
