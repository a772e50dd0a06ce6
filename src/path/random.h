// Random points on the ground.
#ifndef SORTIE_PATH_RANDOM_H
#define SORTIE_PATH_RANDOM_H

#include "base/random.h"
#include "path/search.h"

typedef struct PickQuery {
    Vec2 centre;
    double radius; // may be infinite
    Face from;     // only ground that can be reached from here; null for all ground that is not forbidden
    const sortie_filter *filter;
} PickQuery;

// Lists the ground in range, as a new query of `search`. False when memory runs out.
bool srt_pick_prepare(sortie_search *search, const PickQuery *query);

// Draws a point from that ground, any number of times while the map stays as it is. The face is null if there is none.
Place srt_pick_draw(const sortie_search *search, Random *random);

// Releases `search->picker`, which the first pick made.
void srt_pick_release(sortie_search *search);

#endif
