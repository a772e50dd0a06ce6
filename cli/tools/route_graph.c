#include "tools/route_graph.h"

#include <sortie/label.h>

#include <stdlib.h>
#include <string.h>

typedef struct RoadHunt {
    RouteGraph *graph;
    sortie_waypoint ends[2];
    uint64_t user;
} RoadHunt;

static void block_if_between(void *user, sortie_road road, const sortie_road_settings *settings) {
    RoadHunt *hunt = user;
    for (int first = 0; first < 2; first++)
        if (settings->from.id == hunt->ends[first].id && settings->to.id == hunt->ends[!first].id)
            LIST_APPEND(hunt->graph->blocked_roads, road);
}

static void block_if_named(void *user, sortie_road road, const sortie_road_settings *settings) {
    RoadHunt *hunt = user;
    if (settings->user == hunt->user)
        LIST_APPEND(hunt->graph->blocked_roads, road);
}

static bool block_named_roads(const sortie_map *map, RouteGraph *graph, const char *name) {
    const sortie_label *label = sortie_label_find(sortie_map_get_geometry(map), SORTIE_LABEL_LINK, name);
    size_t before = graph->blocked_roads.count;
    if (label)
        sortie_graph_visit_roads(graph->graph, block_if_named, &(RoadHunt){graph, .user = label->number}, NULL);
    return graph->blocked_roads.count > before;
}

static bool find_waypoint(const RouteGraph *graph, const char *name, sortie_waypoint *waypoint, Failure *failure) {
    *waypoint = sortie_waypoint_find(graph->graph, name);
    return waypoint->id || REFUSE(failure, "--block: no waypoint or road is named \"%s\"", name);
}

static bool block_roads(RouteGraph *graph, const char *from, const char *to, Failure *failure) {
    RoadHunt hunt = {.graph = graph};
    size_t before = graph->blocked_roads.count;
    if (!find_waypoint(graph, from, &hunt.ends[0], failure) || !find_waypoint(graph, to, &hunt.ends[1], failure))
        return false;
    sortie_graph_visit_roads(graph->graph, block_if_between, &hunt, NULL);
    return graph->blocked_roads.count > before || REFUSE(failure, "--block: no road joins \"%s\" and \"%s\"", from, to);
}

static bool block(RouteGraph *graph, const char *text, Failure *failure) {
    const char *comma = strchr(text, ',');
    sortie_waypoint waypoint = sortie_waypoint_find(graph->graph, text);
    if (comma && !waypoint.id) {
        char *from = memory_copy_text(text);
        from[comma - text] = 0;
        bool blocked = block_roads(graph, from, comma + 1, failure);
        free(from);
        return blocked;
    }
    if (!find_waypoint(graph, text, &waypoint, failure))
        return false;
    LIST_APPEND(graph->blocked_waypoints, waypoint);
    return true;
}

bool route_graph_open(const sortie_map *map, const RouteOptions *options, const sortie_filter_settings *costs,
                      RouteGraph *graph, Failure *failure) {
    *graph = (RouteGraph){.costs = *costs};
    if (options->by_roads && options->by_coarse_graph)
        return REFUSE(failure, "give either --by-roads or --by-coarse-graph");
    if (!options->by_roads && !options->by_coarse_graph && !options->graph_only)
        return options->blocked.count == 0 || REFUSE(failure, "--block needs --by-roads or --graph-only");
    graph->graph = options->by_coarse_graph ? sortie_map_get_coarse_graph(map) : sortie_map_get_roads(map);
    if (!graph->graph)
        return REFUSE(failure, "%s",
                      options->by_coarse_graph ? "the map has no coarse graph: add --coarse-graph"
                                               : "the map has no roads: give it waypoints with --markup");
    for (size_t index = 0; index < options->blocked.count; index++)
        if (!block_named_roads(map, graph, options->blocked.items[index]) &&
            !block(graph, options->blocked.items[index], failure))
            return false;
    sortie_error error;
    return !options->graph_only ||
           succeeded(sortie_graph_search_create(graph->graph, &graph->search, &error), &error, failure);
}

void route_graph_close(RouteGraph *graph) {
    sortie_graph_search_destroy(graph->search);
    free(graph->blocked_waypoints.items);
    free(graph->blocked_roads.items);
}

static sortie_status find_on_graph(const RouteGraph *graph, const sortie_roadblocks *blocks, Route *route,
                                   sortie_error *error) {
    sortie_route_request request;
    sortie_route_request_init(&request);
    request.from = route->from;
    request.to = route->to;
    request.reach.up = request.reach.down = request.reach.sideways;
    request.costs = &graph->costs;
    request.blocks = blocks;
    sortie_status status = sortie_route_find(graph->search, &request, &route->path, error);
    if (status != SORTIE_OK)
        return status;
    uint32_t count = route->path.point_count;
    sortie_graph_point *points = memory_allocate(count, sizeof *points);
    route->points = memory_allocate(count, sizeof *route->points);
    status = sortie_route_get_points(graph->search, points, count, error);
    for (uint32_t index = 0; index < count; index++)
        route->points[index] = (sortie_path_point){.location.position = points[index].position};
    free(points);
    return status;
}

sortie_status route_graph_find(const RouteGraph *graph, sortie_search *search, const sortie_path_request *request,
                               Route *route, sortie_error *error) {
    sortie_roadblocks blocks;
    sortie_roadblocks_init(&blocks);
    blocks.waypoints = graph->blocked_waypoints.items;
    blocks.waypoint_count = (uint32_t)graph->blocked_waypoints.count;
    blocks.roads = graph->blocked_roads.items;
    blocks.road_count = (uint32_t)graph->blocked_roads.count;
    return graph->search ? find_on_graph(graph, &blocks, route, error)
                         : sortie_path_find_by_roads(search, request, graph->graph, &blocks, &route->path, error);
}
