// The public face of searches over a graph alone.
#include "base/error.h"
#include "path/filter.h"
#include "path/itinerary.h"
#include "path/search.h"

struct sortie_graph_search {
    const sortie_graph *graph;
    Itinerary itinerary;
    ARRAY(sortie_graph_point) points;
};

sortie_status sortie_graph_search_create(const sortie_graph *graph, sortie_graph_search **search, sortie_error *error) {
    TRY(CHECK_POINTER(graph, error));
    TRY(CHECK_POINTER(search, error));
    sortie_graph_search *made = ALLOCATE_ZEROED(&graph->host, sortie_graph_search, 1);
    if (!made)
        return FAIL_MEMORY(error);
    made->graph = graph;
    srt_graph_retain(graph);
    *search = made;
    return SORTIE_OK;
}

void sortie_graph_search_destroy(sortie_graph_search *search) {
    if (!search)
        return;
    srt_itinerary_release(&search->itinerary);
    const sortie_graph *graph = search->graph;
    ARRAY_RELEASE(&graph->host, search->points);
    srt_release(&graph->host, search);
    srt_graph_release(graph);
}

void sortie_roadblocks_init(sortie_roadblocks *blocks) {
    if (blocks)
        *blocks = (sortie_roadblocks){.size = sizeof *blocks};
}

void sortie_route_request_init(sortie_route_request *request) {
    if (request)
        *request = (sortie_route_request){.size = sizeof *request, .reach = srt_graph_default_reach()};
}

static bool is_allowed(void *itinerary, Spot spot) {
    return srt_itinerary_allows(itinerary, spot);
}

static sortie_status find_end(sortie_graph_search *search, const char *name, sortie_waypoint waypoint, SpotQuery query,
                              Spot *spot, sortie_error *error) {
    if (!waypoint.id) {
        TRY(srt_check_position(name, query.position, error));
        *spot = srt_graph_nearest(search->graph, &query);
    } else if (pool_get(&search->graph->waypoints, waypoint.id)) {
        *spot = srt_spot_at_waypoint(search->graph, pool_slot_of(waypoint.id));
    } else {
        return FAIL(error, SORTIE_ERROR_STALE_HANDLE, "%s_waypoint is not a waypoint of this graph", name);
    }
    return SORTIE_OK;
}

static bool publish(sortie_graph_search *search, sortie_path *route) {
    const Itinerary *itinerary = &search->itinerary;
    if (!ARRAY_RESIZE(&search->graph->host, search->points, itinerary->spots.count))
        return false;
    sortie_path_init(route);
    route->outcome = itinerary->spots.count ? SORTIE_COMPLETE : SORTIE_UNREACHABLE;
    route->point_count = itinerary->spots.count;
    route->nodes_searched = itinerary->work;
    route->cost = itinerary->spots.count ? itinerary->cost : 0;
    for (uint32_t i = 0; i < itinerary->spots.count; i++) {
        const Spot *spot = &itinerary->spots.items[i];
        search->points.items[i] = (sortie_graph_point){spot->position, graph_waypoint_id(search->graph, spot->waypoint),
                                                       graph_road_id(search->graph, spot->road)};
        route->length += i > 0 ? vec3_distance(spot[-1].position, spot->position) : 0;
    }
    return true;
}

sortie_status sortie_route_find(sortie_graph_search *search, const sortie_route_request *request, sortie_path *route,
                                sortie_error *error) {
    TRY(CHECK_POINTER(search, error));
    TRY(CHECK_STRUCT(request, error));
    TRY(CHECK_STRUCT(route, error));
    TRY(srt_reach_check(&request->reach, error));
    TRY(request->costs ? srt_filter_check_settings(request->costs, error) : SORTIE_OK);
    Itinerary *itinerary = &search->itinerary;
    srt_itinerary_begin(itinerary, &search->graph->host, search->graph,
                        request->costs ? request->costs : srt_filter_costs(NULL));
    TRY(srt_itinerary_block(itinerary, request->blocks, error));
    Spot from, to;
    TRY(find_end(search, "from", request->from_waypoint,
                 (SpotQuery){request->from, request->reach, is_allowed, itinerary}, &from, error));
    TRY(find_end(search, "to", request->to_waypoint, (SpotQuery){request->to, request->reach, is_allowed, itinerary},
                 &to, error));
    bool on_graph = from.waypoint != NO_SLOT && to.waypoint != NO_SLOT;
    if ((on_graph && !srt_itinerary_find_between(itinerary, from, to)) || !publish(search, route))
        return FAIL_MEMORY(error);
    route->outcome = on_graph ? route->outcome : SORTIE_OFF_MESH;
    return SORTIE_OK;
}

sortie_status sortie_route_get_points(const sortie_graph_search *search, sortie_graph_point *points, uint32_t capacity,
                                      sortie_error *error) {
    TRY(CHECK_POINTER(search, error));
    TRY(srt_search_check_room("points", points, capacity, search->points.count, error));
    if (search->points.count)
        memcpy(points, search->points.items, search->points.count * sizeof *points);
    return SORTIE_OK;
}
