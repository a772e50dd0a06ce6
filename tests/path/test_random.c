#include <sortie/path.h>

#include "support/check.h"
#include "support/stage.h"

enum { DRAWS = 2000 };

typedef struct Yard {
    Stage stage;
    sortie_search *search;
    sortie_random_request request;
} Yard;

// A floor of 40 by 20, and beyond a gap from X = 0.3 to 0.5, an island of 10 by 20.
static Yard yard_open(int pose, double centre_x, double radius) {
    Yard yard = {.stage = stage_open(NULL, stage_poses[pose])};
    yard.stage.settings.as_is = true;
    stage_add_floor(&yard.stage, -39.7, -10, 0.3, 10, 0);
    stage_add_floor(&yard.stage, 0.5, -10, 10.5, 10, 0);
    stage_bake(&yard.stage);
    assert_ok(sortie_search_create(yard.stage.map, &yard.search, &error));
    sortie_random_request_init(&yard.request);
    yard.request.centre.position = stage_point(&yard.stage, centre_x, 0, 0);
    yard.request.radius = radius;
    return yard;
}

static void yard_close(Yard *yard) {
    sortie_search_destroy(yard->search);
    stage_close(&yard->stage);
}

static sortie_location pick(Yard *yard, uint64_t seed) {
    yard->request.seed = seed;
    sortie_location location;
    assert_ok(sortie_search_pick_point(yard->search, &yard->request, &location, &error));
    return location;
}

// The share of points whose X in the yard's own frame is over `x`.
static double share_east_of(Yard *yard, double x) {
    Vec3 line = stage_point(&yard->stage, x, 0, 0), east = vec3_subtract(stage_point(&yard->stage, x + 1, 0, 0), line);
    int count = 0;
    for (int seed = 0; seed < DRAWS; seed++) {
        sortie_location location = pick(yard, (uint64_t)seed);
        Face face = srt_map_face(yard->stage.map, location.polygon);
        require(face.tile, "no point for seed %d", seed);
        assert_near(vec2_distance(srt_face_closest(face, vec2_of(location.position)), vec2_of(location.position)), 0,
                    1e-5);
        assert_between(vec3_distance(location.position, yard->request.centre.position), 0, yard->request.radius + 1e-4);
        count += vec3_dot(vec3_subtract(location.position, line), east) > 0;
    }
    return (double)count / DRAWS;
}

// Of the unit circle, east of `x`.
static double segment_area(double x) {
    return acos(x) - x * sqrt(1 - x * x);
}

static void a_small_circle_on_open_ground_is_covered_evenly(void **state) {
    (void)state;
    for (int pose = 0; pose < POSE_COUNT; pose++) {
        Yard yard = yard_open(pose, -6, 1);
        assert_near(share_east_of(&yard, -6), 0.5, 0.04);
        assert_near(share_east_of(&yard, -5.4), segment_area(0.6) / PI, 0.03);
        sortie_location first = pick(&yard, 7), second = pick(&yard, 8), again = pick(&yard, 7);
        assert_memory_equal(&first, &again, sizeof first);
        assert_memory_not_equal(&first, &second, sizeof first);
        yard_close(&yard);
    }
}

static void ground_beyond_a_wall_counts_only_if_it_can_be_reached(void **state) {
    (void)state;
    double beyond = segment_area(0.5) / (PI - segment_area(0.3) + segment_area(0.5));
    for (int pose = 0; pose < POSE_COUNT; pose++) {
        Yard yard = yard_open(pose, 0, 1);
        assert_true(share_east_of(&yard, 0.4) == 0);
        yard.request.reachable = false;
        assert_near(share_east_of(&yard, 0.4), beyond, 0.035);
        yard.request.reachable = true;
        stage_add_floor(&yard.stage, 0.3, 8, 0.5, 10, 0);
        sortie_search_destroy(yard.search);
        stage_bake(&yard.stage);
        assert_ok(sortie_search_create(yard.stage.map, &yard.search, &error));
        assert_near(share_east_of(&yard, 0.4), beyond, 0.035);
        yard_close(&yard);
    }
}

static void tables_change_nothing_and_no_radius_covers_the_map(void **state) {
    (void)state;
    Yard yard = yard_open(3, -3, INFINITY);
    double share = share_east_of(&yard, -9.7);
    assert_near(share, 0.25, 0.035);
    sortie_filter *filter;
    assert_ok(sortie_filter_create(yard.stage.map, NULL, &filter, &error));
    yard.request.filter = filter;
    assert_true(share_east_of(&yard, -9.7) == share);
    yard.request.reachable = false;
    assert_near(share_east_of(&yard, 0.4), 0.2, 0.035);
    sortie_filter_destroy(filter);
    yard_close(&yard);
}

static void handles_no_ground_and_no_room(void **state) {
    (void)state;
    Yard yard = yard_open(1, -3, 0);
    assert_near(vec3_distance(pick(&yard, 0).position, yard.request.centre.position), 0, 1e-6);
    yard.request.centre.position.x += 100;
    yard.request.radius = 5;
    assert_int_equal(pick(&yard, 0).polygon.id, 0);
    yard.request.reachable = false;
    assert_int_equal(pick(&yard, 0).polygon.id, 0);
    yard.request.radius = NAN;
    sortie_location location;
    assert_fails(sortie_search_pick_point(yard.search, &yard.request, &location, &error), SORTIE_ERROR_ARGUMENT,
                 "radius");
    yard_close(&yard);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_circle_on_open_ground_is_covered_evenly),
        cmocka_unit_test(ground_beyond_a_wall_counts_only_if_it_can_be_reached),
        cmocka_unit_test(tables_change_nothing_and_no_radius_covers_the_map),
        cmocka_unit_test(handles_no_ground_and_no_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
