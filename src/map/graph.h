// The waypoints and roads behind sortie_graph. Lists and indices follow the graph's history, so every result breaks
// its ties by slot.
#ifndef SORTIE_MAP_GRAPH_H
#define SORTIE_MAP_GRAPH_H

#include <sortie/graph.h>

#include "base/pool.h"
#include "map/box_index.h"

#define NO_SLOT TABLE_MISSING
#define MOST_GRAPH_COST 1e9

enum { PIECE_CELLS = 8 };

// The ground that a waypoint of a coarse graph stands for. All zero for one that was placed by hand.
typedef struct Piece {
    uint64_t cells;     // one bit for each cell of its tile that it may touch, row by row
    float low, high;    // of its corners
    float area;         // square metres
    uint8_t open_sides; // one bit for each Side where it meets a tile that has not been seen
} Piece;

typedef struct Waypoint {
    sortie_waypoint_settings settings;
    Piece piece;
    uint32_t first_road;
} Waypoint;

typedef struct Road {
    sortie_road_settings settings;
    uint32_t next[2]; // among the roads of its first and of its second waypoint
} Road;

struct sortie_graph {
    sortie_host host;
    Pool waypoints, roads;
    Table names; // from a name's hash to its waypoint
    BoxIndex waypoint_boxes, road_boxes;
    long shares;   // its owner's, and those of its searches
    bool attached; // a map owns it
};

void srt_graph_retain(const sortie_graph *graph);
void srt_graph_release(const sortie_graph *shared);

// Null, or has never had a waypoint.
static inline bool graph_is_blank(const sortie_graph *graph) {
    return !graph || pool_slot_count(&graph->waypoints) == 0;
}

// Null for a free slot.
static inline Waypoint *graph_waypoint(const sortie_graph *graph, uint32_t slot) {
    return pool_at(&graph->waypoints, slot);
}

static inline Road *graph_road(const sortie_graph *graph, uint32_t slot) {
    return pool_at(&graph->roads, slot);
}

static inline sortie_waypoint graph_waypoint_id(const sortie_graph *graph, uint32_t slot) {
    return (sortie_waypoint){slot == NO_SLOT ? 0 : pool_id_at(&graph->waypoints, slot)};
}

static inline sortie_road graph_road_id(const sortie_graph *graph, uint32_t slot) {
    return (sortie_road){slot == NO_SLOT ? 0 : pool_id_at(&graph->roads, slot)};
}

// The slot of its first waypoint for 0, and of its second for 1.
static inline uint32_t road_end(const Road *road, int end) {
    return pool_slot_of(end ? road->settings.to.id : road->settings.from.id);
}

static inline Vec3 road_position(const sortie_graph *graph, const Road *road, int end) {
    return graph_waypoint(graph, road_end(road, end))->settings.position;
}

static inline double road_length(const sortie_graph *graph, const Road *road) {
    return vec3_distance(road_position(graph, road, 0), road_position(graph, road, 1));
}

static inline int road_end_at(const Road *road, uint32_t waypoint) {
    return road_end(road, 1) == waypoint;
}

// The waypoint at the road's other end.
static inline uint32_t road_beyond(const sortie_graph *graph, uint32_t road, uint32_t waypoint) {
    return road_end(graph_road(graph, road), !road_end_at(graph_road(graph, road), waypoint));
}

static inline uint32_t graph_next_road(const sortie_graph *graph, uint32_t road, uint32_t waypoint) {
    return graph_road(graph, road)->next[road_end_at(graph_road(graph, road), waypoint)];
}

#define FOR_EACH_ROAD(road, graph, waypoint)                                                                           \
    for (uint32_t road = graph_waypoint(graph, waypoint)->first_road; (road) != NO_SLOT;                               \
         (road) = graph_next_road(graph, road, waypoint))

// These check a live slot's settings and enter it in the lists and indices, as adding and loading both must.
sortie_status srt_graph_admit_waypoint(sortie_graph *graph, uint32_t slot, sortie_error *error);
sortie_status srt_graph_admit_road(sortie_graph *graph, uint32_t slot, sortie_error *error);

// A null graph is stored as such.
void srt_graph_write(const sortie_graph *graph, Writer *writer);
sortie_status srt_graph_read(const sortie_host *host, Reader *reader, sortie_graph **graph, sortie_error *error);

// Destroys the graph that a map holds in `owner`, and puts another there. Either may be null.
void srt_graph_replace(sortie_graph **owner, sortie_graph *graph);
sortie_status srt_map_read_graphs(sortie_map *map, Reader *reader, sortie_error *error);

// A waypoint, or a point part of the way along a road.
typedef struct Spot {
    uint32_t waypoint; // on a road, its nearer end; NO_SLOT for no spot at all
    uint32_t road;     // NO_SLOT at a waypoint
    double fraction;
    Vec3 position;
} Spot;

Spot srt_spot_at_waypoint(const sortie_graph *graph, uint32_t waypoint);
Spot srt_spot_on_road(const sortie_graph *graph, uint32_t road, double fraction); // a waypoint at 0 and 1

// How far apart two places feel: a difference in height hints at another floor, and counts for more.
double srt_graph_gap(Vec3 a, Vec3 b);

typedef struct SpotQuery {
    Vec3 position;
    sortie_reach reach;
    bool (*accept)(void *user, Spot spot); // optional; asked only about a spot that would be the best so far
    void *user;
} SpotQuery;

// Any distance sideways, and the default up and down.
sortie_reach srt_graph_default_reach(void);

// The enabled spot with the least gap, among the waypoints and each road's nearest point.
Spot srt_graph_nearest(const sortie_graph *graph, const SpotQuery *query);

#endif
