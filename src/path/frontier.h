// Where the ground that a map holds ends, and a way may go on through a missing tile.
#ifndef SORTIE_PATH_FRONTIER_H
#define SORTIE_PATH_FRONTIER_H

#include "path/search.h"

static inline bool edge_is_frontier(const sortie_map *map, const Tile *tile, const Edge *edge) {
    return edge->side != SIDE_INSIDE && !tile->neighbours[edge->side] &&
           srt_map_lacks(map, tile->x + side_step_x(edge->side), tile->z + side_step_z(edge->side));
}

// Whether anything that can be reached from the polygon borders on a missing tile, or has a link into one. With current
// tables this takes no search; without, it uses the marks. It leaves the path alone, and is false when memory runs out.
bool srt_frontier_is_reachable(sortie_search *search, const sortie_filter *filter, Face from, bool *reachable);

#endif
