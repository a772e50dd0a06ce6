// A corridor: the polygons that a path crosses, in order.
#ifndef SORTIE_PATH_CORRIDOR_H
#define SORTIE_PATH_CORRIDOR_H

#include "map/tile.h"

#include <string.h>

// Its pointers last until the map changes.
typedef struct Step {
    Face face;
    const Crossing *crossing; // the link that leads on to the next step; null where an edge does, and at the end
} Step;

typedef ARRAY(Step) Corridor;

// These two are false when memory runs out.
static inline bool corridor_append(const sortie_host *host, Corridor *corridor, const Step *steps, uint32_t count) {
    if (!ARRAY_RESERVE(host, *corridor, (size_t)corridor->count + count))
        return false;
    if (count > 0)
        memcpy(corridor->items + corridor->count, steps, count * sizeof *steps);
    corridor->count += count;
    return true;
}

static inline bool corridor_copy(const sortie_host *host, Corridor *corridor, const Step *steps, uint32_t count) {
    corridor->count = 0;
    return corridor_append(host, corridor, steps, count);
}

#endif
