// Graphs of waypoints against brute force, and paths that are planned on them.
#include "support/check.h"
#include "support/grid.h"
#include "support/test_host.h"

#include <sortie/waypoints.h>

#include "base/random.h"

enum { WAYPOINTS = 24, ROADS = 44, MUD = 1, LAVA = 2 };

typedef struct Net {
    sortie_graph *graph;
    sortie_waypoint waypoints[WAYPOINTS];
    sortie_waypoint_settings waypoint_settings[WAYPOINTS];
    sortie_road roads[ROADS];
    sortie_road_settings road_settings[ROADS];
    uint32_t ends[ROADS][2];
} Net;

static uint32_t pick(Random *random, uint32_t count) {
    return (uint32_t)(random_unit(random) * count);
}

static Vec3 pick_position(Random *random) {
    double x = random_unit(random), y = random_unit(random), z = random_unit(random);
    return (Vec3){200 * x - 100, 6 * y, 200 * z - 100};
}

static uint32_t pick_areas(Random *random) {
    uint32_t mud = pick(random, 3) == 0 ? MUD : 0;
    return mud | (pick(random, 15) == 0 ? LAVA : 0);
}

static sortie_status net_build(const sortie_host *host, uint64_t seed, Net *net) {
    Random random = random_make(seed);
    *net = (Net){0};
    sortie_status status = sortie_graph_create(host, &net->graph, NULL);
    for (int i = 0; i < WAYPOINTS && status == SORTIE_OK; i++) {
        sortie_waypoint_settings *settings = &net->waypoint_settings[i];
        sortie_waypoint_settings_init(settings);
        settings->position = pick_position(&random);
        settings->areas = pick_areas(&random);
        settings->cost = pick(&random, 4) == 0 ? 30 : 0;
        settings->enabled = pick(&random, 20) > 0;
        settings->name[0] = (char)('a' + i);
        status = sortie_waypoint_add(net->graph, settings, &net->waypoints[i], NULL);
    }
    for (int i = 0; i < ROADS && status == SORTIE_OK; i++) {
        sortie_road_settings *settings = &net->road_settings[i];
        sortie_road_settings_init(settings);
        net->ends[i][0] = pick(&random, WAYPOINTS);
        net->ends[i][1] = (net->ends[i][0] + 1 + pick(&random, WAYPOINTS - 1)) % WAYPOINTS;
        settings->from = net->waypoints[net->ends[i][0]];
        settings->to = net->waypoints[net->ends[i][1]];
        settings->areas = pick_areas(&random);
        settings->cost = pick(&random, 4) == 0 ? 50 : 0;
        settings->two_way = pick(&random, 3) > 0;
        settings->enabled = pick(&random, 12) > 0;
        status = sortie_road_add(net->graph, settings, &net->roads[i], NULL);
    }
    return status;
}

static sortie_filter_settings muddy_costs(float mud) {
    sortie_filter_settings costs;
    sortie_filter_settings_init(&costs);
    costs.area_costs[0] = mud;
    costs.entry_costs[0] = 7;
    costs.forbidden_areas = LAVA;
    return costs;
}

static double cost_of_entering(uint32_t from, uint32_t to) {
    return to & ~from & LAVA ? INFINITY : to & ~from & MUD ? 7 : 0;
}

// Bellman and Ford's method, with waypoint 0 and roads 0 and 1 blocked.
static void solve(const Net *net, uint32_t start, double mud, double *costs) {
    for (uint32_t i = 0; i < WAYPOINTS; i++)
        costs[i] = i == start ? 0 : INFINITY;
    for (int round = 0; round < WAYPOINTS; round++) {
        for (int i = 4; i < 2 * ROADS; i++) {
            const sortie_road_settings *road = &net->road_settings[i / 2];
            uint32_t a = net->ends[i / 2][i % 2], b = net->ends[i / 2][!(i % 2)];
            const sortie_waypoint_settings *from = &net->waypoint_settings[a], *to = &net->waypoint_settings[b];
            uint32_t areas = road->areas | (from->areas & to->areas);
            if (!road->enabled || !to->enabled || b == 0 || (i % 2 && !road->two_way))
                continue;
            double cost = vec3_distance(from->position, to->position) * (areas & MUD ? mud : 1) + road->cost +
                          to->cost + cost_of_entering(from->areas, areas) + cost_of_entering(areas, to->areas);
            costs[b] = MIN(costs[b], costs[a] + cost);
        }
    }
}

static void check_points(const Net *net, sortie_graph_search *search, const sortie_path *route) {
    sortie_graph_point points[WAYPOINTS];
    assert_ok(sortie_route_get_points(search, points, WAYPOINTS, &error));
    for (uint32_t i = 0; i + 1 < route->point_count; i++) {
        sortie_road_settings road;
        sortie_road_settings_init(&road);
        assert_ok(sortie_road_get(net->graph, points[i].road, &road, &error));
        uint64_t from = points[i].waypoint.id, to = points[i + 1].waypoint.id;
        assert_true((road.from.id == from && road.to.id == to) ||
                    (road.two_way && road.from.id == to && road.to.id == from));
    }
}

static uint32_t compare_routes(const Net *net, float mud) {
    sortie_graph_search *search;
    assert_ok(sortie_graph_search_create(net->graph, &search, &error));
    sortie_filter_settings costs = muddy_costs(mud);
    sortie_roadblocks blocks = {sizeof blocks, 1, 2, net->waypoints, net->roads};
    sortie_route_request request;
    sortie_route_request_init(&request);
    request.costs = &costs;
    request.blocks = &blocks;
    uint32_t complete = 0;
    for (uint32_t from = 0; from < WAYPOINTS; from++) {
        double expected[WAYPOINTS];
        solve(net, from, mud, expected);
        for (uint32_t to = 0; to < WAYPOINTS; to++) {
            sortie_path route;
            sortie_path_init(&route);
            request.from_waypoint = net->waypoints[from];
            request.to_waypoint = net->waypoints[to];
            assert_ok(sortie_route_find(search, &request, &route, &error));
            assert_int_equal(route.outcome, isinf(expected[to]) ? SORTIE_UNREACHABLE : SORTIE_COMPLETE);
            assert_near(route.cost, isinf(expected[to]) ? 0 : expected[to], 1e-2);
            check_points(net, search, &route);
            complete += route.outcome == SORTIE_COMPLETE;
        }
    }
    sortie_graph_search_destroy(search);
    return complete;
}

static void routes_cost_what_brute_force_says(void **state) {
    (void)state;
    uint32_t complete = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        Net net;
        assert_int_equal(net_build(NULL, seed, &net), SORTIE_OK);
        complete += compare_routes(&net, seed % 2 ? 3 : 0.5F);
        sortie_graph_destroy(net.graph);
    }
    assert_between(complete, 3000, 10000);
}

static double gap_between(Vec3 a, Vec3 b) {
    return vec3_distance((Vec3){a.x, 3 * a.y, a.z}, (Vec3){b.x, 3 * b.y, b.z});
}

static void snaps_to_the_nearest_point(void **state) {
    (void)state;
    Net net;
    assert_int_equal(net_build(NULL, 5, &net), SORTIE_OK);
    for (int i = 0; i < WAYPOINTS; i++) {
        net.waypoint_settings[i].enabled = true;
        net.waypoint_settings[i].position.x += 17; // the indices must follow a move
        assert_ok(sortie_waypoint_set(net.graph, net.waypoints[i], &net.waypoint_settings[i], &error));
    }
    Random random = random_make(1);
    for (int trial = 0; trial < 100; trial++) {
        Vec3 position = vec3_scale(pick_position(&random), 1.5);
        double least = INFINITY;
        for (int i = 0; i < WAYPOINTS; i++)
            least = MIN(least, gap_between(net.waypoint_settings[i].position, position));
        for (int i = 0; i < ROADS; i++)
            for (int step = 0; step <= 1000 && net.road_settings[i].enabled; step++)
                least = MIN(least, gap_between(vec3_lerp(net.waypoint_settings[net.ends[i][0]].position,
                                                         net.waypoint_settings[net.ends[i][1]].position, step / 1e3),
                                               position));
        sortie_graph_point point;
        assert_ok(sortie_graph_snap(net.graph, position, &(sortie_reach){1000, 100, 100}, &point, &error));
        assert_between(gap_between(point.position, position), least - 0.15, least + 1e-9);
    }
    sortie_graph_destroy(net.graph);
}

static void keeps_handles_and_answers_through_a_file(void **state) {
    (void)state;
    Net net;
    assert_int_equal(net_build(NULL, 3, &net), SORTIE_OK);
    assert_ok(sortie_waypoint_remove(net.graph, net.waypoints[0], &error));
    assert_fails(sortie_waypoint_remove(net.graph, net.waypoints[0], &error), SORTIE_ERROR_STALE_HANDLE, "waypoint");
    assert_fails(sortie_waypoint_add(net.graph, &net.waypoint_settings[1], NULL, &error), SORTIE_ERROR_ARGUMENT,
                 "named \"b\"");
    sortie_waypoint_settings again = net.waypoint_settings[0];
    assert_ok(sortie_waypoint_add(net.graph, &again, &net.waypoints[0], &error));
    for (int i = 0; i < ROADS; i++)
        net.road_settings[i].enabled &= net.ends[i][0] != 0 && net.ends[i][1] != 0;
    static char bytes[1 << 14];
    uint64_t size;
    assert_ok(sortie_graph_save(net.graph, bytes, sizeof bytes, &size, &error));
    sortie_graph_destroy(net.graph);
    for (uint64_t cut = 0; cut < size; cut += 7)
        assert_int_equal(sortie_graph_load(NULL, bytes, cut, &net.graph, NULL), SORTIE_ERROR_FORMAT);
    assert_ok(sortie_graph_load(NULL, bytes, size, &net.graph, &error));
    assert_int_equal(sortie_waypoint_find(net.graph, "c").id, net.waypoints[2].id);
    assert_true(compare_routes(&net, 2) > WAYPOINTS);
    sortie_graph_destroy(net.graph);
}

static const Grid YARD = {"........................\n"
                          "........................\n"
                          "........................\n"
                          "...#########.########...\n"
                          "........................\n"
                          "........................\n"
                          "........................\n"
                          "........#...............\n"
                          "#########...############\n"
                          "........#...#...........\n"
                          "........#...#...........\n"
                          "........#...#...........\n"
                          "........#...#...........\n",
                          -8, -8, 0};

static sortie_waypoint add_waypoint(sortie_graph *graph, double x, double z, sortie_waypoint previous) {
    sortie_waypoint_settings settings;
    sortie_waypoint_settings_init(&settings);
    settings.position = grid_location(&YARD, x, z).position;
    sortie_road_settings road;
    sortie_road_settings_init(&road);
    road.from = previous;
    assert_ok(sortie_waypoint_add(graph, &settings, &road.to, &error));
    if (previous.id)
        assert_ok(sortie_road_add(graph, &road, NULL, &error));
    return road.to;
}

static sortie_path find_by_roads(sortie_search *search, const sortie_graph *graph, Vec2 from, Vec2 to,
                                 const sortie_roadblocks *blocks) {
    sortie_path_request request;
    sortie_path_request_init(&request);
    request.from = grid_location(&YARD, from.x, from.z);
    request.to = grid_location(&YARD, to.x, to.z);
    sortie_path path;
    sortie_path_init(&path);
    assert_ok(sortie_path_find_by_roads(search, &request, graph, blocks, &path, &error));
    return path;
}

static void check_on_ground(const sortie_search *search, const sortie_path *path) {
    sortie_path_point points[64];
    assert_ok(sortie_path_get_points(search, points, 64, &error));
    for (uint32_t i = 1; i < path->point_count; i++) {
        for (int step = 0; step < 100; step++) {
            Vec3 at = vec3_lerp(points[i - 1].location.position, points[i].location.position, step / 100.0);
            bool ground = false;
            for (int corner = 0; corner < 4; corner++)
                ground |= grid_is_ground(&YARD, floor_to_int(at.x + (corner & 1 ? 1e-6 : -1e-6)),
                                         floor_to_int(at.z + (corner & 2 ? 1e-6 : -1e-6)));
            require(ground, "%g,%g is in a wall", at.x, at.z);
        }
    }
}

static void plans_on_roads_and_fills_in_on_the_mesh(void **state) {
    (void)state;
    sortie_map *map = grid_map(NULL, &YARD);
    sortie_graph *graph;
    sortie_search *search;
    assert_ok(sortie_graph_create(NULL, &graph, &error));
    assert_ok(sortie_search_create(map, &search, &error));
    sortie_waypoint north = add_waypoint(graph, 12.5, 1.5, (sortie_waypoint){0});
    sortie_waypoint east = add_waypoint(graph, 22.5, 1.5, north), corner = add_waypoint(graph, 22.5, 5.5, east);
    sortie_waypoint south = add_waypoint(graph, 12.5, 5.5, corner);
    // A shorter road leads through a pen, which the mesh does not bear out.
    sortie_road_settings road;
    sortie_road_settings_init(&road);
    road.from = add_waypoint(graph, 14.5, 9.5, north);
    road.to = south;
    assert_ok(sortie_road_add(graph, &road, NULL, &error));

    Vec2 from = {12.5, 0.5}, to = {11.5, 5.5};
    sortie_path path = find_by_roads(search, graph, from, to, NULL);
    assert_int_equal(path.outcome, SORTIE_COMPLETE);
    assert_near(path.length, 26, 1e-6);
    check_on_ground(search, &path);
    sortie_roadblocks blocks = {sizeof blocks, 1, 0, &corner, NULL};
    assert_int_equal(find_by_roads(search, graph, from, to, &blocks).outcome, SORTIE_UNREACHABLE);
    sortie_search_destroy(search);
    sortie_graph_destroy(graph);
    sortie_map_destroy(map);
}

static void the_coarse_graph_joins_what_the_mesh_joins(void **state) {
    (void)state;
    sortie_map *map = grid_map(NULL, &YARD);
    sortie_search *search;
    assert_ok(sortie_map_bake_coarse_graph(map, &error));
    assert_ok(sortie_search_create(map, &search, &error));
    Random random = random_make(2);
    uint32_t joined = 0, apart = 0;
    for (int trial = 0; trial < 400; trial++) {
        Vec2 ends[2];
        int pens[2];
        for (int end = 0; end < 2; end++) {
            do {
                ends[end].x = pick(&random, 24) + 0.5;
                ends[end].z = pick(&random, 13) + 0.5;
            } while (!grid_is_ground(&YARD, (int)ends[end].x + YARD.x, (int)ends[end].z + YARD.z));
            pens[end] = ends[end].z < 9 ? 0 : (ends[end].x > 12) - (ends[end].x < 8);
        }
        sortie_path path = find_by_roads(search, sortie_map_get_coarse_graph(map), ends[0], ends[1], NULL);
        assert_int_equal(path.outcome, pens[0] == pens[1] ? SORTIE_COMPLETE : SORTIE_UNREACHABLE);
        check_on_ground(search, &path);
        ++*(pens[0] == pens[1] ? &joined : &apart);
    }
    assert_true(joined > 100 && apart > 100);
    sortie_search_destroy(search);
    sortie_map_destroy(map);
}

static sortie_status build_and_search(const sortie_host *host, void *context) {
    (void)context;
    Net net;
    sortie_graph_search *search = NULL;
    sortie_route_request request;
    sortie_route_request_init(&request);
    request.reach.up = request.reach.down = 10;
    request.to.x = 90;
    sortie_path route;
    sortie_path_init(&route);
    sortie_status status = net_build(host, 1, &net);
    if (status == SORTIE_OK)
        status = sortie_graph_search_create(net.graph, &search, NULL);
    if (status == SORTIE_OK)
        status = sortie_route_find(search, &request, &route, NULL);
    sortie_graph_search_destroy(search);
    sortie_graph_destroy(net.graph);
    return status;
}

static void survives_each_failed_allocation(void **state) {
    (void)state;
    test_host_fail_each_allocation(build_and_search, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(routes_cost_what_brute_force_says),
        cmocka_unit_test(snaps_to_the_nearest_point),
        cmocka_unit_test(keeps_handles_and_answers_through_a_file),
        cmocka_unit_test(plans_on_roads_and_fills_in_on_the_mesh),
        cmocka_unit_test(the_coarse_graph_joins_what_the_mesh_joins),
        cmocka_unit_test(survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
