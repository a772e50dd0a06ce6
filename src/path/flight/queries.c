// The public calls of sortie/flight.h, but for baking.
#include "base/error.h"
#include "path/filter.h"
#include "path/flight/pick.h"
#include "path/flight/search.h"

static const double MOST_HASTE = 100, MOST_LENGTH = 1e4;
static const float DEFAULT_REACH = 4;

static sortie_status check_map(const sortie_map *map, const sortie_filter *filter, sortie_error *error) {
    TRY(CHECK_POINTER(map, error));
    if (!map->flight)
        return FAIL(error, SORTIE_ERROR_STATE, "the map has no flight volume");
    if (filter && filter->map != map)
        return FAIL(error, SORTIE_ERROR_ARGUMENT, "the filter belongs to another map");
    return SORTIE_OK;
}

static sortie_status check_ends(Vec3 from, Vec3 to, double reach, sortie_error *error) {
    TRY(srt_check_position("from", from, error));
    TRY(srt_check_position("to", to, error));
    return srt_check_range("reach", reach, 0, INFINITY, error);
}

void sortie_flight_info_init(sortie_flight_info *info) {
    *info = (sortie_flight_info){.size = sizeof *info};
}

static void add_volume(void *user, sortie_bounds box, uint32_t areas) {
    (void)areas;
    Vec3 size = vec3_subtract(box.max, box.min);
    *(double *)user += size.x * size.y * size.z;
}

sortie_status sortie_flight_get_info(const sortie_map *map, sortie_flight_info *info, sortie_error *error) {
    TRY(CHECK_POINTER(map, error));
    TRY(CHECK_STRUCT(info, error));
    const Flight *flight = map->flight;
    sortie_flight_info_init(info);
    if (!flight)
        return SORTIE_OK;
    *info = (sortie_flight_info){.size = sizeof *info,
                                 .present = true,
                                 .radius = flight->grid.radius,
                                 .cell = flight->grid.cell,
                                 .chunk_count = flight->chunks.order.count,
                                 .box_count = flight->chunks.box_count,
                                 .memory_bytes = srt_flight_memory(flight),
                                 .bounds = srt_flight_bounds(flight)};
    return sortie_flight_visit_boxes(map, add_volume, &info->volume, error);
}

sortie_status sortie_flight_visit_boxes(const sortie_map *map,
                                        void (*visit)(void *user, sortie_bounds box, uint32_t areas), void *user,
                                        sortie_error *error) {
    TRY(check_map(map, NULL, error));
    TRY(CHECK_POINTER(visit, error));
    const ChunkSet *chunks = &map->flight->chunks;
    for (uint32_t place = 0; place < chunks->order.count; place++)
        for (Air air = {chunks->order.items[place], 0}; air.box < air.chunk->boxes.count; air.box++)
            visit(user, air_bounds(air), air_box(air)->areas);
    return SORTIE_OK;
}

void sortie_flight_point_init(sortie_flight_point *point) {
    *point = (sortie_flight_point){.size = sizeof *point};
}

static sortie_flight_point point_of(AirPlace place) {
    return (sortie_flight_point){.size = sizeof(sortie_flight_point),
                                 .outcome = place.air.chunk ? SORTIE_COMPLETE : SORTIE_OFF_MESH,
                                 .areas = place.air.chunk ? air_box(place.air)->areas : 0,
                                 .position = place.position};
}

sortie_status sortie_flight_snap(const sortie_map *map, sortie_vec3 position, double reach, sortie_flight_point *point,
                                 sortie_error *error) {
    TRY(check_map(map, NULL, error));
    TRY(srt_check_position("position", position, error));
    TRY(srt_check_range("reach", reach, 0, INFINITY, error));
    TRY(CHECK_STRUCT(point, error));
    *point = point_of(srt_flight_snap(map->flight, position, reach));
    return SORTIE_OK;
}

sortie_status sortie_flight_cast_ray(const sortie_map *map, const sortie_filter *filter, sortie_vec3 from,
                                     sortie_vec3 to, sortie_flight_point *point, sortie_error *error) {
    TRY(check_map(map, filter, error));
    TRY(check_ends(from, to, 0, error));
    TRY(CHECK_STRUCT(point, error));
    AirRay ray = {.end = {srt_flight_locate(map->flight, from), from}};
    if (ray.end.air.chunk)
        ray = srt_air_ray(srt_filter_costs(filter), ray.end, to);
    *point = point_of(ray.end);
    if (ray.blocked) {
        point->outcome = SORTIE_BLOCKED;
        point->normal = vec3_with_axis(point->normal, ray.face / 2, ray.face & 1 ? -1 : 1);
    }
    return SORTIE_OK;
}

sortie_status sortie_flight_path_exists(const sortie_map *map, sortie_vec3 from, sortie_vec3 to, double reach,
                                        sortie_outcome *outcome, sortie_error *error) {
    TRY(check_map(map, NULL, error));
    TRY(check_ends(from, to, reach, error));
    TRY(CHECK_POINTER(outcome, error));
    const Flight *flight = map->flight;
    Air start = srt_flight_snap(flight, from, reach).air, goal = srt_flight_snap(flight, to, reach).air;
    if (!start.chunk || !goal.chunk)
        *outcome = SORTIE_OFF_MESH;
    else
        *outcome = air_component(flight, start) == air_component(flight, goal) ? SORTIE_COMPLETE : SORTIE_UNREACHABLE;
    return SORTIE_OK;
}

sortie_status sortie_flight_pick_point(const sortie_map *map, const sortie_random_request *request,
                                       sortie_flight_point *point, sortie_error *error) {
    TRY(CHECK_STRUCT(request, error));
    TRY(check_map(map, request->filter, error));
    TRY(srt_check_position("centre", request->centre.position, error));
    TRY(srt_check_range("radius", request->radius, 0, INFINITY, error));
    TRY(CHECK_STRUCT(point, error));
    const Flight *flight = map->flight;
    AirPick pick = {request->centre.position, request->radius, ANY_COMPONENT,
                    srt_filter_costs(request->filter)->forbidden_areas};
    AirPlace place = {.position = pick.centre};
    Air from = request->reachable ? srt_flight_snap(flight, pick.centre, DEFAULT_REACH).air : place.air;
    if (from.chunk)
        pick.component = air_component(flight, from);
    Random random = random_make(request->seed);
    if (from.chunk || !request->reachable)
        place = srt_flight_pick(flight, &pick, &random);
    *point = point_of(place);
    return SORTIE_OK;
}

sortie_status sortie_flight_search_create(const sortie_map *map, sortie_flight_search **search, sortie_error *error) {
    TRY(check_map(map, NULL, error));
    TRY(CHECK_POINTER(search, error));
    sortie_flight_search *made = ALLOCATE(&map->host, sortie_flight_search, 1);
    if (!made)
        return FAIL_MEMORY(error);
    *made = (sortie_flight_search){.map = map, .host = &map->host};
    srt_map_retain(map);
    *search = made;
    return SORTIE_OK;
}

void sortie_flight_search_destroy(sortie_flight_search *search) {
    if (!search)
        return;
    srt_flight_search_release(search);
    srt_filter_hold(&search->held, NULL);
    const sortie_map *map = search->map;
    srt_release(search->host, search);
    srt_map_release(map);
}

void sortie_flight_request_init(sortie_flight_request *request) {
    *request = (sortie_flight_request){
        .size = sizeof *request, .node_budget = UINT32_MAX, .reach = DEFAULT_REACH, .haste = 1.3F};
}

void sortie_flight_path_init(sortie_flight_path *path) {
    *path = (sortie_flight_path){.size = sizeof *path};
}

// A search that failed is over, and holds no path.
static sortie_status report(sortie_flight_search *search, bool enough, sortie_flight_path *path, sortie_error *error) {
    bool is_paused = enough && search->path.outcome == SORTIE_OUT_OF_BUDGET;
    srt_filter_hold(&search->held, is_paused ? search->request.filter : NULL);
    if (!enough) {
        sortie_flight_path_init(&search->path);
        return FAIL_MEMORY(error);
    }
    *path = search->path;
    return SORTIE_OK;
}

sortie_status sortie_flight_path_find(sortie_flight_search *search, const sortie_flight_request *request,
                                      sortie_flight_path *path, sortie_error *error) {
    TRY(CHECK_POINTER(search, error));
    TRY(CHECK_STRUCT(request, error));
    TRY(CHECK_STRUCT(path, error));
    TRY(check_map(search->map, request->filter, error));
    TRY(check_ends(request->from, request->to, request->reach, error));
    TRY(srt_check_range("turn_radius", request->turn_radius, 0, MOST_LENGTH, error));
    TRY(srt_check_range("preferred_height", request->preferred_height, 0, MOST_LENGTH, error));
    TRY(srt_check_range("haste", request->haste, 1, MOST_HASTE, error));
    return report(search, srt_flight_find(search, request), path, error);
}

sortie_status sortie_flight_path_resume(sortie_flight_search *search, uint32_t node_budget, sortie_flight_path *path,
                                        sortie_error *error) {
    TRY(CHECK_POINTER(search, error));
    TRY(CHECK_STRUCT(path, error));
    if (search->path.outcome != SORTIE_OUT_OF_BUDGET)
        return FAIL(error, SORTIE_ERROR_STATE, "the last search did not run out of budget");
    return report(search, srt_flight_resume(search, node_budget), path, error);
}

sortie_status sortie_flight_path_get_points(const sortie_flight_search *search, sortie_vec3 *points, uint32_t capacity,
                                            sortie_error *error) {
    TRY(CHECK_POINTER(search, error));
    uint32_t count = search->path.point_count;
    if (capacity < count)
        return FAIL(error, SORTIE_ERROR_BUFFER_TOO_SMALL, "the path has %u points, and there is room for %u", count,
                    capacity);
    if (count > 0)
        TRY(CHECK_POINTER(points, error));
    for (uint32_t index = 0; index < count; index++)
        points[index] = search->line.items[index].position;
    return SORTIE_OK;
}
