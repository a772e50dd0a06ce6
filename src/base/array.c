#include "base/array.h"

#include <string.h>

enum { LEAST_CAPACITY = 8 };

static void *move_items(const sortie_host *host, void *items, uint32_t *capacity, uint32_t wanted, size_t item_size) {
    void *block = srt_allocate(host, wanted, item_size);
    if (!block)
        return items;
    if (items)
        memcpy(block, items, (wanted < *capacity ? wanted : *capacity) * item_size);
    srt_release(host, items);
    *capacity = wanted;
    return block;
}

void *srt_array_grow(const sortie_host *host, void *items, uint32_t *capacity, size_t needed, size_t item_size) {
    uint64_t wanted = (uint64_t)*capacity + *capacity / 2;
    if (wanted < needed)
        wanted = needed;
    if (wanted < LEAST_CAPACITY)
        wanted = LEAST_CAPACITY;
    if (wanted > UINT32_MAX)
        return items;
    return move_items(host, items, capacity, (uint32_t)wanted, item_size);
}

void *srt_array_trim(const sortie_host *host, void *items, uint32_t *capacity, uint32_t count, size_t item_size) {
    return count < *capacity ? move_items(host, items, capacity, count, item_size) : items;
}
