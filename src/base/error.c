#include "base/error.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

void srt_error_set(sortie_error *error, sortie_status status, const char *format, ...) {
    if (!error)
        return;
    error->status = status;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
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
