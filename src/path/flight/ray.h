// Straight flights, followed from box to box.
#ifndef SORTIE_PATH_FLIGHT_RAY_H
#define SORTIE_PATH_FLIGHT_RAY_H

#include "map/flight/flight.h"
#include "path/costs.h"

typedef ARRAY(AirPlace) AirPlaces;

typedef struct AirRay {
    AirPlace end; // safely inside its box, if the ray was blocked
    bool blocked;
    uint32_t face; // of that box, by which it was blocked
    double cost;   // if it was not
} AirRay;

// `from` must have air.
AirRay srt_air_ray(const Costs *costs, AirPlace from, Vec3 to);

static inline bool air_is_clear(const Costs *costs, AirPlace from, Vec3 to) {
    return !srt_air_ray(costs, from, to).blocked;
}

// As far toward `to` as it gets by sliding along whatever it meets. The straight line there may cut a corner.
AirPlace srt_air_slide(const Costs *costs, AirPlace from, Vec3 to);

// Moves off the walls that are within `room`: on each axis in turn, midway between where rays to either side end.
AirPlace srt_air_centre(const Costs *costs, AirPlace place, double room);

#endif
