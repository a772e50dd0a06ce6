// A tile's spatial index: a coarse box round the ground of each polygon.
#ifndef SORTIE_MAP_INDEX_H
#define SORTIE_MAP_INDEX_H

#include "map/tile.h"

typedef struct Interval {
    double low, high;
} Interval;

// How many words `boxes` needs.
size_t srt_index_size(uint32_t polygon_count);

// Fills `boxes`, `floor` and `rise` from the rest of the tile.
void srt_index_build(Tile *tile);

// A box round the polygon's ground, from the tile's origin. It needs no index.
sortie_bounds srt_ground_bounds(const Tile *tile, const Polygon *polygon);

// Heights between which all of the polygon's ground lies.
Interval srt_index_heights(Face face);

#endif
