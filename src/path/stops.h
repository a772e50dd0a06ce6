// The graph that ordinary searches run on. Its nodes are stops: points spread along each edge that two polygons share,
// and one for each crossing of a link. An arc crosses one polygon from any of its stops to any other. It costs its
// length at that polygon's price, plus the toll for going on into whatever lies beyond its end.
#ifndef SORTIE_PATH_STOPS_H
#define SORTIE_PATH_STOPS_H

#include "path/costs.h"

// A long edge with one stop would make some ways look much longer than they are, so it gets one for every so many
// cells: a little over half a tile, so that rounding never decides for an edge as long as one.
enum { CELLS_PER_STOP = 66, MOST_STOPS = 4 };

// A point measured from a tile's origin.
typedef struct Local {
    float x, y, z;
} Local;

static inline Local local_of(const Tile *tile, Vec3 point) {
    return (Local){(float)(point.x - tile->origin.x), (float)(point.y - tile->origin.y),
                   (float)(point.z - tile->origin.z)};
}

static inline float local_distance(Local a, Local b) {
    float x = b.x - a.x, y = b.y - a.y, z = b.z - a.z;
    return sqrtf(x * x + y * y + z * z);
}

// For the edge from `start` to `end`. Both of its polygons get the same count, and meet the stops in opposite orders.
static inline uint32_t stop_count(const Tile *tile, const Edge *start, const Edge *end) {
    float x = end->x - start->x, z = end->z - start->z;
    float extra = sqrtf(x * x + z * z) * (float)tile->cells_per_metre * (1.0F / CELLS_PER_STOP);
    return 1 + (uint32_t)MIN(extra, MOST_STOPS - 1);
}

static inline Local stop_position(const Edge *start, const Edge *end, uint32_t stop, uint32_t count) {
    float along = ((float)stop + 0.5F) / (float)count;
    return (Local){start->x + (end->x - start->x) * along, start->y + (end->y - start->y) * along,
                   start->z + (end->z - start->z) * along};
}

// True for just one of an edge's two polygons: the one in whose order its stops are numbered.
static inline bool stop_is_owned(Face face, const Edge *edge) {
    return edge->side == SIDE_INSIDE ? face.index < edge->neighbour
                                     : edge->side == SIDE_EAST || edge->side == SIDE_SOUTH;
}

// Tolls are infinite where the way is forbidden.
static inline float toll_of_step(const Costs *costs, uint32_t from_areas, uint32_t to_areas) {
    if (!(to_areas & ~from_areas))
        return 0;
    return costs_allow_step(costs, from_areas, to_areas) ? (float)costs_of_entry(costs, from_areas, to_areas)
                                                         : INFINITY;
}

static inline float toll_of_crossing(const Costs *costs, const Crossing *crossing) {
    return costs_allow_crossing(costs, crossing) ? (float)costs_of_crossing(costs, crossing) : INFINITY;
}

typedef struct Crossings {
    const Crossing *first;
    uint32_t count;
} Crossings;

// The crossings that start in a polygon, and those that end in it.
Crossings srt_face_exits(Face face);
Crossings srt_face_entries(Face face);

// A stop as one of its polygons sees it.
typedef struct Stop {
    Local position;
    float toll;               // for leaving by it
    bool is_way_in;           // false at the start of a link
    uint8_t edge, number;     // if it is on an edge: which, and which of its stops
    const Crossing *crossing; // or else the link's
} Stop;

typedef ARRAY(Stop) Stops;

// Appends a polygon's stops, in a fixed order. False when memory runs out.
bool srt_face_stops(const sortie_host *host, const Costs *costs, Face face, Stops *stops);

#endif
