#include "base/table.h"

#include <string.h>

enum { LEAST_CAPACITY = 16 };

bool srt_table_reserve(const sortie_host *host, Table *table, size_t count) {
    if (count <= table->capacity / 2)
        return true;
    if (count > UINT32_MAX / 4)
        return false;
    Table larger = {.capacity = LEAST_CAPACITY};
    while (larger.capacity / 2 < count)
        larger.capacity *= 2;
    larger.entries = ALLOCATE(host, TableEntry, larger.capacity);
    if (!larger.entries)
        return false;
    srt_table_clear(&larger);
    larger.count = table->count;
    for (uint32_t place = 0; place < table->capacity; place++)
        if (table->entries[place].value != TABLE_MISSING)
            *table_probe(&larger, table->entries[place].key) = table->entries[place];
    srt_release(host, table->entries);
    *table = larger;
    return true;
}

bool srt_table_set(const sortie_host *host, Table *table, uint64_t key, uint32_t value) {
    bool is_new = table_get(table, key) == TABLE_MISSING;
    if (!srt_table_reserve(host, table, (size_t)table->count + is_new))
        return false;
    *table_probe(table, key) = (TableEntry){key, value};
    table->count += is_new;
    return true;
}

// Later entries of the same cluster move back into the hole, so that no tombstones pile up.
void srt_table_remove(Table *table, uint64_t key) {
    if (table_get(table, key) == TABLE_MISSING)
        return;
    uint32_t mask = table->capacity - 1;
    uint32_t hole = (uint32_t)(table_probe(table, key) - table->entries);
    for (uint32_t next = (hole + 1) & mask; table->entries[next].value != TABLE_MISSING; next = (next + 1) & mask) {
        uint32_t home = table_home(table, table->entries[next].key);
        if (((next - home) & mask) >= ((next - hole) & mask)) {
            table->entries[hole] = table->entries[next];
            hole = next;
        }
    }
    table->entries[hole].value = TABLE_MISSING;
    table->count--;
}

void srt_table_clear(Table *table) {
    if (table->entries)
        memset(table->entries, 0xff, table->capacity * sizeof *table->entries);
    table->count = 0;
}

void srt_table_release(const sortie_host *host, Table *table) {
    srt_release(host, table->entries);
    *table = (Table){0};
}
