// Recordings: the states that a world went through, for the debugger, the profiler and telemetry. They hold no calls,
// so playing one back needs neither the game nor the release that made it.
#ifndef SORTIE_RECORDING_H
#define SORTIE_RECORDING_H

#include <sortie/debug.h>
#include <sortie/profile.h>

#ifdef __cplusplus
extern "C" {
#endif

// Events and requests are kept as they happen, and the rest at these intervals, or with every step if those are zero.
typedef struct sortie_recorder_settings {
    uint32_t size;
    sortie_bool with_maps;     // set by default: a copy of each map is made at the start, and its changes are kept
    sortie_bool with_geometry; // set by default: the copies hold their shapes
    sortie_bool with_layers;   // set by default. Without them a recording still serves for telemetry and profiles
    float figure_interval;     // 0.1 seconds: where the bodies are
    float layer_interval;      // 1 second: what each knows and intends, which is also kept when it has an event
    uint32_t most_candidates;  // 24: the best of each position query. More than 64 keeps all, which costs far more

    // For the last minute only, set this to 60. What is older is dropped, half as much again at a time.
    float keep_seconds;  // unlimited (infinite) by default
    uint64_t most_bytes; // unlimited by default. The oldest is dropped to stay near it; the maps' copies do not count
} sortie_recorder_settings;

void sortie_recorder_settings_init(sortie_recorder_settings *settings);

// Records each step from now on, to memory, in place of any recording so far. `settings` may be null.
sortie_status sortie_recorder_start(sortie_world *world, const sortie_recorder_settings *settings, sortie_error *error);
void sortie_recorder_stop(sortie_world *world); // and frees it

// Sets `size` to the bytes needed, and writes them unless `bytes` is null. The recording goes on.
sortie_status sortie_recorder_save(const sortie_world *world, void *bytes, uint64_t capacity, uint64_t *size,
                                   sortie_error *error);

// One of the library's events or of the game's own.
typedef struct sortie_incident {
    uint32_t size;
    double time;               // only read
    const char *name;          // such as "shot"
    const char *reason;        // empty by default
    sortie_actor actor, other; // either may be null
    sortie_vec3 from, to;      // equal unless it runs along a line
} sortie_incident;

void sortie_incident_init(sortie_incident *incident);

// Adds the game's own to the last step. Does nothing while the world is not being recorded.
sortie_status sortie_recorder_add_incident(sortie_world *world, const sortie_incident *incident, sortie_error *error);

// A saved recording, open for reading by one thread at a time.
typedef struct sortie_recording sortie_recording;

// Whether the bytes start as a recording does. Eight are enough to tell.
sortie_bool sortie_recording_recognise(const void *bytes, uint64_t size);

// Copies and checks the bytes. Each map is checked when it is first asked for.
sortie_status sortie_recording_load(const sortie_host *host, const void *bytes, uint64_t size,
                                    sortie_recording **recording, sortie_error *error);
void sortie_recording_destroy(sortie_recording *recording);

typedef struct sortie_recording_info {
    uint32_t size;
    uint32_t frame_count;
    uint32_t terrain_count; // zero if it was made without maps
    double start, end;      // the times of its first and last frame
} sortie_recording_info;

void sortie_recording_info_init(sortie_recording_info *info);
sortie_status sortie_recording_get_info(const sortie_recording *recording, sortie_recording_info *info,
                                        sortie_error *error);

// As sortie_world_draw would have at that time. Bodies move evenly between the places where they were seen.
sortie_status sortie_recording_draw(sortie_recording *recording, double time, const sortie_canvas *canvas,
                                    sortie_error *error);

// The terrain's map as it was at that time. It is the recording's, and changes with the next call.
sortie_status sortie_recording_get_map(sortie_recording *recording, sortie_terrain terrain, double time,
                                       const sortie_map **map, sortie_error *error);

// The frame's requests last until the next call.
sortie_status sortie_recording_get_frame(sortie_recording *recording, uint32_t number, sortie_frame *frame,
                                         sortie_error *error);

// These two go from the oldest on. The second visits each body each time that it was seen.
sortie_status sortie_recording_visit_incidents(const sortie_recording *recording,
                                               void (*visit)(void *user, const sortie_incident *incident), void *user,
                                               sortie_error *error);
sortie_status sortie_recording_visit_figures(const sortie_recording *recording,
                                             void (*visit)(void *user, double time, const sortie_figure *figure),
                                             void *user, sortie_error *error);

// Empty for an actor that had no name.
const char *sortie_recording_get_name(const sortie_recording *recording, sortie_actor actor);

#ifdef __cplusplus
}
#endif
#endif
