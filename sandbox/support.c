#include "sandbox/support.h"

#include <stdarg.h>
#include <stdio.h>

void sandbox_describe(sortie_error *error, sortie_status status, const char *format, ...) {
    if (!error)
        return;
    error->status = status;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

// Knuth's MMIX generator, with its high bits folded down so that neighbouring seeds are unrelated.
double random_draw(uint64_t *state, double least, double most) {
    const uint64_t multiplier = UINT64_C(6364136223846793005), increment = UINT64_C(1442695040888963407);
    *state = *state * multiplier + increment;
    uint64_t bits = (*state ^ *state >> 32) * multiplier;
    bits = (bits ^ bits >> 32) * multiplier;
    return least + (most - least) * (double)(bits >> 11) * 0x1p-53;
}
