#include "wilds.h"

#include "support/check.h"
#include "support/stage.h"
#include "support/troupe.h"

#define TILE 25.6

static void step_map(sortie_map *map, Vec3 centre, int steps) {
    while (steps-- > 0)
        assert_ok(sortie_map_step(map, &centre, 1, &error));
    assert_ok(srt_map_validate(map, &error));
}

static double distance_to_tile(Vec3 point, int32_t x, int32_t z) {
    return hypot(fmax(fmax(x * TILE - point.x, point.x - (x + 1) * TILE), 0),
                 fmax(fmax(z * TILE - point.z, point.z - (z + 1) * TILE), 0));
}

static bool holds(const sortie_map *map, int32_t x, int32_t z) {
    return sortie_map_holds(map, (Vec3){(x + 0.5) * TILE, 0, (z + 0.5) * TILE});
}

// Every tile within `inner` is held, and none beyond `outer`.
static void assert_bubble(const sortie_map *map, Vec3 centre, double inner, double outer) {
    for (int32_t z = -8; z <= 8; z++)
        for (int32_t x = -8; x <= 8; x++)
            require(holds(map, x, z) ? distance_to_tile(centre, x, z) <= outer : distance_to_tile(centre, x, z) > inner,
                    "tile (%d, %d) is wrongly held or missing", x, z);
}

static void tiles_come_nearest_first_and_go_with_hysteresis(void **state) {
    (void)state;
    Wilds wilds = {0};
    sortie_map *map;
    assert_ok(wilds_open(NULL, &wilds, 40, &map, &error));
    Vec3 centre = {3, 0, 9};
    for (int step = 0; step < 20; step++) {
        step_map(map, centre, 1);
        double farthest = -1;
        for (uint32_t rank = 0; rank < map->order.count; rank++)
            farthest = fmax(farthest,
                            distance_to_tile(centre, map_tile_in_order(map, rank)->x, map_tile_in_order(map, rank)->z));
        assert_bubble(map, centre, farthest - 0.001, 40);
        assert_in_range(wilds.requests, 1, step + 3);
    }
    assert_bubble(map, centre, 40, 40);
    step_map(map, (Vec3){12, 0, 9}, 12);
    uint32_t requests = wilds.requests;
    for (int turn = 0; turn < 4; turn++)
        step_map(map, (Vec3){turn % 2 ? 12 : 3, 0, 9}, 8);
    assert_int_equal(wilds.requests, requests);
    step_map(map, (Vec3){-100, 0, 60}, 24);
    assert_bubble(map, (Vec3){-100, 0, 60}, 40, 50);
    sortie_map_destroy(map);
}

static void supplied_tiles_equal_a_whole_bake(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[0]);
    assert_ok(wilds_add(stage.geometry, (sortie_bounds){{-30, 0, -30}, {30, 0, 30}}, &error));
    stage_bake(&stage);
    Wilds wilds = {.delays = 5};
    sortie_map *map;
    assert_ok(wilds_open(NULL, &wilds, 20, &map, &error));
    step_map(map, (Vec3){0, 0, 0}, 15);
    assert_int_equal(map->order.count, 4);
    for (uint32_t rank = 0; rank < map->order.count; rank++) {
        const Tile *tile = map_tile_in_order(map, rank);
        assert_int_equal(tile->hash, srt_map_tile_at(stage.map, tile->x, tile->z)->hash);
    }
    sortie_bool blocked;
    assert_ok(sortie_geometry_prepare(map->geometry, &error));
    assert_ok(sortie_geometry_test_ray(map->geometry, (Vec3){1, 20, 1}, (Vec3){1, -20, 1}, &blocked, &error));
    assert_true(blocked);
    assert_ok(sortie_map_refresh(map, (sortie_bounds){{9, 0, 9}, {10, 0, 10}}, &error));
    uint32_t requests = wilds.requests;
    step_map(map, (Vec3){0, 0, 0}, 8);
    assert_int_equal(wilds.requests, requests + 1);
    sortie_map_destroy(map);
    stage_close(&stage);
}

static sortie_path find(const sortie_map *map, const sortie_filter *filter, Vec3 from, Vec3 to, Vec3 *end) {
    sortie_search *search;
    sortie_path_request request;
    sortie_path path;
    sortie_path_point points[64];
    sortie_outcome known;
    sortie_path_request_init(&request);
    sortie_path_init(&path);
    request.from.position = from;
    request.to.position = to;
    request.filter = filter;
    assert_ok(sortie_search_create(map, &search, &error));
    assert_ok(sortie_path_exists(search, filter, request.from, request.to, &known, &error));
    assert_ok(sortie_path_find(search, &request, &path, &error));
    assert_ok(sortie_path_get_points(search, points, 64, &error));
    assert_int_equal(known, path.outcome);
    assert_int_equal(path.open_ended, path.outcome == SORTIE_PARTIAL);
    assert_true(!filter || path.outcome != SORTIE_UNREACHABLE || path.nodes_searched == 0);
    *end = path.point_count ? points[path.point_count - 1].location.position : from;
    sortie_search_destroy(search);
    return path;
}

// With tables and without. Returns the end of the path.
static Vec3 assert_outcome(const sortie_map *map, Vec3 from, Vec3 to, sortie_outcome outcome) {
    sortie_filter *filter;
    Vec3 end, plain_end;
    assert_ok(sortie_filter_create(map, NULL, &filter, &error));
    assert_int_equal(find(map, filter, from, to, &end).outcome, outcome);
    assert_int_equal(find(map, NULL, from, to, &plain_end).outcome, outcome);
    assert_near(vec3_distance(end, to), vec3_distance(plain_end, to), 0.01);
    sortie_filter_destroy(filter);
    return end;
}

static void open_bubbles(Stage *stage, float radius) {
    sortie_bubble_settings bubbles;
    sortie_bubble_settings_init(&bubbles);
    bubbles.radius = radius;
    assert_ok(sortie_map_create(stage->geometry, &stage->settings, &stage->map, &error));
    assert_ok(sortie_map_set_bubbles(stage->map, &bubbles, &error));
}

// Two lanes that meet only at their far end, and an island between them.
static Stage stage_hairpin(void) {
    Stage stage = stage_open(NULL, stage_poses[0]);
    stage_add_floor(&stage, 2, 2, 120, 6, 0);
    stage_add_floor(&stage, 2, 20, 120, 24, 0);
    stage_add_floor(&stage, 116, 6, 120, 20, 0);
    stage_add_floor(&stage, 2, 11, 8, 15, 0);
    return stage;
}

static const Vec3 LANE = {5, 0, 4}, OTHER_LANE = {5, 0, 22}, ISLAND = {5, 0, 13}, BEND = {118, 0, 4};

static void missing_tiles_leave_the_way_open(void **state) {
    (void)state;
    Stage stage = stage_hairpin();
    open_bubbles(&stage, 30);
    assert_ok(sortie_map_fill_bubbles(stage.map, &LANE, 1, &error));
    Vec3 edge = assert_outcome(stage.map, LANE, BEND, SORTIE_PARTIAL);
    assert_near(edge.x, 2 * TILE, 0.001);
    assert_outcome(stage.map, LANE, edge, SORTIE_COMPLETE);
    assert_outcome(stage.map, LANE, (Vec3){2 * TILE + 1, 0, 4}, SORTIE_PARTIAL);
    assert_outcome(stage.map, LANE, OTHER_LANE, SORTIE_PARTIAL);
    assert_outcome(stage.map, LANE, (Vec3){30, 0, 13}, SORTIE_OFF_MESH);
    assert_outcome(stage.map, ISLAND, LANE, SORTIE_UNREACHABLE);
    assert_outcome(stage.map, ISLAND, BEND, SORTIE_UNREACHABLE);

    sortie_link_settings rope;
    sortie_link link;
    sortie_link_settings_init(&rope);
    rope.from = ISLAND;
    rope.to = BEND;
    assert_ok(sortie_link_add(stage.map, &rope, &link, &error));
    assert_outcome(stage.map, ISLAND, LANE, SORTIE_PARTIAL);

    assert_ok(sortie_map_fill_bubbles(stage.map, (const Vec3[]){{60, 0, 4}, BEND}, 2, &error));
    assert_outcome(stage.map, ISLAND, LANE, SORTIE_COMPLETE);
    assert_outcome(stage.map, LANE, OTHER_LANE, SORTIE_COMPLETE);
    assert_outcome(stage.map, LANE, ISLAND, SORTIE_UNREACHABLE);
    stage_close(&stage);
}

static void agents_make_their_own_ground(void **state) {
    (void)state;
    Stage stage = stage_hairpin();
    open_bubbles(&stage, 15);
    Troupe *troupe = troupe_open(NULL, stage.map, NULL);
    Actor *walker = troupe_add_walker(troupe, LANE, BEND), *castaway = troupe_add_walker(troupe, ISLAND, BEND);
    troupe->settings.bubble = false;
    Actor *distant = troupe_add(troupe, (Vec3){80, 0, 22});
    troupe_run(troupe, 1);
    assert_int_equal(distant->proposal.activity, SORTIE_AGENT_OFF_MESH);
    assert_false(sortie_map_holds(stage.map, distant->position));
    troupe_run(troupe, 33);
    assert_between(walker->arrived_at, 32, 33.5);
    assert_int_equal(walker->events[SORTIE_EVENT_UNREACHABLE], 0);
    assert_int_equal(castaway->proposal.activity, SORTIE_AGENT_UNREACHABLE);
    assert_false(sortie_map_holds(stage.map, (Vec3){60, 0, 4}));
    troupe_close(troupe);
    stage_close(&stage);
}

typedef struct Meter {
    uint64_t bytes, peak;
} Meter;

enum { METER_HEADER = 16 };

static void *allocate_metered(void *user, uint64_t bytes) {
    Meter *meter = user;
    uint64_t *block = malloc(bytes + METER_HEADER);
    require(block, "out of memory");
    meter->bytes += *block = bytes;
    meter->peak = MAX(meter->peak, meter->bytes);
    return (char *)block + METER_HEADER;
}

static void release_metered(void *user, void *memory) {
    uint64_t *block = (uint64_t *)memory - METER_HEADER / sizeof *block;
    ((Meter *)user)->bytes -= *block;
    free(block);
}

static void memory_does_not_grow_with_distance(void **state) {
    (void)state;
    const int distance = getenv("SORTIE_SOAK") ? 3000 : 840;
    Meter meter = {0};
    sortie_host host;
    sortie_host_init(&host);
    host.user = &meter;
    host.allocate = allocate_metered;
    host.release = release_metered;
    Wilds wilds = {0};
    sortie_map *map;
    assert_ok(wilds_open(&host, &wilds, 40, &map, &error));
    Troupe *troupe = troupe_open(&host, map, NULL);
    troupe->settings.speed = 6;
    Actor *walker = troupe_add_walker(troupe, wilds_point(0, 0), wilds_point(distance, 48));
    while (walker->position.x < 400 && troupe->time < 100)
        troupe_step(troupe);
    uint64_t early_peak = meter.peak;
    assert_true(troupe_run_to_arrival(troupe, 1.1 * distance / troupe->settings.speed));
    print_message("peak memory: %.0f kB in 400 m, %.0f kB in %d m\n", (double)early_peak / 1e3,
                  (double)meter.peak / 1e3, distance);
    assert_between((double)meter.peak, 1, 1.1 * (double)early_peak);
    assert_int_equal(walker->events[SORTIE_EVENT_OFF_MESH], 1);
    assert_int_equal(walker->events[SORTIE_EVENT_UNREACHABLE] + walker->events[SORTIE_EVENT_STUCK], 0);
    troupe_close(troupe);
    sortie_map_destroy(map);
    assert_int_equal(meter.bytes, 0);
}

static sortie_status refuse(void *user, sortie_tile_request *request, sortie_error *error) {
    (void)user, (void)request;
    strcpy(error->message, "the disk is gone");
    return SORTIE_ERROR_FORMAT;
}

static void faults_are_named(void **state) {
    (void)state;
    Stage stage = stage_hairpin();
    stage_bake(&stage);
    sortie_bubble_settings bubbles;
    sortie_bubble_settings_init(&bubbles);
    assert_fails(sortie_map_fill_bubbles(stage.map, &LANE, 1, &error), SORTIE_ERROR_STATE, "no bubbles");
    assert_fails(sortie_map_step(stage.map, &(Vec3){NAN, 0, 0}, 1, &error), SORTIE_ERROR_ARGUMENT, "centres");
    bubbles.radius = -1;
    assert_fails(sortie_map_set_bubbles(stage.map, &bubbles, &error), SORTIE_ERROR_ARGUMENT, "radius");
    bubbles.radius = 10;
    bubbles.supply = refuse;
    assert_ok(sortie_map_set_bubbles(stage.map, &bubbles, &error));
    assert_fails(sortie_map_step(stage.map, &(Vec3){-90, 0, 12}, 1, &error), SORTIE_ERROR_FORMAT,
                 "tile (-4, 0): the disk is gone");
    stage_close(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_come_nearest_first_and_go_with_hysteresis),
        cmocka_unit_test(supplied_tiles_equal_a_whole_bake),
        cmocka_unit_test(missing_tiles_leave_the_way_open),
        cmocka_unit_test(agents_make_their_own_ground),
        cmocka_unit_test(memory_does_not_grow_with_distance),
        cmocka_unit_test(faults_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
