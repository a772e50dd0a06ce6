#include "tools/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *memory_require(void *memory) {
    if (!memory) {
        fputs("sortie: out of memory\n", stderr);
        exit(2);
    }
    return memory;
}

void *memory_allocate(size_t count, size_t item_size) {
    return memory_require(calloc(count ? count : 1, item_size));
}

char *memory_copy_text(const char *text) {
    return memory_require(strdup(text));
}

// The capacity is not stored: it is the least power of two that holds the count.
void *memory_grow(void *items, size_t count, size_t item_size) {
    if (items && (count & (count - 1)))
        return items;
    size_t capacity = count ? 2 * count : 1;
    return memory_require(capacity <= SIZE_MAX / item_size ? realloc(items, capacity * item_size) : NULL);
}
