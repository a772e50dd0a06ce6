// Random questions to the level, none of which may change the world.
#include "stress/caller.h"

enum { ROOM = 256 };

#define SEARCH ((sortie_search *)NEEDED(caller->search))

static const sortie_filter *pick_filter(const Caller *caller) {
    const sortie_filter *filter = NULL;
    sortie_terrain_get(caller->game->world, (sortie_terrain){caller_pick_loosely(caller, TERRAIN)}, NULL, &filter,
                       NULL);
    return filter;
}

static void cast(Caller *caller) {
    DECLARE(hit, hit);
    READ(sortie_geometry_test_ray(GEOMETRY, caller_position(caller, 0), caller_position(caller, 1), NEEDED(&hit.found),
                                  ERROR));
    if (READ(sortie_geometry_cast_ray(GEOMETRY, caller_position(caller, 0), caller_position(caller, 1), NEEDED(&hit),
                                      ERROR)) &&
        hit.found)
        assert_finite_vector(vec3_add(hit.position, hit.normal));
    if (READ(sortie_geometry_sweep_body(GEOMETRY, caller_position(caller, 0), caller_position(caller, 1),
                                        caller_number(caller, 2, 0.1, 0.9), caller_number(caller, 3, 1.8, 3),
                                        NEEDED(&hit), ERROR)) &&
        hit.found)
        assert_finite_vector(vec3_add(hit.position, hit.normal));
}

static void find_ground(Caller *caller) {
    sortie_location location = {0};
    sortie_reach reach;
    sortie_reach_init(&reach);
    SPOIL(reach);
    READ(sortie_map_snap(MAP, caller_position(caller, 0), OPTIONAL(&reach), NEEDED(&location), ERROR));
    assert_finite_vector(location.position);
    READ(sortie_map_find_landing(MAP, caller_position(caller, 0), NEEDED(&location), ERROR));
    DECLARE(ground, ground);
    READ(sortie_map_get_ground(MAP, caller_location(caller, 0), NEEDED(&ground), ERROR));
    DECLARE(spot, spot);
    READ(sortie_map_explain(MAP, caller_position(caller, 0), NEEDED(&spot), ERROR));
    assert_finite(location.position.y + ground.height + spot.height + spot.measure);
}

// Whatever the last query was, and however the map has changed since.
static void read_path(Caller *caller) {
    sortie_path_point points[ROOM] = {0};
    sortie_polygon polygons[ROOM];
    DECLARE(path, path);
    READ(sortie_path_get_points(SEARCH, points, caller_below(caller, ROOM), ERROR));
    READ(sortie_path_get_polygons(SEARCH, polygons, caller_below(caller, ROOM), ERROR));
    READ(sortie_path_resume(SEARCH, caller_whole(caller, 0, 100), &path, ERROR));
    for (uint32_t i = 0; i < ROOM; i++)
        assert_finite_vector(points[i].location.position);
    assert_finite(path.length + path.cost);
}

static void find_path(Caller *caller) {
    DECLARE(filter_settings, costs);
    READ(sortie_filter_settings_take_labels(NEEDED(&costs), MAP, ERROR));
    SPOIL(costs);
    sortie_filter *own = NULL;
    if (caller_below(caller, 4) == 0 && READ(sortie_filter_create(MAP, OPTIONAL(&costs), &own, ERROR)))
        READ(sortie_filter_update(NEEDED(own), ERROR));
    DECLARE(path_request, request);
    uint32_t flags = caller_below(caller, 64);
    request.exact = (flags & 3) == 0;
    request.nearest = flags >> 2 & 1;
    request.follow_ground = flags >> 3 & 1;
    request.bidirectional = flags >> 4 & 1;
    request.node_budget = flags >> 5 ? 20 : UINT32_MAX;
    SPOIL(request);
    request.from = caller_location(caller, 0);
    request.to = caller_location(caller, 2);
    request.filter = own ? own : pick_filter(caller);
    DECLARE(path, path);
    if (caller_below(caller, 4))
        READ(sortie_path_find(SEARCH, &request, &path, ERROR));
    else
        READ(sortie_path_find_by_roads(SEARCH, &request, sortie_map_get_roads(caller->game->map), NULL, &path, ERROR));
    assert_finite(path.length + path.cost);
    sortie_filter_destroy(own);
    read_path(caller);
}

static void flood(Caller *caller) {
    sortie_location targets[] = {caller_location(caller, 2), caller_location(caller, 4)};
    sortie_flood_answer answers[COUNT_OF(targets)];
    DECLARE(flood_request, request);
    SPOIL(request);
    request.from = caller_location(caller, 0);
    request.targets = targets;
    request.target_count = COUNT_OF(targets);
    request.filter = pick_filter(caller);
    if (READ(sortie_flood_run(SEARCH, &request, answers, ERROR)) && answers[0].outcome == SORTIE_COMPLETE)
        assert_finite(answers[0].length + answers[0].cost);
    READ(sortie_path_exists(SEARCH, request.filter, caller_location(caller, 0), caller_location(caller, 2),
                            &answers[0].outcome, ERROR));
}

static void walk(Caller *caller) {
    DECLARE(walk, walk);
    const sortie_filter *filter = pick_filter(caller);
    for (int kind = 0; kind < 3; kind++) {
        if (kind < 2)
            READ((kind ? sortie_walk_move : sortie_walk_ray)(SEARCH, filter, caller_location(caller, 0),
                                                             caller_position(caller, 2), &walk, ERROR));
        else
            READ(sortie_walk_find_wall(SEARCH, filter, caller_location(caller, 0), caller_number(caller, 2, 0, 9),
                                       &walk, ERROR));
        assert_finite_vector(vec3_add(walk.end.position, walk.wall_normal));
    }
}

static void pick_point(Caller *caller) {
    DECLARE(random_request, request);
    request.centre.position = caller_spot(caller);
    request.radius = 9;
    SPOIL(request);
    request.filter = pick_filter(caller);
    sortie_location location = {0};
    DECLARE(flight_point, point);
    READ(sortie_search_pick_point(SEARCH, &request, &location, ERROR));
    READ(sortie_flight_pick_point(MAP, NEEDED(&request), &point, ERROR));
    assert_finite_vector(vec3_add(location.position, point.position));
}

static void follow_roads(Caller *caller) {
    const sortie_graph *roads = sortie_map_get_roads(caller->game->map);
    sortie_graph_point points[ROOM] = {0};
    READ(sortie_graph_snap(roads, caller_position(caller, 0), NULL, NEEDED(points), ERROR));
    sortie_graph_search *search = NULL;
    if (!READ(sortie_graph_search_create(roads, NEEDED(&search), ERROR)))
        return;
    DECLARE(roadblocks, blocks);
    blocks.roads = &(sortie_road){caller_pick_loosely(caller, ROAD)};
    blocks.road_count = 1;
    DECLARE(route_request, request);
    request.from = caller_spot(caller);
    request.to = caller_spot(caller);
    SPOIL(request);
    request.to_waypoint.id = caller_pick_loosely(caller, WAYPOINT);
    request.costs = NULL;
    request.blocks = OPTIONAL(&blocks);
    DECLARE(path, path);
    READ(sortie_route_find(search, NEEDED(&request), &path, ERROR));
    READ(sortie_route_get_points(search, points, caller_below(caller, 9), ERROR));
    assert_finite(path.cost + points[0].position.x);
    sortie_graph_search_destroy(search);
}

static void probe_air(Caller *caller) {
    DECLARE(flight_point, point);
    READ(sortie_flight_snap(MAP, caller_position(caller, 0), caller_number(caller, 1, 0, 9), NEEDED(&point), ERROR));
    READ(sortie_flight_cast_ray(MAP, pick_filter(caller), point.position, caller_position(caller, 1), NEEDED(&point),
                                ERROR));
    READ(sortie_flight_path_exists(MAP, caller_position(caller, 0), caller_position(caller, 1),
                                   caller_number(caller, 2, 0, 9), NEEDED(&point.outcome), ERROR));
    assert_finite_vector(vec3_add(point.position, point.normal));
}

static void fly(Caller *caller) {
    sortie_flight_search *search = NULL;
    if (!READ(sortie_flight_search_create(MAP, NEEDED(&search), ERROR)))
        return;
    DECLARE(flight_request, request);
    request.from = caller_spot(caller);
    request.to = caller_spot(caller);
    request.turn_radius = request.preferred_height = (float)caller_below(caller, 3);
    request.node_budget = caller_below(caller, 400);
    SPOIL(request);
    sortie_filter *own = NULL;
    DECLARE(filter_settings, costs);
    costs.tables = false;
    costs.area_costs[1] = 3;
    READ(sortie_filter_create(MAP, &costs, &own, ERROR));
    request.filter = own;
    DECLARE(flight_path, path);
    Vec3 points[ROOM] = {0};
    READ(sortie_flight_path_find(search, NEEDED(&request), &path, ERROR));
    sortie_filter_destroy(own);
    READ(sortie_flight_path_resume(search, caller_whole(caller, 0, 400), NEEDED(&path), ERROR));
    READ(sortie_flight_path_get_points(search, points, caller_below(caller, ROOM), ERROR));
    for (uint32_t i = 0; i < ROOM; i++)
        assert_finite(path.length + path.cost + vec3_length(points[i]));
    sortie_flight_search_destroy(search);
}

static void check_polygon(void *user, const sortie_polygon_view *polygon) {
    (void)user;
    assert_finite_vector(polygon->corners[polygon->corner_count - 1]);
}

static void check_island(void *user, const sortie_island *island) {
    (void)user;
    assert_finite(island->area + vec3_length(island->position));
}

static void survey(Caller *caller) {
    DECLARE(map_info, map);
    DECLARE(geometry_info, geometry);
    DECLARE(flight_info, air);
    READ(sortie_map_get_info(MAP, NEEDED(&map), ERROR));
    READ(sortie_geometry_get_info(GEOMETRY, NEEDED(&geometry), ERROR));
    READ(sortie_flight_get_info(MAP, NEEDED(&air), ERROR));
    assert_finite(map.area + air.volume);
    READ(sortie_map_visit_polygons(MAP, check_polygon, NULL, ERROR));
    READ(sortie_map_visit_islands(MAP, (Vec3[]){caller_position(caller, 0)}, check_island, NULL, ERROR));
}

static Move *const MOVES[] = {cast, find_ground, read_path,    find_path, find_path, flood,
                              walk, pick_point,  follow_roads, probe_air, fly,       survey};

const Moves PATH_MOVES = {MOVES, COUNT_OF(MOVES)};
