// A tile's mesh while it is cut: patches bounded by rings of linked edges. Every change is made on both sides of an
// edge, so the mesh always conforms.
#ifndef SORTIE_BAKE_CUT_QUILT_H
#define SORTIE_BAKE_CUT_QUILT_H

#include "collision/ring.h"
#include "map/tile.h"

#define NO_LINK UINT32_MAX

typedef struct QuiltEdge {
    float x, y, z;
    uint32_t next, previous;
    uint32_t twin; // NO_LINK at a wall or border
    uint32_t patch;
    uint8_t side;
    uint8_t place; // in its finished polygon
} QuiltEdge;

typedef struct Patch {
    uint32_t first_edge;
    uint32_t areas;
    uint32_t pose_note; // the cutter's; pieces inherit it
    float west, north, east, south;
    uint16_t source; // the uncut polygon that it is part of
    uint16_t number; // of its finished polygon
    bool removed;
    bool unchecked; // it has gained corners since it was last known to be convex
} Patch;

// A zeroed one is ready, and keeps its memory from tile to tile.
typedef struct Quilt {
    const sortie_host *host;
    Tile ground;     // the uncut tile, with its origin at zero
    double rounding; // how far storing a corner may move it, with room to spare
    ARRAY(QuiltEdge) edges;
    ARRAY(Patch) patches;
    // The patch last gathered.
    ARRAY(Vec2) ring_points;
    ARRAY(uint32_t) ring_edges;
} Quilt;

static inline Vec2 quilt_point(const Quilt *quilt, uint32_t edge) {
    return (Vec2){quilt->edges.items[edge].x, quilt->edges.items[edge].z};
}

static inline Ring quilt_ring(const Quilt *quilt) {
    return (Ring){quilt->ring_points.items, quilt->ring_points.count};
}

// Above the tile's base.
static inline double quilt_height(const Quilt *quilt, uint32_t patch, Vec2 point) {
    return srt_face_height((Face){&quilt->ground, quilt->patches.items[patch].source}, point);
}

// Those of these functions that return a flag are false when memory runs out.

// The draft must outlast the cut.
bool srt_quilt_start(Quilt *quilt, const sortie_map *map, const TileDraft *uncut);
bool srt_quilt_gather(Quilt *quilt, uint32_t patch);

// Makes room for `count` calls of the next three, each of which returns an edge.
bool srt_quilt_reserve(Quilt *quilt, uint32_t count);

// Gives the edge a corner at `point`, and returns the part that starts there.
uint32_t srt_quilt_split(Quilt *quilt, uint32_t edge, Vec2 point);

// Makes a slit from the edge's start to a point within its patch, and returns the side that comes back.
uint32_t srt_quilt_slit(Quilt *quilt, uint32_t edge, Vec2 point);

// Divides a patch between the starts of two of its edges, and returns the new edge that runs from the first to the
// second. The patch keeps what is left of that, and a new patch takes the rest.
uint32_t srt_quilt_divide(Quilt *quilt, uint32_t from, uint32_t to);

// Divides the patch until its pieces are convex and within the limit on corners.
bool srt_quilt_mend(Quilt *quilt, uint32_t patch);

// Mends all patches, and replaces the draft's polygons and edges with those that are not removed.
sortie_status srt_quilt_finish(Quilt *quilt, TileDraft *draft, sortie_error *error);

void srt_quilt_release(const sortie_host *host, Quilt *quilt);

#endif
