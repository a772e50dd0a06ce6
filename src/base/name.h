// Short names that users give to things, kept in arrays of a fixed size.
#ifndef SORTIE_BASE_NAME_H
#define SORTIE_BASE_NAME_H

#include "base/error.h"
#include "base/random.h"

#include <string.h>

// Never zero.
static inline uint64_t name_hash(const char *name) {
    uint64_t hash = 0;
    for (; *name; name++)
        hash = hash_combine(hash, (unsigned char)*name);
    return hash | 1;
}

// The name must fit. The rest of the array is zeroed.
static inline void name_copy(char *copy, size_t size, const char *name) {
    size_t length = strlen(name);
    memmove(copy, name, length + 1);
    memset(copy + length, 0, size - length);
}

// That the name is there, is not empty, and ends within `size` bytes.
static inline sortie_status name_check(const char *field, const char *name, size_t size, sortie_error *error) {
    size_t length = 0;
    while (name && length < size && name[length])
        length++;
    if (length == 0 || length == size)
        return FAIL(error, SORTIE_ERROR_ARGUMENT, "%s must have from 1 to %u bytes", field, (unsigned)size - 1);
    return SORTIE_OK;
}

#endif
