// Agents in the air. The aviary checks every step for touches.
#include "agent/aviary.h"
#include "support/check.h"
#include "support/test_host.h"

#include <sortie/sortie.h>

enum { SMOKE = 3 };
static const float RADIUS = 0.3F;

// A closed hall, halved by a wall with a square window at each of the given places along it.
static void add_hall(Stage *stage, double thickness, double window, const double *middles, int count) {
    double half = thickness / 2, north = -6;
    stage_add_hollow_box(stage, (Vec3){-12, 0, -6}, (Vec3){12, 6, 6}, false);
    stage_add_floor(stage, -12, -6, 12, 6, 0);
    stage_add_box(stage, (Vec3){-half, 0, -6}, (Vec3){half, 3 - window / 2, 6});
    stage_add_box(stage, (Vec3){-half, 3 + window / 2, -6}, (Vec3){half, 6, 6});
    for (int index = 0; index <= count; index++) {
        stage_add_box(stage, (Vec3){-half, 0, north}, (Vec3){half, 6, index < count ? middles[index] - window / 2 : 6});
        north = index < count ? middles[index] + window / 2 : 0;
    }
}

static sortie_volume add_volume(const Stage *stage, Vec3 at, double width, double depth, uint32_t areas) {
    sortie_volume_settings settings;
    sortie_volume_settings_init(&settings);
    settings.pose = (sortie_pose){.position = stage_point(stage, at.x, at.y, at.z), .turn = stage->pose.turn};
    settings.width = width;
    settings.depth = depth;
    settings.bottom = -10;
    settings.top = 10;
    settings.effect = areas ? SORTIE_EFFECT_AREAS : settings.effect;
    settings.areas = areas;
    sortie_volume volume;
    assert_ok(sortie_volume_add(stage->geometry, &settings, &volume, &error));
    return volume;
}

static Bird *add_flight(Aviary *aviary, Vec3 from, Vec3 to) {
    Bird *bird = aviary_add(aviary, stage_point(aviary->stage, from.x, from.y, from.z));
    aviary_send(aviary, bird, stage_point(aviary->stage, to.x, to.y, to.z));
    return bird;
}

static void a_flyer_takes_the_window_with_one_search(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        add_hall(&stage, 0.2, 1.5, (double[]){-3}, 1);
        Aviary aviary = aviary_open(NULL, &stage, RADIUS, NULL);
        const Bird *bird = add_flight(&aviary, (Vec3){-6, 1, 4}, (Vec3){6, 5, 4});
        aviary_await(&aviary, SORTIE_AGENT_ARRIVED, 5.5);
        aviary_run(&aviary, 1);
        assert_between(vec3_distance(bird->position, stage_point(&stage, 6, 5, 4)), 0, 0.2);
        assert_between(bird->flown, 18, 21);
        assert_int_equal(bird->repaths[SORTIE_REASON_NEW_GOAL], 1);
        assert_int_equal(bird->repaths[SORTIE_REASON_LEFT_CORRIDOR], 0);
        aviary_close(&aviary);
    }
}

static void it_searches_again_when_windows_shut_and_open(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[2]);
    add_hall(&stage, 0.2, 2, (double[]){-4, 4}, 2);
    Aviary aviary = aviary_open(NULL, &stage, RADIUS, NULL);
    aviary.settings.speed = 2;
    const Bird *bird = add_flight(&aviary, (Vec3){-10, 3, 4}, (Vec3){6, 3, 4});
    aviary_run(&aviary, 0.5);
    sortie_volume near = add_volume(&stage, (Vec3){0, 3, 4}, 1, 3, 0);
    aviary_run(&aviary, 0.5);
    assert_int_equal(bird->repaths[SORTIE_REASON_MAP_CHANGED], 1);
    assert_ok(sortie_volume_set_enabled(stage.geometry, near, false, &error));
    aviary_run(&aviary, 1);
    assert_int_equal(bird->repaths[SORTIE_REASON_SHORTER_WAY], 1);
    assert_ok(sortie_volume_set_enabled(stage.geometry, near, true, &error));
    sortie_volume far = add_volume(&stage, (Vec3){0, 3, -4}, 1, 3, 0);
    aviary_await(&aviary, SORTIE_AGENT_UNREACHABLE, 6);
    assert_between(vec3_distance(bird->position, stage_point(&stage, 0, 3, 4)), 0, 3);
    assert_ok(sortie_volume_remove(stage.geometry, far, &error));
    aviary_await(&aviary, SORTIE_AGENT_ARRIVED, 14);
    aviary_close(&aviary);
    stage_close(&stage);
}

static void it_keeps_its_height_and_out_of_dear_air(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[0]);
    stage_add_floor(&stage, -20, -10, 20, 10, 0);
    add_volume(&stage, (Vec3){0, 0, 0}, 6, 6, 1 << SMOKE);
    sortie_filter_settings costs;
    sortie_filter_settings_init(&costs);
    costs.area_costs[SMOKE] = 20;
    Aviary aviary = aviary_open(NULL, &stage, RADIUS, &costs);
    aviary.settings.flight_height = 5;
    const Bird *bird = add_flight(&aviary, (Vec3){-18, 1, 0.5}, (Vec3){18, 1, 0});
    while (aviary.time < 11) {
        aviary_step(&aviary);
        assert_between(MAX(fabs(bird->position.x), fabs(bird->position.z)), 3, INFINITY);
    }
    assert_int_equal(bird->proposal.activity, SORTIE_AGENT_ARRIVED);
    assert_between(bird->highest, 4.3, 5.7);
    aviary_close(&aviary);
    stage_close(&stage);
}

static void an_obstacle_dropped_on_a_flyer_is_left(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[0]);
    stage_add_floor(&stage, -10, -10, 10, 10, 0);
    Aviary aviary = aviary_open(NULL, &stage, RADIUS, NULL);
    add_flight(&aviary, (Vec3){0, 3, 0}, (Vec3){8, 3, 0});
    add_volume(&stage, (Vec3){0.5, 0, 0}, 3, 3, 0);
    aviary_await(&aviary, SORTIE_AGENT_OFF_MESH, 0.1);
    aviary_await(&aviary, SORTIE_AGENT_ARRIVED, 5);
    aviary_close(&aviary);
    stage_close(&stage);
}

static void flyers_on_a_sphere_swap_sides(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[0]);
    stage_add_hollow_box(&stage, (Vec3){-9, -9, -9}, (Vec3){9, 9, 9}, true);
    Aviary aviary = aviary_open(NULL, &stage, RADIUS, NULL);
    for (int index = 0; index < 27; index++) {
        int x = index % 3 - 1, y = index / 3 % 3 - 1, z = index / 9 - 1;
        Vec3 at = vec3_scale(vec3_normalise((Vec3){x, y, z}), 7);
        add_flight(&aviary, at, vec3_scale(at, -1));
    }
    aviary_await(&aviary, SORTIE_AGENT_ARRIVED, 7);
    aviary_close(&aviary);
    stage_close(&stage);
}

static void add_two_streams(Aviary *aviary, int each_way) {
    for (int index = 0; index < 2 * each_way; index++) {
        int layer = index / 2 % 4, row = index / 8;
        double side = index % 2 ? 1 : -1, y = 1 + layer * 1.2, z = -4 + row * 1.5;
        add_flight(aviary, (Vec3){7 * side, y, z}, (Vec3){-10 * side, y, z});
    }
}

static void streams_pass_each_other_in_a_duct(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        add_hall(&stage, pose % 2 ? 4 : 0.3, pose < 2 ? 1.1 : 1.5, (double[]){0}, 1);
        Aviary aviary = aviary_open(NULL, &stage, RADIUS, NULL);
        add_two_streams(&aviary, getenv("SORTIE_SOAK") ? 16 : 4);
        aviary_await(&aviary, SORTIE_AGENT_ARRIVED, 4.0 * aviary.count);
        aviary_close(&aviary);
    }
}

static void many_with_one_goal_gather_round_it(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[0]);
    stage_add_floor(&stage, -12, -12, 12, 12, 0);
    Aviary aviary = aviary_open(NULL, &stage, RADIUS, NULL);
    for (int index = 0; index < 20; index++)
        add_flight(&aviary, (Vec3){-8, 2, index - 10}, (Vec3){5, 4, 0});
    aviary_await(&aviary, SORTIE_AGENT_ARRIVED, 10);
    for (uint32_t index = 0; index < aviary.count; index++)
        assert_between(vec3_distance(aviary.birds[index].position, (Vec3){5, 4, 0}), 0, 3.5);
    aviary_close(&aviary);
    stage_close(&stage);
}

// Two banks of 30 m, with a chasm of 6 m between them.
static Aviary open_chasm(Stage *stage, float flight_cost) {
    stage_add_floor(stage, -33, -4, -3, 4, 0);
    stage_add_floor(stage, 3, -4, 33, 4, 0);
    Aviary aviary = aviary_open(NULL, stage, RADIUS, NULL);
    aviary.settings.movement = SORTIE_WALKS_AND_FLIES;
    aviary.settings.speed = 3;
    aviary.settings.flight_cost = flight_cost;
    return aviary;
}

static void a_creature_flies_only_where_that_pays(void **state) {
    (void)state;
    static const struct {
        float flight_cost;
        Vec3 goal;
        uint32_t take_offs, landings;
        double least_flown, most_flown;
    } cases[] = {{1, {-22, 0, 0}, 0, 0, 0, 0}, {1, {-5, 0, 0}, 1, 1, 23, 26}, {1, {30, 0, 0}, 1, 1, 58, 61},
                 {8, {-5, 0, 0}, 0, 0, 0, 0},  {8, {30, 0, 0}, 1, 1, 6, 15},  {1, {-28, 5, 0}, 1, 0, 4, 6}};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        Stage stage = stage_open(NULL, stage_poses[index]);
        Aviary aviary = open_chasm(&stage, cases[index].flight_cost);
        Vec3 goal = cases[index].goal;
        const Bird *bird = add_flight(&aviary, (Vec3){-30, 0, 0}, goal);
        aviary_await(&aviary, SORTIE_AGENT_ARRIVED, 22);
        assert_int_equal(bird->take_offs, cases[index].take_offs);
        assert_int_equal(bird->landings, cases[index].landings);
        assert_between(bird->flown, cases[index].least_flown, cases[index].most_flown);
        assert_between(vec3_distance(bird->position, stage_point(&stage, goal.x, goal.y, goal.z)), 0, 0.25);
        aviary_close(&aviary);
        stage_close(&stage);
    }
}

static void a_refused_take_off_is_tried_again_later(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[0]);
    Aviary aviary = open_chasm(&stage, 1);
    aviary.refuses_actions = true;
    const Bird *bird = add_flight(&aviary, (Vec3){-10, 0, 0}, (Vec3){10, 0, 0});
    aviary_run(&aviary, 4.5);
    assert_int_equal(bird->take_offs, 1);
    assert_int_equal(bird->proposal.activity, SORTIE_AGENT_UNREACHABLE);
    aviary.refuses_actions = false;
    aviary_await(&aviary, SORTIE_AGENT_ARRIVED, 5);
    assert_false(bird->proposal.airborne);
    aviary_close(&aviary);
    stage_close(&stage);
}

static void a_flyer_carries_on_without_a_body(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[1]);
    add_hall(&stage, 0.2, 1.5, (double[]){-3}, 1);
    Aviary aviary = aviary_open(NULL, &stage, RADIUS, NULL);
    const Bird *bird = add_flight(&aviary, (Vec3){-6, 1, 4}, (Vec3){10, 5, 4});
    assert_ok(sortie_agent_hold_detail(aviary.world, bird->agent, SORTIE_DETAIL_LOW, &error));
    aviary_run(&aviary, 3);
    assert_int_equal(bird->proposal.detail, SORTIE_DETAIL_LOW);
    assert_between(bird->flown, 11, 16);
    assert_ok(sortie_agent_hold_detail(aviary.world, bird->agent, SORTIE_DETAIL_FULL, &error));
    aviary_await(&aviary, SORTIE_AGENT_ARRIVED, 3);
    assert_int_equal(bird->proposal.detail, SORTIE_DETAIL_FULL);
    assert_between(vec3_distance(bird->position, stage_point(&stage, 10, 5, 4)), 0, 0.2);
    aviary_close(&aviary);
    stage_close(&stage);
}

static void add_mixed_flock(Aviary *aviary) {
    sortie_player player;
    assert_ok(sortie_player_add(aviary->world, NULL, (Vec3){8, 0, 0}, &player, &error));
    add_two_streams(aviary, 18);
    for (uint32_t index = 0; index < 6; index++)
        assert_ok(sortie_pack_chase(aviary->world, aviary->birds[index].agent, player, &error));
    aviary->settings.movement = SORTIE_WALKS_AND_FLIES;
    add_flight(aviary, (Vec3){-3, 0, 5}, (Vec3){3, 0, 5});
}

// The ceiling is lowered, which takes several steps to rebuild, and meanwhile a window is shut.
static void play_step(Aviary *aviary, Stage *stage, int step) {
    if (step == 20)
        stage_add_box(stage, (Vec3){-11, 5.6, -6}, (Vec3){11, 6, 6});
    if (step == 21)
        add_volume(stage, (Vec3){0, 3, -4}, 1, 3, 0);
    aviary_step(aviary);
}

static void threads_and_snapshots_change_nothing(void **state) {
    (void)state;
    enum { STEPS = 70, ROOM = 1 << 20 };
    uint64_t expected = 0, size = 0;
    void *bytes = malloc(ROOM);
    static const int moments[] = {0, 21, 22, 43};
    for (size_t run = 0; run < COUNT_OF(moments); run++) {
        int saved_at = moments[run];
        TestHost test;
        test_host_init(&test, saved_at == 0 ? 0 : 2);
        Stage stage = stage_open(NULL, stage_poses[0]);
        add_hall(&stage, 0.2, 2, (double[]){-4, 3}, 2);
        Aviary aviary = aviary_open(&test.host, &stage, RADIUS, NULL), saved = aviary;
        add_mixed_flock(&aviary);
        for (int step = 0; step < STEPS; step++) {
            if (step == saved_at) {
                assert_ok(sortie_world_save(aviary.world, bytes, ROOM, &size, &error));
                saved = aviary;
            }
            play_step(&aviary, &stage, step);
        }
        expected = expected ? expected : sortie_world_get_hash(aviary.world);
        assert_int_equal(sortie_world_get_hash(aviary.world), expected);
        Aviary unbroken = aviary;
        assert_ok(sortie_world_restore(aviary.world, bytes, size, &error));
        aviary = saved;
        for (int step = saved_at; step < STEPS; step++)
            play_step(&aviary, &stage, step);
        for (uint32_t index = 0; index < aviary.count; index++)
            assert_memory_equal(&aviary.birds[index].position, &unbroken.birds[index].position, sizeof(Vec3));
        aviary_close(&aviary);
        stage_close(&stage);
    }
    free(bytes);
}

static sortie_status fly_a_little(const sortie_host *host, void *context) {
    sortie_world *world = NULL;
    sortie_player player;
    sortie_agent_settings settings;
    sortie_agent_settings_init(&settings);
    settings.movement = SORTIE_FLIES;
    sortie_agent agent;
    sortie_status status = sortie_world_create(host, NULL, &world, NULL);
    status = status ? status : sortie_terrain_add(world, context, NULL, NULL, NULL);
    status = status ? status : sortie_player_add(world, NULL, (Vec3){8, 0, 0}, &player, NULL);
    status = status ? status : sortie_agent_add(world, &settings, (Vec3){-8, 2, 4}, &agent, NULL);
    status = status ? status : sortie_pack_chase(world, agent, player, NULL);
    for (int step = 0; step < 2 && status == SORTIE_OK; step++)
        status = sortie_world_step(world, 0.03, NULL);
    sortie_world_destroy(world);
    return status;
}

static void memory_is_spared_and_its_lack_survived(void **state) {
    (void)state;
    TestHost test;
    test_host_init(&test, 0);
    Stage stage = stage_open(NULL, stage_poses[0]);
    add_hall(&stage, 0.2, 2, (double[]){-4, 3}, 2);
    Aviary aviary = aviary_open(&test.host, &stage, RADIUS, NULL);
    add_mixed_flock(&aviary);
    aviary_run(&aviary, 1);
    long warm = test.allocations;
    aviary_run(&aviary, 2);
    assert_int_equal(test.allocations, warm);
    aviary_close(&aviary);
    test_host_fail_each_allocation(fly_a_little, stage.map);
    stage_bake(&stage);
    assert_int_equal(fly_a_little(NULL, stage.map), SORTIE_ERROR_STATE);
    stage_close(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flyer_takes_the_window_with_one_search),
        cmocka_unit_test(it_searches_again_when_windows_shut_and_open),
        cmocka_unit_test(it_keeps_its_height_and_out_of_dear_air),
        cmocka_unit_test(an_obstacle_dropped_on_a_flyer_is_left),
        cmocka_unit_test(flyers_on_a_sphere_swap_sides),
        cmocka_unit_test(streams_pass_each_other_in_a_duct),
        cmocka_unit_test(many_with_one_goal_gather_round_it),
        cmocka_unit_test(a_creature_flies_only_where_that_pays),
        cmocka_unit_test(a_refused_take_off_is_tried_again_later),
        cmocka_unit_test(a_flyer_carries_on_without_a_body),
        cmocka_unit_test(threads_and_snapshots_change_nothing),
        cmocka_unit_test(memory_is_spared_and_its_lack_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
