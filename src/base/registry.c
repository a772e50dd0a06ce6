#include "base/registry.h"

#include <string.h>

bool srt_registry_reserve(const sortie_host *host, Registry *registry, uint32_t extra) {
    size_t count = (size_t)registry->count + extra;
    return ARRAY_RESERVE(host, registry->bytes, count * registry->item_size) &&
           srt_table_reserve(host, &registry->indices, count);
}

void *srt_registry_add(const sortie_host *host, Registry *registry, uint64_t id) {
    if (!srt_registry_reserve(host, registry, 1) || !srt_table_set(host, &registry->indices, id, registry->count))
        return NULL;
    void *item = registry_at(registry, registry->count++);
    registry->bytes.count += registry->item_size;
    memset(item, 0, registry->item_size);
    memcpy(item, &id, sizeof id);
    return item;
}

void *srt_registry_enter(const sortie_host *host, Registry *registry, uint64_t id) {
    void *item = registry_get(registry, id);
    return item ? item : srt_registry_add(host, registry, id);
}

void srt_registry_remove(Registry *registry, uint64_t id) {
    uint32_t index = table_get(&registry->indices, id);
    if (index == TABLE_MISSING)
        return;
    const uint64_t *last = registry_at(registry, --registry->count);
    registry->bytes.count -= registry->item_size;
    table_probe(&registry->indices, *last)->value = index;
    memmove(registry_at(registry, index), last, registry->item_size);
    srt_table_remove(&registry->indices, id);
}

void srt_registry_release(const sortie_host *host, Registry *registry) {
    ARRAY_RELEASE(host, registry->bytes);
    srt_table_release(host, &registry->indices);
    registry->count = 0;
}
