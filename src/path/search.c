// The public face of searches and paths.
#include "path/search.h"

#include "base/error.h"
#include "path/exact.h"
#include "path/flood.h"
#include "path/frontier.h"
#include "path/hybrid.h"
#include "path/planner.h"
#include "path/random.h"
#include "path/reach.h"

const char *sortie_outcome_get_name(sortie_outcome outcome) {
    static const char *const names[] = {"complete", "partial",       "unreachable", "off_mesh",
                                        "pending",  "out_of_budget", "blocked"};
    return outcome >= 0 && (size_t)outcome < COUNT_OF(names) ? names[outcome] : "unknown";
}

sortie_status sortie_search_create(const sortie_map *map, sortie_search **search, sortie_error *error) {
    TRY(CHECK_POINTER(map, error));
    TRY(CHECK_POINTER(search, error));
    sortie_search *made = ALLOCATE_ZEROED(&map->host, sortie_search, 1);
    Planner *planner = made ? ALLOCATE_ZEROED(&map->host, Planner, 1) : NULL;
    if (!planner) {
        srt_release(&map->host, made);
        return FAIL_MEMORY(error);
    }
    *made = (sortie_search){.map = map, .host = &map->host, .planner = planner};
    sortie_path_init(&made->path);
    srt_map_retain(map);
    *search = made;
    return SORTIE_OK;
}

static void destroy_planner(const sortie_host *host, Planner *planner) {
    srt_filter_hold(&planner->held, NULL);
    ARRAY_RELEASE(host, planner->route);
    ARRAY_RELEASE(host, planner->rival);
    srt_leg_release(host, &planner->leg);
    srt_leg_release(host, &planner->shop.trial);
    ARRAY_RELEASE(host, planner->shop.trail);
    ARRAY_RELEASE(host, planner->astar.nodes);
    ARRAY_RELEASE(host, planner->astar.backward_heap);
    ARRAY_RELEASE(host, planner->spread.queue);
    ARRAY_RELEASE(host, planner->walk.seen);
    ARRAY_RELEASE(host, planner->walk.stack);
    srt_climb_release(host, &planner->climb);
    srt_release(host, planner);
}

void sortie_search_destroy(sortie_search *search) {
    if (!search)
        return;
    srt_exact_release(search);
    srt_flood_release(search);
    srt_pick_release(search);
    srt_hybrid_release(search);
    destroy_planner(search->host, search->planner);
    srt_marks_release(search->host, &search->marks);
    ARRAY_RELEASE(search->host, search->heap);
    ARRAY_RELEASE(search->host, search->corridor);
    ARRAY_RELEASE(search->host, search->points);
    const sortie_map *map = search->map;
    srt_release(search->host, search);
    srt_map_release(map);
}

bool srt_search_begin(sortie_search *search) {
    sortie_path_init(&search->path);
    search->corridor.count = search->points.count = search->heap.count = 0;
    return srt_marks_reset(search->map, &search->marks);
}

sortie_status srt_search_check(const sortie_search *search, const sortie_filter *filter, sortie_error *error) {
    TRY(CHECK_POINTER(search, error));
    if (filter && filter->map != search->map)
        return FAIL(error, SORTIE_ERROR_ARGUMENT, "filter was made for another map than search");
    return SORTIE_OK;
}

void sortie_path_request_init(sortie_path_request *request) {
    if (!request)
        return;
    *request = (sortie_path_request){.size = sizeof *request, .node_budget = UINT32_MAX};
    sortie_reach_init(&request->reach);
}

void sortie_path_init(sortie_path *path) {
    if (path)
        *path = (sortie_path){.size = sizeof *path, .outcome = SORTIE_PENDING};
}

static sortie_status check_ends(sortie_location from, sortie_location to, sortie_error *error) {
    TRY(srt_check_position("from", from.position, error));
    return srt_check_position("to", to.position, error);
}

sortie_status srt_path_read_request(const sortie_search *search, const sortie_path_request *request, PathQuery *query,
                                    sortie_error *error) {
    TRY(CHECK_STRUCT(request, error));
    TRY(srt_search_check(search, request->filter, error));
    TRY(check_ends(request->from, request->to, error));
    TRY(srt_reach_check(&request->reach, error));
    *query = (PathQuery){.from = srt_map_locate(search->map, request->from, &request->reach),
                         .to = srt_map_locate_goal(search->map, request->to, &request->reach),
                         .filter = request->filter,
                         .node_budget = request->node_budget,
                         .bidirectional = request->bidirectional,
                         .exact = request->exact,
                         .follow_ground = request->follow_ground};
    query->nearest = request->nearest && (query->to.face.tile || srt_map_lacks_point(search->map, query->to.position));
    return SORTIE_OK;
}

static sortie_status report(sortie_search *search, bool enough, sortie_path *path, sortie_error *error) {
    Planner *planner = search->planner;
    srt_filter_hold(&planner->held, search->path.outcome == SORTIE_OUT_OF_BUDGET ? planner->query.filter : NULL);
    if (!enough)
        return FAIL_MEMORY(error);
    *path = search->path;
    return SORTIE_OK;
}

sortie_status sortie_path_find(sortie_search *search, const sortie_path_request *request, sortie_path *path,
                               sortie_error *error) {
    PathQuery query;
    TRY(CHECK_STRUCT(path, error));
    TRY(srt_path_read_request(search, request, &query, error));
    return report(search, srt_path_find(search, &query), path, error);
}

sortie_status sortie_path_resume(sortie_search *search, uint32_t node_budget, sortie_path *path, sortie_error *error) {
    TRY(CHECK_POINTER(search, error));
    TRY(CHECK_STRUCT(path, error));
    if (search->path.outcome != SORTIE_OUT_OF_BUDGET)
        return FAIL(error, SORTIE_ERROR_STATE, "the search's last query is not a path that ran out of budget");
    return report(search, srt_path_resume(search, node_budget), path, error);
}

sortie_status srt_search_check_room(const char *name, const void *buffer, uint32_t capacity, uint32_t count,
                                    sortie_error *error) {
    if (capacity < count)
        return FAIL(error, SORTIE_ERROR_BUFFER_TOO_SMALL, "capacity is %u, but the path has %u %s", capacity, count,
                    name);
    return buffer || count == 0 ? SORTIE_OK : FAIL(error, SORTIE_ERROR_ARGUMENT, "%s is null", name);
}

sortie_status sortie_path_get_points(const sortie_search *search, sortie_path_point *points, uint32_t capacity,
                                     sortie_error *error) {
    TRY(CHECK_POINTER(search, error));
    TRY(srt_search_check_room("points", points, capacity, search->points.count, error));
    if (search->points.count)
        memcpy(points, search->points.items, search->points.count * sizeof *points);
    return SORTIE_OK;
}

sortie_status sortie_path_get_polygons(const sortie_search *search, sortie_polygon *polygons, uint32_t capacity,
                                       sortie_error *error) {
    TRY(CHECK_POINTER(search, error));
    TRY(srt_search_check_room("polygons", polygons, capacity, search->corridor.count, error));
    if (search->corridor.count && search->planner->revision != search->map->revision)
        return FAIL(error, SORTIE_ERROR_STATE, "the map has changed since the path was found");
    for (uint32_t i = 0; i < search->corridor.count; i++)
        polygons[i] = face_id(search->corridor.items[i].face);
    return SORTIE_OK;
}

sortie_status sortie_path_exists(sortie_search *search, const sortie_filter *filter, sortie_location from,
                                 sortie_location to, sortie_outcome *outcome, sortie_error *error) {
    TRY(srt_search_check(search, filter, error));
    TRY(CHECK_POINTER(outcome, error));
    TRY(check_ends(from, to, error));
    PathQuery query = {.from = srt_map_locate(search->map, from, NULL),
                       .to = srt_map_locate_goal(search->map, to, NULL),
                       .filter = filter,
                       .node_budget = UINT32_MAX};
    Reachable known = query.from.face.tile && query.to.face.tile
                          ? srt_reachable(search, filter, query.from.face, query.to.face)
                          : REACHABLE_UNKNOWN;
    if (query.from.face.tile && !query.to.face.tile && srt_map_lacks_point(search->map, to.position) &&
        filter_is_current(filter))
        known = REACHABLE_NO;
    if (known != REACHABLE_UNKNOWN) {
        bool open = false;
        if (known == REACHABLE_NO && !srt_frontier_is_reachable(search, filter, query.from.face, &open))
            return FAIL_MEMORY(error);
        *outcome = known == REACHABLE_YES ? SORTIE_COMPLETE : open ? SORTIE_PARTIAL : SORTIE_UNREACHABLE;
        return SORTIE_OK;
    }
    if (!srt_path_find(search, &query))
        return FAIL_MEMORY(error);
    *outcome = search->path.outcome;
    return SORTIE_OK;
}
