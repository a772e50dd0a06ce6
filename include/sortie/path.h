// Questions about getting around a map: paths, floods, and short moves along the ground.
//
// Queries only read the map and the filter, so they may run side by side, each with its own sortie_search.
#ifndef SORTIE_PATH_H
#define SORTIE_PATH_H

#include <sortie/map.h>

#ifdef __cplusplus
extern "C" {
#endif

// How a query ended. None of these is an error.
typedef int32_t sortie_outcome;
enum {
    SORTIE_COMPLETE = 0,
    SORTIE_PARTIAL = 1,       // leads as near to the goal as the ground allows
    SORTIE_UNREACHABLE = 2,   // no way leads there
    SORTIE_OFF_MESH = 3,      // an end has no ground within reach
    SORTIE_PENDING = 4,       // asked for, and not yet answered
    SORTIE_OUT_OF_BUDGET = 5, // the best part of a path so far; the search can be resumed
    SORTIE_BLOCKED = 6,       // a wall or a body is in the way
};

// The outcome in lower case with underscores, such as "off_mesh".
const char *sortie_outcome_get_name(sortie_outcome outcome);

// What one kind of traveller pays and avoids on one map, with the tables that make its searches fast. Wherever a
// filter is wanted, null stands for uniform cost without tables. It keeps its map alive.
typedef struct sortie_filter sortie_filter;

typedef struct sortie_filter_settings {
    uint32_t size;
    uint32_t forbidden_areas;                 // one bit for each area
    uint32_t forbidden_link_kinds;            // one bit for each kind
    sortie_bool tables;                       // set by default; clear it for costs that are used only once
    float area_costs[SORTIE_AREA_COUNT];      // for each metre, 1 by default; those of overlapping areas multiply
    float entry_costs[SORTIE_AREA_COUNT];     // paid on each step into the area, 0 by default
    float link_costs[SORTIE_LINK_KIND_COUNT]; // for each metre of a link, 1 by default
} sortie_filter_settings;

void sortie_filter_settings_init(sortie_filter_settings *settings);

// Sets the costs and bans that the labels of the map's geometry give to areas and kinds of link; see label.h.
sortie_status sortie_filter_settings_take_labels(sortie_filter_settings *settings, const sortie_map *map,
                                                 sortie_error *error);

// `settings` may be null for uniform cost.
sortie_status sortie_filter_create(const sortie_map *map, const sortie_filter_settings *settings,
                                   sortie_filter **filter, sortie_error *error);
void sortie_filter_destroy(sortie_filter *filter);

// Repairs the tables after the map has changed. Until then answers are as right, but slower.
sortie_status sortie_filter_update(sortie_filter *filter, sortie_error *error);

uint64_t sortie_filter_get_memory(const sortie_filter *filter);

// Scratch memory for one query at a time on one map. It grows as needed. It keeps its map alive.
typedef struct sortie_search sortie_search;

sortie_status sortie_search_create(const sortie_map *map, sortie_search **search, sortie_error *error);
void sortie_search_destroy(sortie_search *search);

typedef struct sortie_path_request {
    uint32_t size;
    uint32_t node_budget; // UINT32_MAX by default
    sortie_location from, to;
    sortie_reach reach;
    sortie_bool exact;         // the true shortest path; costs are ignored, what is forbidden stays so
    sortie_bool nearest;       // a partial path toward an unreachable goal
    sortie_bool follow_ground; // add points so that the line hugs the surface
    sortie_bool bidirectional; // where there are no tables to use, search from both ends
    const sortie_filter *filter;
} sortie_path_request;

typedef struct sortie_path_point {
    sortie_location location;
    sortie_link link; // set if this link, not walking, leads to the next point
} sortie_path_point;

typedef struct sortie_path {
    uint32_t size;
    sortie_outcome outcome;
    uint32_t point_count;
    uint32_t polygon_count;
    uint32_t nodes_searched;
    double length; // along the points
    double cost;
    sortie_bool open_ended; // a partial path, on ground that touches a missing tile: the way may lie through that
} sortie_path;

void sortie_path_request_init(sortie_path_request *request);
void sortie_path_init(sortie_path *path);

// The path stays in `search` until its next query; read it with the two functions below.
sortie_status sortie_path_find(sortie_search *search, const sortie_path_request *request, sortie_path *path,
                               sortie_error *error);

// Carries on a search that ran out of budget. If the map has changed since, it starts again.
// Until then the search keeps its filter alive.
sortie_status sortie_path_resume(sortie_search *search, uint32_t node_budget, sortie_path *path, sortie_error *error);

sortie_status sortie_path_get_points(const sortie_search *search, sortie_path_point *points, uint32_t capacity,
                                     sortie_error *error);
// The corridor: every polygon that the path crosses, in order.
sortie_status sortie_path_get_polygons(const sortie_search *search, sortie_polygon *polygons, uint32_t capacity,
                                       sortie_error *error);

// Complete, unreachable, off mesh, or partial if that depends on tiles that are missing. With a filter whose tables are
// current, this takes no search.
sortie_status sortie_path_exists(sortie_search *search, const sortie_filter *filter, sortie_location from,
                                 sortie_location to, sortie_outcome *outcome, sortie_error *error);

typedef struct sortie_flood_request {
    uint32_t size;
    uint32_t target_count;
    sortie_location from;
    sortie_reach reach;
    double max_cost; // unlimited by default; dearer targets are out of budget
    const sortie_location *targets;
    const sortie_filter *filter;
} sortie_flood_request;

typedef struct sortie_flood_answer {
    sortie_outcome outcome;
    float length, cost;
} sortie_flood_answer;

void sortie_flood_request_init(sortie_flood_request *request);

// One search that answers for every target. `answers` has room for target_count.
sortie_status sortie_flood_run(sortie_search *search, const sortie_flood_request *request, sortie_flood_answer *answers,
                               sortie_error *error);

// Where a short query along the ground ended.
typedef struct sortie_walk {
    uint32_t size;
    sortie_outcome outcome; // complete, blocked or off mesh
    sortie_location end;
    sortie_vec3 wall_normal; // when blocked: level, pointing away from the wall
    double distance;         // from the start to `end`, seen from above
} sortie_walk;

void sortie_walk_init(sortie_walk *walk);

// Walks straight toward `to`, whose height is ignored, and stops at the first wall.
sortie_status sortie_walk_ray(sortie_search *search, const sortie_filter *filter, sortie_location from, sortie_vec3 to,
                              sortie_walk *walk, sortie_error *error);

// The same, but slides along walls, as a character controller does.
sortie_status sortie_walk_move(sortie_search *search, const sortie_filter *filter, sortie_location from, sortie_vec3 to,
                               sortie_walk *walk, sortie_error *error);

// Blocked, with `end` on the nearest wall, if there is one within `radius`; else complete. The body's radius is already
// kept clear of the real wall.
sortie_status sortie_walk_find_wall(sortie_search *search, const sortie_filter *filter, sortie_location from,
                                    double radius, sortie_walk *walk, sortie_error *error);

typedef struct sortie_random_request {
    uint32_t size;
    sortie_bool reachable; // set by default; clear it to draw from all ground in range
    sortie_location centre;
    double radius; // seen from above; unlimited by default
    uint64_t seed; // equal seeds give equal points
    const sortie_filter *filter;
} sortie_random_request;

void sortie_random_request_init(sortie_random_request *request);

// A point drawn evenly from the ground in range. Its polygon is null if there is no such ground.
sortie_status sortie_search_pick_point(sortie_search *search, const sortie_random_request *request,
                                       sortie_location *location, sortie_error *error);

#ifdef __cplusplus
}
#endif
#endif
