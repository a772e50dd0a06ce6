// Reporting errors, and the argument checks that public functions share.
#ifndef SORTIE_BASE_ERROR_H
#define SORTIE_BASE_ERROR_H

#include <sortie/base.h>

#include <stddef.h>

#if defined(__GNUC__)
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index)
#endif

void srt_error_set(sortie_error *error, sortie_status status, const char *format, ...) PRINTF_LIKE(3);

// Fills `error` and evaluates to `status`. A macro, so that compilers and analysers see which status is returned.
#define FAIL(error, status, ...) (srt_error_set((error), (status), __VA_ARGS__), (sortie_status)(status))
#define FAIL_MEMORY(error) FAIL((error), SORTIE_ERROR_MEMORY, "out of memory")

// Passes a failure on to the caller.
#define TRY(call)                                                                                                      \
    do {                                                                                                               \
        sortie_status try_status = (call);                                                                             \
        if (try_status != SORTIE_OK)                                                                                   \
            return try_status;                                                                                         \
    } while (0)

#define CHECK_POINTER(pointer, error)                                                                                  \
    ((pointer) ? SORTIE_OK : FAIL((error), SORTIE_ERROR_ARGUMENT, "%s is null", #pointer))

// Checks that a sized struct is there and went through its init function.
#define CHECK_STRUCT(pointer, error)                                                                                   \
    ((pointer) && (pointer)->size == sizeof *(pointer)                                                                 \
         ? SORTIE_OK                                                                                                   \
         : (srt_blame_struct(#pointer, (pointer), sizeof *(pointer), (error)), (sortie_status)SORTIE_ERROR_ARGUMENT))

void srt_blame_struct(const char *name, const void *sized, size_t known_size, sortie_error *error);

// The same for the first of an array of them, and the bytes from one to the next.
#define CHECK_ARRAY(items, stride, error)                                                                              \
    (CHECK_STRUCT(items, error) == SORTIE_OK ? srt_check_stride((stride), sizeof *(items), (error))                    \
                                             : SORTIE_ERROR_ARGUMENT)

sortie_status srt_check_stride(uint32_t stride, size_t size, sortie_error *error);

// NaN is outside every range.
sortie_status srt_check_range(const char *name, double value, double least, double most, sortie_error *error);
sortie_status srt_check_position(const char *name, sortie_vec3 position, sortie_error *error);

#endif
