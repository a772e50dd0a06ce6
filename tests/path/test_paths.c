// What a caller sees of ordinary paths.
#include "journey.h"

#include "path/flood.h"
#include "path/walk.h"
#include "support/check.h"
#include "support/stage.h"
#include "support/test_host.h"
#include "support/troupe.h"

// At the origin, over a tile's corner at negative coordinates, and far away.
static const Grid corners[] = {{0}, {.x = -11, .z = -2, .height = -40}, {.x = 100003, .z = -99999, .height = 900}};

static Grid place_plan(const char *plan, size_t where) {
    Grid grid = corners[where];
    grid.plan = plan;
    return grid;
}

static sortie_outcome go(Journey *journey, const Grid *grid, double x, double z, double to_x, double to_z) {
    return journey_find(journey, grid_location(grid, x, z), grid_location(grid, to_x, to_z));
}

static sortie_outcome exists(const Journey *journey, sortie_location from, sortie_location to) {
    sortie_outcome outcome = SORTIE_PENDING;
    assert_ok(sortie_path_exists(journey->search, journey->filter, from, to, &outcome, &error));
    return outcome;
}

// Whether a segment comes within `reach` of the origin on both axes.
static bool meets_square(Vec2 from, Vec2 to, double reach) {
    for (int i = 0; i <= 2000; i++) {
        Vec2 point = vec2_lerp(from, to, i / 2000.0);
        if (fabs(point.x) < reach && fabs(point.z) < reach)
            return true;
    }
    return false;
}

static void open_ground_has_no_bends(void **state) {
    (void)state;
    for (int pose = 0; pose < POSE_COUNT; pose++) {
        Stage stage = stage_open(NULL, stage_poses[pose]);
        stage_add_floor(&stage, -30, -30, 30, 30, 0);
        stage_add_box(&stage, (Vec3){-1, 0, -1}, (Vec3){1, 3, 1});
        stage_bake(&stage);
        Journey journey = journey_open(stage.map, NULL);
        stage.map = NULL;
        Random random = random_make((uint64_t)pose);
        for (int i = 0; i < 1000; i++) {
            Vec2 from = {random_between(&random, -28, 28), random_between(&random, 3, 28)};
            Vec2 to = {random_between(&random, -28, 28), random_between(&random, -28, -3)};
            journey.request.filter = i % 2 ? journey.filter : NULL;
            assert_int_equal(journey_find(&journey,
                                          (sortie_location){.position = stage_point(&stage, from.x, 0, from.z)},
                                          (sortie_location){.position = stage_point(&stage, to.x, 0, to.z)}),
                             SORTIE_COMPLETE);
            assert_true(journey.path.point_count == 2 ? !meets_square(from, to, 1) : meets_square(from, to, 2));
            for (uint32_t point = 1; point + 1 < journey.path.point_count; point++)
                assert_true(vec3_distance(journey_point(&journey, point), stage_point(&stage, 0, 0, 0)) < 3);
        }
        journey_close(&journey);
        stage_close(&stage);
    }
}

static void the_string_is_taut_round_a_wall(void **state) {
    (void)state;
    for (size_t where = 0; where < COUNT_OF(corners); where++) {
        Grid grid = place_plan("......#......\n......#......\n......#......\n......#......\n.............\n", where);
        Journey journey = journey_open(grid_map(NULL, &grid), NULL);
        assert_int_equal(go(&journey, &grid, 3, 0, 10, 0), SORTIE_COMPLETE); // from vertex to vertex
        assert_int_equal(journey.path.point_count, 4);
        assert_near(journey.path.length, 5 + 1 + 5, 1e-9);
        assert_near(journey.path.cost, journey.path.length, 1e-9);
        assert_int_equal(go(&journey, &grid, 6, 1, 7, 1), SORTIE_COMPLETE); // along the wall
        assert_near(journey.path.length, 3 + 1 + 3, 1e-9);
        assert_int_equal(go(&journey, &grid, 2.5, 2.5, 2.5, 2.5), SORTIE_COMPLETE);
        assert_near(journey.path.length, 0, 0);
        assert_int_equal(go(&journey, &grid, 2.5, 2.5, 2.5, 20), SORTIE_OFF_MESH);
        assert_int_equal(journey.path.point_count, 0);
        journey_close(&journey);
    }
}

static double length_between(Journey *journey, Vec3 from, Vec3 to, bool exact) {
    journey->request.exact = exact;
    assert_int_equal(journey_find(journey, (sortie_location){.position = from}, (sortie_location){.position = to}),
                     SORTIE_COMPLETE);
    return journey->path.length;
}

static void a_short_path_takes_the_near_end_of_a_wall(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        stage_add_floor(&stage, -40, -30, 40, 70, 0);
        stage_add_box(&stage, (Vec3){10, 0, 9.8}, (Vec3){30, 3, 10.2});
        stage_bake(&stage);
        Journey journey = journey_open(stage.map, NULL);
        stage.map = NULL;
        assert_true(length_between(&journey, stage_point(&stage, 22, 0, 8), stage_point(&stage, 20, 0, 12), false) <
                    22);
        Random random = random_make((uint64_t)pose);
        for (int i = 0; i < 200; i++) {
            Vec3 from = stage_point(&stage, random_between(&random, 10, 30), 0, random_between(&random, 0, 8));
            Vec3 to = stage_point(&stage, random_between(&random, 10, 30), 0, random_between(&random, 12, 20));
            journey.request.filter = i % 2 ? journey.filter : NULL;
            double shortest = length_between(&journey, from, to, true);
            assert_true(length_between(&journey, from, to, false) < shortest * 1.021);
        }
        journey_close(&journey);
    }
}

// A hundred lanes of 50 polygons, and one more that leads back to beside the start.
static const char *winding_plan(void) {
    enum { WIDTH = 52, ROWS = 199 };
    static char plan[(WIDTH + 1) * ROWS + 1];
    for (int z = 0; z < ROWS; z++)
        for (int x = 0; x <= WIDTH; x++) {
            bool lane = x >= 2 && (z % 2 == 0 || x == (z % 4 == 1 ? WIDTH - 1 : 2));
            plan[z * (WIDTH + 1) + x] = x == WIDTH ? '\n' : lane || x == 0 || z == ROWS - 1 ? '.' : '#';
        }
    return plan;
}

static void a_long_path_is_complete_at_once_or_in_slices(void **state) {
    (void)state;
    Grid grid = place_plan(winding_plan(), 1);
    TestHost test;
    test_host_init(&test, 0);
    Journey journey = journey_open(grid_map(&test.host, &grid), NULL);
    long allocations = 0;
    double length = 0;
    for (int round = 0; round < 4; round++) {
        allocations = round <= 2 ? test.allocations : allocations;
        journey.request.filter = round % 2 ? NULL : journey.filter;
        assert_int_equal(go(&journey, &grid, 2.5, 0.5, 0.5, 0.5), SORTIE_COMPLETE);
        assert_true(journey.path.polygon_count > 5000);
        length = round ? length : journey.path.length;
        assert_near(journey.path.length, length, 1e-6);
    }
    assert_int_equal(test.allocations, allocations);
    journey.request.node_budget = 700;
    assert_int_equal(go(&journey, &grid, 2.5, 0.5, 0.5, 0.5), SORTIE_OUT_OF_BUDGET);
    for (uint32_t slices = 1; journey.path.outcome == SORTIE_OUT_OF_BUDGET; slices++) {
        assert_int_equal(journey.path.nodes_searched, 700 * slices);
        assert_true(journey.path.point_count >= 2);
        assert_ok(sortie_path_resume(journey.search, 700, &journey.path, &error));
        journey_check(&journey);
    }
    assert_int_equal(journey.path.outcome, SORTIE_COMPLETE);
    assert_near(journey.path.length, length, 1e-6);
    assert_fails(sortie_path_resume(journey.search, 1, &journey.path, &error), SORTIE_ERROR_STATE, "budget");
    journey_close(&journey);
}

static void an_agent_walks_a_long_path_to_its_end(void **state) {
    (void)state;
    Grid grid = place_plan(winding_plan(), 1);
    sortie_map *map = grid_map(NULL, &grid);
    Troupe *troupe = troupe_open(NULL, map, NULL);
    troupe->step = 0.1;
    troupe_add_walker(troupe, grid_location(&grid, 2.5, 0.5).position, grid_location(&grid, 0.5, 0.5).position);
    assert_true(troupe_run_to_arrival(troupe, 2500));
    assert_true(troupe->actors[0].walked > 4800);
    troupe_close(troupe);
    sortie_map_destroy(map);
}

static void a_paused_search_makes_progress_and_survives_a_change(void **state) {
    (void)state;
    Grid grid = place_plan("..............#.....\n..............#.....\n....................\n", 0);
    Journey journey = journey_open(grid_map(NULL, &grid), NULL);
    journey.request.filter = NULL;
    journey.request.node_budget = 12;
    assert_int_equal(go(&journey, &grid, 0.5, 0.5, 19.5, 0.5), SORTIE_OUT_OF_BUDGET);
    assert_between(journey_point(&journey, journey.path.point_count - 1).x, 3, 14);
    grid.plan = "..............#.....\n..............#.....\n..............#.....\n";
    assert_ok(grid_commit_tile(journey.map, &grid, 1, 0, &error));
    sortie_polygon polygons[64];
    assert_fails(sortie_path_get_polygons(journey.search, polygons, 64, &error), SORTIE_ERROR_STATE, "changed");
    assert_ok(sortie_path_resume(journey.search, UINT32_MAX, &journey.path, &error));
    assert_int_equal(journey.path.outcome, SORTIE_UNREACHABLE);
    journey_close(&journey);
}

static void a_sealed_yard_needs_no_search(void **state) {
    (void)state;
    for (size_t where = 0; where < COUNT_OF(corners); where++) {
        Grid grid = place_plan("....................\n"
                               "..........#######...\n"
                               "..........#.....#...\n"
                               "..........#.....#...\n"
                               "..........#######...\n",
                               where);
        Journey journey = journey_open(grid_map(NULL, &grid), NULL);
        sortie_location field = grid_location(&grid, 1.5, 3.5), yard = grid_location(&grid, 15.5, 3.5);
        assert_int_equal(journey_find(&journey, field, yard), SORTIE_UNREACHABLE);
        assert_int_equal(journey.path.nodes_searched, 0);
        journey.request.nearest = true;
        assert_int_equal(journey_find(&journey, field, yard), SORTIE_PARTIAL);
        assert_near(vec3_distance(journey_point(&journey, journey.path.point_count - 1), yard.position), 1.5, 1e-9);
        assert_true(journey.path.nodes_searched < 20);
        journey.request.nearest = false;

        sortie_link drop = journey_add_link(&journey, grid_location(&grid, 13.5, 0.5), grid_location(&grid, 13.5, 2.5),
                                            SORTIE_LINK_DROP, false);
        for (int repaired = 0; repaired < 2; repaired++) {
            assert_int_equal(exists(&journey, field, yard), SORTIE_COMPLETE);
            assert_int_equal(exists(&journey, yard, field), SORTIE_UNREACHABLE);
            assert_int_equal(journey_find(&journey, yard, field), SORTIE_UNREACHABLE);
            assert_int_equal(journey.path.nodes_searched == 0, repaired);
            assert_int_equal(journey_find(&journey, field, yard), SORTIE_COMPLETE);
            assert_int_equal(journey.search->points.items[journey.path.point_count - 3].link.id, drop.id);
            assert_ok(sortie_filter_update(journey.filter, &error));
        }
        journey_close(&journey);
    }
}

static void a_gate_is_known_to_be_open_or_shut(void **state) {
    (void)state;
    const char *plans[] = {"..........#.....\n..........#.....\n", "..........#.....\n................\n"};
    Grid grid = place_plan(plans[0], 0);
    Journey journey = journey_open(grid_map(NULL, &grid), NULL);
    sortie_location ends[] = {grid_location(&grid, 0.5, 0.5), grid_location(&grid, 14.5, 0.5)};
    for (int change = 1; change <= 4; change++) {
        grid.plan = plans[change % 2];
        assert_ok(grid_commit_tile(journey.map, &grid, 1, 0, &error));
        assert_ok(sortie_filter_update(journey.filter, &error));
        for (int from = 0; from < 2; from++)
            assert_int_equal(exists(&journey, ends[from], ends[!from]),
                             change % 2 ? SORTIE_COMPLETE : SORTIE_UNREACHABLE);
        assert_int_equal(journey.search->path.outcome, SORTIE_PENDING); // it has never searched
    }
    journey_close(&journey);
}

static void a_search_from_both_ends_soon_finds_a_yard_sealed(void **state) {
    (void)state;
    Grid grid =
        place_plan("....................\n................####\n................#..#\n................####\n", 1);
    Journey journey = journey_open(grid_map(NULL, &grid), NULL);
    journey.request.filter = NULL;
    for (int both = 0; both < 2; both++) {
        journey.request.bidirectional = (sortie_bool)both;
        assert_int_equal(go(&journey, &grid, 0.5, 0.5, 17.5, 2.5), SORTIE_UNREACHABLE);
        assert_int_equal(journey.path.nodes_searched < 10, both);
    }
    journey_close(&journey);
}

typedef struct Pricing {
    float price, entry;
    bool forbidden;
    double from_x;
    uint32_t point_count;
    double cost;
} Pricing;

static void areas_are_crossed_only_when_that_pays(void **state) {
    (void)state;
    const double round = 2 * sqrt(4 * 4 + 1.5 * 1.5) + 3;
    const Pricing cases[] = {
        {1.1F, 0, false, 0, 2, 8 + 3 * (double)1.1F},
        {9, 0, false, 0, 4, round},
        {1, 0.25F, false, 0, 2, 11.25}, // once, though three polygons are crossed
        {1, 50, false, 0, 4, round},
        {1, 50, false, 4.5, 2, 6.5}, // already inside
        {1, 0, true, 0, 4, round},
        {1, 0, true, 4.5, 2, 6.5},
    };
    for (size_t i = 0; i < 3 * COUNT_OF(cases); i++) {
        const Pricing *pricing = &cases[i / 3];
        Grid grid = place_plan("....aaa....\n....aaa....\n...........\n", (i + i / 3) % COUNT_OF(corners));
        sortie_filter_settings settings;
        sortie_filter_settings_init(&settings);
        settings.area_costs[0] = pricing->price;
        settings.entry_costs[0] = pricing->entry;
        settings.forbidden_areas = pricing->forbidden;
        settings.tables = i % 3 == 0;
        Journey journey = journey_open(grid_map(NULL, &grid), &settings);
        journey.request.bidirectional = i % 3 == 1;
        assert_int_equal(go(&journey, &grid, pricing->from_x, 0.5, 11, 0.5), SORTIE_COMPLETE);
        assert_int_equal(journey.path.point_count, pricing->point_count);
        assert_near(journey.path.cost, pricing->cost, 1e-6);
        assert_int_equal(go(&journey, &grid, 0.5, 0.5, 5.5, 0.5),
                         pricing->forbidden ? SORTIE_UNREACHABLE : SORTIE_COMPLETE);
        journey_close(&journey);
    }
}

static void a_line_along_an_area_keeps_to_the_side_that_serves(void **state) {
    (void)state;
    Grid grid = place_plan("aaaaaaaa\nabbbbbba\n........\n", 0);
    sortie_filter_settings settings;
    sortie_filter_settings_init(&settings);
    settings.forbidden_areas = 1U << 0;
    settings.area_costs[0] = 4;
    settings.area_costs[1] = 3;
    Journey journey = journey_open(grid_map(NULL, &grid), &settings);
    Place from = srt_map_locate(journey.map, grid_location(&grid, 0.5, 0.5), NULL),
          to = srt_map_locate(journey.map, grid_location(&grid, 7.5, 0.5), NULL);
    from.position.z = to.position.z = 1;
    assert_false(srt_walk_to(&settings, from, to, NULL).blocked);

    from = srt_map_locate(journey.map, grid_location(&grid, 1.5, 2.5), NULL);
    to = srt_map_locate(journey.map, grid_location(&grid, 6.5, 1.5), NULL);
    from.position.z = to.position.z = 2;
    sortie_flood_answer answer;
    assert_true(srt_flood_targets(
        journey.search, &(FloodQuery){.from = from, .filter = journey.filter, .max_cost = INFINITY}, &to, 1, &answer));
    assert_near(answer.cost, 5, 1e-4);
    journey_close(&journey);
}

static void a_cheap_road_or_link_beats_a_clear_line(void **state) {
    (void)state;
    for (int tables = 0; tables < 2; tables++) {
        Grid grid = place_plan("....................\n....................\naaaaaaaaaaaaaaaaaaaa\n", 1);
        sortie_filter_settings settings;
        sortie_filter_settings_init(&settings);
        settings.area_costs[0] = 0.1F;
        settings.link_costs[SORTIE_LINK_FIRST_CUSTOM] = 0;
        settings.tables = (sortie_bool)tables;
        Journey journey = journey_open(grid_map(NULL, &grid), &settings);
        assert_int_equal(go(&journey, &grid, 0.5, 0.5, 19.5, 0.5), SORTIE_COMPLETE);
        assert_between(journey.path.cost, 4.8, 6.5);
        journey_add_link(&journey, grid_location(&grid, 1, 0.5), grid_location(&grid, 19, 0.5),
                         SORTIE_LINK_FIRST_CUSTOM, false);
        assert_ok(sortie_filter_update(journey.filter, &error));
        assert_int_equal(go(&journey, &grid, 0.5, 0.5, 19.5, 0.5), SORTIE_COMPLETE);
        assert_near(journey.path.cost, 1, 1e-6);
        assert_near(journey.path.length, 19, 1e-6);
        journey_close(&journey);
    }
}

static double waves(double x, double z) {
    return 0.5 * sin(x * PI / 5) + 0.3 * sin(z / 2);
}

static void a_line_can_follow_the_ground(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[0]);
    stage_add_terrain(&stage, 40, 0.5, waves);
    stage_add_box(&stage, (Vec3){-2, -2, -6}, (Vec3){2, 4, 6});
    stage_bake(&stage);
    Journey journey = journey_open(stage.map, NULL);
    stage.map = NULL;
    journey.request.follow_ground = true;
    assert_int_equal(journey_find(&journey, (sortie_location){.position = {-18, waves(-18, 1), 1}},
                                  (sortie_location){.position = {17, waves(17, -3), -3}}),
                     SORTIE_COMPLETE);
    assert_between(journey.path.point_count, 10, 60);
    for (uint32_t i = 0; i + 1 < journey.path.point_count; i++)
        for (int tenth = 0; tenth < 10; tenth++) {
            Vec3 point = vec3_lerp(journey_point(&journey, i), journey_point(&journey, i + 1), tenth / 10.0);
            assert_near(point.y, waves(point.x, point.z), 0.15);
        }
    journey_close(&journey);
    stage_close(&stage);
}

static void bad_arguments_are_named(void **state) {
    (void)state;
    Grid grid = place_plan("....\n", 0);
    Journey journey = journey_open(grid_map(NULL, &grid), NULL), other = journey_open(grid_map(NULL, &grid), NULL);
    go(&journey, &grid, 0.5, 0.5, 3.5, 0.5);
    sortie_path_point points[2];
    assert_fails(sortie_path_get_points(journey.search, points, 1, &error), SORTIE_ERROR_BUFFER_TOO_SMALL, "2 points");
    assert_ok(sortie_path_get_points(journey.search, points, 2, &error));
    assert_near(points[1].location.position.x, 3.5, 0);
    assert_fails(sortie_path_find(other.search, &journey.request, &journey.path, &error), SORTIE_ERROR_ARGUMENT,
                 "another map");
    journey.request.reach.up = -1;
    assert_fails(sortie_path_find(journey.search, &journey.request, &journey.path, &error), SORTIE_ERROR_ARGUMENT,
                 "reach.up");
    journey.request.to.position.x = NAN;
    assert_fails(sortie_path_find(journey.search, &journey.request, &journey.path, &error), SORTIE_ERROR_ARGUMENT,
                 "to");
    sortie_filter_settings settings;
    sortie_filter_settings_init(&settings);
    settings.entry_costs[7] = NAN;
    assert_fails(sortie_filter_create(journey.map, &settings, &other.filter, &error), SORTIE_ERROR_ARGUMENT,
                 "entry_costs[7]");
    assert_string_equal(sortie_outcome_get_name(SORTIE_OFF_MESH), "off_mesh");
    assert_string_equal(sortie_outcome_get_name(-1), "unknown");
    journey_close(&journey);
    journey_close(&other);
}

static sortie_status find_every_way(const sortie_host *host, void *context) {
    const Grid *grid = context;
    MapSettings settings = {
        .body = {0.4F, 1.8F, 0.5F, 45}, .cell = (float)GRID_TILE / TILE_CELLS, .cell_height = 0.1F, .as_is = true};
    Journey journey = {0};
    sortie_status status = srt_map_create(host, &settings, NULL, &journey.map, NULL);
    for (int32_t x = 0; x < 2 && status == SORTIE_OK; x++)
        status = grid_commit_tile(journey.map, grid, x, 0, NULL);
    status = status ? status : sortie_filter_create(journey.map, NULL, &journey.filter, NULL);
    status = status ? status : sortie_search_create(journey.map, &journey.search, NULL);
    sortie_path_request_init(&journey.request);
    sortie_path_init(&journey.path);
    journey.request.from = grid_location(grid, 0.5, 0.5);
    journey.request.to = grid_location(grid, 13.5, 0.5);
    journey.request.nearest = journey.request.follow_ground = true;
    for (int way = 0; way < 6 && status == SORTIE_OK; way++) {
        journey.request.filter = way % 2 ? NULL : journey.filter;
        journey.request.exact = way / 2 == 1;
        journey.request.bidirectional = way / 2 == 2;
        status = sortie_path_find(journey.search, &journey.request, &journey.path, NULL);
        assert_true(status != SORTIE_OK || journey.path.outcome == SORTIE_PARTIAL);
    }
    journey_close(&journey);
    return status;
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    Grid grid = place_plan("......#.....#.\n......#.....#.\n......#.....#.\n............#.\n", 0);
    test_host_fail_each_allocation(find_every_way, &grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(open_ground_has_no_bends),
        cmocka_unit_test(the_string_is_taut_round_a_wall),
        cmocka_unit_test(a_short_path_takes_the_near_end_of_a_wall),
        cmocka_unit_test(a_long_path_is_complete_at_once_or_in_slices),
        cmocka_unit_test(an_agent_walks_a_long_path_to_its_end),
        cmocka_unit_test(a_paused_search_makes_progress_and_survives_a_change),
        cmocka_unit_test(a_sealed_yard_needs_no_search),
        cmocka_unit_test(a_gate_is_known_to_be_open_or_shut),
        cmocka_unit_test(a_search_from_both_ends_soon_finds_a_yard_sealed),
        cmocka_unit_test(areas_are_crossed_only_when_that_pays),
        cmocka_unit_test(a_line_along_an_area_keeps_to_the_side_that_serves),
        cmocka_unit_test(a_cheap_road_or_link_beats_a_clear_line),
        cmocka_unit_test(a_line_can_follow_the_ground),
        cmocka_unit_test(bad_arguments_are_named),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
