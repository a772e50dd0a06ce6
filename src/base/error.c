#include "base/error.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MOST_GROWTH = 1024 }; // bytes; a size further beyond the known one is taken for leftovers in memory

void srt_error_set(sortie_error *error, sortie_status status, const char *format, ...) {
    if (!error)
        return;
    error->status = status;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void srt_blame_struct(const char *name, const void *sized, size_t known_size, sortie_error *error) {
    uint32_t size = 0;
    if (sized)
        memcpy(&size, sized, sizeof size);
    if (!sized)
        srt_error_set(error, SORTIE_ERROR_ARGUMENT, "%s is null", name);
    else if (size > known_size && size <= known_size + MOST_GROWTH && size % sizeof size == 0)
        srt_error_set(error, SORTIE_ERROR_ARGUMENT,
                      "%s has %u bytes, and Sortie " SORTIE_VERSION
                      " knows %u: the program was built against newer headers, "
                      "or left out the init function",
                      name, (unsigned)size, (unsigned)known_size);
    else
        srt_error_set(error, SORTIE_ERROR_ARGUMENT, "%s was not filled by its init function", name);
}

sortie_status srt_check_range(const char *name, double value, double least, double most, sortie_error *error) {
    if (value >= least && value <= most)
        return SORTIE_OK;
    return FAIL(error, SORTIE_ERROR_ARGUMENT, "%s is %g, but must be from %g to %g", name, value, least, most);
}

sortie_status srt_check_position(const char *name, sortie_vec3 position, sortie_error *error) {
    if (fabs(position.x) <= SORTIE_MAX_COORDINATE && fabs(position.y) <= SORTIE_MAX_COORDINATE &&
        fabs(position.z) <= SORTIE_MAX_COORDINATE)
        return SORTIE_OK;
    return FAIL(error, SORTIE_ERROR_ARGUMENT, "%s is (%g, %g, %g), but must be finite and within %g m of the origin",
                name, position.x, position.y, position.z, SORTIE_MAX_COORDINATE);
}

sortie_status srt_check_stride(uint32_t stride, size_t size, sortie_error *error) {
    // A struct that holds a double or a pointer is a whole number of them long.
    size_t alignment = size % _Alignof(double) == 0 ? _Alignof(double) : _Alignof(uint32_t);
    if (stride < size || stride % alignment != 0)
        return FAIL(error, SORTIE_ERROR_ARGUMENT, "stride is %u: it must keep items of %u bytes apart and aligned",
                    stride, (unsigned)size);
    return SORTIE_OK;
}
