// Memory for tools. Unlike the library they cannot carry on without it, so running out ends the program.
#ifndef SORTIE_TOOLS_MEMORY_H
#define SORTIE_TOOLS_MEMORY_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// These never return null; release the result with free(). New memory from memory_allocate is zeroed.
__attribute__((returns_nonnull)) void *memory_allocate(size_t count, size_t item_size);
__attribute__((returns_nonnull)) char *memory_copy_text(const char *text);

// For memory from elsewhere: returns it, unless it is null.
__attribute__((returns_nonnull)) void *memory_require(void *memory);

// Makes room for one more item after `count` in a block that only this function has ever sized.
__attribute__((returns_nonnull)) void *memory_grow(void *items, size_t count, size_t item_size);

// A list starts zeroed, and is released with free(list.items).
#define LIST(Type)                                                                                                     \
    struct {                                                                                                           \
        Type *items;                                                                                                   \
        size_t count;                                                                                                  \
    }

#define LIST_APPEND(list, ...)                                                                                         \
    do {                                                                                                               \
        (list).items = memory_grow((list).items, (list).count, sizeof(__typeof__(*(list).items)));                     \
        (list).items[(list).count] = (__VA_ARGS__);                                                                    \
        (list).count++;                                                                                                \
    } while (0)

#ifdef __cplusplus
}
#endif
#endif
