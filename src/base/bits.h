// Counting bits, and hints to the processor.
#ifndef SORTIE_BASE_BITS_H
#define SORTIE_BASE_BITS_H

#include <stdint.h>

// The index of the lowest set bit. `word` must not be zero.
static inline int bits_lowest(uint64_t word) {
#if defined(__GNUC__) && !defined(SORTIE_PLAIN_C)
    return __builtin_ctzll(word);
#else
    int index = 0;
    for (int width = 32; width > 0; width /= 2)
        if (!(word >> index & ((UINT64_C(1) << width) - 1)))
            index += width;
    return index;
#endif
}

// Asks for memory that will be read soon.
#if defined(__GNUC__) && !defined(SORTIE_PLAIN_C)
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define PREFETCH(address) ((void)(address))
#endif

#endif
