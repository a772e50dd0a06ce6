// What collects a step's requests while the profiler or a recording runs. Stages hold a pointer to it that is null at
// other times, so that all they pay then is a test of that. Only the thread that steps may use it.
#ifndef SORTIE_AGENT_MONITOR_H
#define SORTIE_AGENT_MONITOR_H

#include <sortie/profile.h>

#include "base/array.h"

typedef ARRAY(sortie_request) Requests;

typedef struct Monitor {
    const sortie_host *host;
    sortie_profile_settings settings; // zeroed while only a recording runs
    uint64_t actor;                   // for whom rays are being cast
    double step_began;                // by the clock
    bool in_zone, short_of_memory;
    sortie_frame frame; // so far
    Requests requests;
} Monitor;

static inline double monitor_now(const Monitor *monitor) {
    return monitor && monitor->settings.clock ? monitor->settings.clock(monitor->settings.user) : 0;
}

static inline void monitor_set_actor(Monitor *monitor, uint64_t actor) {
    if (monitor)
        monitor->actor = actor;
}

// Adds a request as it is.
void srt_monitor_add(Monitor *monitor, sortie_request request);

// The same for one that has just ended, and began at `began` by monitor_now().
void srt_monitor_finish(Monitor *monitor, double began, sortie_request request);

// Ends the zone of the last stage, and begins the next unless `name` is null.
static inline void monitor_enter(Monitor *monitor, const char *name) {
    if (!monitor || !monitor->settings.begin_zone)
        return;
    if (monitor->in_zone)
        monitor->settings.end_zone(monitor->settings.user);
    monitor->in_zone = name != NULL;
    if (name)
        monitor->settings.begin_zone(monitor->settings.user, name);
}

#endif
