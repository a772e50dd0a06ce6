// Paths that are planned on one of a map's graphs.
#ifndef SORTIE_TOOLS_ROUTE_GRAPH_H
#define SORTIE_TOOLS_ROUTE_GRAPH_H

#include "tools/memory.h"
#include "tools/route.h"

#include <sortie/waypoints.h>

typedef struct RouteGraph {
    const sortie_graph *graph;   // null if the options ask for none
    sortie_graph_search *search; // null unless the navmesh is left out
    sortie_filter_settings costs;
    LIST(sortie_waypoint) blocked_waypoints;
    LIST(sortie_road) blocked_roads;
} RouteGraph;

// Close it whether or not this succeeds.
bool route_graph_open(const sortie_map *map, const RouteOptions *options, const sortie_filter_settings *costs,
                      RouteGraph *graph, Failure *failure);
void route_graph_close(RouteGraph *graph);

// Fills in the route's path. Its points are left in `search`, unless the navmesh is left out.
sortie_status route_graph_find(const RouteGraph *graph, sortie_search *search, const sortie_path_request *request,
                               Route *route, sortie_error *error);

#endif
