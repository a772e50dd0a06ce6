// The walls around a place: edges with no neighbour, or with forbidden ground beyond.
#ifndef SORTIE_PATH_WALL_H
#define SORTIE_PATH_WALL_H

#include "path/search.h"

// The ground lies on its left, so vec2_left() of its direction points away from it.
typedef struct Wall {
    Vec2 from, to;
    Face face;       // whose edge it is
    double distance; // from the place asked about, seen from above
} Wall;

// The walls within `radius` of ground that is joined to `centre` within that circle, so other floors stay out. It keeps
// the nearest `capacity` (at least one), nearest first. It uses the search's marks and heap, as srt_search_begin does.
// False when memory runs out.
bool srt_walls_gather(sortie_search *search, const Costs *costs, Place centre, double radius, Wall *walls,
                      uint32_t capacity, uint32_t *count);

#endif
