// Agents among each other: in the open, at doors, on bridges and at ladders.
#include "scenes.h"

#include "base/random.h"
#include "support/check.h"
#include "support/grid.h"

static const double MOST_CROWDED = 0.005;

static void two_who_swap_ends_of_a_line_both_arrive(void **state) {
    (void)state;
    for (int pose = 0; pose < POSE_COUNT; pose++) {
        Stage stage = open_floor(stage_poses[pose], 8);
        Troupe *troupe = troupe_open(NULL, stage.map, NULL);
        Vec3 west = stage_point(&stage, -6, 0, 0), east = stage_point(&stage, 6, 0, 0);
        troupe_add_walker(troupe, west, east);
        troupe_add_walker(troupe, east, west);
        assert_true(troupe_run_to_arrival(troupe, 12 / 3.5 + 1.5));
        assert_int_equal(troupe->crowded_samples, 0);
        finish(troupe, &stage);
    }
}

static void a_circle_crosses_through_its_middle(void **state) {
    (void)state;
    Stage stage = open_floor(stage_poses[2], 14);
    Troupe *troupe = troupe_open(NULL, stage.map, NULL);
    for (int i = 0; i < 40; i++) {
        double x = 10 * cos(i * PI / 20), z = 10 * sin(i * PI / 20);
        troupe->settings.radius = i % 4 ? 0.4F : 0.7F;
        troupe_add_walker(troupe, stage_point(&stage, x, 0, z), stage_point(&stage, -x, 0, -z));
    }
    assert_true(troupe_run_to_arrival(troupe, 25));
    assert_between(troupe_crowded_share(troupe), 0, MOST_CROWDED);
    finish(troupe, &stage);
}

static void the_lower_priority_does_the_swerving(void **state) {
    (void)state;
    Stage stage = open_floor(stage_poses[0], 8);
    Troupe *troupe = troupe_open(NULL, stage.map, NULL);
    Actor *low = troupe_add_walker(troupe, (Vec3){-6, 0, 0.05}, (Vec3){6, 0, 0.05});
    troupe->settings.priority = 20;
    Actor *high = troupe_add_walker(troupe, (Vec3){6, 0, 0}, (Vec3){-6, 0, 0});
    double low_swerve = 0, high_swerve = 0;
    while (troupe->time < 5) {
        troupe_step(troupe);
        low_swerve = fmax(low_swerve, fabs(low->position.z));
        high_swerve = fmax(high_swerve, fabs(high->position.z));
    }
    assert_between(high_swerve, 0, low_swerve / 4);
    finish(troupe, &stage);
}

static void a_walker_keeps_clear_of_a_player_who_does_not_swerve(void **state) {
    (void)state;
    Stage stage = open_floor(stage_poses[0], 8);
    Troupe *troupe = troupe_open(NULL, stage.map, NULL);
    Actor *walker = troupe_add_walker(troupe, (Vec3){-6, 0, 0}, (Vec3){6, 0, 0});
    troupe_add_player(troupe, (Vec3){6, 0, 0});
    while (troupe->time < 6) {
        Vec3 position = {6 - 2 * troupe->time, 0, 0};
        assert_ok(sortie_player_report(troupe->world, troupe->player, position, (Vec3){-2, 0, 0}, &error));
        assert_between(vec3_distance(walker->position, position), 0.75, INFINITY);
        troupe_step(troupe);
    }
    assert_true(walker->arrived_at > 0);
    finish(troupe, &stage);
}

static void many_sent_to_one_point_settle_around_it(void **state) {
    (void)state;
    Stage stage = open_floor(stage_poses[1], 16);
    Troupe *troupe = troupe_open(NULL, stage.map, NULL);
    Vec3 goal = stage_point(&stage, 8, 0, 0);
    for (int row = 0; row < 5; row++)
        for (int column = 0; column < 8; column++)
            troupe_add_walker(troupe, stage_point(&stage, -14 + column * 1.5, 0, row - 2), goal);
    assert_true(troupe_run_to_arrival(troupe, 30));
    troupe_run(troupe, 3);
    for (uint32_t i = 0; i < troupe->count; i++)
        troupe->actors[i].walked = 0;
    troupe_run(troupe, 3);
    for (uint32_t i = 0; i < troupe->count; i++) {
        assert_int_equal(troupe->actors[i].proposal.activity, SORTIE_AGENT_ARRIVED);
        assert_between(vec3_distance(troupe->actors[i].position, goal), 0, 2 * 0.4 * sqrt(troupe->count));
        assert_between(troupe->actors[i].walked, 0, 0.01);
    }
    assert_between(troupe_crowded_share(troupe), 0, MOST_CROWDED);
    finish(troupe, &stage);
}

static void nobody_makes_way_for_one_who_stops_short(void **state) {
    (void)state;
    Stage stage = open_floor(stage_poses[0], 8);
    Troupe *troupe = troupe_open(NULL, stage.map, NULL);
    Actor *idler = troupe_add(troupe, (Vec3){2, 0, 0.1});
    troupe->settings.speed = 0.5F;
    troupe_add_walker(troupe, (Vec3){0, 0, 0}, (Vec3){0.7, 0, 0});
    assert_true(troupe_run_to_arrival(troupe, 3));
    assert_between(idler->walked, 0, 0.05);
    finish(troupe, &stage);
}

static void bodies_on_one_spot_come_apart(void **state) {
    (void)state;
    Stage stage = open_floor(stage_poses[0], 8);
    Troupe *troupe = troupe_open(NULL, stage.map, NULL);
    for (int i = 0; i < 12; i++)
        troupe_add(troupe, (Vec3){1, 0, 1});
    troupe_run(troupe, 4);
    troupe->crowded_samples = 0;
    troupe_step(troupe);
    assert_int_equal(troupe->crowded_samples, 0);
    finish(troupe, &stage);
}

// Each starts in a jittered block of its own room, and goes to a place in the other block.
static void cross_rooms(Stage *stage, int each_way, uint64_t seed, double deadline) {
    Troupe *troupe = troupe_open(NULL, stage->map, NULL);
    Random random = random_make(seed);
    troupe->settings.speed = 1.5F;
    for (int i = 0; i < 2 * each_way; i++) {
        int row = i / 2 % 10, column = i / 20;
        double side = i % 2 ? 1 : -1, x = 7 + 1.5 * column, z = -6.75 + 1.5 * row;
        Vec3 start = stage_point(stage, side * x + random_between(&random, -0.4, 0.4), 0,
                                 z + random_between(&random, -0.4, 0.4));
        troupe_add_walker(troupe, start, stage_point(stage, -side * x, 0, z + random_between(&random, -0.3, 0.3)));
    }
    require(troupe_run_to_arrival(troupe, deadline), "seed %d jams", (int)seed);
    assert_between(troupe_crowded_share(troupe), 0, MOST_CROWDED);
    print_message("clear after %.0f s\n", troupe->time);
    troupe_close(troupe);
}

static void fifty_each_way_clear_a_door(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < (getenv("SORTIE_SOAK") ? 10 : 1); seed++) {
        Stage stage = two_rooms(stage_poses[seed % POSE_COUNT], 0.3F, 1.2, 0.4, false);
        cross_rooms(&stage, 50, seed, 150);
        stage_close(&stage);
    }
}

static void a_long_passage_is_used_in_turns(void **state) {
    (void)state;
    for (uint64_t pose = 0; pose < (getenv("SORTIE_SOAK") ? POSE_COUNT : 1); pose++) {
        Stage stage = two_rooms(stage_poses[(pose + 2) % POSE_COUNT], 0.3F, 1.2, 7, false);
        cross_rooms(&stage, 10, pose, 60);
        stage_close(&stage);
    }
}

// They hold three and two abreast, and so are too wide for turns.
static void fifty_each_way_share_a_corridor_in_lanes(void **state) {
    (void)state;
    static const double widths[] = {2.1, 1.8};
    for (uint64_t seed = 0; seed < (getenv("SORTIE_SOAK") ? 12 : 2); seed++) {
        Stage stage = two_rooms(stage_poses[seed / 2 % POSE_COUNT], 0.3F, widths[seed % 2], 7, false);
        cross_rooms(&stage, 50, seed, 70);
        stage_close(&stage);
    }
}

static Actor *walk_at_one_in_the_door(Troupe *troupe, const Stage *stage, bool immovable) {
    troupe->settings.immovable = immovable;
    troupe_add(troupe, stage_point(stage, 0, 0, 0));
    troupe->settings.immovable = false;
    return troupe_add_walker(troupe, stage_point(stage, -3, 0, 0), stage_point(stage, 6, 0, 0));
}

static void one_who_idles_in_a_door_gives_way(void **state) {
    (void)state;
    for (int pose = 0; pose < POSE_COUNT; pose++) {
        Stage stage = two_rooms(stage_poses[pose], 0.4F, 1.4, 0.4, false);
        Troupe *troupe = troupe_open(NULL, stage.map, NULL);
        walk_at_one_in_the_door(troupe, &stage, false);
        assert_true(troupe_run_to_arrival(troupe, 6));
        assert_int_equal(troupe->crowded_samples, 0);
        finish(troupe, &stage);
    }
}

static void one_who_cannot_move_is_planned_round_by_all(void **state) {
    (void)state;
    for (int pose = 0; pose < POSE_COUNT; pose++) {
        Stage stage = two_rooms(stage_poses[pose], 0.4F, 1.4, 0.4, true);
        Troupe *troupe = troupe_open(NULL, stage.map, NULL);
        Actor *first = walk_at_one_in_the_door(troupe, &stage, true);
        assert_true(troupe_run_to_arrival(troupe, 12));
        assert_int_equal(first->repaths[SORTIE_REASON_BODY_IN_THE_WAY], 1);
        Actor *second = troupe_add_walker(troupe, stage_point(&stage, -6, 0, 0), stage_point(&stage, 6, 0, -2));
        assert_true(troupe_run_to_arrival(troupe, 24));
        assert_int_equal(second->events[SORTIE_EVENT_REPATH], 1);
        assert_between(troupe->actors[0].walked, 0, 0.2);
        assert_int_equal(troupe->crowded_samples, 0);
        finish(troupe, &stage);
    }
}

static void a_walker_with_no_way_round_says_blocked_until_there_is_one(void **state) {
    (void)state;
    for (int pose = 0; pose < POSE_COUNT; pose++) {
        Stage stage = two_rooms(stage_poses[pose], 0.4F, 1.4, 0.4, false);
        Troupe *troupe = troupe_open(NULL, stage.map, NULL);
        Actor *walker = walk_at_one_in_the_door(troupe, &stage, true);
        troupe_run(troupe, 3);
        assert_int_equal(walker->proposal.activity, SORTIE_AGENT_BLOCKED);
        troupe_run(troupe, 6);
        assert_int_equal(walker->events[SORTIE_EVENT_BLOCKED], 1);
        assert_int_equal(walker->events[SORTIE_EVENT_REPATH], 1);
        troupe_send(troupe, &troupe->actors[0], stage_point(&stage, 4, 0, 5));
        assert_true(troupe_run_to_arrival(troupe, 15));
        assert_int_equal(troupe->crowded_samples, 0);
        finish(troupe, &stage);
    }
}

static Troupe *fill_bridge(const Stage *stage, bool with_others_below) {
    Troupe *troupe = troupe_open(NULL, stage->map, NULL);
    for (int i = 0; i < 20; i++) {
        int row = i / 2 % 5, column = i / 10;
        double side = i % 2 ? 1 : -1, x = 9 + 1.5 * column, z = 1.5 * (row - 2);
        troupe_add_walker(troupe, stage_point(stage, side * x, 3, z), stage_point(stage, -side * (x + 3), 3, z));
    }
    for (int i = 0; i < 8 && with_others_below; i++)
        troupe_add_walker(troupe, stage_point(stage, i - 4, 0, -4), stage_point(stage, i - 4, 0, i % 2 ? 0 : 4));
    return troupe;
}

static void nobody_is_steered_off_a_bridge_or_minds_those_below(void **state) {
    (void)state;
    for (int pose = 0; pose < POSE_COUNT; pose += 2) {
        Stage stage = stage_open(NULL, stage_poses[pose]);
        stage_add_floor(&stage, -16, -5, -6, 5, 3);
        stage_add_floor(&stage, -6, -1.25, 6, 1.25, 3);
        stage_add_floor(&stage, 6, -5, 16, 5, 3);
        stage_add_floor(&stage, -6, -6, 6, 6, 0);
        stage_bake(&stage);
        Troupe *troupe = fill_bridge(&stage, true), *alone = fill_bridge(&stage, false);
        for (int step = 0; step < 1200; step++) {
            troupe->step = alone->step = step == 90 ? 5 : 1.0 / 30;
            Vec3 before = troupe->actors[step % 20].position;
            troupe_step(troupe);
            troupe_step(alone);
            Vec3 half_way = vec3_lerp(before, troupe->actors[step % 20].position, 0.5);
            assert_between(
                vec3_distance(srt_map_locate(stage.map, (sortie_location){.position = half_way}, NULL).position,
                              half_way),
                0, 0.01);
            for (uint32_t i = 0; i < alone->count; i++) {
                assert_near(troupe->actors[i].position.y, stage_point(&stage, 0, 3, 0).y, 0.2);
                assert_true(vec3_distance(troupe->actors[i].position, alone->actors[i].position) == 0);
            }
        }
        assert_true(troupe_run_to_arrival(troupe, 0));
        troupe_close(alone);
        finish(troupe, &stage);
    }
}

static void swerving_keeps_off_dear_ground(void **state) {
    (void)state;
    const Grid grid = {"aaaaaaaaaaaaaa\n..............\n..............\naaaaaaaaaaaaaa", 0, 0, 0};
    sortie_map *map = grid_map(NULL, &grid);
    sortie_filter_settings costs;
    sortie_filter_settings_init(&costs);
    costs.area_costs[0] = 10;
    Troupe *troupe = troupe_open(NULL, map, &costs);
    troupe->settings.radius = 0.4F;
    troupe_add_walker(troupe, (Vec3){0.5, 0, 1.1}, (Vec3){13.5, 0, 1.1});
    troupe_add_walker(troupe, (Vec3){13.5, 0, 1.15}, (Vec3){0.5, 0, 1.15});
    while (troupe->time < 7) {
        troupe_step(troupe);
        assert_between(troupe->actors[0].position.z, 1, 3);
        assert_between(troupe->actors[1].position.z, 1, 3);
    }
    assert_true(troupe_run_to_arrival(troupe, 0));
    troupe_close(troupe);
    sortie_map_destroy(map);
}

// The ladder runs from x = -0.6 below to x = 0.6 above. A nearer landing lies behind a thin wall at its top.
static Stage ladder_stage(Pose pose, sortie_link *link) {
    Stage stage = stage_open(NULL, pose);
    stage_add_floor(&stage, -10, -6, 0, 6, 0);
    stage_add_box(&stage, (Vec3){0, 0, -6}, (Vec3){10, 4, 6});
    stage_add_box(&stage, (Vec3){0, 4, 0.8}, (Vec3){1.5, 6, 0.9});
    stage_bake(&stage);
    sortie_link_settings ladder;
    sortie_link_settings_init(&ladder);
    ladder.kind = SORTIE_LINK_LADDER;
    ladder.two_way = true;
    ladder.from = stage_point(&stage, -0.8, 0, 0);
    ladder.to = stage_point(&stage, 0.8, 4, 0);
    assert_ok(sortie_link_add(stage.map, &ladder, link, &error));
    return stage;
}

// Even actors go up and odd ones down.
static void check_ladder(const Troupe *troupe, const Stage *stage) {
    Vec3 foot = stage_point(stage, -0.8, 0, 0), top = stage_point(stage, 0.8, 4, 0);
    Vec2 up = vec2_normalise(vec2_subtract(vec2_of(top), vec2_of(foot)));
    bool in_use[2] = {false, false};
    for (uint32_t i = 0; i < troupe->count; i++) {
        const Actor *actor = &troupe->actors[i];
        if (actor->proposal.activity == SORTIE_AGENT_ACTING) {
            in_use[i % 2] = true;
            assert_between(vec2_dot(vec2_of(actor->proposal.facing), up) * (i % 2 ? -1 : 1), 0.85, 1.01);
        } else if (actor->proposal.activity == SORTIE_AGENT_WAITING) {
            assert_between(vec3_distance(actor->position, i % 2 ? top : foot), 1, INFINITY);
        }
    }
    assert_false(in_use[0] && in_use[1]);
}

static void three_up_and_three_down_share_a_ladder(void **state) {
    (void)state;
    for (int pose = 0; pose < POSE_COUNT; pose++) {
        sortie_link link;
        Stage stage = ladder_stage(stage_poses[pose], &link);
        Troupe *troupe = troupe_open(NULL, stage.map, NULL);
        troupe->link_seconds = 2;
        for (int i = 0; i < 3; i++) {
            troupe_add_walker(troupe, stage_point(&stage, -5, 0, 2 * i - 2), stage_point(&stage, 8, 4, 2 * i - 2));
            troupe_add_walker(troupe, stage_point(&stage, 5, 4, 2 * i - 2), stage_point(&stage, -8, 0, 2 * i - 2));
        }
        while (!troupe_run_to_arrival(troupe, 0)) {
            troupe_step(troupe);
            check_ladder(troupe, &stage);
            assert_between(troupe->time, 0, 25);
        }
        for (uint32_t i = 0; i < troupe->count; i++) {
            assert_int_equal(troupe->actors[i].events[SORTIE_EVENT_ACTION_OFFERED], 1);
            assert_int_equal(troupe->actors[i].events[SORTIE_EVENT_REPATH], 1);
        }
        finish(troupe, &stage);
    }
}

static void a_link_that_goes_in_mid_use_strands_nobody(void **state) {
    (void)state;
    sortie_link link;
    Stage stage = ladder_stage(stage_poses[1], &link);
    Troupe *troupe = troupe_open(NULL, stage.map, NULL);
    Actor *first = troupe_add_walker(troupe, stage_point(&stage, -3, 0, 0), stage_point(&stage, 8, 4, 0));
    Actor *second = troupe_add_walker(troupe, stage_point(&stage, -7, 0, 0), stage_point(&stage, 8, 4, 2));
    while (first->crossing == 0 && troupe->time < 5)
        troupe_step(troupe);
    assert_ok(sortie_link_set_enabled(stage.map, link, false, &error));
    troupe_run(troupe, 6);
    assert_int_equal(first->proposal.activity, SORTIE_AGENT_ARRIVED);
    assert_int_equal(second->proposal.activity, SORTIE_AGENT_UNREACHABLE);
    assert_ok(sortie_link_set_enabled(stage.map, link, true, &error));
    assert_true(troupe_run_to_arrival(troupe, 20));
    assert_int_equal(second->repaths[SORTIE_REASON_SHORTER_WAY], 1);
    finish(troupe, &stage);
}

// The entrance lies on the line between two tiles, and is reached exactly from either.
static void a_link_on_a_polygon_edge_is_offered_from_both_sides(void **state) {
    (void)state;
    sortie_link link;
    Stage stage = ladder_stage(stage_poses[0], &link);
    for (int side = -1; side <= 1; side += 2) {
        Troupe *troupe = troupe_open(NULL, stage.map, NULL);
        Actor *actor = troupe_add_walker(troupe, (Vec3){-0.8, 0, 0.01 * side}, (Vec3){8, 4, 0});
        assert_true(troupe_run_to_arrival(troupe, 5));
        assert_int_equal(actor->events[SORTIE_EVENT_REPATH], 1);
        troupe_close(troupe);
    }
    stage_close(&stage);
}

static void a_link_that_fails_is_tried_again_later(void **state) {
    (void)state;
    sortie_link link;
    Stage stage = ladder_stage(stage_poses[2], &link);
    Troupe *troupe = troupe_open(NULL, stage.map, NULL);
    Actor *actor = troupe_add_walker(troupe, stage_point(&stage, -3, 0, 0), stage_point(&stage, 8, 4, 0));
    troupe->refuse_links = true;
    troupe_run(troupe, 4);
    assert_int_equal(actor->proposal.activity, SORTIE_AGENT_BLOCKED);
    assert_int_equal(actor->events[SORTIE_EVENT_ACTION_OFFERED], 1);
    troupe->refuse_links = false;
    assert_true(troupe_run_to_arrival(troupe, 12));
    finish(troupe, &stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_who_swap_ends_of_a_line_both_arrive),
        cmocka_unit_test(a_circle_crosses_through_its_middle),
        cmocka_unit_test(the_lower_priority_does_the_swerving),
        cmocka_unit_test(a_walker_keeps_clear_of_a_player_who_does_not_swerve),
        cmocka_unit_test(many_sent_to_one_point_settle_around_it),
        cmocka_unit_test(nobody_makes_way_for_one_who_stops_short),
        cmocka_unit_test(bodies_on_one_spot_come_apart),
        cmocka_unit_test(fifty_each_way_clear_a_door),
        cmocka_unit_test(a_long_passage_is_used_in_turns),
        cmocka_unit_test(fifty_each_way_share_a_corridor_in_lanes),
        cmocka_unit_test(one_who_idles_in_a_door_gives_way),
        cmocka_unit_test(one_who_cannot_move_is_planned_round_by_all),
        cmocka_unit_test(a_walker_with_no_way_round_says_blocked_until_there_is_one),
        cmocka_unit_test(nobody_is_steered_off_a_bridge_or_minds_those_below),
        cmocka_unit_test(swerving_keeps_off_dear_ground),
        cmocka_unit_test(three_up_and_three_down_share_a_ladder),
        cmocka_unit_test(a_link_that_goes_in_mid_use_strands_nobody),
        cmocka_unit_test(a_link_on_a_polygon_edge_is_offered_from_both_sides),
        cmocka_unit_test(a_link_that_fails_is_tried_again_later),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
