#include "support/check.h"
#include "support/stage.h"
#include "support/test_host.h"

static const Vec3 home = {0, 0, 0}, below = {14, -4, 0}, above = {-14, 4, 0}, roof = {0, 6, 0};

static double waves(double x, double z) {
    return 0.4 * sin(x) * sin(z);
}

static void add_one_way_link(Stage *stage, Vec3 from, Vec3 to) {
    sortie_link_settings settings;
    sortie_link_settings_init(&settings);
    settings.two_way = false;
    settings.from = stage_point(stage, from.x, from.y, from.z);
    settings.to = stage_point(stage, to.x, to.y, to.z);
    sortie_link link;
    assert_ok(sortie_link_add(stage->map, &settings, &link, &error));
}

// Wavy ground under a roof, with a drop onto it from one ledge and a drop from it to another.
static Stage open_ledges(const sortie_host *host, int pose) {
    Stage stage = stage_open(host, stage_poses[pose]);
    stage_add_terrain(&stage, 16, 0.5, waves);
    stage_add_floor(&stage, 11, -3, 17, 3, below.y);
    stage_add_floor(&stage, -17, -3, -11, 3, above.y);
    stage_add_quad(&stage, (Vec3){-4, 5, -4}, (Vec3){-4, 5, 4}, (Vec3){4, 7, 4}, (Vec3){4, 7, -4});
    stage_bake(&stage);
    add_one_way_link(&stage, above, home);
    add_one_way_link(&stage, home, below);
    return stage;
}

static sortie_map_info info_of(const Stage *stage) {
    sortie_map_info info;
    sortie_map_info_init(&info);
    assert_ok(sortie_map_get_info(stage->map, &info, &error));
    return info;
}

static bool has_ground(const Stage *stage, Vec3 point) {
    return stage_ground(stage, point, 0.6).face.tile != NULL;
}

static double sum_of_heights(const Stage *stage) {
    double sum = 0;
    for (int x = -6; x <= 6; x++)
        for (int z = -6; z <= 6; z++)
            sum += stage_ground(stage, (Vec3){x, 0, z}, 0.6).position.y * (x + 20 * z);
    return sum;
}

static void keeps_what_links_lead_to_and_reports_the_rest(void **state) {
    (void)state;
    for (int pose = 0; pose < POSE_COUNT; pose++) {
        Stage stage = open_ledges(NULL, pose);
        sortie_map_info before = info_of(&stage);
        double heights = sum_of_heights(&stage);
        assert_true(has_ground(&stage, above) && has_ground(&stage, roof));
        sortie_prune_report report;
        sortie_prune_report_init(&report);
        assert_ok(sortie_map_prune(stage.map, &stage.pose.offset, 1, &report, &error));
        assert_ok(srt_map_validate(stage.map, &error));
        assert_true(has_ground(&stage, home) && has_ground(&stage, below));
        assert_false(has_ground(&stage, above) || has_ground(&stage, roof));
        sortie_map_info after = info_of(&stage);
        assert_int_equal(report.polygons_removed, before.polygon_count - after.polygon_count);
        assert_near(report.area_removed, before.area - after.area, 1e-3);
        assert_true(after.memory_bytes < before.memory_bytes);
        assert_true(sum_of_heights(&stage) == heights);
        assert_ok(sortie_map_prune(stage.map, &stage.pose.offset, 1, &report, &error));
        assert_int_equal(report.polygons_removed, 0);
        stage_close(&stage);
    }
}

static void keeps_the_ground_of_every_point(void **state) {
    (void)state;
    Stage stage = open_ledges(NULL, 0);
    assert_ok(sortie_map_prune(stage.map, (Vec3[]){roof, below}, 2, NULL, &error));
    assert_true(has_ground(&stage, roof) && has_ground(&stage, below));
    assert_false(has_ground(&stage, home));
    stage_close(&stage);
}

static void a_failure_changes_nothing(void **state) {
    (void)state;
    TestHost host;
    test_host_init(&host, 0);
    Stage stage = open_ledges(&host.host, 0);
    uint64_t hash = stage_hash(&stage);
    assert_fails(sortie_map_prune(stage.map, (Vec3[]){home, {90, 0, 0}}, 2, NULL, &error), SORTIE_ERROR_ARGUMENT,
                 "points[1]");
    assert_fails(sortie_map_prune(stage.map, &(Vec3){NAN, 0, 0}, 1, NULL, &error), SORTIE_ERROR_ARGUMENT, "points");
    assert_fails(sortie_map_prune(stage.map, &home, 0, NULL, &error), SORTIE_ERROR_ARGUMENT, "point_count");
    sortie_status status = SORTIE_ERROR_MEMORY;
    for (long spared = 0; status == SORTIE_ERROR_MEMORY; spared++) {
        assert_true(stage_hash(&stage) == hash);
        host.fail_at = host.allocations + spared;
        status = sortie_map_prune(stage.map, &home, 1, NULL, NULL);
        host.fail_at = -1;
    }
    assert_int_equal(status, SORTIE_OK);
    assert_false(has_ground(&stage, roof));
    stage_close(&stage);
    assert_int_equal(host.live, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keeps_what_links_lead_to_and_reports_the_rest),
        cmocka_unit_test(keeps_the_ground_of_every_point),
        cmocka_unit_test(a_failure_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
