#include "base/array.h"

#include <string.h>

enum { LEAST_CAPACITY = 8 };

void *srt_array_grow(const sortie_host *host, void *items, uint32_t *capacity, size_t needed, size_t item_size) {
    uint64_t wanted = (uint64_t)*capacity + *capacity / 2;
    if (wanted < needed)
        wanted = needed;
    if (wanted < LEAST_CAPACITY)
        wanted = LEAST_CAPACITY;
    if (wanted > UINT32_MAX)
        return items;
    void *larger = srt_allocate(host, (size_t)wanted, item_size);
    if (!larger)
        return items;
    if (items)
        memcpy(larger, items, *capacity * item_size);
    srt_release(host, items);
    *capacity = (uint32_t)wanted;
    return larger;
}
