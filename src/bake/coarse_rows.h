// Charting a level a row of tiles at a time.
#ifndef SORTIE_BAKE_COARSE_ROWS_H
#define SORTIE_BAKE_COARSE_ROWS_H

#include "path/chart.h"

// Adds every piece of the level to the graph.
sortie_status srt_chart_level(const sortie_map *map, sortie_graph *graph, sortie_error *error);

#endif
