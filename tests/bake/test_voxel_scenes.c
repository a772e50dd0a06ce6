// Small scenes with one right answer, each baked in every pose.
#include "support/check.h"
#include "support/stage.h"

static bool has_ground(const Stage *stage, double x, double y, double z) {
    return stage_ground(stage, (Vec3){x, y, z}, 0.3).face.tile;
}

static double height_error(const Stage *stage, Vec3 point) {
    Place place = stage_ground(stage, point, 1);
    require(place.face.tile, "no ground at %g, %g, %g", point.x, point.y, point.z);
    return fabs(place.position.y - stage->pose.offset.y - point.y);
}

static double worst_height_error(const Stage *stage, double reach, double (*height)(double x, double z)) {
    double worst = 0;
    for (int row = 0; row <= 60; row++)
        for (int column = 0; column <= 60; column++) {
            double x = reach * (column / 30.0 - 1), z = reach * (row / 30.0 - 1);
            worst = fmax(worst, height_error(stage, (Vec3){x, height(x, z), z}));
        }
    return worst;
}

static double forty_degrees(double x, double z) {
    return (0.8 * x + 0.6 * z) * tan(radians(40));
}

static void a_slope_of_tiny_triangles_has_no_seams(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        stage_add_terrain(&stage, 8, 0.1, forty_degrees);
        stage_bake(&stage);
        assert_between(worst_height_error(&stage, 3, forty_degrees), 0, 0.08);
        for (int x = -3; x <= 3; x += 6)
            for (int z = -3; z <= 3; z += 6)
                assert_true(
                    stage_is_joined(&stage, (Vec3){x, forty_degrees(x, z), z}, (Vec3){-x, forty_degrees(-x, -z), -z}));
        stage.settings.body.slope = 39;
        stage_bake(&stage);
        assert_false(has_ground(&stage, 0, 0, 0));
    }
}

static void a_slope_is_walkable_by_a_body_that_climbs_no_steps(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        stage_add_terrain(&stage, 8, 4, forty_degrees);
        stage.settings.body.climb = 0;
        stage_bake(&stage);
        assert_true(stage_is_joined(&stage, (Vec3){3, forty_degrees(3, 3), 3}, (Vec3){-3, forty_degrees(-3, -3), -3}));
    }
}

static double waves(double x, double z) {
    return 0.5 * sin(x * PI / 5) * cos(z * PI / 5);
}

static void the_mesh_follows_waves(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        stage_add_terrain(&stage, 30, 0.5, waves);
        stage_bake(&stage);
        assert_between(worst_height_error(&stage, 14, waves), 0, 0.08);
    }
}

static void stairs_are_joined_and_have_no_spikes(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        stage_add_floor(&stage, -4, -4, 8, 4, 0);
        for (int step = 0; step < 10; step++)
            stage_add_box(&stage, (Vec3){0.28 * step, 0, 0}, (Vec3){6, 0.18 * (step + 1), 1.8});
        stage_add_box(&stage, (Vec3){0, 0, 1.8}, (Vec3){6, 5, 2});
        stage_bake(&stage);
        assert_true(stage_is_joined(&stage, (Vec3){-2, 0, 1}, (Vec3){4, 1.8, 0.95}));
        for (int sample = 0; sample < 100; sample++) {
            double x = 0.04 * sample, height = 0.18 * fmin(floor(x / 0.28) + 1, 10);
            assert_between(height_error(&stage, (Vec3){x, height, 0.95}), 0, 0.18 + 0.1);
        }
    }
}

static bool door_is_passable(Pose pose, double width) {
    Stage stage = stage_open(NULL, pose);
    stage_add_floor(&stage, -3, -3, 3, 3, 0);
    stage_add_box(&stage, (Vec3){-0.15, 0, -3}, (Vec3){0.15, 3, -width / 2});
    stage_add_box(&stage, (Vec3){-0.15, 0, width / 2}, (Vec3){0.15, 3, 3});
    stage_bake(&stage);
    bool passable = stage_is_joined(&stage, (Vec3){-2, 0, 0}, (Vec3){2, 0, 0});
    stage_close(&stage);
    return passable;
}

static void doors_pass_from_the_documented_width_and_never_below_the_body(void **state) {
    (void)state;
    Random random = random_make(3);
    for (int trial = 0; trial < (getenv("SORTIE_SOAK") ? 3000 : 60); trial++) {
        Pose pose = {{random_unit(&random), 0, random_unit(&random)}, trial < 20 ? 0 : 90 * random_unit(&random)};
        assert_false(door_is_passable(pose, 0.79));
        assert_true(door_is_passable(pose, pose.turn == 0 ? 1.2 : 1.5));
    }
}

static void a_distant_slab_changes_nothing(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[2]);
    stage_add_terrain(&stage, 12, 0.5, waves);
    stage_bake(&stage);
    uint64_t alone = stage_hash(&stage);
    stage_add_box(&stage, (Vec3){-500.03, -70.77, -500.11}, (Vec3){-490, -70, -490});
    stage_bake(&stage);
    assert_int_not_equal(stage_hash(&stage), alone);
    Vec3 seed = stage_point(&stage, 0, 0, 0);
    assert_ok(sortie_map_prune(stage.map, &seed, 1, NULL, &error));
    assert_int_equal(stage_hash(&stage), alone);
    stage_close(&stage);
}

static void headroom_equal_to_the_body_passes(void **state) {
    (void)state;
    for (int tenths = 17; tenths <= 19; tenths++)
        FOR_EACH_POSE (stage) {
            stage_add_floor(&stage, -4, -2, 4, 2, 0);
            stage_add_box(&stage, (Vec3){-1, tenths / 10.0, -3}, (Vec3){1, 4, 3});
            stage_bake(&stage);
            assert_int_equal(stage_is_joined(&stage, (Vec3){-3, 0, 0}, (Vec3){3, 0, 0}), tenths >= 18);
        }
}

static void a_step_equal_to_the_climb_passes(void **state) {
    (void)state;
    const double steps[] = {0.4, 0.5, 0.52, 0.6};
    for (size_t index = 0; index < COUNT_OF(steps); index++)
        FOR_EACH_POSE (stage) {
            stage_add_floor(&stage, -4, -2, 4, 2, 0);
            stage_add_box(&stage, (Vec3){0, 0, -2}, (Vec3){4, steps[index], 2});
            stage_bake(&stage);
            assert_int_equal(stage_is_joined(&stage, (Vec3){-3, 0, 0}, (Vec3){3, steps[index], 0}),
                             steps[index] <= 0.5);
        }
}

static void a_leaning_wall_is_not_two_steps(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        stage_add_floor(&stage, -4, -2, -0.1, 2, 0);
        stage_add_quad(&stage, (Vec3){-0.1, 0, -2}, (Vec3){-0.1, 0, 2}, (Vec3){0.1, 0.9, 2}, (Vec3){0.1, 0.9, -2});
        stage_add_floor(&stage, 0.1, -2, 4, 2, 0.9);
        stage_bake(&stage);
        assert_true(has_ground(&stage, 3, 0.9, 0));
        assert_false(stage_is_joined(&stage, (Vec3){-3, 0, 0}, (Vec3){3, 0.9, 0}));
    }
}

static void a_wall_of_no_thickness_blocks(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        stage_add_floor(&stage, -4, -2, 4, 2, 0);
        stage_add_quad(&stage, (Vec3){0, 0, -2}, (Vec3){0, 0, 2}, (Vec3){0, 1, 2}, (Vec3){0, 1, -2});
        stage.settings.body.radius = 0;
        stage_bake(&stage);
        assert_true(has_ground(&stage, -3, 0, 0) && has_ground(&stage, 3, 0, 0));
        assert_false(stage_is_joined(&stage, (Vec3){-3, 0, 0}, (Vec3){3, 0, 0}));
    }
}

static void solids_have_no_ground_inside_and_hollow_boxes_are_sealed(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        stage_add_floor(&stage, -14, -6, 14, 6, 0);
        stage_add_box(&stage, (Vec3){-3, 0, -3}, (Vec3){3, 4, 3});
        stage_add_hollow_box(&stage, (Vec3){-12, 0, -3}, (Vec3){-6, 4, 3}, true);
        stage_add_hollow_box(&stage, (Vec3){6, 0, -3}, (Vec3){12, 4, 3}, false);
        stage_bake(&stage);
        assert_false(has_ground(&stage, 0, 0, 0));
        for (int x = -9; x <= 9; x += 9) {
            assert_true(has_ground(&stage, x, 4, 0));
            assert_false(stage_is_joined(&stage, (Vec3){0, 0, 5}, (Vec3){x, 0, 0}));
        }
        assert_true(stage_is_joined(&stage, (Vec3){0, 0, 5}, (Vec3){0, 0, -5}));
    }
}

static void a_room_with_a_door_keeps_its_floor(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        stage_add_floor(&stage, -6, -6, 6, 6, 0);
        stage_add_box(&stage, (Vec3){-3, 3, -3}, (Vec3){3, 3.2, 3});
        stage_add_box(&stage, (Vec3){-3, 0, -3}, (Vec3){-2.8, 3, 3});
        stage_add_box(&stage, (Vec3){2.8, 0, -3}, (Vec3){3, 3, 3});
        stage_add_box(&stage, (Vec3){-3, 0, -3}, (Vec3){3, 3, -2.8});
        stage_add_box(&stage, (Vec3){-3, 0, 2.8}, (Vec3){1.3, 3, 3});
        stage_bake(&stage);
        assert_true(stage_is_joined(&stage, (Vec3){0, 0, -5}, (Vec3){0, 0, 0}));
    }
}

static Vec3 spiral_point(int segment, double radius) {
    return (Vec3){radius * cos(segment * PI / 12), segment * 0.125, radius * sin(segment * PI / 12)};
}

static void a_spiral_ramp_is_joined_through_every_storey(void **state) {
    (void)state;
    enum { SEGMENTS = 24 * 8 };
    FOR_EACH_POSE (stage) {
        for (int segment = 0; segment < SEGMENTS; segment++)
            stage_add_quad(&stage, spiral_point(segment, 2), spiral_point(segment + 1, 2), spiral_point(segment + 1, 5),
                           spiral_point(segment, 5));
        stage_bake(&stage);
        assert_true(stage_is_joined(&stage, spiral_point(2, 3.5), spiral_point(SEGMENTS - 2, 3.5)));
        for (int segment = 2; segment < SEGMENTS - 2; segment++)
            assert_between(height_error(&stage, spiral_point(segment, 3.5)), 0, 0.1);
    }
}

static void a_hairpin_strip_and_touching_margins_lose_no_ground(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        stage_add_floor(&stage, -6, 0.2, 1.4, 1.6, 0);
        stage_add_floor(&stage, -6, -1.6, 1.4, -0.2, 0);
        stage_add_floor(&stage, 0, -0.2, 1.4, 0.2, 0);
        stage_add_floor(&stage, -6, 4, 6, 12, 0);
        for (int pillar = -1; pillar <= 1; pillar++)
            stage_add_box(&stage, (Vec3){1.4 * pillar - 0.3, 0, 7.7}, (Vec3){1.4 * pillar + 0.3, 3, 8.3});
        stage.settings.body.radius = 0.2F;
        stage_bake(&stage);
        assert_true(stage_is_joined(&stage, (Vec3){-5, 0, 0.9}, (Vec3){-5, 0, -0.9}));
        for (int step = -20; step <= 20; step++)
            assert_true(has_ground(&stage, step * 0.2, 0, 6.9) && has_ground(&stage, step * 0.2, 0, 9.1));
    }
}

static void the_order_of_triangles_changes_nothing(void **state) {
    (void)state;
    static const float triangles[3][9] = {
        {-5, 2, -5, -5, 2, 5, 3, 2, 0}, {3, 2, 0, -5, 2, 5, 3, 0, 2}, {3, 2, 0, 3, 2.6F, -0.3F, -5, 2, -5}};
    static const int orders[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    for (int pose = 0; pose < POSE_COUNT; pose++) {
        uint64_t hashes[6];
        for (int order = 0; order < 6; order++) {
            float vertices[3][9];
            for (int index = 0; index < 3; index++)
                memcpy(vertices[index], triangles[orders[order][index]], sizeof vertices[index]);
            Stage stage = stage_open(NULL, stage_poses[pose]);
            stage_add_triangles(&stage, &vertices[0][0], 3);
            stage_bake(&stage);
            assert_true(has_ground(&stage, -2, 2, 0));
            hashes[order] = stage_hash(&stage);
            assert_int_equal(hashes[order], hashes[0]);
            stage_close(&stage);
        }
    }
}

static void one_tile_holds_kilometres_of_height(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[1]);
    for (int floor = -1; floor <= 1; floor++)
        stage_add_floor(&stage, -3, -3, 3, 3, floor * 7000.37);
    stage_bake(&stage);
    for (int floor = -1; floor <= 1; floor++)
        assert_between(height_error(&stage, (Vec3){0, floor * 7000.37, 0}), 0, 0.01);
    stage_add_floor(&stage, -3, -3, 3, 3, 9500);
    assert_fails(sortie_map_bake(stage.geometry, NULL, &stage.map, &error), SORTIE_ERROR_LIMIT, "16000 m");
    stage_close(&stage);
}

static sortie_spot explain(const Stage *stage, double x, double y, double z) {
    sortie_spot spot;
    sortie_spot_init(&spot);
    assert_ok(sortie_map_explain(stage->map, stage_point(stage, x, y, z), &spot, &error));
    return spot;
}

static void every_kind_of_bare_spot_is_explained(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        stage_add_floor(&stage, -10, -10, 10, 10, 0);
        stage_add_box(&stage, (Vec3){-8, 1.5, -8}, (Vec3){-4, 1.6, -4});
        stage_add_box(&stage, (Vec3){4, 0, 4}, (Vec3){8, 3, 8});
        stage_add_quad(&stage, (Vec3){10, 0, -2}, (Vec3){10, 0, 2}, (Vec3){12, 4, 2}, (Vec3){12, 4, -2});
        stage_add_floor(&stage, -12, -2, -16, 2, 0);
        stage_bake(&stage);
        Vec3 seed = stage_point(&stage, 0, 0, 0);
        assert_ok(sortie_map_prune(stage.map, &seed, 1, NULL, &error));
        assert_int_equal(explain(&stage, 0, 0.7, 0).reason, SORTIE_SPOT_WALKABLE);
        assert_int_equal(explain(&stage, 0, 0, 20).reason, SORTIE_SPOT_NO_GEOMETRY);
        assert_int_equal(explain(&stage, 11, 2, 0).reason, SORTIE_SPOT_TOO_STEEP);
        assert_near(explain(&stage, 11, 2, 0).measure, degrees(atan(2)), 0.01);
        assert_int_equal(explain(&stage, -6, 0, -6).reason, SORTIE_SPOT_TOO_LOW);
        assert_near(explain(&stage, -6, 0, -6).measure, 1.5, 0.01);
        assert_int_equal(explain(&stage, 3.9, 0, 6).reason, SORTIE_SPOT_NEAR_EDGE);
        assert_int_equal(explain(&stage, 0, 0, 9.9).reason, SORTIE_SPOT_NEAR_EDGE);
        assert_int_equal(explain(&stage, 6, 3, 6).reason, SORTIE_SPOT_PRUNED);
        assert_int_equal(explain(&stage, 6, 0, 6).reason, SORTIE_SPOT_INSIDE);
        assert_int_equal(explain(&stage, -14, 0, 0).reason, SORTIE_SPOT_FACING_DOWN);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slope_of_tiny_triangles_has_no_seams),
        cmocka_unit_test(a_slope_is_walkable_by_a_body_that_climbs_no_steps),
        cmocka_unit_test(the_mesh_follows_waves),
        cmocka_unit_test(stairs_are_joined_and_have_no_spikes),
        cmocka_unit_test(doors_pass_from_the_documented_width_and_never_below_the_body),
        cmocka_unit_test(a_distant_slab_changes_nothing),
        cmocka_unit_test(headroom_equal_to_the_body_passes),
        cmocka_unit_test(a_step_equal_to_the_climb_passes),
        cmocka_unit_test(a_leaning_wall_is_not_two_steps),
        cmocka_unit_test(a_wall_of_no_thickness_blocks),
        cmocka_unit_test(solids_have_no_ground_inside_and_hollow_boxes_are_sealed),
        cmocka_unit_test(a_room_with_a_door_keeps_its_floor),
        cmocka_unit_test(a_spiral_ramp_is_joined_through_every_storey),
        cmocka_unit_test(a_hairpin_strip_and_touching_margins_lose_no_ground),
        cmocka_unit_test(the_order_of_triangles_changes_nothing),
        cmocka_unit_test(one_tile_holds_kilometres_of_height),
        cmocka_unit_test(every_kind_of_bare_spot_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
