// A goal that cannot be reached must not cost a search of the whole level, however that changes.
#include <sortie/path.h>
#include <sortie/volume.h>

#include "support/check.h"
#include "support/stage.h"

enum { PILLAR_SPACING = 8 };

typedef struct Field {
    Stage stage;
    sortie_filter *filter;
    sortie_search *search;
    sortie_volume gate;
    Vec3 corner, yard;
} Field;

// The yard is 12 m square, with a gate in the middle of its west wall.
static void add_yard(Field *field) {
    Stage *stage = &field->stage;
    stage_add_box(stage, (Vec3){-6, 0, -6}, (Vec3){6, 3, -5.5});
    stage_add_box(stage, (Vec3){-6, 0, 5.5}, (Vec3){6, 3, 6});
    stage_add_box(stage, (Vec3){5.5, 0, -6}, (Vec3){6, 3, 6});
    stage_add_box(stage, (Vec3){-6, 0, -6}, (Vec3){-5.5, 3, -1.5});
    stage_add_box(stage, (Vec3){-6, 0, 1.5}, (Vec3){-5.5, 3, 6});
    sortie_volume_settings gate;
    sortie_volume_settings_init(&gate);
    gate.pose = (sortie_pose){stage_point(stage, -5.75, 1, 0), stage->pose.turn};
    gate.width = gate.depth = 3;
    assert_ok(sortie_volume_add(stage->geometry, &gate, &field->gate, &error));
}

static Field field_open(Pose pose, int side) {
    Field field = {.stage = stage_open(NULL, pose)};
    int half = side / 2;
    stage_add_floor(&field.stage, -half, -half, half, half, 0);
    for (int z = 4 - half; z < half; z += PILLAR_SPACING)
        for (int x = 4 - half; x < half; x += PILLAR_SPACING)
            if (abs(x) > 10 || abs(z) > 10)
                stage_add_box(&field.stage, (Vec3){x, 0, z}, (Vec3){x + 1, 3, z + 1});
    add_yard(&field);
    stage_bake(&field.stage);
    assert_ok(sortie_filter_create(field.stage.map, NULL, &field.filter, &error));
    assert_ok(sortie_search_create(field.stage.map, &field.search, &error));
    field.corner = stage_point(&field.stage, 2 - half, 0, 2 - half);
    field.yard = stage_point(&field.stage, 2, 0, 0);
    return field;
}

static void assert_way(const Field *field, Vec3 from, Vec3 to, bool exists) {
    sortie_path_request request;
    sortie_path path;
    sortie_path_request_init(&request);
    sortie_path_init(&path);
    request.from.position = from;
    request.to.position = to;
    request.filter = field->filter;
    assert_ok(sortie_path_find(field->search, &request, &path, &error));
    assert_int_equal(path.outcome, exists ? SORTIE_COMPLETE : SORTIE_UNREACHABLE);
    assert_true(exists || path.nodes_searched == 0);
}

static void assert_ways(const Field *field, bool in, bool out) {
    assert_ok(sortie_map_update(field->stage.map, NULL, &error));
    assert_ok(sortie_filter_update(field->filter, &error));
    assert_way(field, field->corner, field->yard, in);
    assert_way(field, field->yard, field->corner, out);
}

static void a_sealed_yard_is_known_through_a_gate_and_a_drop(void **state) {
    (void)state;
    bool soak = getenv("SORTIE_SOAK") != NULL;
    for (int pose = 0; pose < (soak ? POSE_COUNT : 1); pose++) {
        Field field = field_open(stage_poses[pose], soak ? 500 : 100);
        assert_ways(&field, false, false);
        for (int open = 1; open >= 0; open--) {
            assert_ok(sortie_volume_set_enabled(field.stage.geometry, field.gate, !open, &error));
            assert_ways(&field, open, open);
        }
        sortie_link_settings drop;
        sortie_link link;
        sortie_link_settings_init(&drop);
        drop.kind = SORTIE_LINK_DROP;
        drop.from = stage_point(&field.stage, 8, 0, 0);
        drop.to = stage_point(&field.stage, 4, 0, 0);
        assert_ok(sortie_link_add(field.stage.map, &drop, &link, &error));
        assert_ways(&field, true, false);
        assert_ok(sortie_link_set_enabled(field.stage.map, link, false, &error));
        assert_ways(&field, false, false);
        sortie_search_destroy(field.search);
        sortie_filter_destroy(field.filter);
        stage_close(&field.stage);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_sealed_yard_is_known_through_a_gate_and_a_drop)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
