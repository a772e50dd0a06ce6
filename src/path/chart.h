// Makes a coarse graph of a map's tiles: a waypoint for each connected piece of a tile, and a road wherever a traveller
// can pass from one piece to another.
//
// A piece's waypoint lies on that piece, at a place that depends on its tile alone. So a piece that is met again, after
// its tile has gone and come back, is known by that place, and anyone can find out from the mesh which piece is whose.
#ifndef SORTIE_PATH_CHART_H
#define SORTIE_PATH_CHART_H

#include "map/graph.h"
#include "path/costs.h"
#include "path/marks.h"

// A zeroed one is ready for srt_chart_begin.
typedef struct Chart {
    const sortie_host *host;
    const sortie_map *map;
    const Costs *costs; // forbidden ground makes pieces of its own
    sortie_graph *graph;
    Marks marks;       // each polygon's waypoint, plus one
    ARRAY(Face) faces; // of the pieces met since the beginning, piece by piece
    bool short_of_memory;
} Chart;

// Call it again whenever the map has changed. None of the others does anything once memory has run out.
void srt_chart_begin(Chart *chart, const sortie_host *host, const sortie_map *map, const Costs *costs,
                     sortie_graph *graph);
void srt_chart_release(Chart *chart);

// The waypoint of the polygon's piece, which is added if it is new. NO_SLOT when memory runs out.
uint32_t srt_chart_piece(Chart *chart, Face face);

// Adds the roads that leave by this polygon.
void srt_chart_connect(Chart *chart, Face face);

// The road from one waypoint to another that takes just these kinds of link, or NO_SLOT.
uint32_t srt_chart_find_road(const sortie_graph *graph, uint32_t from, uint32_t to, uint32_t link_kinds);

// About how far a position is from the ground that a waypoint stands for; zero if it may be on it.
double srt_piece_distance(const Waypoint *waypoint, double tile_size, Vec3 position);

#endif
