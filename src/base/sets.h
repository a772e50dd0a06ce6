// Disjoint sets over an array of parents. A parent is never above its child, so the lowest member is the root.
#ifndef SORTIE_BASE_SETS_H
#define SORTIE_BASE_SETS_H

#include <stdint.h>

static inline void sets_start(uint32_t *parents, uint32_t count) {
    for (uint32_t member = 0; member < count; member++)
        parents[member] = member;
}

static inline uint32_t sets_find(uint32_t *parents, uint32_t member) {
    for (; parents[member] != member; member = parents[member])
        parents[member] = parents[parents[member]];
    return member;
}

static inline void sets_join(uint32_t *parents, uint32_t a, uint32_t b) {
    a = sets_find(parents, a);
    b = sets_find(parents, b);
    parents[a > b ? a : b] = a > b ? b : a;
}

// Puts the number of its set in each member's place, and returns how many sets there are.
static inline uint32_t sets_number(uint32_t *parents, uint32_t count) {
    uint32_t sets = 0;
    for (uint32_t member = 0; member < count; member++)
        parents[member] = parents[member] == member ? sets++ : parents[parents[member]];
    return sets;
}

#endif
