// Small helpers for the sandbox, which may not use the library's private ones. All round alike on every machine.
#ifndef SORTIE_SANDBOX_SUPPORT_H
#define SORTIE_SANDBOX_SUPPORT_H

#include <sortie/map.h>

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#define SANDBOX_TRY(call)                                                                                              \
    do {                                                                                                               \
        sortie_status tried = (call);                                                                                  \
        if (tried != SORTIE_OK)                                                                                        \
            return tried;                                                                                              \
    } while (0)

// `error` may be null.
#ifdef __GNUC__
__attribute__((format(printf, 3, 4)))
#endif
void sandbox_describe(sortie_error *error, sortie_status status, const char *format, ...);

#define SANDBOX_FAIL(error, status, ...) (sandbox_describe(error, status, __VA_ARGS__), (status))
#define SANDBOX_NO_MEMORY(error) SANDBOX_FAIL(error, SORTIE_ERROR_MEMORY, "out of memory")

static inline sortie_vec3 advanced(sortie_vec3 from, sortie_vec3 direction, double amount) {
    return (sortie_vec3){from.x + direction.x * amount, from.y + direction.y * amount, from.z + direction.z * amount};
}

static inline sortie_vec3 scaled(sortie_vec3 vector, double factor) {
    return advanced((sortie_vec3){0, 0, 0}, vector, factor);
}

static inline sortie_vec3 offset_between(sortie_vec3 from, sortie_vec3 to) {
    return advanced(to, from, -1);
}

// Seen from above.
static inline double level_length(sortie_vec3 vector) {
    return sqrt(vector.x * vector.x + vector.z * vector.z);
}

static inline double distance_between(sortie_vec3 from, sortie_vec3 to) {
    sortie_vec3 offset = offset_between(from, to);
    return sqrt(offset.x * offset.x + offset.y * offset.y + offset.z * offset.z);
}

static inline sortie_location location_at(sortie_vec3 position) {
    return (sortie_location){position, {0}};
}

// The next number of the stream whose state is given. Any state will do as a seed.
double random_draw(uint64_t *state, double least, double most);

#endif
