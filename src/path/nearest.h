// The ground that comes nearest to a goal that cannot be reached.
#ifndef SORTIE_PATH_NEAREST_H
#define SORTIE_PATH_NEAREST_H

#include "path/search.h"

typedef struct Nearest {
    Vec3 goal;
    Place place;
    double distance;
} Nearest;

static inline Nearest nearest_start(Place from, Vec3 goal) {
    return (Nearest){goal, from, vec3_distance(from.position, goal)};
}

// The point of a polygon that stands for it as the end of a partial path.
Place srt_nearest_in_face(Face face, Vec3 goal);

// True if the polygon comes nearer than all before it.
bool srt_nearest_consider(Nearest *nearest, Face face);

// Looks at the tiles around the goal, not at the ways there. The filter's tables must be current. False when memory
// runs out.
bool srt_nearest_reachable(sortie_search *search, const sortie_filter *filter, Nearest *nearest);

#endif
