// Paths that are asked for on the command line, for the commands that print or draw them.
#ifndef SORTIE_TOOLS_ROUTE_H
#define SORTIE_TOOLS_ROUTE_H

#include "tools/options.h"

#include <sortie/path.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct RouteOptions {
    OptionalPosition from, to;
    const char *pairs;
    TextList costs, entry_costs, forbidden; // each names an area or a kind of link
    TextList blocked;                       // each names a waypoint, or the two ends of a road
    bool by_roads, by_coarse_graph, graph_only;
    bool exact, nearest, follow_ground, bidirectional;
    bool fly;
    float turn_radius, fly_height;
} RouteOptions;

// Describes RouteOptions.
extern const Option route_option_table[];

void route_options_release(RouteOptions *options);

// The costs in the map's labels, as the options change them.
bool route_read_costs(const sortie_map *map, const RouteOptions *options, sortie_filter_settings *costs,
                      Failure *failure);

typedef struct Route {
    sortie_vec3 from, to;
    sortie_path path;
    sortie_path_point *points;
} Route;

typedef struct Routes {
    Route *items;
    size_t count;
    double prepare_seconds; // for the search tables
    double search_seconds;  // for all routes together
} Routes;

// Lists the ends that the options ask for, which may be none.
bool routes_read(const RouteOptions *options, Routes *routes, Failure *failure);
bool routes_find(const sortie_map *map, const RouteOptions *options, Routes *routes, Failure *failure);
void routes_release(Routes *routes);

// What routes_find does for `fly`.
bool routes_fly(const sortie_map *map, const RouteOptions *options, const sortie_filter_settings *costs, Routes *routes,
                Failure *failure);

// For a point of a route from which a link leads on.
sortie_arc route_arc(const sortie_map *map, const sortie_path_point *start);

#ifdef __cplusplus
}
#endif
#endif
