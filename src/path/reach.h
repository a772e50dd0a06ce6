// Whether any way leads from one polygon to another, known without a search.
#ifndef SORTIE_PATH_REACH_H
#define SORTIE_PATH_REACH_H

#include <sortie/path.h>

#include "map/tile.h"

typedef enum Reachable {
    REACHABLE_NO,
    REACHABLE_YES,
    REACHABLE_UNKNOWN, // the filter is null, has no tables, or awaits sortie_filter_update
} Reachable;

// It leaves the search's path, marks and heap alone.
Reachable srt_reachable(sortie_search *search, const sortie_filter *filter, Face from, Face to);

#endif
