#include "volumes.h"

#include "support/check.h"
#include "support/stage.h"
#include "support/test_host.h"

static Stage open_as_is(int pose) {
    Stage stage = stage_open(NULL, stage_poses[pose]);
    stage.settings.as_is = true;
    return stage;
}

static sortie_map_info info_of(const sortie_map *map) {
    sortie_map_info info;
    sortie_map_info_init(&info);
    assert_ok(sortie_map_get_info(map, &info, &error));
    return info;
}

static void add_walls(void *user, const sortie_polygon_view *polygon) {
    for (uint32_t edge = 0; edge < polygon->corner_count; edge++)
        if (!polygon->neighbours[edge].id)
            *(double *)user += vec2_distance(vec2_of(polygon->corners[edge]),
                                             vec2_of(polygon->corners[(edge + 1) % polygon->corner_count]));
}

// Any crack adds to it.
static double wall_length(const sortie_map *map) {
    double length = 0;
    assert_ok(sortie_map_visit_polygons(map, add_walls, &length, &error));
    return length;
}

static Vec3 on_slope(double x, double z) {
    return (Vec3){x, 0.3 * x - 0.2 * z, z};
}

// Rows of bricks of random lengths, wound either way, so that nearly every vertex is a T-junction.
static void add_bricks(Stage *stage, Random *random, int rows) {
    for (int row = 0; row < rows; row++)
        for (double west = -30; west < 30;) {
            double east = west + random_between(random, 0.01, 9), north = 3 * row - 30, south = north + 3;
            east = east > 29.9 ? 30 : east;
            double first = random_below(random, 2) ? north : south, second = north + south - first;
            stage_add_quad(stage, on_slope(west, first), on_slope(west, second), on_slope(east, second),
                           on_slope(east, first));
            west = east;
        }
}

static void loose_faces_make_one_surface_without_cracks(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < (getenv("SORTIE_SOAK") ? 1200U : 18U); seed++) {
        Stage stage = open_as_is((int)(seed % POSE_COUNT));
        Random random = random_make(seed);
        add_bricks(&stage, &random, 20);
        stage_bake(&stage);
        assert_near(info_of(stage.map).area, 60 * 60, 0.1);
        require(fabs(wall_length(stage.map) - 4 * 60) < 0.01, "seed %u has %g m of wall", seed, wall_length(stage.map));
        for (int probe = 0; probe < 50; probe++) {
            double x = random_between(&random, -29, 29), z = random_between(&random, -29, 29);
            assert_non_null(stage_ground(&stage, on_slope(x, z), 0.005).face.tile);
        }
        stage_close(&stage);
    }
}

static void a_flat_grid_merges_but_a_fold_stays(void **state) {
    (void)state;
    Stage stage = open_as_is(0);
    for (int x = 1; x < 3; x++)
        for (int z = 1; z < 21; z++)
            stage_add_floor(&stage, x, z, x + 1, z + 1, 0);
    stage_add_quad(&stage, (Vec3){3, 0, 1}, (Vec3){3, 0, 21}, (Vec3){5, 9, 21}, (Vec3){5, 9, 1});
    stage_bake(&stage);
    assert_int_equal(info_of(stage.map).polygon_count, 2);
    assert_true(stage_is_joined(&stage, (Vec3){2, 0, 2}, (Vec3){4, 4.5, 9}));
    stage_close(&stage);
}

static void joins_only_along_edges_within_a_step(void **state) {
    (void)state;
    for (int pose = 0; pose < POSE_COUNT; pose++) {
        Stage stage = open_as_is(pose);
        stage_add_floor(&stage, 0, 0, 8, 8, 0);
        stage_add_floor(&stage, 8, 8, 12, 12, 0);
        stage_add_floor(&stage, -4, 0, 0, 8, 0.6);
        stage_add_quad(&stage, (Vec3){0, 0, 0}, (Vec3){0, 0, 8}, (Vec3){0, 0.6, 8}, (Vec3){0, 0.6, 0});
        stage_add_floor(&stage, 0, 0, 8, 8, 3);
        stage_add_floor(&stage, 2, -4, 3, 0.0004, 0);
        stage_bake(&stage);
        Vec3 middle = {4, 0, 4};
        assert_false(stage_is_joined(&stage, middle, (Vec3){10, 0, 10}));
        assert_false(stage_is_joined(&stage, middle, (Vec3){-2, 0.6, 4}));
        assert_false(stage_is_joined(&stage, middle, (Vec3){4, 3, 4}));
        assert_true(stage_is_joined(&stage, middle, (Vec3){2.5, 0, -2}));
        assert_near(info_of(stage.map).area, 64 + 16 + 32 + 64 + 4, 0.05);
        stage_close(&stage);
    }
}

static void assert_cut_keeps_treads(Stage *stage) {
    sortie_volume_settings carpet = box_volume(stage, (Vec3){0, 1, 0}, 5, 1);
    carpet.effect = SORTIE_EFFECT_AREAS;
    carpet.areas = 1;
    carpet.bottom = -2;
    carpet.top = 2;
    stage_add_volume(stage, carpet);
    stage_update(stage);
    assert_near(wall_length(stage->map), 2 * 6 + 2 * 6, 0.02);
    for (int tread = 0; tread < 6; tread++)
        assert_non_null(stage_ground(stage, (Vec3){tread - 2.4, 0.5 * tread, 0}, 0.001).face.tile);
}

// Each is narrower than the one before, so no two share a vertex even seen from above.
static void treads_join_and_keep_their_heights(void **state) {
    (void)state;
    for (int index = 0; index < 2 * POSE_COUNT; index++) {
        Stage stage = open_as_is(index / 2);
        bool climbs = index % 2;
        stage.settings.body.climb = climbs ? 0.5F : 0.45F;
        for (int tread = 0; tread < 6; tread++)
            stage_add_floor(&stage, tread - 3, 0.2 * tread - 3, tread - 2, 3 - 0.3 * tread, 0.5 * tread);
        stage_bake(&stage);
        for (int tread = 1; tread < 6; tread++) {
            Vec3 middle = {tread - 2.5, 0.5 * tread, 0};
            assert_non_null(stage_ground(&stage, middle, 0.001).face.tile);
            assert_int_equal(stage_is_joined(&stage, (Vec3){tread - 3.5, middle.y - 0.5, 0}, middle), climbs);
        }
        if (climbs) {
            assert_near(wall_length(stage.map), 2 * 6 + 2 * 6, 0.02);
            assert_cut_keeps_treads(&stage);
        }
        stage_close(&stage);
    }
}

static void a_wide_face_meets_many_narrow_ones_at_a_border(void **state) {
    (void)state;
    Stage stage = open_as_is(0);
    stage_add_floor(&stage, -5, 0, 0, 25, 0);
    for (int tooth = 0; tooth < 200; tooth++)
        stage_add_floor(&stage, 0, tooth / 8.0, 2, tooth / 8.0 + 0.06, 0);
    stage_bake(&stage);
    for (int tooth = 0; tooth < 200; tooth++)
        assert_true(stage_is_joined(&stage, (Vec3){-2, 0, 12}, (Vec3){1, 0, tooth / 8.0 + 0.03}));
    stage_close(&stage);
}

static void ignores_repeated_and_degenerate_faces(void **state) {
    (void)state;
    Stage stage = open_as_is(2);
    stage_add_triangles(&stage, (float[]){0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 2, 0, 2}, 2);
    stage_bake(&stage);
    assert_int_equal(info_of(stage.map).polygon_count, 0);
    stage_add_triangles(&stage, (float[]){0, 0, 0, 0, 0, 4, 4, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 4}, 2);
    stage_bake(&stage);
    assert_near(info_of(stage.map).area, 8, 0.001);
    stage_close(&stage);
}

static void a_ramp_that_starts_on_a_floor_is_walked_onto(void **state) {
    (void)state;
    for (int pose = 0; pose < POSE_COUNT; pose++) {
        Stage stage = open_as_is(pose);
        stage_add_floor(&stage, 1, 1, 4, 3, 0);
        stage_add_floor(&stage, 4, 1, 9, 3, 0);
        stage_add_quad(&stage, (Vec3){4, 0, 1}, (Vec3){4, 0, 3}, (Vec3){8, 2, 3}, (Vec3){8, 2, 1});
        stage_bake(&stage);
        assert_true(stage_is_joined(&stage, (Vec3){2, 0, 2}, (Vec3){7, 1.5, 2}));
        stage_close(&stage);
    }
}

static void refuses_an_absurd_size(void **state) {
    (void)state;
    Stage stage = open_as_is(0);
    stage_add_floor(&stage, -1e6, -1e6, 1e6, 1e6, 0);
    assert_fails(sortie_map_bake(stage.geometry, &stage.settings, &stage.map, &error), SORTIE_ERROR_LIMIT, "tiles");
    stage_close(&stage);
}

static void survives_each_failed_allocation(void **state) {
    (void)state;
    TestHost host;
    test_host_init(&host, 0);
    Stage stage = stage_open(&host.host, stage_poses[0]);
    stage.settings.as_is = true;
    Random random = random_make(1);
    add_bricks(&stage, &random, 2);
    long live = host.live;
    for (long spared = 0; !stage.map; spared++) {
        assert_int_equal(host.live, live);
        host.fail_at = host.allocations + spared;
        sortie_status status = sortie_map_bake(stage.geometry, &stage.settings, &stage.map, NULL);
        assert_int_equal(status, host.allocations > host.fail_at ? SORTIE_ERROR_MEMORY : SORTIE_OK);
    }
    stage_close(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loose_faces_make_one_surface_without_cracks),
        cmocka_unit_test(a_flat_grid_merges_but_a_fold_stays),
        cmocka_unit_test(joins_only_along_edges_within_a_step),
        cmocka_unit_test(treads_join_and_keep_their_heights),
        cmocka_unit_test(a_wide_face_meets_many_narrow_ones_at_a_border),
        cmocka_unit_test(ignores_repeated_and_degenerate_faces),
        cmocka_unit_test(a_ramp_that_starts_on_a_floor_is_walked_onto),
        cmocka_unit_test(refuses_an_absurd_size),
        cmocka_unit_test(survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
