// The flight volume: the air in which a sphere of one radius touches nothing, and ways through it.
//
// A map holds at most one. It is saved with the map, and follows its shapes and volumes through the map's updates.
// Positions here are of the sphere's centre. Queries only read, so they may run side by side, each with its own search.
#ifndef SORTIE_FLIGHT_H
#define SORTIE_FLIGHT_H

#include <sortie/path.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sortie_flight_settings {
    uint32_t size;
    float radius;        // 0.4: kept from every surface and obstacle
    float cell;          // 0.25: an opening is passable if it is three of these wider than the flyer
    float headroom;      // 30: how far the air reaches above the highest shape
    sortie_bool bounded; // the air fills `bounds`, and not the box round the shapes with its headroom
    sortie_bounds bounds;
} sortie_flight_settings;

void sortie_flight_settings_init(sortie_flight_settings *settings);

// Gives the map a flight volume, in place of any that it had. The map needs its shapes, whose ray tree this prepares.
// `settings` may be null.
sortie_status sortie_flight_bake(sortie_map *map, const sortie_flight_settings *settings, sortie_error *error);

typedef struct sortie_flight_info {
    uint32_t size;
    sortie_bool present; // the other fields hold only if set
    float radius, cell;
    uint32_t chunk_count, box_count;
    double volume; // cubic metres of air
    uint64_t memory_bytes;
    sortie_bounds bounds;
} sortie_flight_info;

void sortie_flight_info_init(sortie_flight_info *info);
sortie_status sortie_flight_get_info(const sortie_map *map, sortie_flight_info *info, sortie_error *error);

// The calls below fail with SORTIE_ERROR_STATE on a map without a flight volume.

// Calls `visit` for each of the boxes that the air is made of, in a fixed order.
sortie_status sortie_flight_visit_boxes(const sortie_map *map,
                                        void (*visit)(void *user, sortie_bounds box, uint32_t areas), void *user,
                                        sortie_error *error);

typedef struct sortie_flight_point {
    uint32_t size;
    sortie_outcome outcome; // complete, blocked, or off mesh where there is no air
    uint32_t areas;
    sortie_vec3 position;
    sortie_vec3 normal; // when blocked: along an axis, pointing back into the air
} sortie_flight_point;

void sortie_flight_point_init(sortie_flight_point *point);

// The position itself if it is free, or else the nearest free point within `reach` metres. One on the same side of the
// walls is preferred, if the map has its shapes.
sortie_status sortie_flight_snap(const sortie_map *map, sortie_vec3 position, double reach, sortie_flight_point *point,
                                 sortie_error *error);

// Flies straight from a free point toward `to`, and stops where the air ends or the filter (or null) forbids it.
sortie_status sortie_flight_cast_ray(const sortie_map *map, const sortie_filter *filter, sortie_vec3 from,
                                     sortie_vec3 to, sortie_flight_point *point, sortie_error *error);

// Complete, unreachable or off mesh, without a search. Forbidden areas count as open.
sortie_status sortie_flight_path_exists(const sortie_map *map, sortie_vec3 from, sortie_vec3 to, double reach,
                                        sortie_outcome *outcome, sortie_error *error);

// A point drawn evenly from the air in range of the centre. With `reachable`, it is air that is joined to the centre's,
// counting forbidden areas as open. The point itself is never in one.
sortie_status sortie_flight_pick_point(const sortie_map *map, const sortie_random_request *request,
                                       sortie_flight_point *point, sortie_error *error);

// Scratch memory for one path at a time on one map. It keeps its map alive.
typedef struct sortie_flight_search sortie_flight_search;

sortie_status sortie_flight_search_create(const sortie_map *map, sortie_flight_search **search, sortie_error *error);
void sortie_flight_search_destroy(sortie_flight_search *search);

typedef struct sortie_flight_request {
    uint32_t size;
    uint32_t node_budget; // UINT32_MAX by default
    sortie_vec3 from, to;
    float reach;                 // 4: how far from each end to look for air
    float turn_radius;           // 0: corners become arcs of this radius, or tighter ones where there is no room
    float preferred_height;      // 0 for none: above whatever lies below, wherever there is room
    float haste;                 // 1.3: above 1, the search favours what is near the goal; faster, and a little longer
    sortie_bool nearest;         // a partial path toward an unreachable goal
    const sortie_filter *filter; // the costs of areas, or null
} sortie_flight_request;

typedef struct sortie_flight_path {
    uint32_t size;
    sortie_outcome outcome;
    uint32_t point_count;
    uint32_t nodes_searched;
    double length;
    double cost;
    double tightest_turn; // the least radius of its turns: 0 at a sharp corner, and infinite if it is straight
} sortie_flight_path;

void sortie_flight_request_init(sortie_flight_request *request);
void sortie_flight_path_init(sortie_flight_path *path);

// The path stays in `search` until its next query.
sortie_status sortie_flight_path_find(sortie_flight_search *search, const sortie_flight_request *request,
                                      sortie_flight_path *path, sortie_error *error);

// Carries on a search that ran out of budget. If the volume has changed since, it starts again.
// Until then the search keeps its filter alive.
sortie_status sortie_flight_path_resume(sortie_flight_search *search, uint32_t node_budget, sortie_flight_path *path,
                                        sortie_error *error);

sortie_status sortie_flight_path_get_points(const sortie_flight_search *search, sortie_vec3 *points, uint32_t capacity,
                                            sortie_error *error);

#ifdef __cplusplus
}
#endif
#endif
