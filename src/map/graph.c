// Editing a graph.
#include "map/graph.h"

#include "base/name.h"
#include "base/shares.h"

#include <string.h>

sortie_status sortie_graph_create(const sortie_host *host, sortie_graph **graph, sortie_error *error) {
    sortie_host copy;
    TRY(CHECK_POINTER(graph, error));
    TRY(srt_host_copy(host, &copy, error));
    sortie_graph *made = ALLOCATE(&copy, sortie_graph, 1);
    if (!made)
        return FAIL_MEMORY(error);
    *made = (sortie_graph){
        .host = copy, .shares = 1, .waypoints = pool_make(sizeof(Waypoint)), .roads = pool_make(sizeof(Road))};
    *graph = made;
    return SORTIE_OK;
}

void srt_graph_retain(const sortie_graph *graph) {
    shares_change(&((sortie_graph *)graph)->shares, 1);
}

void srt_graph_release(const sortie_graph *shared) {
    sortie_graph *graph = (sortie_graph *)shared;
    if (shares_change(&graph->shares, -1) > 0)
        return;
    sortie_host host = graph->host;
    srt_pool_release(&host, &graph->waypoints);
    srt_pool_release(&host, &graph->roads);
    srt_table_release(&host, &graph->names);
    srt_boxes_release(&host, &graph->waypoint_boxes);
    srt_boxes_release(&host, &graph->road_boxes);
    srt_release(&host, graph);
}

void sortie_graph_destroy(sortie_graph *graph) {
    if (graph && !graph->attached)
        srt_graph_release(graph);
}

void sortie_waypoint_settings_init(sortie_waypoint_settings *settings) {
    if (settings)
        *settings = (sortie_waypoint_settings){.size = sizeof *settings, .enabled = true};
}

void sortie_road_settings_init(sortie_road_settings *settings) {
    if (settings)
        *settings = (sortie_road_settings){.size = sizeof *settings, .two_way = true, .enabled = true};
}

sortie_waypoint sortie_waypoint_find(const sortie_graph *graph, const char *name) {
    uint32_t slot = graph && name ? table_get(&graph->names, name_hash(name)) : NO_SLOT;
    bool found = slot != NO_SLOT && strcmp(graph_waypoint(graph, slot)->settings.name, name) == 0;
    return graph_waypoint_id(graph, found ? slot : NO_SLOT);
}

static sortie_status check_waypoint(const sortie_graph *graph, const char *name, sortie_waypoint waypoint,
                                    sortie_error *error) {
    TRY(CHECK_POINTER(graph, error));
    return pool_get(&graph->waypoints, waypoint.id)
               ? SORTIE_OK
               : FAIL(error, SORTIE_ERROR_STALE_HANDLE, "%s is not a waypoint of this graph", name);
}

static sortie_status check_road(const sortie_graph *graph, sortie_road road, sortie_error *error) {
    TRY(CHECK_POINTER(graph, error));
    return pool_get(&graph->roads, road.id)
               ? SORTIE_OK
               : FAIL(error, SORTIE_ERROR_STALE_HANDLE, "road is not a road of this graph");
}

// Checks settings for the waypoint in `slot`, and takes the memory that they need.
static sortie_status prepare_waypoint(sortie_graph *graph, uint32_t slot, const sortie_waypoint_settings *settings,
                                      sortie_error *error) {
    TRY(srt_check_position("settings.position", settings->position, error));
    TRY(srt_check_range("settings.cost", settings->cost, 0, MOST_GRAPH_COST, error));
    if (!memchr(settings->name, 0, sizeof settings->name))
        return FAIL(error, SORTIE_ERROR_ARGUMENT, "settings.name is longer than %d bytes",
                    SORTIE_WAYPOINT_NAME_SIZE - 1);
    uint32_t namesake = table_get(&graph->names, name_hash(settings->name));
    if (namesake != NO_SLOT && namesake != slot)
        return FAIL(error, SORTIE_ERROR_ARGUMENT, "another waypoint is named \"%s\"", settings->name);
    bool enough = srt_table_reserve(&graph->host, &graph->names, (size_t)graph->names.count + (*settings->name != 0)) &&
                  srt_boxes_reserve(&graph->host, &graph->waypoint_boxes, slot + 1);
    return enough ? SORTIE_OK : FAIL_MEMORY(error);
}

static void index_road(sortie_graph *graph, uint32_t slot) {
    const Road *road = graph_road(graph, slot);
    srt_boxes_place(&graph->road_boxes, slot, vec2_of(road_position(graph, road, 0)),
                    vec2_of(road_position(graph, road, 1)));
}

static void index_waypoint(sortie_graph *graph, uint32_t slot) {
    const sortie_waypoint_settings *settings = &graph_waypoint(graph, slot)->settings;
    if (*settings->name)
        (void)srt_table_set(&graph->host, &graph->names, name_hash(settings->name), slot);
    srt_boxes_place(&graph->waypoint_boxes, slot, vec2_of(settings->position), vec2_of(settings->position));
    FOR_EACH_ROAD (road, graph, slot) {
        index_road(graph, road);
    }
}

sortie_status srt_graph_admit_waypoint(sortie_graph *graph, uint32_t slot, sortie_error *error) {
    Waypoint *waypoint = graph_waypoint(graph, slot);
    TRY(prepare_waypoint(graph, slot, &waypoint->settings, error));
    waypoint->first_road = NO_SLOT;
    index_waypoint(graph, slot);
    return SORTIE_OK;
}

sortie_status sortie_waypoint_add(sortie_graph *graph, const sortie_waypoint_settings *settings,
                                  sortie_waypoint *waypoint, sortie_error *error) {
    TRY(CHECK_POINTER(graph, error));
    TRY(CHECK_STRUCT(settings, error));
    uint64_t id;
    Waypoint made = {.settings = *settings}, *added = srt_pool_add(&graph->host, &graph->waypoints, &id);
    if (!added)
        return FAIL_MEMORY(error);
    *added = made;
    sortie_status status = srt_graph_admit_waypoint(graph, pool_slot_of(id), error);
    if (status != SORTIE_OK)
        srt_pool_undo_add(&graph->waypoints, id);
    else if (waypoint)
        waypoint->id = id;
    return status;
}

sortie_status sortie_waypoint_remove(sortie_graph *graph, sortie_waypoint waypoint, sortie_error *error) {
    TRY(check_waypoint(graph, "waypoint", waypoint, error));
    const Waypoint *own = pool_get(&graph->waypoints, waypoint.id);
    while (own->first_road != NO_SLOT)
        TRY(sortie_road_remove(graph, graph_road_id(graph, own->first_road), error));
    srt_table_remove(&graph->names, name_hash(own->settings.name));
    srt_boxes_remove(&graph->waypoint_boxes, pool_slot_of(waypoint.id));
    srt_pool_remove(&graph->waypoints, waypoint.id);
    return SORTIE_OK;
}

sortie_status sortie_waypoint_get(const sortie_graph *graph, sortie_waypoint waypoint,
                                  sortie_waypoint_settings *settings, sortie_error *error) {
    TRY(check_waypoint(graph, "waypoint", waypoint, error));
    TRY(CHECK_STRUCT(settings, error));
    *settings = graph_waypoint(graph, pool_slot_of(waypoint.id))->settings;
    return SORTIE_OK;
}

sortie_status sortie_waypoint_set(sortie_graph *graph, sortie_waypoint waypoint,
                                  const sortie_waypoint_settings *settings, sortie_error *error) {
    TRY(check_waypoint(graph, "waypoint", waypoint, error));
    TRY(CHECK_STRUCT(settings, error));
    uint32_t slot = pool_slot_of(waypoint.id);
    TRY(prepare_waypoint(graph, slot, settings, error));
    srt_table_remove(&graph->names, name_hash(graph_waypoint(graph, slot)->settings.name));
    graph_waypoint(graph, slot)->settings = *settings;
    index_waypoint(graph, slot);
    return SORTIE_OK;
}

static sortie_status check_road_settings(const sortie_graph *graph, const sortie_road_settings *settings,
                                         sortie_error *error) {
    TRY(check_waypoint(graph, "settings.from", settings->from, error));
    TRY(check_waypoint(graph, "settings.to", settings->to, error));
    if (settings->from.id == settings->to.id)
        return FAIL(error, SORTIE_ERROR_ARGUMENT, "settings.from and settings.to are the same waypoint");
    return srt_check_range("settings.cost", settings->cost, 0, MOST_GRAPH_COST, error);
}

static void list_road(sortie_graph *graph, uint32_t slot) {
    Road *road = graph_road(graph, slot);
    for (int end = 0; end < 2; end++) {
        Waypoint *waypoint = graph_waypoint(graph, road_end(road, end));
        road->next[end] = waypoint->first_road;
        waypoint->first_road = slot;
    }
    index_road(graph, slot);
}

static void unlist_road(sortie_graph *graph, uint32_t slot) {
    const Road *road = graph_road(graph, slot);
    for (int end = 0; end < 2; end++) {
        uint32_t waypoint = road_end(road, end), *link = &graph_waypoint(graph, waypoint)->first_road;
        while (*link != slot)
            link = &graph_road(graph, *link)->next[road_end_at(graph_road(graph, *link), waypoint)];
        *link = road->next[end];
    }
    srt_boxes_remove(&graph->road_boxes, slot);
}

sortie_status srt_graph_admit_road(sortie_graph *graph, uint32_t slot, sortie_error *error) {
    TRY(check_road_settings(graph, &graph_road(graph, slot)->settings, error));
    if (!srt_boxes_reserve(&graph->host, &graph->road_boxes, slot + 1))
        return FAIL_MEMORY(error);
    list_road(graph, slot);
    return SORTIE_OK;
}

sortie_status sortie_road_add(sortie_graph *graph, const sortie_road_settings *settings, sortie_road *road,
                              sortie_error *error) {
    TRY(CHECK_POINTER(graph, error));
    TRY(CHECK_STRUCT(settings, error));
    uint64_t id;
    Road made = {.settings = *settings}, *added = srt_pool_add(&graph->host, &graph->roads, &id);
    if (!added)
        return FAIL_MEMORY(error);
    *added = made;
    sortie_status status = srt_graph_admit_road(graph, pool_slot_of(id), error);
    if (status != SORTIE_OK)
        srt_pool_undo_add(&graph->roads, id);
    else if (road)
        road->id = id;
    return status;
}

sortie_status sortie_road_remove(sortie_graph *graph, sortie_road road, sortie_error *error) {
    TRY(check_road(graph, road, error));
    unlist_road(graph, pool_slot_of(road.id));
    srt_pool_remove(&graph->roads, road.id);
    return SORTIE_OK;
}

sortie_status sortie_road_get(const sortie_graph *graph, sortie_road road, sortie_road_settings *settings,
                              sortie_error *error) {
    TRY(check_road(graph, road, error));
    TRY(CHECK_STRUCT(settings, error));
    *settings = graph_road(graph, pool_slot_of(road.id))->settings;
    return SORTIE_OK;
}

sortie_status sortie_road_set(sortie_graph *graph, sortie_road road, const sortie_road_settings *settings,
                              sortie_error *error) {
    TRY(check_road(graph, road, error));
    TRY(CHECK_STRUCT(settings, error));
    TRY(check_road_settings(graph, settings, error));
    unlist_road(graph, pool_slot_of(road.id));
    graph_road(graph, pool_slot_of(road.id))->settings = *settings;
    list_road(graph, pool_slot_of(road.id));
    return SORTIE_OK;
}
