#include "base/pool.h"

#include <string.h>

static bool reserve_slots(const sortie_host *host, Pool *pool, size_t slots) {
    return ARRAY_RESERVE(host, pool->generations, slots) && ARRAY_RESERVE(host, pool->bytes, slots * pool->item_size);
}

bool srt_pool_reserve(const sortie_host *host, Pool *pool, uint32_t extra) {
    return reserve_slots(host, pool, (size_t)pool->live_count + extra);
}

void *srt_pool_add(const sortie_host *host, Pool *pool, uint64_t *id) {
    if (!srt_pool_reserve(host, pool, 1))
        return NULL;
    uint32_t slot = pool->first_free;
    while (slot < pool_slot_count(pool) && pool_at(pool, slot))
        slot++;
    if (slot == pool_slot_count(pool))
        pool->generations.items[pool->generations.count++] = 0;
    pool->generations.items[slot]++;
    pool->first_free = slot + 1;
    pool->live_count++;
    *id = pool_id_at(pool, slot);
    return memset(pool->bytes.items + (size_t)slot * pool->item_size, 0, pool->item_size);
}

void srt_pool_remove(Pool *pool, uint64_t id) {
    if (!pool_get(pool, id))
        return;
    uint32_t slot = pool_slot_of(id);
    pool->generations.items[slot]++;
    pool->live_count--;
    if (slot < pool->first_free)
        pool->first_free = slot;
}

void srt_pool_undo_add(Pool *pool, uint64_t id) {
    uint32_t slot = pool_slot_of(id);
    srt_pool_remove(pool, id);
    pool->generations.items[slot] -= 2;
    if (pool->generations.items[slot] == 0 && slot + 1 == pool_slot_count(pool))
        pool->generations.count--;
}

void srt_pool_release(const sortie_host *host, Pool *pool) {
    ARRAY_RELEASE(host, pool->generations);
    ARRAY_RELEASE(host, pool->bytes);
    *pool = pool_make(pool->item_size);
}

void srt_pool_write_slots(const Pool *pool, Writer *writer) {
    srt_write_u32(writer, pool_slot_count(pool));
    for (uint32_t slot = 0; slot < pool_slot_count(pool); slot++)
        srt_write_u32(writer, pool->generations.items[slot]);
}

bool srt_pool_read_slots(const sortie_host *host, Pool *pool, Reader *reader) {
    uint32_t count = srt_read_count(reader, sizeof(uint32_t));
    if (count == 0)
        return true;
    if (!reserve_slots(host, pool, count))
        return false;
    memset(pool->bytes.items, 0, (size_t)count * pool->item_size);
    pool->generations.count = count;
    for (uint32_t slot = 0; slot < count; slot++) {
        pool->generations.items[slot] = srt_read_u32(reader);
        pool->live_count += pool->generations.items[slot] & 1;
    }
    return true;
}
