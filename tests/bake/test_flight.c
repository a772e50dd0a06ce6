// The flight volume and paths through it, judged against the source triangles.
#include "bake/volumes.h"
#include "base/random.h"
#include "support/check.h"
#include "support/sphere_sweep.h"
#include "support/test_host.h"

#include <sortie/flight.h>
#include <sortie/stream.h>

enum { MOST_POINTS = 1024, SMOKE = 3 };
static const double RADIUS = 0.4, CELL = 0.25;

typedef struct Trip {
    sortie_flight_path path;
    Vec3 points[MOST_POINTS];
} Trip;

static void bake_air(Stage *stage, double radius, double headroom) {
    sortie_flight_settings settings;
    sortie_flight_settings_init(&settings);
    settings.radius = (float)radius;
    settings.headroom = (float)headroom;
    stage_bake(stage);
    assert_ok(sortie_flight_bake(stage->map, &settings, &error));
}

static void add_sheet(Stage *stage, double x, double north, double south, double bottom, double top) {
    stage_add_quad(stage, (Vec3){x, bottom, north}, (Vec3){x, top, north}, (Vec3){x, top, south},
                   (Vec3){x, bottom, south});
}

// A closed hall, halved by a sheet with a square window in its middle.
static void add_hall(Stage *stage, double window) {
    stage_add_hollow_box(stage, (Vec3){-9, 0, -5}, (Vec3){9, 6, 5}, true);
    add_sheet(stage, 0, -5, -window / 2, 0, 6);
    add_sheet(stage, 0, window / 2, 5, 0, 6);
    add_sheet(stage, 0, -5, 5, 0, 3 - window / 2);
    add_sheet(stage, 0, -5, 5, 3 + window / 2, 6);
}

static sortie_flight_request request_for(Vec3 from, Vec3 to) {
    sortie_flight_request request;
    sortie_flight_request_init(&request);
    request.from = from;
    request.to = to;
    return request;
}

static sortie_flight_request across_hall(const Stage *stage) {
    return request_for(stage_point(stage, -6, 1, 3), stage_point(stage, 6, 1, 3));
}

// The result lasts until the next call.
static const Trip *fly(const sortie_map *map, sortie_flight_request request) {
    static Trip trip;
    sortie_flight_search *search;
    sortie_flight_path_init(&trip.path);
    assert_ok(sortie_flight_search_create(map, &search, &error));
    assert_ok(sortie_flight_path_find(search, &request, &trip.path, &error));
    assert_ok(sortie_flight_path_get_points(search, trip.points, MOST_POINTS, &error));
    sortie_flight_search_destroy(search);
    return &trip;
}

static const Trip *fly_clear(const Stage *stage, sortie_flight_request request, double radius) {
    const Trip *trip = fly(stage->map, request);
    assert_int_equal(trip->path.outcome, SORTIE_COMPLETE);
    SphereSweep sweep = sphere_sweep_open(stage->geometry);
    sphere_sweep_require_clear(&sweep, trip->points, trip->path.point_count, radius);
    sphere_sweep_close(&sweep);
    return trip;
}

static sortie_flight_point snap(const sortie_map *map, Vec3 position, double reach) {
    sortie_flight_point point;
    sortie_flight_point_init(&point);
    assert_ok(sortie_flight_snap(map, position, reach, &point, &error));
    return point;
}

static void hash_box(void *user, sortie_bounds box, uint32_t areas) {
    srt_write_vec3(user, box.min);
    srt_write_vec3(user, box.max);
    srt_write_u32(user, areas);
}

static uint64_t air_hash(const sortie_map *map) {
    Writer writer = writer_make(NULL, 0);
    assert_ok(sortie_flight_visit_boxes(map, hash_box, &writer, &error));
    return srt_writer_hash(&writer);
}

static void a_window_passes_what_fits_and_a_sheet_blocks_the_rest(void **state) {
    (void)state;
    const double radii[] = {0, 0.4, 1.1};
    for (size_t size = 0; size < COUNT_OF(radii); size++)
        for (int fits = 0; fits < 2; fits++)
            FOR_EACH_POSE (stage) {
                add_hall(&stage, fits ? 2 * radii[size] + 3 * CELL : 1.98 * radii[size]);
                bake_air(&stage, radii[size], 0);
                sortie_flight_request request = across_hall(&stage);
                sortie_outcome outcome;
                assert_ok(sortie_flight_path_exists(stage.map, request.from, request.to, 2, &outcome, &error));
                assert_int_equal(outcome, fits ? SORTIE_COMPLETE : SORTIE_UNREACHABLE);
                if (fits)
                    assert_between(fly_clear(&stage, request, radii[size])->path.length, 12, 14.5);
                else
                    assert_int_equal(fly(stage.map, request)->path.nodes_searched, 0);
            }
}

static void air_is_just_what_is_clear_of_the_triangles(void **state) {
    (void)state;
    Random random = random_make(1);
    FOR_EACH_POSE (stage) {
        float corners[20 * 9];
        for (size_t index = 0; index < COUNT_OF(corners); index++)
            corners[index] = (float)random_between(&random, -8, 8);
        stage_add_triangles(&stage, corners, COUNT_OF(corners) / 9);
        double radius = 0.2 + 0.2 * pose, ample = 1.2 * radius + 2 * CELL;
        bake_air(&stage, radius, 0);
        SphereSweep sweep = sphere_sweep_open(stage.geometry);
        for (int trial = 0; trial < 2000; trial++) {
            Vec3 at = {random_between(&random, -4, 4), random_between(&random, -4, 4), random_between(&random, -4, 4)};
            at = vec3_add(at, stage.pose.offset);
            double clearance = sphere_sweep_clearance(&sweep, at, at, ample);
            bool is_free = snap(stage.map, at, 0).outcome == SORTIE_COMPLETE;
            require(is_free ? clearance > radius - 1e-3 : clearance < ample, "free: %d at %g", is_free, clearance);
        }
        sphere_sweep_close(&sweep);
    }
}

static void snapping_keeps_to_its_side_and_out_of_solids(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        add_hall(&stage, 0);
        stage_add_floor(&stage, -9, -5, 0, 5, 3.1);
        stage_add_box(&stage, (Vec3){3, 0, -4}, (Vec3){8, 5, 1});
        bake_air(&stage, RADIUS, 5);
        double base = stage.pose.offset.y;
        sortie_flight_point above = snap(stage.map, stage_point(&stage, -4, 3.1, 0), 2);
        assert_between(above.position.y - base, 3.1 + RADIUS - 1e-3, 3.8 + RADIUS);
        assert_between(snap(stage.map, stage_point(&stage, -4, 3, 0), 2).position.y - base, 2, 3.1 - RADIUS + 1e-3);
        assert_true(vec3_distance(snap(stage.map, above.position, 2).position, above.position) == 0);
        assert_int_equal(snap(stage.map, stage_point(&stage, 5.5, 2, -1.5), 2).outcome, SORTIE_OFF_MESH);
    }
}

static void rays_stop_at_walls_and_random_points_stay_in_the_room(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[0]);
    add_hall(&stage, 0);
    bake_air(&stage, RADIUS, 5);
    sortie_flight_point point;
    sortie_flight_point_init(&point);
    assert_ok(sortie_flight_cast_ray(stage.map, NULL, (Vec3){-6, 3, 0}, (Vec3){6, 3, 1}, &point, &error));
    assert_int_equal(point.outcome, SORTIE_BLOCKED);
    assert_between(point.position.x, -RADIUS - CELL, -RADIUS);
    assert_true(point.normal.x == -1);
    sortie_random_request request;
    sortie_random_request_init(&request);
    request.centre.position = (Vec3){-1, 3, 0};
    request.radius = 2;
    int high = 0, beyond = 0;
    for (request.seed = 0; request.seed < 2000; request.seed++) {
        request.reachable = request.seed < 1000;
        assert_ok(sortie_flight_pick_point(stage.map, &request, &point, &error));
        assert_between(vec3_distance(point.position, request.centre.position), 0, 2);
        assert_true(!request.reachable || point.position.x <= -RADIUS);
        high += point.position.y > 3;
        beyond += point.position.x > 0;
    }
    assert_between(high, 920, 1080);
    assert_between(beyond, 35, 85); // a cap of 1.44 cubic metres in 24.4
    sortie_flight_request nearest = across_hall(&stage);
    nearest.nearest = true;
    const Trip *trip = fly(stage.map, nearest);
    assert_int_equal(trip->path.outcome, SORTIE_PARTIAL);
    assert_near(vec3_distance(trip->points[trip->path.point_count - 1], nearest.to), 6.5, 0.1);
    stage_close(&stage);
}

static void corners_become_arcs_of_the_turn_radius(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        stage_add_hollow_box(&stage, (Vec3){-20, 0, -14}, (Vec3){20, 5, 14}, true);
        stage_add_box(&stage, (Vec3){-0.3, 0, -14}, (Vec3){0.3, 5, 2});
        bake_air(&stage, RADIUS, 0);
        sortie_flight_request request = request_for(stage_point(&stage, -12, 2, -10), stage_point(&stage, 12, 3, -10));
        request.turn_radius = 4;
        const Trip *trip = fly_clear(&stage, request, RADIUS);
        assert_near(trip->path.tightest_turn, 4, 1e-6);
        assert_between(trip->path.length, 34, 38);
        for (const Vec3 *at = trip->points + 1; at + 1 < trip->points + trip->path.point_count; at++) {
            Vec3 in = vec3_subtract(*at, at[-1]), out = vec3_subtract(at[1], *at);
            double turn = vec3_distance(vec3_normalise(in), vec3_normalise(out));
            assert_between(degrees(turn), 0, 12.1);
            assert_between((vec3_length(in) + vec3_length(out)) / 2 / turn, 3.9, INFINITY);
        }
    }
}

static double hills(double x, double z) {
    return 3 * sin(x / 6) + z / 20;
}

static void a_preferred_height_follows_the_ground(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[0]);
    stage_add_terrain(&stage, 80, 2, hills);
    bake_air(&stage, RADIUS, 12);
    sortie_flight_request request = request_for((Vec3){-38, hills(-38, 0), 0}, (Vec3){38, hills(38, 5), 5});
    request.preferred_height = 5;
    const Trip *trip = fly_clear(&stage, request, RADIUS);
    for (uint32_t index = 1; index < trip->path.point_count; index++) {
        Vec3 middle = vec3_lerp(trip->points[index - 1], trip->points[index], 0.5);
        if (fabs(middle.x) < 28)
            assert_near(middle.y - hills(middle.x, middle.z), 5, 1);
    }
    assert_between(trip->path.point_count, 5, 16);
    stage_close(&stage);
}

static void a_search_resumes_to_the_same_path(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[2]);
    add_hall(&stage, 2);
    bake_air(&stage, RADIUS, 0);
    sortie_flight_request request = across_hall(&stage);
    sortie_flight_path whole = fly(stage.map, request)->path, path = whole;
    sortie_flight_search *search;
    assert_ok(sortie_flight_search_create(stage.map, &search, &error));
    request.node_budget = 1;
    assert_ok(sortie_flight_path_find(search, &request, &path, &error));
    uint32_t slices = 1;
    for (; path.outcome == SORTIE_OUT_OF_BUDGET; slices++) {
        assert_between(path.point_count, 2, MOST_POINTS);
        assert_ok(sortie_flight_path_resume(search, 1, &path, &error));
    }
    assert_int_equal(slices, whole.nodes_searched);
    assert_true(slices > 2 && path.length == whole.length);
    assert_fails(sortie_flight_path_resume(search, 1, &path, &error), SORTIE_ERROR_STATE, "budget");
    sortie_flight_search_destroy(search);
    stage_close(&stage);
}

static void dear_air_is_flown_round_until_it_is_switched_off(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        stage_add_hollow_box(&stage, (Vec3){-12, 0, -8}, (Vec3){12, 4, 8}, true);
        sortie_volume_settings smoke = cylinder_volume(&stage, (Vec3){0, 0, 0}, 3);
        smoke.top = 10;
        smoke.effect = SORTIE_EFFECT_AREAS;
        smoke.areas = 1 << SMOKE;
        sortie_volume volume = stage_add_volume(&stage, smoke);
        bake_air(&stage, RADIUS, 0);
        sortie_flight_request request = request_for(stage_point(&stage, -10, 2, 0.5), stage_point(&stage, 10, 2, 0));
        assert_int_equal(fly(stage.map, request)->path.point_count, 2);
        sortie_filter_settings costs;
        sortie_filter_settings_init(&costs);
        costs.area_costs[SMOKE] = pose % 2 ? 1 : 20;
        costs.forbidden_areas = pose % 2 ? 1 << SMOKE : 0;
        sortie_filter *filter;
        assert_ok(sortie_filter_create(stage.map, &costs, &filter, &error));
        request.filter = filter;
        request.turn_radius = 2;
        const Trip *trip = fly_clear(&stage, request, RADIUS);
        assert_between(trip->path.cost, 20.5, 22.5);
        for (uint32_t index = 0; index < trip->path.point_count; index++)
            assert_between(distance_to_volume(&smoke, trip->points[index]), 0, INFINITY);
        assert_ok(sortie_volume_set_enabled(stage.geometry, volume, false, &error));
        stage_update(&stage);
        assert_int_equal(fly(stage.map, request)->path.point_count, 2);
        sortie_filter_destroy(filter);
    }
}

static void updates_give_what_a_fresh_bake_would(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        add_hall(&stage, 2);
        bake_air(&stage, RADIUS, 0);
        uint64_t open = air_hash(stage.map);
        sortie_shape plug = stage_add_box(&stage, (Vec3){-0.5, 1.5, -2}, (Vec3){0.5, 4.5, 2});
        stage_update(&stage);
        assert_int_equal(fly(stage.map, across_hall(&stage))->path.outcome, SORTIE_UNREACHABLE);
        uint64_t plugged = air_hash(stage.map);
        bake_air(&stage, RADIUS, 0);
        assert_true(air_hash(stage.map) == plugged);
        assert_ok(sortie_geometry_remove(stage.geometry, plug, &error));
        stage_update(&stage);
        assert_true(air_hash(stage.map) == open);
    }
}

static void obstacles_come_and_go_in_a_saved_map(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        add_hall(&stage, 2);
        bake_air(&stage, RADIUS, 0);
        uint64_t open = air_hash(stage.map);
        sortie_volume shutter = stage_add_volume(&stage, box_volume(&stage, (Vec3){0, 3, 0}, 0.1, 2));
        sortie_map *pending = reloaded(stage.map, true);
        assert_ok(sortie_map_update(pending, NULL, &error));
        sortie_map *copy = reloaded(pending, pose % 2);
        assert_int_equal(fly(copy, across_hall(&stage))->path.outcome, SORTIE_UNREACHABLE);
        assert_ok(sortie_volume_remove(sortie_map_get_geometry(copy), shutter, &error));
        assert_ok(sortie_map_update(copy, NULL, &error));
        assert_true(air_hash(copy) == open);
        assert_int_equal(fly(copy, across_hall(&stage))->path.outcome, SORTIE_COMPLETE);
        sortie_map_destroy(pending);
        sortie_map_destroy(copy);
    }
}

static void air_comes_and_goes_with_bubbles(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[0]);
    stage_add_floor(&stage, 0, 0, 300, 20, 0);
    add_sheet(&stage, 250, 0, 20, 0, 4);
    sortie_bubble_settings bubbles;
    sortie_bubble_settings_init(&bubbles);
    Vec3 home = {10, 1, 10}, away = {240, 1, 10};
    assert_ok(sortie_map_create(stage.geometry, NULL, &stage.map, &error));
    assert_ok(sortie_flight_bake(stage.map, NULL, &error));
    assert_int_equal(snap(stage.map, home, 2).outcome, SORTIE_OFF_MESH);
    assert_ok(sortie_map_set_bubbles(stage.map, &bubbles, &error));
    assert_ok(sortie_map_fill_bubbles(stage.map, &home, 1, &error));
    const Trip *trip = fly(stage.map, request_for(home, away));
    assert_int_equal(trip->path.outcome, SORTIE_PARTIAL);
    assert_between(trip->path.length, 30, 70);
    for (int step = 0; step < 90; step++)
        assert_ok(sortie_map_step(stage.map, &away, 1, &error));
    assert_int_equal(snap(stage.map, home, 2).outcome, SORTIE_OFF_MESH);
    assert_between(fly_clear(&stage, request_for(away, (Vec3){260, 1, 10}), RADIUS)->path.length, 21, 22);
    stage_close(&stage);
}

static void threads_change_nothing(void **state) {
    (void)state;
    uint64_t hashes[2];
    for (uint32_t run = 0; run < 2; run++) {
        TestHost test;
        test_host_init(&test, 3 * run);
        Stage stage = stage_open(&test.host, stage_poses[3]);
        stage_add_terrain(&stage, 30, 2, hills);
        bake_air(&stage, RADIUS, 3);
        hashes[run] = air_hash(stage.map);
        stage_close(&stage);
    }
    assert_true(hashes[0] == hashes[1]);
}

typedef struct Saved {
    unsigned char bytes[1 << 16];
    uint64_t size;
} Saved;

static sortie_status load_bake_and_fly(const sortie_host *host, void *context) {
    const Saved *saved = context;
    sortie_map *map = NULL;
    sortie_flight_search *search = NULL;
    sortie_flight_request request = request_for((Vec3){1, 1, 1}, (Vec3){9, 1, 1});
    request.turn_radius = request.preferred_height = 1;
    sortie_flight_path path;
    sortie_flight_path_init(&path);
    sortie_status status = sortie_map_load(host, saved->bytes, saved->size, &map, NULL);
    status = status ? status : sortie_flight_bake(map, NULL, NULL);
    status = status ? status : sortie_flight_search_create(map, &search, NULL);
    status = status ? status : sortie_flight_path_find(search, &request, &path, NULL);
    sortie_flight_search_destroy(search);
    sortie_map_destroy(map);
    return status;
}

static void bad_input_and_failed_allocations_are_survived(void **state) {
    (void)state;
    static Saved saved;
    Stage stage = stage_open(NULL, stage_poses[0]);
    stage_add_floor(&stage, 0, 0, 10, 3, 0);
    stage_add_volume(&stage, box_volume(&stage, (Vec3){5, 1, 1}, 1, 6));
    stage_bake(&stage);
    sortie_flight_search *search;
    assert_fails(sortie_flight_search_create(stage.map, &search, &error), SORTIE_ERROR_STATE, "no flight volume");
    sortie_flight_settings settings;
    sortie_flight_settings_init(&settings);
    settings.headroom = 1e5F;
    assert_fails(sortie_flight_bake(stage.map, &settings, &error), SORTIE_ERROR_LIMIT, "cells high");
    settings.radius = NAN;
    assert_fails(sortie_flight_bake(stage.map, &settings, &error), SORTIE_ERROR_ARGUMENT, "radius");
    bake_air(&stage, RADIUS, 4);
    assert_ok(sortie_map_save(stage.map, NULL, saved.bytes, sizeof saved.bytes, &saved.size, &error));
    stage_close(&stage);
    test_host_fail_each_allocation(load_bake_and_fly, &saved);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_window_passes_what_fits_and_a_sheet_blocks_the_rest),
        cmocka_unit_test(air_is_just_what_is_clear_of_the_triangles),
        cmocka_unit_test(snapping_keeps_to_its_side_and_out_of_solids),
        cmocka_unit_test(rays_stop_at_walls_and_random_points_stay_in_the_room),
        cmocka_unit_test(corners_become_arcs_of_the_turn_radius),
        cmocka_unit_test(a_preferred_height_follows_the_ground),
        cmocka_unit_test(a_search_resumes_to_the_same_path),
        cmocka_unit_test(dear_air_is_flown_round_until_it_is_switched_off),
        cmocka_unit_test(updates_give_what_a_fresh_bake_would),
        cmocka_unit_test(obstacles_come_and_go_in_a_saved_map),
        cmocka_unit_test(air_comes_and_goes_with_bubbles),
        cmocka_unit_test(threads_change_nothing),
        cmocka_unit_test(bad_input_and_failed_allocations_are_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
