// Growable arrays. A zeroed one is empty. The macros may evaluate `array` more than once.
#ifndef SORTIE_BASE_ARRAY_H
#define SORTIE_BASE_ARRAY_H

#include "base/host.h"

#define ARRAY(type)                                                                                                    \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        uint32_t count, capacity;                                                                                      \
    }

#define COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof((fixed_array)[0]))

// From a table of names, which may have gaps.
#define NAME_AT(names, index) ((uint32_t)(index) < COUNT_OF(names) && (names)[index] ? (names)[index] : "unknown")

// An item of a caller's array.
#define ITEM_AT(type, items, index, stride) ((type *)(void *)((char *)(items) + (size_t)(index) * (stride)))

#define ARRAY_ITEM_SIZE(array) (sizeof *(array).items) // NOLINT(bugprone-sizeof-expression): items may be pointers

// Returns the larger block, or on failure the old one with `capacity` unchanged.
void *srt_array_grow(const sortie_host *host, void *items, uint32_t *capacity, size_t needed, size_t item_size);

// These three are false when memory runs out, and leave the array as it was.
#define ARRAY_RESERVE(host, array, needed)                                                                             \
    ((size_t)(needed) <= (array).capacity ||                                                                           \
     ((array).items = srt_array_grow((host), (array).items, &(array).capacity, (needed), ARRAY_ITEM_SIZE(array)),      \
      (size_t)(needed) <= (array).capacity))
#define ARRAY_RESIZE(host, array, needed)                                                                              \
    (ARRAY_RESERVE(host, array, needed) && ((array).count = (uint32_t)(needed), true))
#define ARRAY_PUSH(host, array, ...)                                                                                   \
    (ARRAY_RESERVE(host, array, (size_t)(array).count + 1) &&                                                          \
     ((array).items[(array).count] = (__VA_ARGS__), (array).count++, true))

// Gives back the spare room of an array that is kept for long. False when memory runs out.
void *srt_array_trim(const sortie_host *host, void *items, uint32_t *capacity, uint32_t count, size_t item_size);
#define ARRAY_TRIM(host, array)                                                                                        \
    ((array).items = srt_array_trim((host), (array).items, &(array).capacity, (array).count, sizeof *(array).items),   \
     (array).capacity == (array).count)

#define ARRAY_RELEASE(host, array)                                                                                     \
    (srt_release((host), (array).items), (array).items = NULL, (array).count = (array).capacity = 0)
#define ARRAY_BYTES(array) ((uint64_t)(array).capacity * ARRAY_ITEM_SIZE(array))

#endif
