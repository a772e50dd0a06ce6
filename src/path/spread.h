// Finds out which polygons can be reached from some others, on foot or by links, with no regard to cost. It looks only
// as far as the questions asked so far need.
#ifndef SORTIE_PATH_SPREAD_H
#define SORTIE_PATH_SPREAD_H

#include "path/costs.h"
#include "path/marks.h"

// To start one, set the first three, reset the marks, and zero `queue.count` and `next`.
typedef struct Spread {
    const sortie_host *host;
    const Costs *costs;
    Marks *marks; // one for each polygon, set once it is queued
    ARRAY(Face) queue;
    uint32_t next;
} Spread;

// Both are false when memory runs out.
bool srt_spread_add(Spread *spread, Face face);
bool srt_spread_reaches(Spread *spread, Face face, bool *reached);

#endif
