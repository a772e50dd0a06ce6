#include "shards.h"
#include "support/check.h"
#include "support/test_host.h"

#define TOLERANCE 0.01

static uint32_t seed_count(void) {
    return getenv("SORTIE_SOAK") ? 1000 : 12;
}

static sortie_path find(sortie_search *search, sortie_location from, sortie_location to, const sortie_filter *filter,
                        uint32_t node_budget) {
    sortie_path_request request;
    sortie_path_request_init(&request);
    request.from = from;
    request.to = to;
    request.filter = filter;
    request.exact = true;
    request.node_budget = node_budget;
    sortie_path path;
    sortie_path_init(&path);
    assert_ok(sortie_path_find(search, &request, &path, &error));
    return path;
}

static void compare_with_graph(Shards *shards, const sortie_filter *filter, uint32_t seed) {
    for (int start = 0; start < 2; start++) {
        Spot from = shards_spot(shards);
        shards_solve_from(shards, from);
        for (int goal = 0; goal < 40; goal++) {
            Spot to = shards_spot(shards);
            sortie_path path = find(shards->search, from.location, to.location, filter, UINT32_MAX);
            double expected = shards_distance_to(shards, to);
            require(isinf(expected) ? path.outcome == SORTIE_UNREACHABLE
                                    : path.outcome == SORTIE_COMPLETE && fabs(path.length - expected) < TOLERANCE,
                    "seed %u, from %.6f,%.6f to %.6f,%.6f: %s, %.4f long instead of %.4f", seed,
                    from.location.position.x, from.location.position.z, to.location.position.x, to.location.position.z,
                    sortie_outcome_get_name(path.outcome), path.length, expected);
        }
    }
}

static void compare_without_and_with_links(uint32_t seed) {
    Shards *shards = shards_open(NULL, seed);
    compare_with_graph(shards, NULL, seed);
    shards_add_links(shards);
    compare_with_graph(shards, NULL, seed);
    shards_close(shards);
}

static void equals_the_visibility_graph(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < seed_count(); seed++)
        compare_without_and_with_links(seed);
}

// In these scenes a start lies a hair beyond a gate's vertex, and a hair beyond the line of a gate.
static void is_not_led_astray_by_rounding_at_the_start(void **state) {
    (void)state;
    compare_without_and_with_links(163);
    compare_without_and_with_links(394);
}

static void keeps_off_forbidden_ground(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < seed_count() / 2; seed++) {
        Shards *shards = shards_open(NULL, seed);
        shards_paint(shards, 3, true);
        sortie_filter_settings settings;
        sortie_filter_settings_init(&settings);
        settings.forbidden_areas = 1U << 3;
        settings.tables = false;
        sortie_filter *filter;
        assert_ok(sortie_filter_create(shards->stage.map, &settings, &filter, &error));
        compare_with_graph(shards, filter, seed);
        sortie_filter_destroy(filter);
        shards_close(shards);
    }
}

// A square ramp that winds twice round a well: the goal lies straight over the start.
static void follows_floors_that_overlap(void **state) {
    (void)state;
    const Vec2 corners[4] = {{1, 1}, {1, -1}, {-1, -1}, {-1, 1}};
    for (int pose = 0; pose < POSE_COUNT; pose++) {
        Stage stage = stage_open(NULL, stage_poses[pose]);
        stage.settings.as_is = true;
        for (int flight = 0; flight < 8; flight++) {
            Vec2 from = corners[flight % 4], to = corners[(flight + 1) % 4];
            stage_add_quad(&stage, vec3_of(vec2_scale(from, 3), 2 * flight), vec3_of(vec2_scale(from, 6), 2 * flight),
                           vec3_of(vec2_scale(to, 6), 2 * flight + 2), vec3_of(vec2_scale(to, 3), 2 * flight + 2));
        }
        stage_bake(&stage);
        sortie_search *search;
        assert_ok(sortie_search_create(stage.map, &search, &error));
        sortie_location bottom = {.position = stage_point(&stage, 3, 0, 3)},
                        top = {.position = stage_point(&stage, 3, 16, 3)};
        assert_near(find(search, bottom, top, NULL, UINT32_MAX).length, 8 * sqrt(6 * 6 + 2 * 2), TOLERANCE);
        assert_near(find(search, top, bottom, NULL, UINT32_MAX).length, 8 * sqrt(6 * 6 + 2 * 2), TOLERANCE);
        sortie_search_destroy(search);
        stage_close(&stage);
    }
}

static void resumes_to_the_same_path_and_allocates_nothing_once_warm(void **state) {
    (void)state;
    TestHost host;
    test_host_init(&host, 0);
    Shards *shards = shards_open(&host.host, 1);
    uint32_t resumes = 0;
    for (int pair = 0; pair < 30; pair++) {
        sortie_location from = shards_spot(shards).location, to = shards_spot(shards).location;
        sortie_path whole = find(shards->search, from, to, NULL, UINT32_MAX);
        long allocations = host.allocations;
        find(shards->search, from, to, NULL, UINT32_MAX);
        assert_int_equal(host.allocations, allocations);
        sortie_path path = find(shards->search, from, to, NULL, 0);
        for (uint32_t spent = 0; path.outcome == SORTIE_OUT_OF_BUDGET; spent += 3, resumes++) {
            assert_int_equal(path.nodes_searched, spent);
            assert_true(path.point_count > 0);
            assert_ok(sortie_path_resume(shards->search, 3, &path, &error));
        }
        assert_int_equal(path.outcome, whole.outcome);
        assert_true(path.length == whole.length);
    }
    assert_true(resumes > 30);
    shards_close(shards);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equals_the_visibility_graph),
        cmocka_unit_test(is_not_led_astray_by_rounding_at_the_start),
        cmocka_unit_test(keeps_off_forbidden_ground),
        cmocka_unit_test(follows_floors_that_overlap),
        cmocka_unit_test(resumes_to_the_same_path_and_allocates_nothing_once_warm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
