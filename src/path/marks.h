// One number for each polygon or edge that a query touches, all zero at its start. Room is taken a tile at a time, so
// the cost follows the query and not the size of the map.
#ifndef SORTIE_PATH_MARKS_H
#define SORTIE_PATH_MARKS_H

#include "map/map.h"

typedef struct MarkedTile {
    uint32_t round; // of the query that last touched it
    uint32_t first;
} MarkedTile;

typedef struct Marks {
    ARRAY(MarkedTile) tiles; // by slot
    ARRAY(uint32_t) values;
    uint32_t round;
} Marks;

// Forgets all marks. False when memory runs out.
bool srt_marks_reset(const sortie_map *map, Marks *marks);
void srt_marks_release(const sortie_host *host, Marks *marks);
uint32_t *srt_marks_add_tile(const sortie_host *host, Marks *marks, const Tile *tile, uint32_t count);

// The tile's `count` marks; one query always asks for the same count. Null when memory runs out. The pointer lasts
// until the next call.
static inline uint32_t *marks_of_tile(const sortie_host *host, Marks *marks, const Tile *tile, uint32_t count) {
    MarkedTile marked = marks->tiles.items[tile->slot];
    return marked.round == marks->round ? marks->values.items + marked.first
                                        : srt_marks_add_tile(host, marks, tile, count);
}

static inline uint32_t *marks_of_face(const sortie_host *host, Marks *marks, Face face) {
    uint32_t *values = marks_of_tile(host, marks, face.tile, face.tile->polygon_count);
    return values ? values + face.index : NULL;
}

#endif
