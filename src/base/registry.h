// What one layer keeps about some of the things that have handles: packed items, each starting with its 64-bit id.
// Their order follows from the order of adding and removing alone. Pointers last until either.
#ifndef SORTIE_BASE_REGISTRY_H
#define SORTIE_BASE_REGISTRY_H

#include "base/array.h"
#include "base/table.h"

typedef struct Registry {
    ARRAY(unsigned char) bytes;
    Table indices;
    uint32_t item_size, count;
} Registry;

static inline Registry registry_make(size_t item_size) {
    return (Registry){.item_size = (uint32_t)item_size};
}

static inline void *registry_at(const Registry *registry, uint32_t index) {
    return registry->bytes.items + (size_t)index * registry->item_size;
}

// Null if it is not there.
static inline void *registry_get(const Registry *registry, uint64_t id) {
    uint32_t index = table_get(&registry->indices, id);
    return index == TABLE_MISSING ? NULL : registry_at(registry, index);
}

// Makes sure that the next `extra` adds succeed.
bool srt_registry_reserve(const sortie_host *host, Registry *registry, uint32_t extra);

// An item that is zero but for its id, which must be new. Null when memory runs out.
void *srt_registry_add(const sortie_host *host, Registry *registry, uint64_t id);

// The item with that id, which is added if need be.
void *srt_registry_enter(const sortie_host *host, Registry *registry, uint64_t id);

// The last item takes its place. An id that is not there is ignored.
void srt_registry_remove(Registry *registry, uint64_t id);
void srt_registry_release(const sortie_host *host, Registry *registry);

#endif
