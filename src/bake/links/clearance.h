// Fits arcs to the real geometry.
#ifndef SORTIE_BAKE_LINKS_CLEARANCE_H
#define SORTIE_BAKE_LINKS_CLEARANCE_H

#include "bake/links/zones.h"

// All that may be in a body's way.
typedef struct Surroundings {
    const sortie_geometry *geometry; // prepared
    const Limits *limits;
    const Zones *zones;
} Surroundings;

// Whether the whole body can follow the points. It is lifted at the first and last, which may be on the ground.
bool srt_arc_is_clear(const Surroundings *around, const Vec3 *points, uint32_t count, double first_lift,
                      double last_lift);

// A few rays that rule out most candidates, which lead through a wall or a floor.
bool srt_leap_is_walled_off(const Surroundings *around, const Leap *leap);

// Gives the leap its kinds and arc, and may take away its way back. False if no arc is clear.
bool srt_leap_fit(const Surroundings *around, Leap *leap);

#endif
