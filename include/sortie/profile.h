// The profiler: what each step of a world asked for, and how long that took by the game's clock. It changes no result.
#ifndef SORTIE_PROFILE_H
#define SORTIE_PROFILE_H

#include <sortie/agent.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t sortie_request_kind;
enum {
    SORTIE_REQUEST_PATH = 0,
    SORTIE_REQUEST_BAKE = 1,  // of one tile, from corner to corner. Its time may have been spent on another thread
    SORTIE_REQUEST_RAY = 2,   // complete if clear, blocked, or pending if it went to the game's physics
    SORTIE_REQUEST_QUERY = 3, // for a position. Its time includes that of its rays
    SORTIE_REQUEST_KIND_COUNT = 4,
};

// In lower case, such as "path".
const char *sortie_request_kind_get_name(sortie_request_kind kind);

typedef struct sortie_request {
    uint32_t size;
    sortie_request_kind kind;
    sortie_outcome outcome;
    sortie_reason reason;
    sortie_actor actor;     // null if it was for nobody in particular
    sortie_terrain terrain; // null for a ray
    sortie_vec3 from, to;
    uint32_t nodes; // searched for a path; candidates of a query; polygons of a tile
    float start;    // seconds after the step began; negative for one that came before it
    float seconds;
} sortie_request;

void sortie_request_init(sortie_request *request);

// One step, with the requests made since the one before.
typedef struct sortie_frame {
    uint32_t size;
    sortie_bool timed, rays_timed; // where not, the seconds are zero
    double time;                   // the world's, when it ended
    double seconds;                // spent in sortie_world_step
    double kind_seconds[SORTIE_REQUEST_KIND_COUNT];
    uint32_t kind_counts[SORTIE_REQUEST_KIND_COUNT];
    uint32_t request_count, request_stride;
    const sortie_request *requests; // rays are listed only if timed
} sortie_frame;

void sortie_frame_init(sortie_frame *frame);

typedef struct sortie_tally {
    double mean_seconds, worst_seconds; // a frame
    double worst_time;                  // when the slowest frame was
    double mean_requests;
    uint32_t most_requests;
} sortie_tally;

typedef struct sortie_totals {
    uint32_t size;
    uint32_t frame_count;
    sortie_tally step, kinds[SORTIE_REQUEST_KIND_COUNT];
} sortie_totals;

void sortie_totals_init(sortie_totals *totals);
sortie_status sortie_totals_add(sortie_totals *totals, const sortie_frame *frame, sortie_error *error);

typedef struct sortie_profile_settings {
    uint32_t size;
    sortie_bool rays; // set by default: time and list each ray, which takes two readings of the clock
    void *user;

    // Seconds since any moment; null to count only. Jobs that bake call it too, so it must be safe on any thread, and
    // stay so for as long as the world's maps live.
    double (*clock)(void *user);

    // Optional, for the game's own profiler: called round each stage of a step, on the thread that steps, properly
    // nested. Names are static.
    void (*begin_zone)(void *user, const char *name);
    void (*end_zone)(void *user);
} sortie_profile_settings;

void sortie_profile_settings_init(sortie_profile_settings *settings);

// Starts the totals afresh. Null stops the profiler.
sortie_status sortie_profile_configure(sortie_world *world, const sortie_profile_settings *settings,
                                       sortie_error *error);

// These two need the profiler or a recording to be running. The frame's requests last until the next step.
sortie_status sortie_profile_get_frame(const sortie_world *world, sortie_frame *frame, sortie_error *error);
sortie_status sortie_profile_get_totals(const sortie_world *world, sortie_totals *totals, sortie_error *error);

// Counts one of the game's own queries with the next step. Does nothing while neither is running.
sortie_status sortie_profile_add_request(sortie_world *world, const sortie_request *request, sortie_error *error);

#ifdef __cplusplus
}
#endif
#endif
