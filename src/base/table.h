// A hash table from 64-bit keys to 32-bit values. A zeroed one is empty. It has no order, and so no iteration.
#ifndef SORTIE_BASE_TABLE_H
#define SORTIE_BASE_TABLE_H

#include "base/host.h"
#include "base/random.h"

#define TABLE_MISSING UINT32_MAX

typedef struct TableEntry {
    uint64_t key;
    uint32_t value; // TABLE_MISSING in an empty entry
} TableEntry;

typedef struct Table {
    TableEntry *entries;
    uint32_t count, capacity;
} Table;

static inline uint32_t table_home(const Table *table, uint64_t key) {
    return (uint32_t)((key ^ key >> 29) * GOLDEN_GAMMA >> 32) & (table->capacity - 1);
}

// The key's entry, or the empty one where it would go.
static inline TableEntry *table_probe(const Table *table, uint64_t key) {
    uint32_t place = table_home(table, key);
    while (table->entries[place].value != TABLE_MISSING && table->entries[place].key != key)
        place = (place + 1) & (table->capacity - 1);
    return &table->entries[place];
}

static inline uint32_t table_get(const Table *table, uint64_t key) {
    return table->count ? table_probe(table, key)->value : TABLE_MISSING;
}

// Makes room for `count` keys in all. This and `set` are false when memory runs out.
bool srt_table_reserve(const sortie_host *host, Table *table, size_t count);
bool srt_table_set(const sortie_host *host, Table *table, uint64_t key, uint32_t value);
void srt_table_remove(Table *table, uint64_t key);
void srt_table_clear(Table *table);
void srt_table_release(const sortie_host *host, Table *table);

#endif
