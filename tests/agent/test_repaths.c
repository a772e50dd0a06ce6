// When an agent searches, when it does not, and how it recovers from losing its ground.
#include "scenes.h"

#include "support/check.h"
#include "support/grid.h"

static void change_map(Stage *stage) {
    assert_ok(sortie_geometry_prepare(stage->geometry, &error));
    assert_ok(sortie_map_update(stage->map, NULL, &error));
}

static sortie_shape shut_first_door(Stage *stage) {
    sortie_shape door = stage_add_box(stage, (Vec3){-0.2, 0, -1}, (Vec3){0.2, 3, 1});
    change_map(stage);
    return door;
}

static void remove_shape(Stage *stage, sortie_shape shape) {
    assert_ok(sortie_geometry_remove(stage->geometry, shape, &error));
    change_map(stage);
}

static void a_goal_is_searched_for_again_only_when_it_leaves_its_polygon(void **state) {
    (void)state;
    const Grid grid = {"....................\n....................", 0, 0, 0};
    sortie_map *map = grid_map(NULL, &grid);
    Troupe *troupe = troupe_open(NULL, map, NULL);
    Actor *actor = troupe_add(troupe, (Vec3){0.5, 0, 0.5});
    for (int step = 0; step < 60; step++) {
        troupe_send(troupe, actor, (Vec3){19.5, 0, 0.1 + step * 0.03});
        troupe_step(troupe);
    }
    assert_true(troupe_run_to_arrival(troupe, 7));
    assert_int_equal(actor->repaths[SORTIE_REASON_NEW_GOAL], 1);
    assert_int_equal(actor->repaths[SORTIE_REASON_GOAL_MOVED], 1);
    assert_int_equal(actor->events[SORTIE_EVENT_REPATH], 2);
    troupe_close(troupe);
    sortie_map_destroy(map);
}

static void a_nudge_needs_no_search_and_a_teleport_needs_one(void **state) {
    (void)state;
    Stage stage = two_rooms(stage_poses[2], 0.4F, 1.6, 0.4, false);
    Troupe *troupe = troupe_open(NULL, stage.map, NULL);
    Actor *actor = troupe_add_walker(troupe, stage_point(&stage, -12, 0, 0), stage_point(&stage, -2, 0, 7));
    troupe_run(troupe, 1);
    actor->position.x += 1;
    troupe_run(troupe, 0.5);
    assert_int_equal(actor->events[SORTIE_EVENT_REPATH], 1);
    actor->position = stage_point(&stage, 10, 0, -6);
    assert_true(troupe_run_to_arrival(troupe, 9));
    assert_int_equal(actor->repaths[SORTIE_REASON_LEFT_CORRIDOR], 1);
    assert_int_equal(actor->events[SORTIE_EVENT_REPATH], 2);
    finish(troupe, &stage);
}

static void a_door_that_shuts_sends_the_walker_round(void **state) {
    (void)state;
    for (int pose = 0; pose < POSE_COUNT; pose += 2) {
        Stage stage = two_rooms(stage_poses[pose], 0.4F, 1.6, 0.4, true);
        Troupe *troupe = troupe_open(NULL, stage.map, NULL);
        Actor *actor = troupe_add_walker(troupe, stage_point(&stage, -10, 0, 0), stage_point(&stage, 10, 0, 0));
        troupe_run(troupe, 1);
        shut_first_door(&stage);
        assert_true(troupe_run_to_arrival(troupe, 9));
        assert_int_equal(actor->repaths[SORTIE_REASON_MAP_CHANGED], 1);
        assert_int_equal(actor->events[SORTIE_EVENT_REPATH], 2);
        finish(troupe, &stage);
    }
}

static void a_shorter_way_is_taken_only_by_those_whom_it_helps(void **state) {
    (void)state;
    const Grid shut = {"........................\n.#######################\n........................", 0, 0, 0};
    const Grid open = {"........................\n.###########.###########\n........................", 0, 0, 0};
    sortie_map *map = grid_map(NULL, &shut);
    Troupe *troupe = troupe_open(NULL, map, NULL);
    Actor *helped = troupe_add_walker(troupe, (Vec3){23.5, 0, 0.5}, (Vec3){20.5, 0, 2.5});
    Actor *other = troupe_add_walker(troupe, (Vec3){6.5, 0, 0.5}, (Vec3){3.5, 0, 2.5});
    troupe_run(troupe, 0.5);
    assert_ok(grid_commit_tile(map, &open, 1, 0, &error));
    assert_true(troupe_run_to_arrival(troupe, 9));
    assert_int_equal(helped->events[SORTIE_EVENT_REPATH], 2);
    assert_int_equal(other->events[SORTIE_EVENT_REPATH], 1);
    troupe_close(troupe);
    sortie_map_destroy(map);
}

static void a_goal_out_of_reach_is_neared_and_then_left_in_peace(void **state) {
    (void)state;
    Stage stage = two_rooms(stage_poses[1], 0.4F, 1.6, 0.4, false);
    sortie_shape door = shut_first_door(&stage);
    Troupe *troupe = troupe_open(NULL, stage.map, NULL);
    Actor *actor = troupe_add_walker(troupe, stage_point(&stage, -10, 0, 0), stage_point(&stage, 5, 0, 4));
    troupe_run(troupe, 10);
    assert_int_equal(actor->proposal.activity, SORTIE_AGENT_UNREACHABLE);
    assert_between(vec3_distance(actor->position, stage_point(&stage, -0.6, 0, 4)), 0, 0.5);
    assert_int_equal(actor->repaths[SORTIE_REASON_PARTIAL_PATH_ENDED], 1);
    assert_int_equal(actor->events[SORTIE_EVENT_REPATH], 2);

    troupe_send(troupe, actor, stage_point(&stage, 5, 0, -4));
    troupe_run(troupe, 4);
    assert_int_equal(actor->repaths[SORTIE_REASON_CLAMPED_GOAL_MOVED], 1);
    assert_between(vec3_distance(actor->position, stage_point(&stage, -0.6, 0, -4)), 0, 0.5);
    remove_shape(&stage, door);
    assert_true(troupe_run_to_arrival(troupe, 20));
    finish(troupe, &stage);
}

static void goals_that_jump_every_frame_starve_no_search(void **state) {
    (void)state;
    enum { COUNT = 12 };
    Stage stage = two_rooms(stage_poses[0], 0.4F, 1.6, 0.4, false);
    Troupe *troupe = troupe_open(NULL, stage.map, NULL);
    sortie_crowd_settings settings;
    sortie_crowd_settings_init(&settings);
    settings.search_budget = 10;
    assert_ok(sortie_crowd_configure(troupe->world, &settings, &error));
    for (int i = 0; i < COUNT; i++)
        troupe_add(troupe, (Vec3){-14, 0, 1.3 * i - 7});
    for (int step = 0; step < 200; step++) {
        for (int i = 0; i < COUNT; i++)
            troupe_send(troupe, &troupe->actors[i], (Vec3){step % 2 ? 10 : -10, 0, 1.3 * i - 7});
        troupe_step(troupe);
    }
    uint32_t first = troupe->actors[0].events[SORTIE_EVENT_REPATH];
    assert_between(first, 3, 200.0 / COUNT);
    for (int i = 1; i < COUNT; i++)
        assert_near(troupe->actors[i].events[SORTIE_EVENT_REPATH], first, 1);
    finish(troupe, &stage);
}

static void a_winding_corridor_of_five_thousand_polygons_is_walked_to_its_end(void **state) {
    (void)state;
    enum { WIDTH = 100, ROWS = 99 };
    static char plan[ROWS * (WIDTH + 1)];
    for (int row = 0; row < ROWS; row++) {
        char *line = plan + (size_t)row * (WIDTH + 1);
        memset(line, row % 2 ? '#' : '.', WIDTH);
        line[row % 4 == 1 ? WIDTH - 1 : 2] = line[0] = '.';
        line[1] = row + 1 < ROWS ? '#' : '.';
        line[WIDTH] = row + 1 < ROWS ? '\n' : '\0';
    }
    sortie_map *map = grid_map(NULL, &(Grid){plan, 0, 0, 0});
    Troupe *troupe = troupe_open(NULL, map, NULL);
    troupe->settings.speed = 12;
    troupe->step = 0.1;
    Actor *actor = troupe_add_walker(troupe, (Vec3){2.5, 0, 0.5}, (Vec3){0.5, 0, 0.5});
    assert_true(troupe_run_to_arrival(troupe, 600));
    assert_between(actor->walked, 4800, 5200);
    assert_int_equal(actor->events[SORTIE_EVENT_REPATH], 1);
    troupe_close(troupe);
    sortie_map_destroy(map);
}

static void one_who_starts_in_the_air_says_so_and_sets_off_on_landing(void **state) {
    (void)state;
    Stage stage = open_floor(stage_poses[3], 8);
    Troupe *troupe = troupe_open(NULL, stage.map, NULL);
    Actor *actor = troupe_add_walker(troupe, stage_point(&stage, -5, 9, 0), stage_point(&stage, 5, 0, 0));
    for (int height = 9; height > 0; height--) {
        actor->position = stage_point(&stage, -5, height, 0);
        troupe_step(troupe);
        assert_true(height < 3 || actor->proposal.activity == SORTIE_AGENT_OFF_MESH);
    }
    assert_true(troupe_run_to_arrival(troupe, 5));
    assert_int_equal(actor->events[SORTIE_EVENT_OFF_MESH], 1);
    assert_int_equal(actor->events[SORTIE_EVENT_ON_MESH], 1);
    finish(troupe, &stage);
}

static void a_tile_that_goes_and_comes_back_loses_nobody(void **state) {
    (void)state;
    const Grid grid = {"........................\n........................", 0, 0, 0};
    sortie_map *map = grid_map(NULL, &grid);
    Troupe *troupe = troupe_open(NULL, map, NULL);
    Actor *actor = troupe_add_walker(troupe, (Vec3){9.5, 0, 0.5}, (Vec3){23.5, 0, 1.5});
    troupe_run(troupe, 0.3);
    assert_ok(grid_commit_tile(map, &grid, 1, 0, &error));
    troupe_run(troupe, 0.2);
    assert_int_equal(actor->events[SORTIE_EVENT_OFF_MESH], 0);
    assert_ok(grid_commit_tile(map, &(Grid){"", 0, 0, 0}, 1, 0, &error));
    troupe_run(troupe, 0.5);
    assert_int_equal(actor->proposal.activity, SORTIE_AGENT_OFF_MESH);
    assert_ok(grid_commit_tile(map, &grid, 1, 0, &error));
    assert_true(troupe_run_to_arrival(troupe, 7));
    troupe_close(troupe);
    sortie_map_destroy(map);
}

// The nearest ground lies beyond the wall.
static void one_under_a_dropped_crate_comes_out_on_its_own_side_of_a_wall(void **state) {
    (void)state;
    for (int pose = 0; pose < POSE_COUNT; pose++) {
        Stage stage = two_rooms(stage_poses[pose], 0.4F, 1.6, 0.1, false);
        Troupe *troupe = troupe_open(NULL, stage.map, NULL);
        troupe->ignore_walls = true;
        Actor *actor = troupe_add(troupe, stage_point(&stage, -0.7, 0, -5));
        troupe_step(troupe);
        stage_add_box(&stage, (Vec3){-3, 0, -7}, (Vec3){-0.1, 2.5, -3});
        change_map(&stage);
        troupe_step(troupe);
        assert_int_equal(actor->proposal.activity, SORTIE_AGENT_OFF_MESH);
        troupe_run(troupe, 4);
        assert_int_equal(actor->proposal.activity, SORTIE_AGENT_IDLE);
        assert_true(vec3_distance(actor->position, stage_point(&stage, -1, 0, -5)) <
                    vec3_distance(actor->position, stage_point(&stage, 1, 0, -5)));
        finish(troupe, &stage);
    }
}

static void a_body_that_does_not_move_is_said_to_be_stuck(void **state) {
    (void)state;
    Stage stage = open_floor(stage_poses[0], 8);
    Troupe *troupe = troupe_open(NULL, stage.map, NULL);
    Actor *actor = troupe_add_walker(troupe, (Vec3){-5, 0, 0}, (Vec3){5, 0, 0});
    while (troupe->time < 5) {
        troupe_step(troupe);
        actor->position = (Vec3){-5, 0, 0};
    }
    assert_int_equal(actor->proposal.activity, SORTIE_AGENT_STUCK);
    assert_true(troupe_run_to_arrival(troupe, 9));
    assert_int_equal(actor->events[SORTIE_EVENT_STUCK], 1);
    finish(troupe, &stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_goal_is_searched_for_again_only_when_it_leaves_its_polygon),
        cmocka_unit_test(a_nudge_needs_no_search_and_a_teleport_needs_one),
        cmocka_unit_test(a_door_that_shuts_sends_the_walker_round),
        cmocka_unit_test(a_shorter_way_is_taken_only_by_those_whom_it_helps),
        cmocka_unit_test(a_goal_out_of_reach_is_neared_and_then_left_in_peace),
        cmocka_unit_test(goals_that_jump_every_frame_starve_no_search),
        cmocka_unit_test(a_winding_corridor_of_five_thousand_polygons_is_walked_to_its_end),
        cmocka_unit_test(one_who_starts_in_the_air_says_so_and_sets_off_on_landing),
        cmocka_unit_test(a_tile_that_goes_and_comes_back_loses_nobody),
        cmocka_unit_test(one_under_a_dropped_crate_comes_out_on_its_own_side_of_a_wall),
        cmocka_unit_test(a_body_that_does_not_move_is_said_to_be_stuck),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
