// Searches over a graph of waypoints, alone or above a navmesh.
//
// Queries only read a graph, so they may run side by side, each with its own search.
#ifndef SORTIE_WAYPOINTS_H
#define SORTIE_WAYPOINTS_H

#include <sortie/graph.h>
#include <sortie/path.h>

#ifdef __cplusplus
extern "C" {
#endif

// What one query may not use.
typedef struct sortie_roadblocks {
    uint32_t size;
    uint32_t waypoint_count, road_count;
    const sortie_waypoint *waypoints; // stale handles are ignored
    const sortie_road *roads;
} sortie_roadblocks;

void sortie_roadblocks_init(sortie_roadblocks *blocks);

// Scratch memory for one query at a time on one graph. It keeps its graph alive.
typedef struct sortie_graph_search sortie_graph_search;

sortie_status sortie_graph_search_create(const sortie_graph *graph, sortie_graph_search **search, sortie_error *error);
void sortie_graph_search_destroy(sortie_graph_search *search);

typedef struct sortie_route_request {
    uint32_t size;
    sortie_reach reach; // any distance sideways by default
    // Each end is its waypoint if that is set, else the nearest point to its position that the query may use.
    sortie_vec3 from, to;
    sortie_waypoint from_waypoint, to_waypoint;
    const sortie_filter_settings *costs; // null for uniform cost
    const sortie_roadblocks *blocks;     // or null
} sortie_route_request;

void sortie_route_request_init(sortie_route_request *request);

// The cheapest way over the graph alone: complete, unreachable or off mesh. It stays in `search` until the next.
sortie_status sortie_route_find(sortie_graph_search *search, const sortie_route_request *request, sortie_path *route,
                                sortie_error *error);

// Each point's road is the one that leads to the next. Only the first and last may lie between waypoints.
sortie_status sortie_route_get_points(const sortie_graph_search *search, sortie_graph_point *points, uint32_t capacity,
                                      sortie_error *error);

// Plans on the graph first, then fills in each leg on the navmesh. It gets on and off at the nearest points that
// really connect to its ends, and plans round roads that the navmesh does not bear out. Read the result as that of
// sortie_path_find; it cannot be resumed, so `request->node_budget` is ignored. `blocks` may be null.
sortie_status sortie_path_find_by_roads(sortie_search *search, const sortie_path_request *request,
                                        const sortie_graph *graph, const sortie_roadblocks *blocks, sortie_path *path,
                                        sortie_error *error);

#ifdef __cplusplus
}
#endif
#endif
