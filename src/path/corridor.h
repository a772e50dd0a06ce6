// A corridor: the polygons that a path crosses, in order.
#ifndef SORTIE_PATH_CORRIDOR_H
#define SORTIE_PATH_CORRIDOR_H

#include "map/tile.h"

// Its pointers last until the map changes.
typedef struct Step {
    Face face;
    const Crossing *crossing; // the link that leads on to the next step; null where an edge does, and at the end
} Step;

typedef ARRAY(Step) Corridor;

#endif
