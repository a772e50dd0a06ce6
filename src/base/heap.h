// A binary min-heap of keys made by sort_key(), so that ties break by index.
#ifndef SORTIE_BASE_HEAP_H
#define SORTIE_BASE_HEAP_H

#include "base/array.h"
#include "base/sort.h"

typedef ARRAY(uint64_t) Heap;

static inline void heap_rise(Heap *heap, uint32_t place, uint64_t key) {
    for (; place > 0 && heap->items[(place - 1) / 2] > key; place = (place - 1) / 2)
        heap->items[place] = heap->items[(place - 1) / 2];
    heap->items[place] = key;
}

// False when memory runs out.
static inline bool heap_push(const sortie_host *host, Heap *heap, uint64_t key) {
    if (!ARRAY_RESERVE(host, *heap, (size_t)heap->count + 1))
        return false;
    heap_rise(heap, heap->count++, key);
    return true;
}

// The heap must not be empty. The hole sinks to the bottom first, which needs no unpredictable branch.
static inline uint64_t heap_pop(Heap *heap) {
    uint64_t *keys = heap->items, least = keys[0];
    uint32_t count = --heap->count, place = 0;
    for (uint32_t child = 1; child < count; child = 2 * place + 1) {
        child += keys[child + 1] < keys[child];
        keys[place] = keys[child];
        place = child;
    }
    if (place < count)
        heap_rise(heap, place, keys[count]);
    return least;
}

#endif
