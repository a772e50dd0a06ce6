// Every search method against Dijkstra, on random maps that keep changing.
#include "journey.h"

#include "path/planner.h"
#include "path/reach.h"
#include "support/check.h"
#include "support/stage.h"
#include "support/test_host.h"

enum { SIDE = 30, ROW = SIDE + 1, MOST_LINKS = 1200 };

typedef struct Land {
    char plan[SIDE * ROW + 1];
    Grid grid;
    Random random;
    sortie_filter_settings settings;
    Journey journey;
    sortie_link links[MOST_LINKS];
    uint32_t link_count;
} Land;

static uint64_t seed_count(uint64_t usual) {
    return getenv("SORTIE_SOAK") ? 40 * usual : usual;
}

static void paint(Land *land, int x, int z, int width, int depth) {
    char letter = "###..abcd"[random_below(&land->random, 9)];
    for (int row = z; row < MIN(z + depth, SIDE); row++)
        memset(&land->plan[row * ROW + x], letter, (size_t)MIN(width, SIDE - x));
}

static void paint_at_random(Land *land) {
    Random *random = &land->random;
    int x = (int)random_below(random, SIDE), z = (int)random_below(random, SIDE);
    int length = 1 + (int)random_below(random, 14), breadth = 1 + (int)random_below(random, 3);
    bool across = random_below(random, 2);
    paint(land, x, z, across ? length : breadth, across ? breadth : length);
}

static void open_land(Land *land, const sortie_host *host, uint64_t seed) {
    *land = (Land){.random = random_make(seed)};
    land->grid = (Grid){land->plan, -(int32_t)random_below(&land->random, 40), 800 * (int32_t)(seed % 3) - 813, 3};
    for (int i = 0; i < SIDE * ROW; i++)
        land->plan[i] = i % ROW == SIDE ? '\n' : '.';
    for (int i = 0; i < 90; i++)
        paint_at_random(land);
    sortie_filter_settings_init(&land->settings);
    land->settings.area_costs[0] = 4;
    land->settings.area_costs[1] = seed % 2 ? 0.25F : 1.5F;
    land->settings.entry_costs[2] = 6;
    land->settings.forbidden_areas = 1U << 3;
    land->settings.link_costs[SORTIE_LINK_DROP] = seed % 4 == 2 ? 0 : 2;
    land->settings.forbidden_link_kinds = 1U << SORTIE_LINK_VAULT;
    land->journey = journey_open(grid_map(host, &land->grid), &land->settings);
}

static Place pick_place(const sortie_map *map, Random *random) {
    const Tile *tile = map_tile_in_order(map, random_below(random, map->order.count));
    Face face = {tile, random_below(random, tile->polygon_count)};
    const Edge *edges = face_edges(face);
    Vec2 point = vec2_lerp(edge_start(tile, &edges[0]), edge_start(tile, &edges[1]), random_unit(random));
    point = vec2_lerp(point, edge_start(tile, &edges[2]), random_below(random, 5) / 4.0);
    return (Place){face, vec3_of(point, srt_face_height(face, point))};
}

static void add_link_between(Land *land, Place from, Place to) {
    uint8_t kind = (uint8_t)random_below(&land->random, 3);
    land->links[land->link_count++] = journey_add_link(&land->journey, place_location(from), place_location(to), kind,
                                                       random_below(&land->random, 3) == 0);
}

static void add_links(Land *land, int count) {
    for (int i = 0; i < count; i++) {
        Place from = pick_place(land->journey.map, &land->random);
        add_link_between(land, from, pick_place(land->journey.map, &land->random));
    }
}

static void edit_land(Land *land) {
    uint32_t choice = random_below(&land->random, 6);
    if (choice == 0) {
        sortie_link link = land->links[random_below(&land->random, land->link_count)];
        assert_ok(
            sortie_link_set_enabled(land->journey.map, link, (sortie_bool)random_below(&land->random, 2), &error));
        return;
    }
    paint_at_random(land);
    int32_t x = land->grid.x + (int32_t)random_below(&land->random, SIDE + GRID_TILE) - GRID_TILE / 2;
    int32_t z = land->grid.z + (int32_t)random_below(&land->random, SIDE);
    Grid source = choice == 1 ? (Grid){.plan = ""} : land->grid;
    source.x += choice == 2 ? 4 * (x - land->grid.x > SIDE / 2 ? 1 : -1) : 0; // so that the map grows new tiles
    assert_ok(grid_commit_tile(land->journey.map, &source, floor_to_int((double)x / GRID_TILE),
                               floor_to_int((double)z / GRID_TILE), &error));
}

static void assert_same_cost(double cost, double expected, double share) {
    if (cost != expected)
        assert_near(cost, expected, share * (1 + MIN(cost, expected)));
}

static double climb_cost(const Journey *journey, const sortie_filter *filter, Place from, Place to) {
    Planner *planner = journey->search->planner;
    assert_true(filter->overlay.usable);
    assert_true(srt_climb_prepare(journey->search->host, &filter->overlay, &planner->climb, from.face, to.face));
    assert_true(srt_climb_run(journey->search, filter, &planner->climb, from, to, &planner->route));
    return planner->climb.cost;
}

// In slices, as a game would.
static double plain_cost(const Journey *journey, Place from, Place to, bool bidirectional) {
    AStar *astar = &journey->search->planner->astar;
    PathQuery query = {.from = from, .filter = journey->filter, .bidirectional = bidirectional};
    assert_true(srt_astar_start(journey->search, astar, &query, to));
    do
        assert_true(srt_astar_run(journey->search, astar, 17));
    while (journey->search->path.outcome == SORTIE_OUT_OF_BUDGET);
    return astar->best.cost;
}

// A flood pulls its string, so it mostly beats the way from stop to stop; but it does not bend where prices change.
static void check_flood(const Journey *journey, Place from, Place to, double by_stops) {
    sortie_location target = place_location(to);
    sortie_flood_request request;
    sortie_flood_request_init(&request);
    request.from = place_location(from);
    request.targets = &target;
    request.target_count = 1;
    request.filter = journey->filter;
    sortie_flood_answer answer;
    assert_ok(sortie_flood_run(journey->search, &request, &answer, &error));
    assert_int_equal(answer.outcome, by_stops < INFINITY ? SORTIE_COMPLETE : SORTIE_UNREACHABLE);
    double least = vec3_distance(from.position, to.position) * srt_filter_least_price(journey->filter);
    if (by_stops < INFINITY)
        assert_between(answer.cost, 0.999 * least, 1.1 * by_stops + 0.5);
}

static void compare_methods(Journey *journey, Random *random, int count, double share) {
    for (int i = 0; i < count; i++) {
        Place from = pick_place(journey->map, random), to = pick_place(journey->map, random);
        double expected = journey_dijkstra(journey, from, to);
        assert_same_cost(plain_cost(journey, from, to, false), expected, share);
        assert_same_cost(plain_cost(journey, from, to, true), expected, share);
        check_flood(journey, from, to, expected);
        if (filter_is_current(journey->filter)) {
            assert_int_equal(srt_reachable(journey->search, journey->filter, from.face, to.face),
                             expected < INFINITY ? REACHABLE_YES : REACHABLE_NO);
            if (journey->filter->overlay.usable)
                assert_same_cost(climb_cost(journey, journey->filter, from, to), expected, share);
        }
        bool built = journey->filter->built;
        for (int method = 0; method < 3; method++) {
            journey->filter->built = built && method == 2;
            journey->request.bidirectional = method == 1;
            assert_int_equal(journey_find(journey, place_location(from), place_location(to)),
                             expected < INFINITY ? SORTIE_COMPLETE : SORTIE_UNREACHABLE);
        }
    }
}

static void assert_same_cells(const Cell *a, const Cell *b) {
    assert_int_equal(a->built, b->built);
    assert_int_equal(a->table_bytes, b->table_bytes);
    assert_int_equal(a->children[0] != NULL, b->children[0] != NULL);
    assert_true(!a->built || memcmp(a->rows[OUTWARD], b->rows[OUTWARD], a->table_bytes) == 0);
    for (int which = 0; which < 2 && a->children[0] && b->children[0]; which++)
        assert_same_cells(a->children[which], b->children[which]);
}

static void assert_tables_as_fresh(const Land *land) {
    sortie_filter *fresh = NULL;
    assert_ok(sortie_filter_create(land->journey.map, &land->settings, &fresh, &error));
    assert_same_cells(land->journey.filter->overlay.root, fresh->overlay.root);
    assert_int_equal(land->journey.filter->overlay.branches.count, fresh->overlay.branches.count);
    sortie_filter_destroy(fresh);
}

static void every_method_gives_the_least_cost_through_edits(void **state) {
    (void)state;
    static Land land;
    for (uint64_t seed = 0; seed < seed_count(4); seed++) {
        open_land(&land, NULL, seed);
        add_links(&land, 8);
        for (int round = 0; round < 10; round++) {
            compare_methods(&land.journey, &land.random, 1, 1e-5); // with stale tables
            assert_ok(sortie_filter_update(land.journey.filter, &error));
            assert_tables_as_fresh(&land);
            compare_methods(&land.journey, &land.random, 8, 1e-5);
            for (int edit = 0; edit <= round % 3; edit++)
                edit_land(&land);
        }
        journey_close(&land.journey);
    }
}

static void cells_too_large_to_build_are_searched_across(void **state) {
    (void)state;
    static Land land;
    for (uint64_t seed = 0; seed < seed_count(1); seed++) {
        open_land(&land, NULL, seed);
        add_links(&land, 900);
        for (int round = 0; round < 2; round++) {
            assert_ok(sortie_filter_update(land.journey.filter, &error));
            assert_true(land.journey.filter->overlay.usable && !land.journey.filter->overlay.root->built);
            compare_methods(&land.journey, &land.random, 30, 1e-5);
            edit_land(&land);
        }
        journey_close(&land.journey);
    }
}

static void a_tile_too_crowded_for_cells_leaves_paths_right(void **state) {
    (void)state;
    static Land land;
    open_land(&land, NULL, 1);
    Place hub = pick_place(land.journey.map, &land.random);
    land.settings.forbidden_areas = land.settings.forbidden_link_kinds = 0;
    sortie_filter_destroy(land.journey.filter);
    assert_ok(sortie_filter_create(land.journey.map, &land.settings, &land.journey.filter, &error));
    land.journey.request.filter = land.journey.filter;
    while (land.link_count < MOST_LINKS)
        add_link_between(&land, hub, pick_place(land.journey.map, &land.random));
    assert_ok(sortie_filter_update(land.journey.filter, &error));
    assert_false(land.journey.filter->overlay.usable);
    compare_methods(&land.journey, &land.random, 4, 1e-5);
    while (land.link_count > 0)
        assert_ok(sortie_link_remove(land.journey.map, land.links[--land.link_count], &error));
    assert_ok(sortie_filter_update(land.journey.filter, &error));
    assert_true(land.journey.filter->overlay.usable);
    assert_tables_as_fresh(&land);
    journey_close(&land.journey);
}

static void tables_are_the_same_on_every_instruction_set(void **state) {
    (void)state;
    static Land lands[2];
    for (int i = 0; i < 2; i++) {
        sortie_host host;
        sortie_host_init(&host);
        host.portable_only = (sortie_bool)i;
        open_land(&lands[i], &host, 5);
    }
    assert_same_cells(lands[0].journey.filter->overlay.root, lands[1].journey.filter->overlay.root);
    compare_methods(&lands[1].journey, &lands[1].random, 10, 1e-5);
    for (int i = 0; i < 2; i++)
        journey_close(&lands[i].journey);
}

static void a_failed_repair_can_be_made_again(void **state) {
    (void)state;
    static Land land;
    TestHost test;
    test_host_init(&test, 0);
    open_land(&land, &test.host, 3);
    add_links(&land, 4);
    for (int round = 0; round < 60; round++) {
        edit_land(&land);
        test.fail_at = test.allocations + random_below(&land.random, 160);
        sortie_status status = sortie_filter_update(land.journey.filter, NULL);
        assert_int_equal(status, test.allocations > test.fail_at ? SORTIE_ERROR_MEMORY : SORTIE_OK);
        test.fail_at = -1;
        if (round % 3 == 2)
            assert_ok(sortie_filter_update(land.journey.filter, &error));
        if (filter_is_current(land.journey.filter))
            assert_tables_as_fresh(&land);
        compare_methods(&land.journey, &land.random, 1, 1e-5);
    }
    journey_close(&land.journey);
    assert_int_equal(test.live, 0);
}

static void the_nearest_ground_is_the_same_with_and_without_tables(void **state) {
    (void)state;
    static Land land;
    int partial_count = 0;
    for (uint64_t seed = 0; seed < seed_count(3); seed++) {
        open_land(&land, NULL, seed);
        Journey *journey = &land.journey;
        journey->request.nearest = true;
        for (int i = 0; i < 30; i++) {
            Place from = pick_place(journey->map, &land.random), to = pick_place(journey->map, &land.random);
            double left[2];
            journey->request.exact = i % 3 == 0;
            journey->request.bidirectional = i % 2;
            for (int with_tables = 0; with_tables < 2; with_tables++) {
                journey->filter->built = with_tables;
                partial_count += journey_find(journey, place_location(from), place_location(to)) == SORTIE_PARTIAL;
                left[with_tables] = vec3_distance(journey_point(journey, journey->path.point_count - 1), to.position);
            }
            assert_near(left[0], left[1], 1e-6);
        }
        journey_close(journey);
    }
    assert_true(partial_count > 10);
}

// Large polygons have several stops on an edge, and floors share tiles.
static void every_method_agrees_on_baked_floors(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[2]);
    Random random = random_make(7);
    for (int floor = 0; floor < 3; floor++) {
        double y = 4.0 * floor, x = floor % 2 ? -34 : 30;
        stage_add_floor(&stage, -30, -30, 30, 30, y);
        stage_add_quad(&stage, (Vec3){x, y, -8}, (Vec3){x, y + 4, 8}, (Vec3){x + 4, y + 4, 8}, (Vec3){x + 4, y, -8});
        stage_add_floor(&stage, x, -12, x + 4, -8, y);
        stage_add_floor(&stage, x, 8, x + 4, 12, y + 4);
        for (int i = 0; i < 25; i++) {
            Vec3 corner = {random_between(&random, -28, 24), y, random_between(&random, -28, 24)};
            stage_add_box(&stage, corner, vec3_add(corner, (Vec3){1 + i % 3, 3, 1 + i % 4}));
        }
    }
    stage_bake(&stage);
    Journey journey = journey_open(stage.map, NULL);
    stage.map = NULL;
    compare_methods(&journey, &random, 60, 1e-3); // two tiles may differ a little about the height of their border
    journey_close(&journey);
    stage_close(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_method_gives_the_least_cost_through_edits),
        cmocka_unit_test(cells_too_large_to_build_are_searched_across),
        cmocka_unit_test(a_tile_too_crowded_for_cells_leaves_paths_right),
        cmocka_unit_test(tables_are_the_same_on_every_instruction_set),
        cmocka_unit_test(a_failed_repair_can_be_made_again),
        cmocka_unit_test(the_nearest_ground_is_the_same_with_and_without_tables),
        cmocka_unit_test(every_method_agrees_on_baked_floors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
