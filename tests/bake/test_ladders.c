#include "bake/climbs.h"
#include "bake/volumes.h"
#include "support/arcs.h"
#include "support/check.h"

#include <sortie/links.h>
#include <sortie/stream.h>

static const Vec3 yard = {-9, 0, 0}, roof = {5, 5, 0};

// Its west wall is at X = 0.
static void bake_house(Stage *stage) {
    stage_add_floor(stage, -14, -10, 10, 10, 0);
    stage_add_box(stage, (Vec3){0, -1, -4}, (Vec3){8, roof.y, 4});
    stage_bake(stage);
}

static sortie_ladder place(Stage *stage, Vec3 bottom, Vec3 top) {
    sortie_ladder_settings settings;
    sortie_ladder_settings_init(&settings);
    settings.bottom = stage_point(stage, bottom.x, bottom.y, bottom.z);
    settings.top = stage_point(stage, top.x, top.y, top.z);
    sortie_ladder ladder;
    assert_ok(sortie_ladder_add(stage->map, &settings, &ladder, &error));
    return ladder;
}

static void settle(Stage *stage) {
    for (int step = 0; step < SORTIE_LADDER_STEPS; step++)
        assert_ok(sortie_map_step(stage->map, NULL, 0, &error));
    assert_arcs_clear(stage->map);
}

static void note_view(void *user, const sortie_ladder_view *view) {
    *(sortie_ladder_view *)user = *view;
}

static sortie_ladder_view view_of(const sortie_map *map) {
    sortie_ladder_view view = {0};
    assert_ok(sortie_map_visit_ladders(map, note_view, &view, &error));
    return view;
}

// It rests on the rim, and ends there or sticks out above it.
static void a_ladder_leads_up_and_down_at_any_angle(void **state) {
    (void)state;
    const double angles[] = {90, 75, 50, 40};
    FOR_EACH_POSE (stage) {
        bake_house(&stage);
        for (size_t index = 0; index < 2 * COUNT_OF(angles); index++) {
            Vec3 bottom = {-roof.y / tan(radians(angles[index / 2])), 0, 0}, rim = {0, roof.y, 0};
            sortie_ladder ladder = place(&stage, bottom, vec3_lerp(bottom, rim, index % 2 ? 1.2 : 1));
            assert_false(view_of(stage.map).ready);
            settle(&stage);
            assert_true(view_of(stage.map).ready);
            assert_int_equal(view_of(stage.map).climbed, angles[index / 2] > 45);
            assert_between(view_of(stage.map).link_count, 1, 5);
            sortie_arc up = stage_require_link(&stage, yard, roof, SORTIE_LINK_LADDER);
            assert_true(up.mount != SORTIE_MOUNT_NONE && up.dismount != SORTIE_MOUNT_NONE);
            assert_between(up.points[up.loop_end].y - up.points[up.loop_start].y, 3.5, 6.5);
            stage_require_link(&stage, roof, yard, SORTIE_LINK_LADDER);
            assert_ok(sortie_ladder_remove(stage.map, ladder, &error));
            assert_int_equal(count_links(stage.map), 0);
            assert_fails(sortie_ladder_remove(stage.map, ladder, &error), SORTIE_ERROR_STALE_HANDLE, "ladder");
        }
    }
}

static void a_bridge_is_boarded_late_and_left_early_or_by_a_jump(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        Vec3 west = {-7, 3, 0}, east = {7, 3, 0}, ditch = {0, 0, 3};
        stage_add_floor(&stage, -2, -5, 2, 5, 0);
        stage_add_box(&stage, (Vec3){-9, -1, -5}, (Vec3){-2, 3, 5});
        stage_add_box(&stage, (Vec3){2, -1, -5}, (Vec3){9, 3, 5});
        stage_bake(&stage);
        place(&stage, (Vec3){-6, 3, 0}, (Vec3){6, 3, 0});
        settle(&stage);
        assert_between(count_links(stage.map), 3, 5);
        assert_between(stage_require_link(&stage, west, east, SORTIE_LINK_LADDER).span, 4.8, 6.2);
        assert_between(stage_require_link(&stage, east, west, SORTIE_LINK_LADDER).span, 4.8, 6.2);
        assert_int_equal(stage_require_link(&stage, west, ditch, SORTIE_LINK_LADDER).dismount, SORTIE_MOUNT_JUMP);
        assert_int_equal(stage_require_link(&stage, east, ditch, SORTIE_LINK_LADDER).dismount, SORTIE_MOUNT_JUMP);
        assert_false(stage_pass(&stage, ditch, west).complete);
    }
}

static void a_balcony_beside_it_is_a_landing(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        Vec3 balcony = {-1, 2.5, 2.5};
        stage_add_box(&stage, (Vec3){-2, 2.3, 0.5}, (Vec3){0, 2.5, 4});
        bake_house(&stage);
        place(&stage, (Vec3){0, 0, 0}, (Vec3){0, roof.y, 0});
        settle(&stage);
        sortie_arc up = stage_require_link(&stage, yard, balcony, SORTIE_LINK_LADDER);
        assert_true(up.dismount == SORTIE_MOUNT_LEFT || up.dismount == SORTIE_MOUNT_RIGHT);
        assert_int_equal(stage_require_link(&stage, balcony, roof, SORTIE_LINK_LADDER).mount, up.dismount);
    }
}

static void it_follows_the_ground_and_outlasts_saving(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[2]);
    bake_house(&stage);
    place(&stage, (Vec3){-1, 0, 0}, (Vec3){0, roof.y, 0});
    assert_ok(sortie_map_step(stage.map, NULL, 0, &error));
    sortie_map *loaded = reloaded(stage.map, true);
    for (int step = 1; step < SORTIE_LADDER_STEPS; step++)
        assert_ok(sortie_map_step(loaded, NULL, 0, &error));
    settle(&stage);
    assert_true(count_links(loaded) > 0 && hash_links(loaded) == hash_links(stage.map));
    sortie_map_destroy(loaded);

    sortie_shape hatch = stage_add_box(&stage, (Vec3){-3, 3, -0.3}, (Vec3){0, 3.1, 0.3});
    stage_update(&stage);
    assert_false(stage_pass(&stage, yard, roof).complete);
    assert_ok(sortie_geometry_remove(stage.geometry, hatch, &error));
    stage_update(&stage);
    stage_require_link(&stage, yard, roof, SORTIE_LINK_LADDER);

    sortie_ladder_settings stub;
    sortie_ladder_settings_init(&stub);
    assert_fails(sortie_ladder_add(stage.map, &stub, &(sortie_ladder){0}, &error), SORTIE_ERROR_ARGUMENT, "length");
    stage_close(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ladder_leads_up_and_down_at_any_angle),
        cmocka_unit_test(a_bridge_is_boarded_late_and_left_early_or_by_a_jump),
        cmocka_unit_test(a_balcony_beside_it_is_a_landing),
        cmocka_unit_test(it_follows_the_ground_and_outlasts_saving),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
