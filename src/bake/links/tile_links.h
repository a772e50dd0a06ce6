// Generates one tile's links. See leap.h.
#ifndef SORTIE_BAKE_LINKS_TILE_LINKS_H
#define SORTIE_BAKE_LINKS_TILE_LINKS_H

#include "bake/links/leap.h"
#include "map/link.h"

// One worker's scratch memory.
typedef struct LinkFinder LinkFinder;

typedef ARRAY(Link) LinkList;

// Null when memory runs out. The map's geometry must be prepared before the finder is used.
LinkFinder *srt_link_finder_create(const sortie_map *map);
void srt_link_finder_destroy(LinkFinder *finder);

// Seen from above, all that the links of the tile at these coordinates may pass through.
sortie_bounds srt_tile_links_box(const sortie_map *map, const Limits *limits, int32_t x, int32_t z);

// Appends the links. It only reads the map. False when memory runs out.
bool srt_tile_links_find(LinkFinder *finder, const Tile *tile, LinkList *links);

#endif
