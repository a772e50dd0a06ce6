// Finds the candidates for a tile's links from the mesh alone.
#ifndef SORTIE_BAKE_LINKS_PROBE_H
#define SORTIE_BAKE_LINKS_PROBE_H

#include "bake/links/zones.h"

// Zero it and set the first three. It keeps its memory from tile to tile.
typedef struct Prober {
    const sortie_map *map;
    const Limits *limits;
    const Zones *zones;
    Leaps leaps;        // wall by wall, and in order along each
    ARRAY(Face) nearby; // of the present wall
    bool out_of_memory;
} Prober;

// False when memory runs out.
bool srt_probe_tile(Prober *prober, const Tile *tile);
void srt_prober_release(Prober *prober);

#endif
