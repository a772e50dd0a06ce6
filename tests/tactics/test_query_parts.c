// Each source and each measure of position queries, against what can be worked out by hand.
#include "support/sphere_sweep.h"
#include "tactics/asker.h"

// A floor with a high wall along x = 0 from z = -20 to 4, a low one at x = -10 from z = 8 to 12, water from x = 10 to
// 14, a ramp's worth of height at the far east, and an island.
static void build_yard(Stage *stage) {
    stage_add_floor(stage, -20, -20, 20, 20, 0);
    stage_add_quad(stage, (Vec3){20, 0, -20}, (Vec3){20, 0, 20}, (Vec3){30, 4, 20}, (Vec3){30, 4, -20});
    stage_add_box(stage, (Vec3){-0.25, 0, -20}, (Vec3){0.25, 3, 4});
    stage_add_box(stage, (Vec3){-10.25, 0, 8}, (Vec3){-9.75, 1.15, 12});
    stage_add_floor(stage, -28, -4, -23, 4, 0);
    stage_add_water(stage, 10, 14);
}

static void add_air(Stage *stage) {
    sortie_flight_settings air;
    sortie_flight_settings_init(&air);
    air.headroom = 6;
    stage_bake(stage);
    assert_ok(sortie_flight_bake(stage->map, &air, &error));
}

typedef struct Reading {
    sortie_measure measure;
    Vec3 at;
    double value, tolerance;
} Reading;

static void check_readings(Asker *asker, const Reading *readings, size_t count) {
    for (const Reading *reading = readings; reading < readings + count; reading++) {
        asker->query.test_count = 0;
        sortie_test *test = asker_add_test(asker, reading->measure);
        test->mask = 1 << WATER;
        test->range = reading->measure >= SORTIE_MEASURE_VANTAGE ? 5 : test->range;
        asker_offer(asker, &reading->at, 1);
        assert_int_equal(asker_ask(asker), SORTIE_COMPLETE);
        sortie_candidate candidate = asker_candidate(asker, 0);
        require(candidate.tested == 1 && fabs(candidate.values[0] - reading->value) <= reading->tolerance,
                "%s at %g,%g,%g is %g, not %g", sortie_measure_get_name(reading->measure), reading->at.x, reading->at.y,
                reading->at.z, candidate.values[0], reading->value);
    }
}

static void each_measure_reads_true(void **state) {
    (void)state;
    // The NPC is at -4,0,0, its target at -16,0,10, and an ally at -16,0,0 aims at that.
    static const Reading readings[] = {
        {SORTIE_MEASURE_DISTANCE, {-13, 0, 14}, 5, 0.05},
        {SORTIE_MEASURE_HEIGHT, {25, 2, 0}, 2, 0.2},
        {SORTIE_MEASURE_PROGRESS, {-13, 0, 14}, 15.62 - 5, 0.05},
        {SORTIE_MEASURE_DIRECTION, {-4, 0, 10}, 50.2, 0.2},
        {SORTIE_MEASURE_BEARING, {-4, 0, 10}, 39.8, 0.2},
        {SORTIE_MEASURE_WEAPON_RANGE, {-14, 0, 10}, 3, 0.05},
        {SORTIE_MEASURE_WEAPON_RANGE, {-4, 0, 10}, 0, 0},
        {SORTIE_MEASURE_WEAPON_RANGE, {16, 0, 10}, 7, 0.05},
        {SORTIE_MEASURE_OUTSIDE_REGION, {-8, 0, -10}, 0, 0},
        {SORTIE_MEASURE_OUTSIDE_REGION, {-3, 0, -10}, 3, 0.05},
        {SORTIE_MEASURE_AREA, {12, 0, 0}, 1, 0},
        {SORTIE_MEASURE_AREA, {16, 0, 0}, 0, 0},
        {SORTIE_MEASURE_SPACING, {-13, 0, -4}, 5, 0.05},
        {SORTIE_MEASURE_SPACING, {16, 0, 0}, 12, 0},
        {SORTIE_MEASURE_FRIENDS_LINES, {-14, 0, 5}, 2, 0.05},
        {SORTIE_MEASURE_FRIENDS_LINES, {-16, 0, -3}, 12, 0},
        {SORTIE_MEASURE_PATH_LENGTH, {-4, 0, -9}, 9, 0.05},
        {SORTIE_MEASURE_PATH_LENGTH, {4, 0, 0}, 12.4, 0.5},
        {SORTIE_MEASURE_PATH_COST, {16, 0, 4.5}, 22.3 + 3 * 4, 0.6},
        {SORTIE_MEASURE_TERRAIN_PENALTY, {16, 0, 4.5}, 3 * 4, 0.2},
        {SORTIE_MEASURE_SIGHT, {-9, 0, 10}, 1, 0},
        {SORTIE_MEASURE_SIGHT, {2, 0, -6}, 0, 0},
        {SORTIE_MEASURE_PROTECTION, {-9.2, 0, 10}, 1, 0},
        {SORTIE_MEASURE_PROTECTION, {-12, 0, 10}, 0, 0},
        {SORTIE_MEASURE_LINE_OF_FIRE, {-9.2, 0, 10}, 1, 0},
        {SORTIE_MEASURE_LINE_OF_FIRE, {2, 0, -6}, 0, 0},
        {SORTIE_MEASURE_LINE_OF_FIRE, {-16, 0, -5}, 0, 0},
        {SORTIE_MEASURE_VANTAGE, {-16, 0, -5}, 1, 0},
        {SORTIE_MEASURE_VANTAGE, {2, 0, -12}, 0, 0},
        {SORTIE_MEASURE_OUTLOOK, {-8, 0, -10}, 0.9, 0.1},
        {SORTIE_MEASURE_OUTLOOK, {6, 0, -10}, 0.1, 0.1},
        {SORTIE_MEASURE_EXPOSURE, {-4, 0, -9}, 9, 0.05},
        {SORTIE_MEASURE_EXPOSURE, {2, 0, -16}, 7, 3},
    };
    FOR_EACH_POSE (stage) {
        Asker asker;
        build_yard(&stage);
        asker_open(&asker, NULL, &stage, NULL, (Vec3){-4, 0, 0});
        asker_set_target(&asker, (Vec3){-16, 0, 10});
        asker.request.region = (sortie_region){.form = SORTIE_REGION_BOX,
                                               .turn = (float)stage.pose.turn,
                                               .centre = stage_point(&stage, -8, 0, -10),
                                               .size = {4, 4, 6}};
        sortie_posture posture;
        sortie_posture_init(&posture);
        posture.actor.id = asker_add_ally(&asker, (Vec3){-16, 0, 0}).id;
        posture.aim = vec3_subtract(asker.request.target_position, stage_point(&stage, -16, 0, 0));
        assert_ok(sortie_actors_report_postures(asker.world, &posture, 1, sizeof posture, &error));
        check_readings(&asker, readings, COUNT_OF(readings));
        asker_close(&asker);
    }
}

static void a_flyer_measures_through_the_air(void **state) {
    (void)state;
    // The NPC is at -4,1,-10, and its target at 4,0,-10.
    static const Reading readings[] = {
        {SORTIE_MEASURE_HEIGHT, {-4, 7, -10}, 7, 0.01},
        {SORTIE_MEASURE_PATH_LENGTH, {-4, 7, -10}, 6, 0.01},
        {SORTIE_MEASURE_PATH_LENGTH, {4, 1, -10}, 9.8, 0.4},
        {SORTIE_MEASURE_AREA, {12, 0.8, 0}, 1, 0},
        {SORTIE_MEASURE_AREA, {12, 5, 0}, 0, 0},
        {SORTIE_MEASURE_SIGHT, {-4, 6, -10}, 1, 0},
        {SORTIE_MEASURE_SIGHT, {-4, 3.5, -10}, 0, 0},
        {SORTIE_MEASURE_PROTECTION, {-4, 3.5, -10}, 1, 0},
        {SORTIE_MEASURE_PROTECTION, {-4, 6, -10}, 0, 0},
        {SORTIE_MEASURE_LINE_OF_FIRE, {-4, 7, -10}, 1, 0},
        {SORTIE_MEASURE_LINE_OF_FIRE, {-4, 3, -10}, 0, 0},
        {SORTIE_MEASURE_EXPOSURE, {-4, 9, -10}, 4.5, 1},
        {SORTIE_MEASURE_PATH_LENGTH, {-25, 1, -10}, 21, 0.01},
    };
    Stage stage = stage_open(NULL, stage_poses[2]);
    build_yard(&stage);
    add_air(&stage);
    sortie_agent_settings drone;
    sortie_agent_settings_init(&drone);
    drone.movement = SORTIE_FLIES;
    Asker asker;
    asker_open(&asker, NULL, &stage, &drone, (Vec3){-4, 1, -10});
    asker_set_target(&asker, (Vec3){4, 0, -10});
    check_readings(&asker, readings, COUNT_OF(readings));

    asker.query.test_count = 0;
    asker.source = (sortie_source){sizeof asker.source, SORTIE_SOURCE_FLIGHT, SORTIE_ANCHOR_SELF, 6, 2, 1, 0};
    assert_int_equal(asker_ask(&asker), SORTIE_COMPLETE);
    SphereSweep sweep = sphere_sweep_open(stage.geometry);
    for (uint32_t number = 0; number < asker.choice.candidate_count; number++) {
        Vec3 at = asker_candidate(&asker, number).position;
        assert_between(vec3_distance(at, stage_point(&stage, -4, 1, -10)), 1.99, 6.01);
        assert_between(sphere_sweep_clearance(&sweep, at, at, 1), 0.399, 1);
    }
    // The shell above the floor holds 536 cubic metres, less some 45 at the wall.
    assert_between(asker.choice.candidate_count, 460, 520);
    sphere_sweep_close(&sweep);
    asker.request.agent = asker_add_ally(&asker, (Vec3){-4, 0, -10});
    assert_int_equal(asker_ask(&asker), SORTIE_UNREACHABLE);
    asker_close(&asker);
    stage_close(&stage);
}

// Of the candidates that the NPC can reach, those that lie within `reach` of a point.
static uint32_t count_near(const Asker *asker, Vec3 at, double reach) {
    uint32_t count = 0;
    for (uint32_t number = 0; number < asker->choice.candidate_count; number++) {
        sortie_candidate candidate = asker_candidate(asker, number);
        count += candidate.rejected_by == SORTIE_CANDIDATE_PASSED &&
                 vec3_distance(candidate.position, asker_point(asker, at)) <= reach;
    }
    return count;
}

static void add_waypoints(const Stage *stage) {
    sortie_graph *graph;
    assert_ok(sortie_graph_create(NULL, &graph, &error));
    for (int index = 0; index < 4; index++) {
        sortie_waypoint_settings waypoint;
        sortie_waypoint_settings_init(&waypoint);
        waypoint.position = stage_point(stage, -4, 0, -7.0 + 3 * index);
        waypoint.enabled = index != 1;
        assert_ok(sortie_waypoint_add(graph, &waypoint, &(sortie_waypoint){0}, &error));
    }
    assert_ok(sortie_map_attach_roads(stage->map, graph, &error));
}

static void each_source_covers_its_ground(void **state) {
    (void)state;
    const Vec3 npc = {-2, 0, -8}, beyond_wall = {3, 0, -8}, point = {-12, 0, -10};
    FOR_EACH_POSE (stage) {
        Asker asker;
        build_yard(&stage);
        asker_open(&asker, NULL, &stage, NULL, npc);
        add_waypoints(&stage);
        asker.source.radius = 8;
        asker.source.spacing = 1;
        asker_ask(&asker);
        assert_between(asker.choice.candidate_count, 170, 195); // a disc of 201 square metres, less the wall
        assert_between(count_near(&asker, beyond_wall, 1.5), 4, 9);

        asker.source.kind = SORTIE_SOURCE_FLOOD;
        asker_ask(&asker);
        assert_between(asker.choice.candidate_count, 110, 132);
        assert_int_equal(count_near(&asker, beyond_wall, 2), 0);

        asker.source.kind = SORTIE_SOURCE_WAYPOINTS;
        asker_ask(&asker);
        assert_int_equal(asker.choice.candidate_count, 2);

        asker.source = (sortie_source){sizeof asker.source, SORTIE_SOURCE_RING, SORTIE_ANCHOR_POINT, 5, 3, 2, 0};
        asker.request.has_point = true;
        asker.request.point = asker_point(&asker, point);
        asker_ask(&asker);
        assert_int_equal(count_near(&asker, point, 2.9), 0);
        assert_int_equal(count_near(&asker, point, 3.1), 10);
        assert_int_equal(count_near(&asker, point, 5.1), 26);

        asker.source = (sortie_source){sizeof asker.source, SORTIE_SOURCE_GRID, SORTIE_ANCHOR_REGION, 0, 0, 1, 0};
        asker.request.region = (sortie_region){
            .form = SORTIE_REGION_CYLINDER, .centre = stage_point(&stage, -25, 0, 0), .size = {3, 1, 3}};
        assert_int_equal(asker_ask(&asker), SORTIE_UNREACHABLE);
        assert_int_equal(asker_candidate(&asker, 0).rejected_by, SORTIE_CANDIDATE_UNREACHABLE);
        assert_between(asker_miss(&asker, npc), 0, 0.15);
        asker_close(&asker);
    }
}

static void posts_are_waited_for_and_claimed_ones_left(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[1]);
    build_yard(&stage);
    Asker asker;
    asker_open(&asker, NULL, &stage, NULL, (Vec3){-6, 0, 10});
    asker.source.kind = SORTIE_SOURCE_POSTS;
    sortie_test *kind = asker_add_test(&asker, SORTIE_MEASURE_POST_KIND);
    kind->mask = 1 << SORTIE_POST_COVER;
    kind->least = 1;
    asker_add_score(&asker, SORTIE_MEASURE_PATH_LENGTH, 30, 0);
    assert_int_equal(asker_ask(&asker), SORTIE_PENDING);
    for (int step = 0; step < 10 && asker_ask(&asker) == SORTIE_PENDING; step++)
        assert_ok(sortie_world_step(asker.world, 0.03, &error));
    assert_int_equal(asker.choice.outcome, SORTIE_COMPLETE);
    assert_between(asker_miss(&asker, (Vec3){-9.3, 0, 10}), 0, 1);
    sortie_choice first = asker.choice;
    sortie_agent ally = asker_add_ally(&asker, (Vec3){-6, 0, 12});
    sortie_cover_request request;
    sortie_cover_request_init(&request);
    assert_ok(sortie_cover_register(asker.world, ally, &request, &error));
    assert_ok(sortie_cover_claim(asker.world, ally, first.post, 1, NULL, &error));
    assert_int_equal(asker_ask(&asker), SORTIE_COMPLETE);
    assert_true(asker.choice.post.id != 0 && asker.choice.post.id != first.post.id);
    assert_int_equal(asker_candidate(&asker, first.candidate).rejected_by, SORTIE_CANDIDATE_CLAIMED);
    asker_close(&asker);
    stage_close(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_measure_reads_true),
        cmocka_unit_test(a_flyer_measures_through_the_air),
        cmocka_unit_test(each_source_covers_its_ground),
        cmocka_unit_test(posts_are_waited_for_and_claimed_ones_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
