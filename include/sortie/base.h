// Types that every layer shares: errors, positions, and what the host lends the library.
//
// Units are metres, seconds and degrees; space is right-handed with Y up.
// A struct that starts with `size` must be filled by its init function first. Zero never means "default".
// Structs without it are plain values, and never change.
// A call that returns sortie_status takes an optional sortie_error last, and changes nothing when it fails.
#ifndef SORTIE_BASE_H
#define SORTIE_BASE_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SORTIE_VERSION "1.0.0"

// The SORTIE_VERSION of the library that is running, which for a shared one may not be that of these headers.
const char *sortie_library_get_version(void);

// Positions further than this from the origin on any axis are refused.
#define SORTIE_MAX_COORDINATE 1.0e7

typedef uint8_t sortie_bool;

typedef int32_t sortie_status;
enum {
    SORTIE_OK = 0,
    SORTIE_ERROR_ARGUMENT = 1,         // null, not finite, or out of range
    SORTIE_ERROR_MEMORY = 2,           // the host's allocator returned null
    SORTIE_ERROR_STALE_HANDLE = 3,     // the thing was removed, or never existed
    SORTIE_ERROR_LIMIT = 4,            // valid input that passes a documented limit
    SORTIE_ERROR_BUFFER_TOO_SMALL = 5, // the call reports the size that it needs
    SORTIE_ERROR_FORMAT = 6,           // stored bytes are damaged, cut short or of another kind
    SORTIE_ERROR_STATE = 7,            // the call does not apply to the thing as it is now
};

// In lower case with underscores, such as "ok" or "stale_handle". Like all such names, "unknown" for any other value.
const char *sortie_status_get_name(sortie_status status);

typedef struct sortie_error {
    sortie_status status;
    char message[252]; // names the field or limit at fault
} sortie_error;

typedef struct sortie_vec3 {
    double x, y, z;
} sortie_vec3;

typedef struct sortie_bounds {
    sortie_vec3 min, max;
} sortie_bounds;

// One piece of a batch. `worker` is below sortie_host.worker_count, and no two pieces of one batch that run at the same
// time may share it.
typedef void sortie_job(void *context, uint32_t index, uint32_t worker);

// Memory and threads, lent by the game. Whatever is created with a host keeps a copy of it.
typedef struct sortie_host {
    uint32_t size;
    uint32_t worker_count; // 1 by default
    void *user;            // passed to the four hooks

    // Returns memory aligned to 16 bytes, or null. `release` is `free` unless it is set too.
    // With job hooks, both are also called from jobs.
    void *(*allocate)(void *user, uint64_t bytes);
    void (*release)(void *user, void *memory);

    // `submit` starts job(context, index, worker) for each index below `count`, in any order, and returns a ticket.
    // `wait` is called once for each ticket and returns when the batch is done. Null by default: all runs inline.
    // A batch that rebuilds tiles stays open for some steps, while others come and go. No job submits or waits.
    void *(*submit)(void *user, sortie_job *job, void *context, uint32_t count);
    void (*wait)(void *user, void *ticket);

    sortie_bool portable_only; // keep off AVX2; results are the same either way
} sortie_host;

// malloc and free, and no threads. A null host stands for this one.
void sortie_host_init(sortie_host *host);

#ifdef __cplusplus
}
#endif
#endif
