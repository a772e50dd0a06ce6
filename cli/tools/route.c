#include "tools/route.h"

#include "config/labels.h"
#include "tools/pairs.h"
#include "tools/progress.h"
#include "tools/route_graph.h"

#include <stdlib.h>

#define FIELD(name) offsetof(RouteOptions, name)
const Option route_option_table[] = {
    {"from", "X,Y,Z", OPTION_POSITION, FIELD(from), "the start", 0, 0},
    {"to", "X,Y,Z", OPTION_POSITION, FIELD(to), "the goal", 0, 0},
    {"pairs", "FILE.csv", OPTION_TEXT, FIELD(pairs), "starts and goals, six numbers a row", 0, 0},
    {"exact", NULL, OPTION_SWITCH, FIELD(exact), "the true shortest path", 0, 0},
    {"nearest", NULL, OPTION_SWITCH, FIELD(nearest), "get as close as possible to an unreachable goal", 0, 0},
    {"follow-ground", NULL, OPTION_SWITCH, FIELD(follow_ground), "add points so that the line hugs the surface", 0, 0},
    {"bidirectional", NULL, OPTION_SWITCH, FIELD(bidirectional), "build no tables, and search from both ends", 0, 0},
    {"cost", "NAME=FACTOR", OPTION_TEXTS, FIELD(costs), "for each metre of an area or a kind of link", 0, 0},
    {"entry-cost", "AREA=METRES", OPTION_TEXTS, FIELD(entry_costs), "paid on entering an area", 0, 0},
    {"forbid", "NAME", OPTION_TEXTS, FIELD(forbidden), "an area or a kind of link not to use", 0, 0},
    {"by-roads", NULL, OPTION_SWITCH, FIELD(by_roads), "plan on the roads, then fill in on the navmesh", 0, 0},
    {"by-coarse-graph", NULL, OPTION_SWITCH, FIELD(by_coarse_graph), "the same on the coarse graph", 0, 0},
    {"graph-only", NULL, OPTION_SWITCH, FIELD(graph_only), "keep to the graph, and leave the navmesh out", 0, 0},
    {"block", "NAME[,NAME]", OPTION_TEXTS, FIELD(blocked), "a waypoint, a road, or the road between two waypoints", 0,
     0},
    {"fly", NULL, OPTION_SWITCH, FIELD(fly), "through the flight volume; points are the flyer's centre", 0, 0},
    {"turn-radius", "METRES", OPTION_FLOAT, FIELD(turn_radius), "round a flight's corners", 0, 1000},
    {"fly-height", "METRES", OPTION_FLOAT, FIELD(fly_height), "keep a flight this high above the ground", 0, 1000},
    {0},
};

void route_options_release(RouteOptions *options) {
    text_list_release(&options->costs);
    text_list_release(&options->entry_costs);
    text_list_release(&options->forbidden);
    text_list_release(&options->blocked);
}

bool routes_read(const RouteOptions *options, Routes *routes, Failure *failure) {
    *routes = (Routes){0};
    if (options->pairs && (options->from.given || options->to.given))
        return REFUSE(failure, "give either --pairs, or --from and --to");
    if (options->from.given != options->to.given)
        return REFUSE(failure, "%s", options->from.given ? "--from needs --to" : "--to needs --from");
    if (options->fly && (options->exact || options->follow_ground || options->by_roads || options->by_coarse_graph))
        return REFUSE(failure, "--exact, --follow-ground and graphs are for walking, and do not go with --fly");
    if (!options->fly && (options->turn_radius > 0 || options->fly_height > 0))
        return REFUSE(failure, "--turn-radius and --fly-height need --fly");
    if (options->from.given)
        LIST_APPEND(*routes, (Route){.from = options->from.value, .to = options->to.value});
    Pairs pairs = {0};
    if (options->pairs && !pairs_read(options->pairs, &pairs, failure))
        return false;
    for (size_t index = 0; index < pairs.count; index++)
        LIST_APPEND(*routes, (Route){.from = pairs.items[index].from, .to = pairs.items[index].to});
    free(pairs.items);
    return true;
}

static sortie_status find_route(sortie_search *search, const RouteGraph *graph, sortie_path_request *request,
                                Route *route, sortie_error *error) {
    request->from = (sortie_location){.position = route->from};
    request->to = (sortie_location){.position = route->to};
    sortie_path_init(&route->path);
    sortie_status status = graph->graph ? route_graph_find(graph, search, request, route, error)
                                        : sortie_path_find(search, request, &route->path, error);
    if (status != SORTIE_OK || graph->search)
        return status;
    route->points = memory_allocate(route->path.point_count, sizeof *route->points);
    return sortie_path_get_points(search, route->points, route->path.point_count, error);
}

static sortie_status find_each(sortie_search *search, const sortie_filter *filter, const RouteGraph *graph,
                               const RouteOptions *options, Routes *routes, sortie_error *error) {
    sortie_path_request request;
    sortie_path_request_init(&request);
    request.filter = filter;
    request.exact = options->exact;
    request.nearest = options->nearest;
    request.follow_ground = options->follow_ground;
    request.bidirectional = options->bidirectional;
    Progress progress = progress_start("Finding paths");
    sortie_status status = SORTIE_OK;
    double start = clock_seconds();
    for (size_t index = 0; status == SORTIE_OK && index < routes->count; index++) {
        status = find_route(search, graph, &request, &routes->items[index], error);
        progress_update(&progress, (uint32_t)index + 1, (uint32_t)routes->count);
    }
    routes->search_seconds = clock_seconds() - start;
    progress_finish(&progress);
    return status;
}

bool routes_find(const sortie_map *map, const RouteOptions *options, Routes *routes, Failure *failure) {
    if (routes->count == 0)
        return true;
    sortie_filter_settings costs;
    if (!route_read_costs(map, options, &costs, failure))
        return false;
    if (options->fly)
        return routes_fly(map, options, &costs, routes, failure);
    sortie_filter *filter = NULL;
    sortie_search *search = NULL;
    sortie_error error;
    costs.tables = !options->bidirectional;
    RouteGraph graph;
    double start = clock_seconds();
    bool found = route_graph_open(map, options, &costs, &graph, failure) &&
                 succeeded(sortie_filter_create(map, &costs, &filter, &error), &error, failure) &&
                 succeeded(sortie_search_create(map, &search, &error), &error, failure);
    routes->prepare_seconds = clock_seconds() - start;
    found = found && succeeded(find_each(search, filter, &graph, options, routes, &error), &error, failure);
    route_graph_close(&graph);
    sortie_search_destroy(search);
    sortie_filter_destroy(filter);
    return found;
}

void routes_release(Routes *routes) {
    for (size_t index = 0; index < routes->count; index++)
        free(routes->items[index].points);
    free(routes->items);
    *routes = (Routes){0};
}

sortie_arc route_arc(const sortie_map *map, const sortie_path_point *start) {
    sortie_arc arc;
    sortie_arc_init(&arc);
    sortie_link_get_arc(map, start->link, start[0].location.position, start[1].location.position, &arc, NULL);
    return arc;
}
