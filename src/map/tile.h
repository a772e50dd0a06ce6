// A tile: every floor of one square column of the world, as convex polygons.
//
// The mesh conforms: each edge has one neighbour along its whole length, or none. Where two tiles divide their common
// border differently, stitching splits the edges there, so polygons may have collinear corners. Polygon numbers last as
// long as the tile's id; edge numbers only as long as its revision.
//
// An id is a hash of the tile's own content, so it is the same on a map that was baked, edited or loaded into the same
// state. Slots and revisions follow the map's history: no result may depend on them.
#ifndef SORTIE_MAP_TILE_H
#define SORTIE_MAP_TILE_H

#include <sortie/map.h>

#include "base/array.h"
#include "map/sheet.h"

enum {
    TILE_CELLS = 128,
    NO_POLYGON = UINT16_MAX,
    NO_SHEET = UINT16_MAX,
    MAX_TILE_POLYGONS = UINT16_MAX,
    MAX_DRAFT_CORNERS = 32, // leaves room for the corners that stitching adds
    MAX_CORNERS = 255,
};

// A polygon holds a point that is this near to it, so that rounding never puts one of our own points outside.
#define HOLD_TOLERANCE 1e-6

// How far rounding may push a corner out of line or out of its tile, as a share of the tile's size.
#define CORNER_ROUNDING 4e-6

// Which tile lies across an edge. West is -X and north is -Z.
typedef enum Side { SIDE_INSIDE, SIDE_WEST, SIDE_EAST, SIDE_NORTH, SIDE_SOUTH, SIDE_COUNT } Side;

// An edge runs from its corner to the next edge's, with the polygon on its left (see vec2_side).
typedef struct Edge {
    float x, y, z;      // from the tile's origin
    uint16_t neighbour; // a polygon of the tile at `side`, or NO_POLYGON
    uint8_t side;       // a border's side stays set while nothing is stitched to it
    uint8_t twin;       // which of the neighbour's edges this is, counted from its first
} Edge;

typedef struct Polygon {
    uint32_t first_edge;
    uint32_t areas;
    uint16_t sheet; // or NO_SHEET: the polygon is a plane through its corners
    uint8_t edge_count;
    bool has_links; // some link leaves or enters here
} Polygon;

// A tile's own content, as bakers make it and files store it. It depends on no other tile: border edges have a side,
// lie exactly on 0 or the tile size, and have no neighbour.
typedef struct TileDraft {
    int32_t x, z;
    double base_height;
    ARRAY(Polygon) polygons;
    ARRAY(Edge) edges;
    ARRAY(Sheet) sheets;
    ARRAY(HeightBlock) blocks;
    ARRAY(uint8_t) samples;
} TileDraft;

void srt_tile_draft_release(const sortie_host *host, TileDraft *draft);

typedef struct Tile Tile;

// One direction of a link, between two polygons that exist now. A link from edge to edge makes several.
typedef struct Crossing {
    sortie_link link;
    const Tile *from_tile, *to_tile;
    Vec3 from, to; // on the ground
    float length;
    float cost; // the link's own, without the filter's price for its length
    uint16_t from_polygon, to_polygon;
    uint8_t kind;
} Crossing;

typedef ARRAY(Crossing) CrossingList;

struct Tile {
    Vec3 origin;
    Polygon *polygons;
    Edge *edges;
    uint8_t *added;                     // a bit for each edge whose corner stitching added
    const Tile *neighbours[SIDE_COUNT]; // itself at SIDE_INSIDE; null where there is no tile
    uint32_t polygon_count, edge_count;
    int32_t x, z;
    uint32_t slot;     // its place in the map
    uint64_t id;       // a polygon's public id is this plus its number
    uint64_t revision; // the map's revision when its polygons, stitches or crossings last changed
    double cells_per_metre;
    Sheet *sheets;
    HeightBlock *blocks;
    uint8_t *samples;
    uint32_t sheet_count, block_count, sample_count;
    uint64_t *boxes;      // the spatial index; see index.c
    double floor, rise;   // the height of the index's lowest level above the origin, and of one level
    uint64_t hash;        // of its own content
    CrossingList exits;   // enabled crossings that start here, by `from_polygon`
    CrossingList entries; // and those that end here, by `to_polygon`
};

// A polygon within the library. Null when `tile` is.
typedef struct Face {
    const Tile *tile;
    uint32_t index;
} Face;

// A point on the ground, with the polygon that holds it.
typedef struct Place {
    Face face;
    Vec3 position;
} Place;

static inline bool face_equal(Face a, Face b) {
    return a.tile == b.tile && a.index == b.index;
}

static inline const Polygon *face_polygon(Face face) {
    return &face.tile->polygons[face.index];
}

static inline const Edge *face_edges(Face face) {
    return face.tile->edges + face_polygon(face)->first_edge;
}

static inline sortie_polygon face_id(Face face) {
    return (sortie_polygon){face.tile ? face.tile->id + face.index : 0};
}

static inline sortie_location place_location(Place place) {
    return (sortie_location){place.position, face_id(place.face)};
}

// Null at a wall.
static inline Face edge_across(const Tile *tile, const Edge *edge) {
    return edge->neighbour == NO_POLYGON ? (Face){0} : (Face){tile->neighbours[edge->side], edge->neighbour};
}

// The tile size is a float, so these sums are exact and two tiles give the same bits for a corner that they share.
static inline Vec2 edge_start(const Tile *tile, const Edge *edge) {
    return (Vec2){tile->origin.x + edge->x, tile->origin.z + edge->z};
}

static inline Vec3 edge_start_3d(const Tile *tile, const Edge *edge) {
    return vec3_of(edge_start(tile, edge), tile->origin.y + edge->y);
}

static inline bool edge_is_added(const Tile *tile, uint32_t edge) {
    return tile->added && tile->added[edge / 8] >> (edge % 8) & 1;
}

static inline Side side_opposite(Side side) {
    return side == SIDE_INSIDE ? side : (Side)(((side - 1) ^ 1) + 1);
}

static inline int32_t side_step_x(Side side) {
    return (side == SIDE_EAST) - (side == SIDE_WEST);
}

static inline int32_t side_step_z(Side side) {
    return (side == SIDE_SOUTH) - (side == SIDE_NORTH);
}

// The corner after `corner`, among `count`.
static inline uint32_t corner_after(uint32_t corner, uint32_t count) {
    return corner + 1 < count ? corner + 1 : 0;
}

// The ground's height at a point in or on the polygon.
double srt_face_height(Face face, Vec2 point);

// The polygon's nearest point to `point`, seen from above: the point itself if it is inside.
Vec2 srt_face_closest(Face face, Vec2 point);

// Whether that is the point itself, found faster.
bool srt_face_holds(Face face, Vec2 point);

double srt_face_area(Face face);

// The mean of its corners.
Vec2 srt_face_centre(Face face);

// Which of the neighbour's edges runs back along this one, or MAX_CORNERS if none does. The neighbour must exist.
uint32_t srt_face_find_twin(Face face, uint32_t corner);

#endif
