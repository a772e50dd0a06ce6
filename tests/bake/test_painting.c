#include "support/check.h"
#include "support/stage.h"

#include <sortie/paint.h>
#include <sortie/volume.h>

enum { PLAIN, MUD, ROCK, WATER, GRASS };
enum { MUDDY = 1, ROCKY = 2, WET = 4, GRASSY = 8, DEEP = 1 << 30, NO_GROUND = 1 << 20 };

static sortie_paint_rule rule_for(uint16_t material, uint8_t surface, uint32_t areas) {
    sortie_paint_rule rule;
    sortie_paint_rule_init(&rule);
    rule.material = material;
    rule.surface = surface;
    rule.areas = areas;
    return rule;
}

static void bake_with(Stage *stage, const sortie_paint_rule *rules, uint32_t count) {
    assert_ok(sortie_geometry_set_paint_rules(stage->geometry, rules, count, sizeof *rules, &error));
    stage_bake(stage);
}

static uint32_t areas_at(const Stage *stage, double x, double y, double z) {
    Face face = stage_ground(stage, (Vec3){x, y, z}, 0.3).face;
    return face.tile ? face_polygon(face)->areas : NO_GROUND;
}

static void a_material_paints_its_own_ground_and_no_other_floor(void **state) {
    (void)state;
    for (int as_is = 0; as_is < 2; as_is++)
        FOR_EACH_POSE (stage) {
            stage.settings.as_is = as_is;
            stage_add_floor(&stage, -8, -4, 0, 4, 0);
            stage_add_floor(&stage, -8, -4, 8, 4, 3);
            stage.material = MUD;
            stage_add_floor(&stage, 0, -4, 8, 4, 0);
            sortie_paint_rule rule = rule_for(MUD, SORTIE_SURFACE_ORDINARY, MUDDY);
            bake_with(&stage, &rule, 1);
            for (int z = -3; z <= 3; z++) {
                assert_int_equal(areas_at(&stage, -0.6, 0, z), 0);
                assert_int_equal(areas_at(&stage, 0.3, 0, z), MUDDY);
                assert_int_equal(areas_at(&stage, 4, 3, z), 0);
            }
            assert_true(stage_is_joined(&stage, (Vec3){-6, 0, 0}, (Vec3){6, 0, 0}));
        }
}

static void rocks_get_a_margin_also_across_tiles(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        stage_add_floor(&stage, -9, -9, 9, 9, 0);
        stage.material = ROCK;
        stage_add_box(&stage, (Vec3){2, -0.2, 2}, (Vec3){3, 0.3, 3});
        sortie_paint_rule rule = rule_for(ROCK, SORTIE_SURFACE_ORDINARY, ROCKY);
        rule.margin = 3;
        bake_with(&stage, &rule, 1);
        assert_int_equal(areas_at(&stage, 2.5, 0.3, 2.5), ROCKY);
        for (int turn = 0; turn < 24; turn++) {
            double x = cos(turn * PI / 12), z = sin(turn * PI / 12);
            assert_int_equal(areas_at(&stage, 2.5 + 3.2 * x, 0, 2.5 + 3.2 * z), ROCKY);
            assert_int_equal(areas_at(&stage, 2.5 + 5.6 * x, 0, 2.5 + 5.6 * z), 0);
        }
    }
}

static double river_bed(double x, double z) {
    (void)z;
    return fabs(x) * 0.2 - 1.4;
}

static void water_paints_by_depth_and_keeps_its_mesh(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        stage_add_terrain(&stage, 20, 1, river_bed);
        stage_add_floor(&stage, -10, -2, 10, 2, -5);
        stage_add_floor(&stage, -10, 5, 10, 8, 1.5);
        stage.material = WATER;
        stage_add_floor(&stage, -10, -10, 10, 10, 0);
        sortie_paint_rule rules[] = {rule_for(WATER, SORTIE_SURFACE_WATER, WET),
                                     rule_for(WATER, SORTIE_SURFACE_WATER, DEEP)};
        rules[1].depth = 1;
        bake_with(&stage, rules, 2);
        assert_int_equal(areas_at(&stage, 6, river_bed(6, 0), 0), 0);
        assert_int_equal(areas_at(&stage, 5, river_bed(5, 0), 0), WET);
        assert_int_equal(areas_at(&stage, 1.5, river_bed(1.5, 0), 0), WET | DEEP);
        assert_int_equal(areas_at(&stage, 0, 0, 0), NO_GROUND);
        assert_int_equal(areas_at(&stage, 0, -5, 0), 0);    // the tunnel
        assert_int_equal(areas_at(&stage, 0, 1.5, 6.5), 0); // the bridge
        assert_true(stage_is_joined(&stage, (Vec3){-9, 0.4, 0}, (Vec3){9, 0.4, 0}));
    }
}

static void tall_grass_paints_and_does_not_block(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        stage_add_floor(&stage, -8, -3, 8, 3, 0);
        stage.material = GRASS;
        stage_add_hollow_box(&stage, (Vec3){-2, 0, -4}, (Vec3){2, 1.2, 4}, false);
        stage_add_floor(&stage, 4, -3, 8, 3, 4); // a canopy
        sortie_paint_rule rule = rule_for(GRASS, SORTIE_SURFACE_FOLIAGE, GRASSY);
        bake_with(&stage, &rule, 1);
        assert_int_equal(areas_at(&stage, 0, 0, 0), GRASSY);
        assert_int_equal(areas_at(&stage, 0, 1.2, 0), NO_GROUND);
        assert_int_equal(areas_at(&stage, 6, 0, 0), 0);
        assert_true(stage_is_joined(&stage, (Vec3){-6, 0, 0}, (Vec3){6, 0, 0}));
    }
}

// A 72 degree bank between two floors.
static void add_bank(Stage *stage) {
    stage_add_floor(stage, -6, -6, 0, 6, 0);
    stage_add_floor(stage, 1, -6, 6, 6, 3);
    stage->material = ROCK;
    stage_add_quad(stage, (Vec3){0, 0, -6}, (Vec3){0, 0, 6}, (Vec3){1, 3, 6}, (Vec3){1, 3, -6});
}

static void a_material_can_be_forced_walkable_or_not(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        add_bank(&stage);
        stage_bake(&stage);
        assert_false(stage_is_joined(&stage, (Vec3){-3, 0, 0}, (Vec3){3, 3, 0}));
        sortie_paint_rule rule = rule_for(ROCK, SORTIE_SURFACE_WALKABLE, 0);
        bake_with(&stage, &rule, 1);
        assert_true(stage_is_joined(&stage, (Vec3){-3, 0, 0}, (Vec3){3, 3, 0}));
        rule = rule_for(PLAIN, SORTIE_SURFACE_UNWALKABLE, 0);
        bake_with(&stage, &rule, 1);
        assert_int_equal(areas_at(&stage, -3, 0, 0), NO_GROUND);
    }
}

static void a_volume_forces_only_the_ground_in_it(void **state) {
    (void)state;
    for (int form = SORTIE_VOLUME_BOX; form <= SORTIE_VOLUME_CYLINDER; form++)
        FOR_EACH_POSE (stage) {
            add_bank(&stage);
            sortie_volume_settings volume;
            sortie_volume_settings_init(&volume);
            volume.form = form;
            volume.effect = SORTIE_EFFECT_WALKABLE;
            volume.pose = (sortie_pose){stage_point(&stage, 0.5, 0, 0), stage.pose.turn};
            volume.width = volume.depth = volume.top = 4;
            volume.radius = 2;
            assert_ok(sortie_volume_add(stage.geometry, &volume, NULL, &error));
            stage_bake(&stage);
            assert_true(stage_is_joined(&stage, (Vec3){-3, 0, 0}, (Vec3){3, 3, 0}));
            assert_non_null(stage_ground(&stage, (Vec3){0.5, 1.5, 0}, 1).face.tile);
            assert_null(stage_ground(&stage, (Vec3){0.5, 1.5, 3}, 1).face.tile);
        }
}

static void new_rules_reach_a_baked_map(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[4]);
    stage_add_floor(&stage, -9, -9, 9, 9, 0);
    stage.material = ROCK;
    stage_add_box(&stage, (Vec3){2, 0, 2}, (Vec3){3, 0.3, 3});
    stage_bake(&stage);
    sortie_paint_rule rule = rule_for(ROCK, SORTIE_SURFACE_ORDINARY, ROCKY);
    rule.margin = 4;
    for (uint32_t count = 2; count-- > 0;) {
        assert_ok(sortie_geometry_set_paint_rules(stage.geometry, &rule, count, sizeof rule, &error));
        assert_ok(sortie_map_update(stage.map, NULL, &error));
        assert_int_equal(areas_at(&stage, -1, 0, 2.5), count ? ROCKY : 0);
    }
    stage_close(&stage);
}

static void rules_are_checked_and_saved_with_the_map(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[1]);
    stage.material = MUD;
    stage_add_floor(&stage, -4, -4, 4, 4, 0);
    sortie_paint_rule rules[] = {rule_for(MUD, SORTIE_SURFACE_ORDINARY, MUDDY),
                                 rule_for(MUD, SORTIE_SURFACE_WATER, WET)};
    bake_with(&stage, rules, 1);
    assert_fails(sortie_geometry_set_paint_rules(stage.geometry, rules, 2, sizeof *rules, &error),
                 SORTIE_ERROR_ARGUMENT, "disagree");
    rules[0].margin = NAN;
    assert_fails(sortie_geometry_set_paint_rules(stage.geometry, rules, 1, sizeof *rules, &error),
                 SORTIE_ERROR_ARGUMENT, "margin");
    static unsigned char bytes[1 << 16];
    uint64_t size;
    assert_ok(sortie_map_save(stage.map, NULL, bytes, sizeof bytes, &size, &error));
    sortie_map *loaded, *again;
    assert_ok(sortie_map_load(NULL, bytes, size, &loaded, &error));
    assert_ok(sortie_map_bake(sortie_map_get_geometry(loaded), NULL, &again, &error));
    sortie_map_destroy(loaded);
    sortie_map_destroy(stage.map);
    stage.map = again;
    assert_int_equal(areas_at(&stage, 0, 0, 0), MUDDY);
    stage_close(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_material_paints_its_own_ground_and_no_other_floor),
        cmocka_unit_test(rocks_get_a_margin_also_across_tiles),
        cmocka_unit_test(water_paints_by_depth_and_keeps_its_mesh),
        cmocka_unit_test(tall_grass_paints_and_does_not_block),
        cmocka_unit_test(a_material_can_be_forced_walkable_or_not),
        cmocka_unit_test(a_volume_forces_only_the_ground_in_it),
        cmocka_unit_test(new_rules_reach_a_baked_map),
        cmocka_unit_test(rules_are_checked_and_saved_with_the_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
