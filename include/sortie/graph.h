// Graphs of waypoints joined by roads: a map in its own right, and the upper level of searches over a navmesh.
// The searches are in waypoints.h.
#ifndef SORTIE_GRAPH_H
#define SORTIE_GRAPH_H

#include <sortie/map.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sortie_graph sortie_graph;

// Both outlast saving and loading. Zero is null.
typedef struct sortie_waypoint {
    uint64_t id;
} sortie_waypoint;

typedef struct sortie_road {
    uint64_t id;
} sortie_road;

sortie_status sortie_graph_create(const sortie_host *host, sortie_graph **graph, sortie_error *error);
void sortie_graph_destroy(sortie_graph *graph); // does nothing to one that a map owns

#define SORTIE_WAYPOINT_NAME_SIZE 64

typedef struct sortie_waypoint_settings {
    uint32_t size;
    uint32_t areas;       // one bit for each
    float cost;           // paid on coming to it; 0 by default
    sortie_bool enabled;  // set by default
    sortie_vec3 position; // at the feet
    uint64_t user;
    char name[SORTIE_WAYPOINT_NAME_SIZE]; // ends in a zero; empty, or unique in the graph
} sortie_waypoint_settings;

void sortie_waypoint_settings_init(sortie_waypoint_settings *settings);

// `waypoint` may be null if it is not wanted.
sortie_status sortie_waypoint_add(sortie_graph *graph, const sortie_waypoint_settings *settings,
                                  sortie_waypoint *waypoint, sortie_error *error);
// Its roads go with it.
sortie_status sortie_waypoint_remove(sortie_graph *graph, sortie_waypoint waypoint, sortie_error *error);
sortie_status sortie_waypoint_get(const sortie_graph *graph, sortie_waypoint waypoint,
                                  sortie_waypoint_settings *settings, sortie_error *error);
sortie_status sortie_waypoint_set(sortie_graph *graph, sortie_waypoint waypoint,
                                  const sortie_waypoint_settings *settings, sortie_error *error);

// Null if none has that name.
sortie_waypoint sortie_waypoint_find(const sortie_graph *graph, const char *name);

// A straight way from one waypoint to another. It carries its own areas and those that both its ends have.
typedef struct sortie_road_settings {
    uint32_t size;
    uint32_t areas;
    uint32_t link_kinds; // one bit for each kind of link that it takes; closed to those who may not use them all
    float cost;          // paid on top of its length; 0 by default
    sortie_waypoint from, to;
    sortie_bool two_way; // set by default
    sortie_bool enabled; // set by default
    uint64_t user;
} sortie_road_settings;

void sortie_road_settings_init(sortie_road_settings *settings);

// `road` may be null if it is not wanted.
sortie_status sortie_road_add(sortie_graph *graph, const sortie_road_settings *settings, sortie_road *road,
                              sortie_error *error);
sortie_status sortie_road_remove(sortie_graph *graph, sortie_road road, sortie_error *error);
sortie_status sortie_road_get(const sortie_graph *graph, sortie_road road, sortie_road_settings *settings,
                              sortie_error *error);
sortie_status sortie_road_set(sortie_graph *graph, sortie_road road, const sortie_road_settings *settings,
                              sortie_error *error);

// These call `visit` for each, in a fixed order.
sortie_status sortie_graph_visit_waypoints(const sortie_graph *graph,
                                           void (*visit)(void *user, sortie_waypoint waypoint,
                                                         const sortie_waypoint_settings *settings),
                                           void *user, sortie_error *error);
sortie_status sortie_graph_visit_roads(const sortie_graph *graph,
                                       void (*visit)(void *user, sortie_road road,
                                                     const sortie_road_settings *settings),
                                       void *user, sortie_error *error);

typedef struct sortie_graph_info {
    uint32_t size;
    uint32_t waypoint_count, road_count;
    uint64_t memory_bytes;
} sortie_graph_info;

void sortie_graph_info_init(sortie_graph_info *info);
sortie_status sortie_graph_get_info(const sortie_graph *graph, sortie_graph_info *info, sortie_error *error);

// Sets `size` to the bytes needed, and writes them unless `bytes` is null.
sortie_status sortie_graph_save(const sortie_graph *graph, void *bytes, uint64_t capacity, uint64_t *size,
                                sortie_error *error);
sortie_status sortie_graph_load(const sortie_host *host, const void *bytes, uint64_t size, sortie_graph **graph,
                                sortie_error *error);

// The map takes the graph over, saves it and destroys it, as it does the one that it had before. Null leaves it none.
// The graph may still be edited between steps.
sortie_status sortie_map_attach_roads(sortie_map *map, sortie_graph *graph, sortie_error *error);
sortie_graph *sortie_map_get_roads(const sortie_map *map); // or null

// Gives the map a coarse graph, in place of any that it had: a waypoint for each connected piece of each tile. It
// covers the tiles that the map has now, so bake it before any are dropped.
sortie_status sortie_map_bake_coarse_graph(sortie_map *map, sortie_error *error);
const sortie_graph *sortie_map_get_coarse_graph(const sortie_map *map); // or null

// A place on a graph.
typedef struct sortie_graph_point {
    sortie_vec3 position;
    sortie_waypoint waypoint; // the one there, or else the nearer end of the road
    sortie_road road;         // see where it is used
} sortie_graph_point;

// The nearest point of any enabled road or waypoint within `reach`; null stands for any distance sideways and the
// default up and down. Its road is null at a waypoint, and both handles are if nothing is in reach.
sortie_status sortie_graph_snap(const sortie_graph *graph, sortie_vec3 position, const sortie_reach *reach,
                                sortie_graph_point *point, sortie_error *error);

#ifdef __cplusplus
}
#endif
#endif
