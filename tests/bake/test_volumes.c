// What volumes and changing shapes do to a map.
#include "volumes.h"

#include "base/error.h"
#include "support/check.h"
#include "support/test_host.h"

enum { SWAMP = 4 };

static const Vec3 centre = {0, 0, 0}, west = {-8, 0, 0}, east = {8, 0, 0};

static Stage open_floor(const sortie_host *host, Pose pose, double half_width, double half_depth) {
    Stage stage = stage_open(host, pose);
    stage_add_floor(&stage, -half_width, -half_depth, half_width, half_depth, 0);
    stage_bake(&stage);
    return stage;
}

static bool has_ground(const Stage *stage, double x, double y, double z) {
    return stage_ground(stage, (Vec3){x, y, z}, 0.3).face.tile != NULL;
}

static uint32_t areas_at(const Stage *stage, double x, double z) {
    Face face = stage_ground(stage, (Vec3){x, 0, z}, 0.3).face;
    require(face.tile, "no ground at %g, %g", x, z);
    return face_polygon(face)->areas;
}

static double area_of(const sortie_map *map) {
    sortie_map_info info;
    sortie_map_info_init(&info);
    assert_ok(sortie_map_get_info(map, &info, &error));
    return info.area;
}

static sortie_volume_settings swamp(sortie_volume_settings settings) {
    settings.effect = SORTIE_EFFECT_AREAS;
    settings.areas = SWAMP;
    return settings;
}

static void each_body_size_gets_its_own_margin(void **state) {
    (void)state;
    for (int index = 0; index < 2 * POSE_COUNT; index++) {
        Stage small = stage_open(NULL, stage_poses[index / 2]);
        small.settings.as_is = index % 2;
        stage_add_floor(&small, -12, -6, 12, 6, 0);
        Stage large = small;
        large.settings.body.radius = 1;
        stage_bake(&small);
        stage_bake(&large);
        stage_add_volume(&small, box_volume(&small, (Vec3){0, 0, -4.65}, 2, 8));
        stage_add_volume(&small, box_volume(&small, (Vec3){0, 0, 4.65}, 2, 8));
        stage_update(&small);
        stage_update(&large);
        assert_true(stage_is_joined(&small, west, east));
        assert_true(has_ground(&large, west.x, 0, 0) && !stage_is_joined(&large, west, east));
        sortie_map_destroy(large.map);
        stage_close(&small);
    }
}

static void a_large_obstacle_is_cut_whole_and_its_removal_restores_the_mesh(void **state) {
    (void)state;
    for (int pose = 0; pose < POSE_COUNT; pose++) {
        Stage stage = open_floor(NULL, stage_poses[pose], 20, 20);
        uint64_t before = mesh_hash(stage.map);
        double area = area_of(stage.map);
        sortie_volume volume = stage_add_volume(&stage, cylinder_volume(&stage, centre, 15));
        stage_update(&stage);
        assert_between(area - area_of(stage.map), PI * 15.4 * 15.4, PI * 15.45 * 15.45);
        assert_no_cracks(stage.map);
        assert_ok(sortie_volume_remove(stage.geometry, volume, &error));
        stage_update(&stage);
        assert_int_equal(mesh_hash(stage.map), before);
        assert_int_equal(stage.map->uncuts.tiles.count, 0);
        stage_close(&stage);
    }
}

static double waves(double x, double z) {
    (void)z;
    return 0.5 * sin(x * PI / 5);
}

static void assert_follows_waves(const Stage *stage, double clear_radius) {
    for (int step = 0; step < 400; step++) {
        int column = step % 20, row = step / 20;
        double x = column * 0.9 - 8.5, z = row * 0.9 - 8.5;
        assert_true(hypot(x, z) < clear_radius || stage_ground(stage, (Vec3){x, waves(x, z), z}, 0.15).face.tile);
    }
}

static void cutting_does_not_move_the_ground(void **state) {
    (void)state;
    for (int pose = 0; pose < POSE_COUNT; pose++) {
        Stage stage = stage_open(NULL, stage_poses[pose]);
        stage_add_terrain(&stage, 20, 0.5, waves);
        stage_bake(&stage);
        sortie_volume volume = stage_add_volume(&stage, cylinder_volume(&stage, centre, 2));
        stage_update(&stage);
        assert_false(has_ground(&stage, 0, 0, 0));
        assert_follows_waves(&stage, 2.5);
        assert_ok(sortie_volume_set_enabled(stage.geometry, volume, false, &error));
        stage_update(&stage);
        assert_follows_waves(&stage, 0);
        stage_close(&stage);
    }
}

static void an_obstacle_blocks_only_where_a_body_would_touch_it(void **state) {
    (void)state;
    for (int index = 0; index < 2 * POSE_COUNT; index++) {
        Stage stage = stage_open(NULL, stage_poses[index / 2]);
        stage.settings.as_is = index % 2;
        stage_add_quad(&stage, (Vec3){-10, -5, -3}, (Vec3){-10, -5, 3}, (Vec3){10, 5, 3}, (Vec3){10, 5, -3});
        stage_add_floor(&stage, -10, -3, 10, 3, 9);
        stage_add_volume(&stage, box_volume(&stage, centre, 30, 30));
        stage_bake(&stage);
        assert_true(has_ground(&stage, -5.9, -2.95, 0) && !has_ground(&stage, -5.3, -2.65, 0));
        assert_true(has_ground(&stage, 2.3, 1.15, 0) && !has_ground(&stage, 1.7, 0.85, 0));
        assert_true(has_ground(&stage, 0, 9, 0));
        stage_close(&stage);
    }
}

static void areas_are_cut_along_the_outline_or_tag_whole_polygons(void **state) {
    (void)state;
    Stage stage = open_floor(NULL, (Pose){{12, 0, 12}, 0}, 10, 10);
    const Vec3 horseshoe[] = {{-4, 0, -4}, {4, 0, -4}, {4, 0, 4},  {2, 0, 4},  {2, 0, -2},
                              {-2, 0, -2}, {-2, 0, 4}, {-4, 0, 4}, {-4, 0, -4}};
    sortie_volume_settings settings = swamp(box_volume(&stage, centre, 0, 0));
    settings.form = SORTIE_VOLUME_POLYGON;
    settings.corners = horseshoe;
    settings.corner_count = COUNT_OF(horseshoe);
    sortie_volume volume = stage_add_volume(&stage, settings);
    stage_update(&stage);
    assert_true(areas_at(&stage, 2.01, 0) == SWAMP && areas_at(&stage, 1.99, 0) == 0);
    settings.margin = true;
    assert_ok(sortie_volume_replace(stage.geometry, volume, &settings, &error));
    stage_update(&stage);
    assert_true(areas_at(&stage, 1.61, 0) == SWAMP && areas_at(&stage, 1.59, 0) == 0);
    settings.mode = SORTIE_AREAS_TAG;
    assert_ok(sortie_volume_replace(stage.geometry, volume, &settings, &error));
    stage_update(&stage);
    assert_true(areas_at(&stage, 9, 9) == SWAMP && map_tile_in_order(stage.map, 0)->polygon_count == 1);
    stage_close(&stage);
}

static void switching_poses_cuts_nothing_even_in_a_loaded_map(void **state) {
    (void)state;
    Stage stage = open_floor(NULL, stage_poses[4], 10, 10);
    const sortie_pose poses[] = {stage_pose(&stage, 0, 0, 0, 0), stage_pose(&stage, 0, 0, 0, 45),
                                 stage_pose(&stage, 0, 0, 0, 90)};
    const Vec2 tips[] = {{3, 0}, {2.1, -2.1}, {0, -3}};
    sortie_volume_settings settings = box_volume(&stage, centre, 7, 0.5);
    settings.poses = poses;
    settings.pose_count = COUNT_OF(poses);
    strcpy(settings.name, "turret");
    stage_add_volume(&stage, settings);
    stage_update(&stage);
    Stage loaded = {.pose = stage.pose, .map = reloaded(stage.map, false)};
    stage_update(&loaded);
    sortie_volume turret;
    assert_ok(sortie_volume_find(loaded.map->geometry, "turret", &turret, &error));
    for (uint32_t turn = 1; turn <= COUNT_OF(poses); turn++) {
        assert_ok(sortie_volume_select_pose(loaded.map->geometry, turret, turn % COUNT_OF(poses), &error));
        sortie_update_report report = stage_update(&loaded);
        assert_true(report.tiles_relabelled > 0 && report.tiles_cut == 0 && report.tiles_rebuilt == 0);
        for (uint32_t tip = 0; tip < COUNT_OF(tips); tip++)
            assert_int_equal(has_ground(&loaded, tips[tip].x, 0, tips[tip].z), tip != turn % COUNT_OF(poses));
    }
    assert_int_equal(mesh_hash(loaded.map), mesh_hash(stage.map));
    assert_fails(sortie_volume_move(stage.geometry, turret, poses[0], &error), SORTIE_ERROR_STATE, "poses");
    stage_add_box(&(Stage){.geometry = loaded.map->geometry}, west, (Vec3){0, 1, 1});
    assert_int_equal(stage_update(&loaded).changes_ignored, 1);
    stage_close(&loaded);
    stage_close(&stage);
}

static void a_vehicle_blocks_only_while_parked(void **state) {
    (void)state;
    Stage stage = open_floor(NULL, stage_poses[2], 10, 10);
    sortie_volume_settings settings = box_volume(&stage, west, 2, 2);
    settings.park_after = 3;
    sortie_volume car = stage_add_volume(&stage, settings);
    stage_update(&stage);
    assert_false(has_ground(&stage, west.x, 0, 0));
    for (int frame = -7; frame <= 3; frame++) {
        sortie_pose pose = stage_pose(&stage, MIN(frame, 0), 0, frame % 2 * 0.01, 0);
        assert_ok(sortie_volume_drive(stage.geometry, car, pose, &error));
        assert_int_equal(stage_update(&stage).tiles_cut > 0, frame == -7 || frame == 3);
        assert_int_equal(has_ground(&stage, MIN(frame, 0), 0, 0), frame < 3);
    }
    assert_ok(sortie_volume_set_parked(stage.geometry, car, false, &error));
    stage_update(&stage);
    assert_true(has_ground(&stage, 0, 0, 0));
    stage_close(&stage);
}

static void a_bridge_grows_mesh_and_a_removed_fence_opens_the_way(void **state) {
    (void)state;
    for (int pose = 0; pose < POSE_COUNT; pose++) {
        Stage stage = stage_open(NULL, stage_poses[pose]);
        stage_add_floor(&stage, -40, -3, -30, 3, 0);
        stage_add_floor(&stage, 30, -3, 40, 3, 0);
        sortie_shape fence = stage_add_box(&stage, (Vec3){33, 0, -4}, (Vec3){33.2, 2, 4});
        stage_bake(&stage);
        stage_add_box(&stage, (Vec3){-31, -1, -1.5}, (Vec3){31, 0, 1.5});
        stage_update(&stage);
        Vec3 home = {-35, 0, 0}, beyond = {37, 0, 0};
        assert_true(stage_is_joined(&stage, home, (Vec3){31.5, 0, 0}) && !stage_is_joined(&stage, home, beyond));
        assert_ok(sortie_geometry_remove(stage.geometry, fence, &error));
        assert_in_range(stage_update(&stage).tiles_rebuilt, 1, 4);
        assert_true(stage_is_joined(&stage, home, beyond));
        stage_close(&stage);
    }
}

static void a_hand_made_mesh_takes_new_faces(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[3]);
    stage.settings.as_is = true;
    stage_add_floor(&stage, -10, -3, -5, 3, 0);
    stage_add_floor(&stage, 5, -3, 10, 3, 0);
    stage_bake(&stage);
    stage_add_floor(&stage, -5, -1, 5, 1, 0);
    stage_update(&stage);
    assert_true(stage_is_joined(&stage, west, east));
    stage_close(&stage);
}

static void pruning_keeps_what_lies_behind_a_gate_and_its_opening_brings_nothing_back(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[1]);
    stage_add_floor(&stage, -10, -3, 10, 3, 0);
    stage_add_floor(&stage, -3, 5, 3, 9, 0);
    sortie_volume gate = stage_add_volume(&stage, box_volume(&stage, centre, 1, 30));
    stage_bake(&stage);
    sortie_spot spot;
    sortie_spot_init(&spot);
    assert_ok(sortie_map_explain(stage.map, stage_point(&stage, 0.8, 0, 0), &spot, &error));
    assert_int_equal(spot.reason, SORTIE_SPOT_BLOCKED);
    Vec3 start = stage_point(&stage, west.x, 0, 0);
    assert_ok(sortie_map_prune(stage.map, &start, 1, NULL, &error));
    assert_true(has_ground(&stage, east.x, 0, 0) && !stage_is_joined(&stage, west, east));
    assert_ok(sortie_volume_remove(stage.geometry, gate, &error));
    stage_update(&stage);
    assert_true(stage_is_joined(&stage, west, east));
    assert_false(has_ground(&stage, 0, 0, 7) || has_ground(&stage, 2, 0, 7));
    stage_close(&stage);
}

static void more_changes_than_the_log_holds_are_all_applied(void **state) {
    (void)state;
    enum { SIDE = 40, COUNT = SIDE * SIDE };
    Stage stage = open_floor(NULL, stage_poses[3], 2 * SIDE, 2 * SIDE);
    double area = area_of(stage.map);
    for (int index = 0; index < COUNT; index++) {
        int column = index % SIDE, row = index / SIDE;
        stage_add_volume(&stage, box_volume(&stage, (Vec3){3.5 * column - 70, 0, 3.5 * row - 70}, 1, 1));
    }
    stage_update(&stage);
    assert_between((area - area_of(stage.map)) / COUNT, 1 + 1.6 + PI * 0.16, 1.8 * 1.8);
    assert_no_cracks(stage.map);
    sortie_volume world = stage_add_volume(&stage, cylinder_volume(&stage, centre, 5e6));
    stage_update(&stage);
    assert_int_equal(stage.map->order.count, 0);
    assert_ok(sortie_volume_remove(stage.geometry, world, &error));
    stage_update(&stage);
    uint64_t edited = mesh_hash(stage.map);
    stage_bake(&stage);
    assert_int_equal(mesh_hash(stage.map), edited);
    stage_close(&stage);
}

static void count_volume(void *user, sortie_volume volume, const sortie_volume_settings *settings) {
    *(uint64_t *)user += volume.id ? settings->user : 0;
}

static void bad_volumes_are_refused(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[0]);
    sortie_volume_settings good = box_volume(&stage, centre, 1, 1), bad[8];
    const char *const fields[] = {"width", "top", "pose", "form", "name", "current_pose", "cross", "corner_count"};
    const Vec3 bow[] = {{0, 0, 0}, {3, 0, 3}, {3, 0, 0}, {0, 0, 1}};
    for (size_t index = 0; index < COUNT_OF(bad); index++)
        bad[index] = good;
    bad[0].width = NAN;
    bad[1].top = -2;
    bad[2].pose.position.x = INFINITY;
    bad[3].form = 9;
    memset(bad[4].name, 'x', sizeof bad[4].name);
    bad[5].current_pose = 1;
    bad[6].form = bad[7].form = SORTIE_VOLUME_POLYGON;
    bad[6].corners = bow;
    bad[6].corner_count = COUNT_OF(bow);
    good.user = 7;
    sortie_volume volume = stage_add_volume(&stage, good);
    for (size_t index = 0; index < COUNT_OF(bad); index++) {
        assert_fails(sortie_volume_add(stage.geometry, &bad[index], NULL, &error), SORTIE_ERROR_ARGUMENT,
                     fields[index]);
        assert_fails(sortie_volume_replace(stage.geometry, volume, &bad[index], &error), SORTIE_ERROR_ARGUMENT,
                     fields[index]);
    }
    uint64_t sum = 0;
    assert_ok(sortie_geometry_visit_volumes(stage.geometry, count_volume, &sum, &error));
    assert_int_equal(sum, 7);
    assert_ok(sortie_volume_remove(stage.geometry, volume, &error));
    assert_fails(sortie_volume_get(stage.geometry, volume, &good, &error), SORTIE_ERROR_STALE_HANDLE, "volume");
    stage_close(&stage);
}

typedef struct Saved {
    unsigned char bytes[1 << 14];
    uint64_t size, hash_before, hash_after;
} Saved;

// A failed update changes nothing, and the next makes up for it.
static sortie_status update_saved(sortie_map *map, const Saved *saved) {
    sortie_status status = sortie_map_update(map, NULL, NULL);
    if (status != SORTIE_OK) {
        assert_int_equal(mesh_hash(map), saved->hash_before);
        assert_ok(sortie_map_update(map, NULL, &error));
    }
    assert_int_equal(mesh_hash(map), saved->hash_after);
    TRY(status);
    sortie_volume_settings settings = box_volume(&(Stage){0}, centre, 1, 1);
    TRY(sortie_volume_add(map->geometry, &settings, NULL, NULL));
    return sortie_map_prune(map, &(Vec3){5, 0, 5}, 1, NULL, NULL);
}

static sortie_status load_and_update(const sortie_host *host, void *context) {
    const Saved *saved = context;
    sortie_map *map;
    TRY(sortie_map_load(host, saved->bytes, saved->size, &map, NULL));
    sortie_status status = update_saved(map, saved);
    sortie_map_destroy(map);
    return status;
}

static void updating_survives_every_failed_allocation(void **state) {
    (void)state;
    Stage stage = open_floor(NULL, (Pose){{1, 0, 8}, 0}, 6, 5);
    const Vec3 arrow[] = {{0, 0, 0}, {2, 0, -1}, {0, 0, 2}, {-2, 0, -1}};
    const sortie_pose poses[] = {stage_pose(&stage, 0, 0, 0, 0), stage_pose(&stage, 0, 0, 0, 90)};
    stage_add_volume(&stage, swamp(cylinder_volume(&stage, centre, 3)));
    stage_update(&stage);
    sortie_volume_settings settings = box_volume(&stage, centre, 0, 0);
    settings.form = SORTIE_VOLUME_POLYGON;
    settings.corners = arrow;
    settings.corner_count = COUNT_OF(arrow);
    settings.poses = poses;
    settings.pose_count = COUNT_OF(poses);
    stage_add_volume(&stage, settings);
    stage_add_box(&stage, (Vec3){2, 0, 1}, (Vec3){5, 3, 4});
    Saved saved = {.hash_before = mesh_hash(stage.map)};
    assert_ok(sortie_map_save(stage.map, NULL, saved.bytes, sizeof saved.bytes, &saved.size, &error));
    stage_update(&stage);
    saved.hash_after = mesh_hash(stage.map);
    test_host_fail_each_allocation(load_and_update, &saved);
    stage_close(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_body_size_gets_its_own_margin),
        cmocka_unit_test(a_large_obstacle_is_cut_whole_and_its_removal_restores_the_mesh),
        cmocka_unit_test(cutting_does_not_move_the_ground),
        cmocka_unit_test(an_obstacle_blocks_only_where_a_body_would_touch_it),
        cmocka_unit_test(areas_are_cut_along_the_outline_or_tag_whole_polygons),
        cmocka_unit_test(switching_poses_cuts_nothing_even_in_a_loaded_map),
        cmocka_unit_test(a_vehicle_blocks_only_while_parked),
        cmocka_unit_test(a_bridge_grows_mesh_and_a_removed_fence_opens_the_way),
        cmocka_unit_test(a_hand_made_mesh_takes_new_faces),
        cmocka_unit_test(pruning_keeps_what_lies_behind_a_gate_and_its_opening_brings_nothing_back),
        cmocka_unit_test(more_changes_than_the_log_holds_are_all_applied),
        cmocka_unit_test(bad_volumes_are_refused),
        cmocka_unit_test(updating_survives_every_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
