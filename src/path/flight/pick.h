// Random points in the air.
#ifndef SORTIE_PATH_FLIGHT_PICK_H
#define SORTIE_PATH_FLIGHT_PICK_H

#include "map/flight/flight.h"

typedef struct AirPick {
    Vec3 centre;
    double radius;
    uint32_t component; // or ANY_COMPONENT
    uint32_t forbidden_areas;
} AirPick;

// Drawn evenly from the air within the sphere. It has no air if there is none.
AirPlace srt_flight_pick(const Flight *flight, const AirPick *pick, Random *random);

#endif
