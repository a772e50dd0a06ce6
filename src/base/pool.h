// Items behind generational handles. An id is the slot's generation in the high half and its index in the low half;
// generations are odd while the slot is in use, so zero is never a live id.
#ifndef SORTIE_BASE_POOL_H
#define SORTIE_BASE_POOL_H

#include "base/array.h"
#include "base/stream.h"

typedef struct Pool {
    ARRAY(uint32_t) generations; // its count is the number of slots, in use or not
    ARRAY(unsigned char) bytes;
    uint32_t item_size;
    uint32_t live_count;
    uint32_t first_free; // no slot below this is free
} Pool;

static inline Pool pool_make(size_t item_size) {
    return (Pool){.item_size = (uint32_t)item_size};
}

static inline uint32_t pool_slot_count(const Pool *pool) {
    return pool->generations.count;
}

static inline uint32_t pool_slot_of(uint64_t id) {
    return (uint32_t)id;
}

static inline uint64_t pool_id_at(const Pool *pool, uint32_t slot) {
    return (uint64_t)pool->generations.items[slot] << 32 | slot;
}

// Null for a free slot. Pointers last until the next add.
static inline void *pool_at(const Pool *pool, uint32_t slot) {
    return pool->generations.items[slot] & 1 ? pool->bytes.items + (size_t)slot * pool->item_size : NULL;
}

// Null for a stale id.
static inline void *pool_get(const Pool *pool, uint64_t id) {
    uint32_t slot = pool_slot_of(id);
    return slot < pool_slot_count(pool) && pool_id_at(pool, slot) == id ? pool_at(pool, slot) : NULL;
}

// Makes sure that the next `extra` adds succeed.
bool srt_pool_reserve(const sortie_host *host, Pool *pool, uint32_t extra);

// A zeroed item in the lowest free slot, or null when memory runs out.
void *srt_pool_add(const sortie_host *host, Pool *pool, uint64_t *id);
void srt_pool_remove(Pool *pool, uint64_t id);
// Takes back the latest add, so that a failed call leaves no trace in later handles.
void srt_pool_undo_add(Pool *pool, uint64_t id);
void srt_pool_release(const sortie_host *host, Pool *pool);

// These store the slots, so that handles outlast a save. The owner stores the live items, which are read back zeroed.
// Reading goes into an empty pool, and is false only when memory runs out.
void srt_pool_write_slots(const Pool *pool, Writer *writer);
bool srt_pool_read_slots(const sortie_host *host, Pool *pool, Reader *reader);

#endif
