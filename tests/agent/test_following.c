// One agent on its way: curves, stops, patrols and the ground underfoot.
#include "scenes.h"

#include "base/array.h"
#include "base/random.h"
#include "support/check.h"
#include "support/grid.h"

#include <sortie/paint.h>

static Troupe *open_sluggish(sortie_map *map, const sortie_filter_settings *costs) {
    Troupe *troupe = troupe_open(NULL, map, costs);
    troupe->sluggish = true;
    troupe->settings.speed = 4;
    troupe->settings.acceleration = 2.5F;
    troupe->settings.turn_rate = 70;
    return troupe;
}

static double angle_between(Vec3 from, Vec3 to) {
    return degrees(atan2(vec2_cross(vec2_of(from), vec2_of(to)), vec2_dot(vec2_of(from), vec2_of(to))));
}

static void it_stops_at_its_goal_without_overshoot(void **state) {
    (void)state;
    Stage stage = open_floor(stage_poses[0], 16);
    for (int sluggish = 0; sluggish < 2; sluggish++) {
        Troupe *troupe = sluggish ? open_sluggish(stage.map, NULL) : troupe_open(NULL, stage.map, NULL);
        Actor *actor = troupe_add_walker(troupe, (Vec3){0, 0, -12}, (Vec3){0, 0, 8});
        while (troupe->time < 10) {
            troupe_step(troupe);
            assert_between(actor->position.z, -12, 8.01);
        }
        assert_near(actor->position.z, 8, 0.1);
        assert_true(vec3_length(actor->velocity) == 0);
        troupe_close(troupe);
    }
    stage_close(&stage);
}

static void proposals_keep_to_the_turn_rate_and_the_acceleration(void **state) {
    (void)state;
    for (int pose = 0; pose < POSE_COUNT; pose++) {
        Stage stage = two_rooms(stage_poses[pose], 0.4F, 4, 0.4, false);
        Troupe *troupe = open_sluggish(stage.map, NULL);
        troupe->sluggish = false;
        Actor *actor = troupe_add_walker(troupe, stage_point(&stage, -6, 0, -7), stage_point(&stage, 6, 0, -7));
        troupe_step(troupe);
        while (!troupe_run_to_arrival(troupe, 0)) {
            sortie_proposal before = actor->proposal;
            troupe_step(troupe);
            assert_between(fabs(angle_between(before.facing, actor->proposal.facing)), 0, 70.01 * troupe->step);
            assert_between(vec3_distance(before.velocity, actor->proposal.velocity), 0, 2.51 * troupe->step);
            assert_between(troupe->time, 0, 14);
        }
        assert_int_equal(actor->events[SORTIE_EVENT_REPATH], 1);
        finish(troupe, &stage);
    }
}

static void a_goal_inside_the_turning_circle_is_not_orbited(void **state) {
    (void)state;
    Stage stage = open_floor(stage_poses[0], 16);
    Troupe *troupe = open_sluggish(stage.map, NULL);
    Actor *actor = troupe_add_walker(troupe, (Vec3){0, 0, -14}, (Vec3){0, 0, 14});
    troupe_run(troupe, 3);
    troupe_send(troupe, actor, vec3_add(actor->position, (Vec3){1.5, 0, 0}));
    actor->walked = 0;
    assert_true(troupe_run_to_arrival(troupe, 11));
    assert_between(actor->walked, 0, 9);
    finish(troupe, &stage);
}

// A tile's corner lies in the middle of the corridor, and from beside it the goal may be out of sight.
static void a_nudge_in_a_corridor_is_not_walked_back_sideways(void **state) {
    (void)state;
    Stage stage = two_rooms(stage_poses[0], 0.3F, 2.1, 7, false);
    for (int trial = 0; trial < 26; trial++) {
        int side = trial % 2 ? 1 : -1, goal = trial / 2 - 6;
        Troupe *troupe = troupe_open(NULL, stage.map, NULL);
        Actor *actor = troupe_add_walker(troupe, (Vec3){3, 0, -0.4 * side}, (Vec3){-8.5, 0, goal});
        while (actor->position.x > 0.5)
            troupe_step(troupe);
        actor->position = (Vec3){0.3, 0, 0.5 * side};
        for (int step = 0; step < 10; step++) {
            troupe_step(troupe);
            assert_between(actor->proposal.facing.x, -1, -0.9);
        }
        troupe_close(troupe);
    }
    stage_close(&stage);
}

static void send_on_patrol(Troupe *troupe, Actor *actor, Vec3 point, Vec3 next) {
    sortie_goal goal;
    sortie_goal_init(&goal);
    goal.location.position = point;
    goal.next = next;
    goal.tolerance = 2;
    goal.pass_through = goal.has_next = true;
    assert_ok(sortie_agent_set_goal(troupe->world, actor->agent, &goal, &error));
    actor->arrived_at = -1;
}

static void a_patrol_turns_early_and_keeps_moving(void **state) {
    (void)state;
    Stage stage = open_floor(stage_poses[0], 16);
    Troupe *troupe = open_sluggish(stage.map, NULL);
    Actor *actor = troupe_add(troupe, (Vec3){0, 0, -14});
    send_on_patrol(troupe, actor, (Vec3){0, 0, 5}, (Vec3){14, 0, 5});
    assert_true(troupe_run_to_arrival(troupe, 8));
    assert_between(actor->position.z, 3, 3.3);
    troupe_send(troupe, actor, (Vec3){14, 0, 5});
    while (actor->position.x < 8) {
        troupe_step(troupe);
        assert_between(actor->position.z, 3, 6.5);
        assert_between(vec3_length(actor->velocity), 0.5, 4.01);
    }
    finish(troupe, &stage);
}

static const Vec3 ROUND[] = {{-18, 0, -18}, {18, 0, -18}, {-4, 0, 2}, {18, 0, 18}, {-18, 0, 18}};

// Boulders that block, and patches of stones that cost something to enter.
static Stage rocky_field(uint64_t seed) {
    Stage stage = stage_open(NULL, stage_poses[seed % POSE_COUNT]);
    Random random = random_make(seed);
    stage_add_floor(&stage, -24, -24, 24, 24, 0);
    for (int i = 0; i < 70; i++) {
        Vec3 at = {random_between(&random, -22, 22), 0, random_between(&random, -22, 22)};
        double half = random_between(&random, 0.3, 1.1);
        bool clear = true;
        for (size_t point = 0; point < COUNT_OF(ROUND); point++)
            clear &= vec3_distance(at, ROUND[point]) > 3;
        stage.material = i % 2;
        if (clear)
            stage_add_box(&stage, (Vec3){at.x - half, 0, at.z - half},
                          (Vec3){at.x + half, i % 2 ? 0.2 : 2, at.z + half});
    }
    sortie_paint_rule stones;
    sortie_paint_rule_init(&stones);
    stones.material = stones.areas = 1;
    stones.margin = 0.3F;
    assert_ok(sortie_geometry_set_paint_rules(stage.geometry, &stones, 1, sizeof stones, &error));
    stage_bake(&stage);
    return stage;
}

// To backtrack is to come near a place where it stood much earlier on the leg, or to walk much further than its path.
static void walk_leg(Troupe *troupe, Actor *actor, Vec3 point, Vec3 next) {
    enum { MOST_SAMPLES = 300 };
    Vec3 track[MOST_SAMPLES], heading = actor->velocity;
    double walked[MOST_SAMPLES], turned = 0, most = 0, least = 0;
    double length = troupe_path_length(troupe, actor->position, point);
    actor->walked = 0;
    send_on_patrol(troupe, actor, point, next);
    for (int sample = 0; actor->arrived_at < 0; sample++) {
        require(sample < MOST_SAMPLES, "the leg has no end");
        troupe_run(troupe, 0.1);
        if (vec3_length(actor->velocity) > 0) {
            turned += angle_between(heading, actor->velocity);
            heading = actor->velocity;
        }
        most = fmax(most, turned);
        least = fmin(least, turned);
        assert_between(most - least, 0, 270);
        track[sample] = actor->position;
        walked[sample] = actor->walked;
        for (int earlier = 0; walked[earlier] < actor->walked - 4; earlier++)
            assert_between(vec3_distance(track[earlier], actor->position), 1, INFINITY);
    }
    assert_between(actor->walked, 0, 1.15 * length + 3);
}

static void a_sluggish_patrol_through_rocks_neither_spins_nor_backtracks(void **state) {
    (void)state;
    sortie_filter_settings costs;
    sortie_filter_settings_init(&costs);
    costs.entry_costs[0] = 6;
    for (uint64_t seed = 0; seed < (getenv("SORTIE_SOAK") ? 40 : 3); seed++) {
        Stage stage = rocky_field(seed);
        Troupe *troupe = open_sluggish(stage.map, &costs);
        Vec3 round[COUNT_OF(ROUND)];
        for (size_t i = 0; i < COUNT_OF(ROUND); i++)
            round[i] = stage_point(&stage, ROUND[i].x, 0, ROUND[i].z);
        Actor *actor = troupe_add(troupe, round[0]);
        for (size_t leg = 1; leg <= 2 * COUNT_OF(ROUND); leg++)
            walk_leg(troupe, actor, round[leg % COUNT_OF(ROUND)], round[(leg + 1) % COUNT_OF(ROUND)]);
        assert_int_equal(actor->events[SORTIE_EVENT_REPATH], 2 * COUNT_OF(ROUND));
        assert_int_equal(actor->events[SORTIE_EVENT_STUCK], 0);
        finish(troupe, &stage);
    }
}

static void it_reports_the_step_ahead_and_the_material_underfoot(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[0]);
    stage_add_floor(&stage, -4, -8, 4, 8, 0);
    stage.material = 7;
    stage_add_box(&stage, (Vec3){-4, 0, -2}, (Vec3){4, 0.3, 2});
    stage_bake(&stage);
    Troupe *troupe = troupe_open(NULL, stage.map, NULL);
    Actor *actor = troupe_add_walker(troupe, (Vec3){0, 0, -6}, (Vec3){0, 0, 6});
    while (!troupe_run_to_arrival(troupe, 0) && troupe->time < 6) {
        troupe_step(troupe);
        sortie_agent_state felt = troupe_state(troupe, actor);
        double z = felt.location.position.z;
        if (fabs(fabs(z + 0.5) - 2) < 0.3)
            assert_near(felt.step_ahead, z < 0 ? 0.3 : -0.3, 0.02);
        if (fabs(fabs(z + 0.5) - 2) > 0.7)
            assert_near(felt.step_ahead, 0, 0);
        if (fabs(fabs(z) - 2) > 0.1)
            assert_int_equal(felt.material, fabs(z) < 2 ? 7 : 0);
    }
    assert_true(actor->arrived_at > 0);
    finish(troupe, &stage);
}

static uint32_t count_stumbles(sortie_map *map, float chance) {
    Troupe *troupe = troupe_open(NULL, map, NULL);
    troupe->settings.stumble_areas = 1;
    troupe->settings.stumble_chance = chance;
    Actor *actor = troupe_add_walker(troupe, (Vec3){0.5, 0, 0.5}, (Vec3){40.5, 0, 0.5});
    assert_true(troupe_run_to_arrival(troupe, 14));
    uint32_t count = actor->events[SORTIE_EVENT_STUMBLED];
    troupe_close(troupe);
    return count;
}

static void it_stumbles_by_a_seeded_chance_on_each_entry(void **state) {
    (void)state;
    sortie_map *map = grid_map(NULL, &(Grid){".aa.aa.aa.aa.aa.aa.aa.aa.aa.aa.aa.aa.bb..", 0, 0, 0});
    assert_int_equal(count_stumbles(map, 0), 0);
    assert_int_equal(count_stumbles(map, 1), 12);
    assert_between(count_stumbles(map, 0.5F), 2, 10);
    assert_int_equal(count_stumbles(map, 0.5F), count_stumbles(map, 0.5F));
    sortie_map_destroy(map);
}

static void wading_slows_it(void **state) {
    (void)state;
    sortie_map *map = grid_map(NULL, &(Grid){"......bbbbbb......", 0, 0, 0});
    Troupe *troupe = troupe_open(NULL, map, NULL);
    troupe->settings.wading_areas = 2;
    troupe->settings.wading_speed = 0.4F;
    Actor *actor = troupe_add_walker(troupe, (Vec3){0.5, 0, 0.5}, (Vec3){17.5, 0, 0.5});
    while (actor->position.x < 16 && troupe->time < 10) {
        troupe_step(troupe);
        double from_middle = fabs(actor->position.x - 9);
        if (from_middle < 2 || fabs(from_middle - 5) < 0.5)
            assert_near(actor->velocity.x, from_middle < 2 ? 0.4 * 3.5 : 3.5, 0.01);
    }
    assert_true(troupe_run_to_arrival(troupe, 10));
    troupe_close(troupe);
    sortie_map_destroy(map);
}

static void it_goes_straight_across_small_polygons_but_round_dear_ones(void **state) {
    (void)state;
    const Grid grid = {"............\n............\n............\n....aaaa....\n....aaaa....\n............", 0, 0, 0};
    sortie_map *map = grid_map(NULL, &grid);
    sortie_filter_settings costs;
    sortie_filter_settings_init(&costs);
    for (int dear = 0; dear < 2; dear++) {
        costs.area_costs[0] = dear ? 10 : 1;
        Troupe *troupe = troupe_open(NULL, map, &costs);
        Actor *actor = troupe_add_walker(troupe, (Vec3){0.5, 0, 2.5}, (Vec3){11.5, 0, 5.5});
        bool entered = false;
        while (troupe->time < 5) {
            troupe_step(troupe);
            entered |= troupe_state(troupe, actor).areas != 0;
        }
        assert_int_equal(entered, !dear);
        assert_between(actor->walked, hypot(11, 3) - 0.1, hypot(11, 3) * (dear ? 1.15 : 1.02));
        troupe_close(troupe);
    }
    sortie_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_stops_at_its_goal_without_overshoot),
        cmocka_unit_test(proposals_keep_to_the_turn_rate_and_the_acceleration),
        cmocka_unit_test(a_goal_inside_the_turning_circle_is_not_orbited),
        cmocka_unit_test(a_nudge_in_a_corridor_is_not_walked_back_sideways),
        cmocka_unit_test(a_patrol_turns_early_and_keeps_moving),
        cmocka_unit_test(a_sluggish_patrol_through_rocks_neither_spins_nor_backtracks),
        cmocka_unit_test(it_reports_the_step_ahead_and_the_material_underfoot),
        cmocka_unit_test(it_stumbles_by_a_seeded_chance_on_each_entry),
        cmocka_unit_test(wading_slows_it),
        cmocka_unit_test(it_goes_straight_across_small_polygons_but_round_dear_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
