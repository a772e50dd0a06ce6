// Agents on ladders and structures that come and go.
#include "support/check.h"
#include "support/stage.h"
#include "support/troupe.h"

#include <sortie/links.h>

static const Vec3 yard = {-9, 0, 0}, roof = {0, 6, 0};

static sortie_structure raise_building(Stage *stage) {
    stage_add_floor(stage, -12, -12, 12, 12, 0);
    sortie_structure_settings building;
    sortie_structure_settings_init(&building);
    building.width = building.depth = 8;
    building.height = roof.y;
    sortie_structure structure;
    assert_ok(sortie_structure_add(stage->geometry, &building, &structure, &error));
    stage_bake(stage);
    return structure;
}

static void whoever_is_on_a_structure_gets_down_when_it_goes(void **state) {
    (void)state;
    for (int climbing = 0; climbing < 2; climbing++) {
        Stage stage = stage_open(NULL, stage_poses[0]);
        sortie_structure structure = raise_building(&stage);
        Troupe *troupe = troupe_open(NULL, stage.map, NULL);
        troupe->link_seconds = 2;
        Actor *idler = troupe_add(troupe, (Vec3){2, roof.y, 2}), *walker = troupe_add_walker(troupe, yard, roof);
        troupe_run(troupe, climbing ? 2 : 8);
        assert_between(walker->position.y, climbing ? 0.1 : roof.y - 0.1, roof.y + (climbing ? -0.1 : 0.1));
        assert_ok(sortie_structure_remove(stage.geometry, structure, &error));
        troupe_run(troupe, 5);
        assert_near(idler->position.y, 0, 0.1);
        assert_int_equal(idler->events[SORTIE_EVENT_ACTION_OFFERED], 1);
        troupe_send(troupe, walker, yard);
        troupe_run(troupe, 5);
        assert_between(vec3_distance(walker->position, yard), 0, 0.5);
        troupe_close(troupe);
        stage_close(&stage);
    }
}

static void a_refused_way_down_is_not_offered_again(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[0]);
    sortie_structure structure = raise_building(&stage);
    Troupe *troupe = troupe_open(NULL, stage.map, NULL);
    troupe->refuse_links = true;
    Actor *idler = troupe_add(troupe, roof);
    assert_ok(sortie_structure_remove(stage.geometry, structure, &error));
    troupe_run(troupe, 2);
    assert_int_equal(idler->events[SORTIE_EVENT_ACTION_OFFERED], 1);
    assert_int_equal(idler->proposal.activity, SORTIE_AGENT_OFF_MESH);
    troupe_close(troupe);
    stage_close(&stage);
}

static void a_snapshot_keeps_a_ladder_that_is_half_analysed(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[0]);
    stage_add_floor(&stage, -12, -12, 12, 12, 0);
    stage_add_box(&stage, (Vec3){-4, -1, -4}, (Vec3){4, roof.y, 4});
    stage_bake(&stage);
    Troupe *troupe = troupe_open(NULL, stage.map, NULL);
    Actor *walker = troupe_add_walker(troupe, yard, roof);
    sortie_ladder_settings settings;
    sortie_ladder_settings_init(&settings);
    settings.bottom = (Vec3){-5, 0, 0};
    settings.top = (Vec3){-4, roof.y, 0};
    sortie_ladder ladder;
    assert_ok(sortie_ladder_add(stage.map, &settings, &ladder, &error));
    troupe_step(troupe);
    static char bytes[1 << 16];
    uint64_t size;
    assert_ok(sortie_world_save(troupe->world, bytes, sizeof bytes, &size, &error));
    assert_ok(sortie_ladder_remove(stage.map, ladder, &error));
    assert_ok(sortie_world_restore(troupe->world, bytes, size, &error));
    troupe_run(troupe, 8);
    assert_between(vec3_distance(walker->position, roof), 0, 0.5);
    assert_ok(sortie_ladder_remove(stage.map, ladder, &error));
    troupe_close(troupe);
    stage_close(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whoever_is_on_a_structure_gets_down_when_it_goes),
        cmocka_unit_test(a_refused_way_down_is_not_offered_again),
        cmocka_unit_test(a_snapshot_keeps_a_ladder_that_is_half_analysed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
