// Joining tiles along their borders. The seam between two tiles depends on their own content alone.
#ifndef SORTIE_MAP_STITCH_H
#define SORTIE_MAP_STITCH_H

#include "map/map.h"

// A stretch of a border along which two polygons are neighbours. Pairs list the western or northern tile first.
typedef struct Stitch {
    float low, high; // along the border, from the tiles' origins
    uint32_t edges[2];
    uint16_t polygons[2];
    float gap; // the greatest difference in height
} Stitch;

typedef struct Seam {
    uint32_t first, count; // among the stitcher's stitches
    bool renewed;          // otherwise the border stays as it is
} Seam;

// One of a tile's own border edges.
typedef struct Hem {
    float low, high;
    double lowest, highest; // of its polygon's ground
    uint32_t edge;
    uint16_t polygon;
} Hem;

typedef ARRAY(Hem) Hems;

// A zeroed one with its map set is ready.
typedef struct Stitcher {
    const sortie_map *map;
    ARRAY(Stitch) stitches;
    ARRAY(Stitch) candidates;
    ARRAY(uint64_t) keys;
    Hems hems[2];
    ARRAY(Edge) edges;
    ARRAY(uint32_t) added;
    ARRAY(Polygon) polygons;
} Stitcher;

// The part of a tile that stitching replaces, in one block that starts with the polygons.
typedef struct Mesh {
    Polygon *polygons;
    Edge *edges;
    uint8_t *added;
    uint32_t edge_count;
} Mesh;

static inline size_t mesh_size(uint32_t polygon_count, uint32_t edge_count) {
    return polygon_count * sizeof(Polygon) + edge_count * sizeof(Edge) + (edge_count + 7) / 8;
}

// Which of a seam's two tiles has it on this side.
static inline int seam_half(Side side) {
    return side == SIDE_WEST || side == SIDE_NORTH;
}

static inline float border_position(const Edge *edge, Side side) {
    return side == SIDE_WEST || side == SIDE_EAST ? edge->z : edge->x;
}

// Where the tile's own edge that starts at `edge` ends, beyond any added corners.
static inline const Edge *own_edge_end(const Tile *tile, const Polygon *polygon, uint32_t edge) {
    uint32_t last = polygon->first_edge + polygon->edge_count - 1;
    while (edge < last && edge_is_added(tile, edge + 1))
        edge++;
    return &tile->edges[edge < last ? edge + 1 : polygon->first_edge];
}

void srt_stitcher_release(Stitcher *stitcher);

// Finds the seam between `tile` and `other`, which lies at `side` of it. False when memory runs out.
bool srt_seam_find(Stitcher *stitcher, const Tile *tile, Side side, const Tile *other, Seam *seam);

// The tile's mesh with its edges split along the seams that are renewed. Its twins are yet to be found.
sortie_status srt_mesh_sew(Stitcher *stitcher, const Tile *tile, const Seam seams[SIDE_COUNT], Mesh *mesh,
                           sortie_error *error);

#endif
