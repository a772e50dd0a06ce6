// What position queries choose, and what they say about it.
#include "base/random.h"
#include "support/physics.h"
#include "support/test_host.h"
#include "tactics/asker.h"

static void an_npc_keeps_to_its_side_of_a_river(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        stage_add_floor(&stage, -20, -20, 20, 20, 0);
        stage_add_water(&stage, 0, 4);
        Asker asker;
        asker_open(&asker, NULL, &stage, NULL, (Vec3){-1, 0, 0});
        asker_offer(&asker, (Vec3[]){{5, 0, 0}, {0.5, 0, 0}, {-1, 0, 15}}, 3);
        asker_add_score(&asker, SORTIE_MEASURE_PATH_LENGTH, 60, 0);
        asker_ask(&asker);
        assert_int_equal(asker.choice.candidate, 1);
        asker_add_score(&asker, SORTIE_MEASURE_TERRAIN_PENALTY, 30, 0);
        asker_ask(&asker);
        assert_int_equal(asker.choice.candidate, 2);
        assert_near(asker_candidate(&asker, 0).values[1], 12, 0.3);
        assert_near(asker_candidate(&asker, 1).values[1], 3 * 14, 0.5);
        asker_close(&asker);
    }
}

static void one_in_a_river_leaves_by_the_nearer_bank(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        stage_add_floor(&stage, -20, -20, 20, 20, 0);
        stage_add_water(&stage, -4, 4);
        double side = pose % 2 ? 1 : -1;
        Asker asker;
        asker_open(&asker, NULL, &stage, NULL, (Vec3){1.5 * side, 0, 0});
        asker_add_score(&asker, SORTIE_MEASURE_TERRAIN_PENALTY, 60, 0);
        asker_add_score(&asker, SORTIE_MEASURE_PATH_LENGTH, 100, 0);
        asker_ask(&asker);
        assert_false(asker.choice.stays);
        assert_between(asker_miss(&asker, (Vec3){5.5 * side, 0, 0}), 0, 2);
        asker_close(&asker);
    }
}

static void a_sniper_keeps_its_tower_when_the_target_ducks(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        stage_add_floor(&stage, -32, -14, 14, 14, 0);
        stage_add_box(&stage, (Vec3){-22, 0, -2}, (Vec3){-18, 5, 2});
        stage_add_quad(&stage, (Vec3){-30, 0, -2}, (Vec3){-30, 0, 2}, (Vec3){-22, 5, 2}, (Vec3){-22, 5, -2});
        stage_add_box(&stage, (Vec3){-1, 0, -2}, (Vec3){-0.5, 1.45, 2});
        Asker asker;
        asker_open(&asker, NULL, &stage, NULL, (Vec3){-18.8, 5, 0});
        asker_set_target(&asker, (Vec3){0, 0, 0});
        asker.source.radius = 30;
        asker.request.explain = false;
        asker_add_score(&asker, SORTIE_MEASURE_PATH_LENGTH, 200, 0);
        sortie_test *view = asker_add_score(&asker, SORTIE_MEASURE_SIGHT, 0, 1);
        assert_true(asker_ask(&asker) == SORTIE_COMPLETE && asker.choice.stays);
        asker.request.target_stance = SORTIE_CROUCHING;
        assert_true(asker_ask(&asker) == SORTIE_COMPLETE && !asker.choice.stays);
        view->measure = SORTIE_MEASURE_VANTAGE;
        assert_true(asker_ask(&asker) == SORTIE_COMPLETE && asker.choice.stays);
        asker_close(&asker);
    }
}

static void cover_behind_a_wall_is_not_near(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        stage_add_floor(&stage, -20, -20, 20, 20, 0);
        stage_add_box(&stage, (Vec3){-20, 0, 1}, (Vec3){16, 3, 1.4});
        stage_add_box(&stage, (Vec3){-0.5, 0, -12}, (Vec3){0, 1.3, -8});
        Asker asker;
        asker_open(&asker, NULL, &stage, NULL, (Vec3){0, 0, 0});
        asker_set_target(&asker, (Vec3){-15, 0, -8});
        assert_ok(sortie_posts_generate(asker.world, (sortie_terrain){1}, NULL, NULL, &error));
        asker.source.kind = SORTIE_SOURCE_POSTS;
        asker_add_test(&asker, SORTIE_MEASURE_PROTECTION)->least = 1;
        sortie_test *nearness = asker_add_score(&asker, SORTIE_MEASURE_DISTANCE, 50, 0);
        nearness->anchor = SORTIE_ANCHOR_SELF;
        asker_ask(&asker);
        assert_between(asker_miss(&asker, (Vec3){0, 0, 2}), 0, 1.6);
        nearness->measure = SORTIE_MEASURE_PATH_LENGTH;
        asker_ask(&asker);
        assert_between(asker_miss(&asker, (Vec3){0.5, 0, -9}), 0, 1.6);
        asker_close(&asker);
    }
}

static void four_spread_out_in_a_small_room(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        stage_add_floor(&stage, -2, -2, 2, 2, 0);
        stage_add_hollow_box(&stage, (Vec3){-2, 0, -2}, (Vec3){2, 3, 2}, false);
        Asker asker;
        asker_open(&asker, NULL, &stage, NULL, (Vec3){0.4, 0, 0.4});
        sortie_agent agents[] = {asker.request.agent, asker_add_ally(&asker, (Vec3){-0.4, 0, 0.4}),
                                 asker_add_ally(&asker, (Vec3){0.4, 0, -0.4}),
                                 asker_add_ally(&asker, (Vec3){-0.4, 0, -0.4})};
        asker.source.spacing = 0.5F;
        sortie_test *apart = asker_add_score(&asker, SORTIE_MEASURE_SPACING, 0, 6);
        apart->least = 4;
        assert_int_equal(asker_ask(&asker), SORTIE_UNREACHABLE);
        apart->least = 0;
        Vec3 places[4];
        for (int turn = 0; turn < 12; turn++) {
            asker.request.agent = agents[turn % 4];
            assert_int_equal(asker_ask(&asker), SORTIE_COMPLETE);
            assert_true(turn < 8 || asker.choice.stays);
            sortie_goal goal;
            sortie_goal_init(&goal);
            goal.location = asker.choice.location;
            places[turn % 4] = goal.location.position;
            assert_ok(sortie_agent_set_goal(asker.world, agents[turn % 4], &goal, &error));
        }
        for (int one = 0; one < 4; one++)
            for (int other = 0; other < one; other++)
                assert_between(vec3_distance(places[one], places[other]), 1.8, 5);
        asker_close(&asker);
    }
}

static void open_field(Asker *asker, const sortie_host *host, Stage *stage) {
    Random random = random_make(7);
    stage_add_floor(stage, -20, -20, 20, 20, 0);
    for (int index = 0; index < 30; index++) {
        Vec3 at = {random_between(&random, -15, 15), 0, random_between(&random, 1, 15) * (index % 2 ? 1 : -1.2)};
        stage_add_box(stage, at, vec3_add(at, (Vec3){1, random_between(&random, 1.2, 2.5), 1}));
    }
    asker_open(asker, host, stage, NULL, (Vec3){-5, 0, 0});
    asker_set_target(asker, (Vec3){17, 0, 3});
    asker_add_score(asker, SORTIE_MEASURE_PROTECTION, 0, 1)->weight = 0.6F;
    asker_add_score(asker, SORTIE_MEASURE_PATH_LENGTH, 40, 0)->weight = 0.8F;
    asker_add_score(asker, SORTIE_MEASURE_VANTAGE, 0, 1)->weight = 0.5F;
    asker_add_test(asker, SORTIE_MEASURE_SIGHT)->least = 1;
    asker_add_score(asker, SORTIE_MEASURE_DISTANCE, 40, 0)->weight = 0.4F;
}

static double score_by_hand(const Asker *asker, const sortie_candidate *candidate) {
    double sum = 0, weights = 0, product = 1;
    for (uint32_t index = 0; index < asker->query.test_count; index++) {
        double weight = asker->tests[index].curve_count ? asker->tests[index].weight : 0;
        sum += weight * candidate->scores[index];
        weights += weight;
        product *= 1 - weight * (1 - candidate->scores[index]);
    }
    return (asker->query.adds ? sum / weights : product) * (candidate->stays ? 1.2 : 1);
}

static void rays_stop_early_and_the_best_still_wins(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        Asker asker;
        open_field(&asker, NULL, &stage);
        asker.query.adds = pose % 2;
        asker_ask(&asker);
        sortie_choice thorough = asker.choice;
        for (uint32_t number = 0; number < thorough.candidate_count; number++) {
            sortie_candidate candidate = asker_candidate(&asker, number);
            if (candidate.rejected_by == SORTIE_CANDIDATE_UNREACHABLE)
                continue;
            assert_near(candidate.score, score_by_hand(&asker, &candidate), 1e-5);
            assert_int_equal(candidate.rejected_by, candidate.values[3] ? SORTIE_CANDIDATE_PASSED : 3);
            assert_true(!candidate.values[3] || candidate.score <= thorough.score);
        }
        asker.request.explain = false;
        asker_ask(&asker);
        assert_int_equal(asker.choice.candidate, thorough.candidate);
        assert_between(asker.choice.rays, 1, thorough.rays / 4.0);
        asker.query.ray_budget = 40;
        asker_ask(&asker);
        assert_between(asker.choice.rays, 1, 40 + 32);
        asker_close(&asker);
    }
}

static void the_weight_that_is_named_swaps_two_places(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[0]);
    Asker asker;
    open_field(&asker, NULL, &stage);
    uint32_t swaps = 0;
    for (uint32_t trial = 0; trial < 24; trial++) {
        asker.query.adds = trial % 2;
        asker_ask(&asker);
        uint32_t winner = asker.choice.candidate, rival = trial * 7 % asker.choice.candidate_count;
        sortie_comparison comparison;
        sortie_comparison_init(&comparison);
        assert_ok(sortie_query_compare(asker.world, winner, rival, &comparison, &error));
        sortie_candidate ours = asker_candidate(&asker, winner), theirs = asker_candidate(&asker, rival);
        if (theirs.rejected_by != SORTIE_CANDIDATE_PASSED)
            assert_int_equal(comparison.deciding_test, theirs.rejected_by);
        else if (comparison.deciding_test >= 0)
            assert_true(ours.scores[comparison.deciding_test] > theirs.scores[comparison.deciding_test]);
        for (uint32_t test = 0; test < asker.query.test_count; test++) {
            float weight = asker.tests[test].weight, beyond = weight + 1.02F * (comparison.tie_weights[test] - weight);
            if (!(comparison.swaps >> test & 1) || beyond < 0 || (beyond > 1 && !asker.query.adds))
                continue;
            asker.tests[test].weight = beyond;
            asker_ask(&asker);
            assert_true(asker_candidate(&asker, rival).score > asker_candidate(&asker, winner).score);
            asker.tests[test].weight = weight;
            swaps++;
        }
    }
    assert_between(swaps, 4, INFINITY);
    asker_close(&asker);
    stage_close(&stage);
}

static void a_game_that_answers_late_gets_the_same_choice(void **state) {
    (void)state;
    sortie_choice choices[TIMING_COUNT];
    for (Timing timing = 0; timing < TIMING_COUNT; timing++) {
        Stage stage = stage_open(NULL, stage_poses[2]);
        Asker asker;
        Physics physics;
        open_field(&asker, NULL, &stage);
        physics_install(&physics, asker.world, stage.geometry, timing);
        asker.request.explain = false;
        int waits = 0;
        for (; asker_ask(&asker) == SORTIE_PENDING && waits < 30; waits++) {
            assert_ok(sortie_world_step(asker.world, 0.03, &error));
            physics_answer(&physics);
        }
        assert_between(waits, timing == DEFERRED, timing == DEFERRED ? 10 : 0);
        choices[timing] = asker.choice;
        assert_int_equal(choices[timing].outcome, SORTIE_COMPLETE);
        assert_int_equal(choices[timing].candidate, choices[0].candidate);
        asker_close(&asker);
        stage_close(&stage);
    }
}

static void fallbacks_run_when_nothing_passes(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[0]);
    Asker asker;
    open_field(&asker, NULL, &stage);
    asker_ask(&asker);
    Vec3 best = asker.choice.location.position;
    strcpy(asker.query.name, "strict");
    strcpy(asker.query.fallback, "trail");
    asker.request.query = "strict";
    asker_add_test(&asker, SORTIE_MEASURE_HEIGHT)->least = 9;
    assert_ok(sortie_query_define(asker.world, &asker.query, &error));
    assert_fails(sortie_query_run(asker.world, &asker.request, &asker.choice, &error), SORTIE_ERROR_STATE, "trail");
    strcpy(asker.query.fallback, "strict");
    assert_ok(sortie_query_define(asker.world, &asker.query, &error));
    assert_fails(sortie_query_run(asker.world, &asker.request, &asker.choice, &error), SORTIE_ERROR_LIMIT, "circle");
    strcpy(asker.query.fallback, "trial");
    assert_int_equal(asker_ask(&asker), SORTIE_PARTIAL);
    assert_true(vec3_distance(asker.choice.location.position, best) == 0);
    asker.tests[0].weight = 2;
    assert_fails(sortie_query_define(asker.world, &asker.query, &error), SORTIE_ERROR_ARGUMENT,
                 "test 1 of query strict");
    asker_close(&asker);
    stage_close(&stage);
}

static void measure_northing(void *user, sortie_agent agent, const sortie_vec3 *positions, float *values,
                             uint32_t count) {
    assert_int_equal(agent.id, ((const Asker *)user)->request.agent.id);
    for (uint32_t index = 0; index < count; index++)
        values[index] = (float)-positions[index].z;
}

static void a_games_own_measure_outlasts_a_restore(void **state) {
    (void)state;
    TestHost test;
    test_host_init(&test, 0);
    Stage stage = stage_open(NULL, stage_poses[0]);
    Asker asker;
    open_field(&asker, &test.host, &stage);
    asker.query.test_count = 0;
    strcpy(asker_add_score(&asker, SORTIE_MEASURE_CUSTOM, 0, 20)->name, "northing");
    assert_ok(sortie_query_define(asker.world, &asker.query, &error));
    assert_fails(sortie_query_run(asker.world, &asker.request, &(sortie_choice){.size = sizeof asker.choice}, &error),
                 SORTIE_ERROR_STATE, "northing");
    assert_ok(sortie_measure_register(asker.world, "northing", measure_northing, &asker, &error));
    static char bytes[1 << 16];
    uint64_t size;
    assert_ok(sortie_world_save(asker.world, bytes, sizeof bytes, &size, &error));
    asker.query.test_count = 0;
    asker_ask(&asker);
    assert_int_not_equal(sortie_world_restore(asker.world, bytes, size - 1, NULL), SORTIE_OK);
    assert_ok(sortie_world_restore(asker.world, bytes, size, &error));
    assert_ok(sortie_query_run(asker.world, &asker.request, &asker.choice, &error));
    assert_between(asker.choice.location.position.z, -15, -12);
    long warm = test.allocations;
    assert_ok(sortie_query_run(asker.world, &asker.request, &asker.choice, &error));
    assert_int_equal(test.allocations, warm);
    asker_close(&asker);
    assert_int_equal(test.live, 0);
    stage_close(&stage);
}

static sortie_status ask_afresh(const sortie_host *host, void *context) {
    Asker asker = *(const Asker *)context;
    sortie_world *world = NULL;
    sortie_choice_init(&asker.choice);
    sortie_status status = sortie_world_create(host, NULL, &world, NULL);
    status = status ? status : sortie_terrain_add(world, asker.stage->map, NULL, NULL, NULL);
    status = status ? status : sortie_agent_add(world, NULL, (Vec3){-5, 0, 0}, &asker.request.agent, NULL);
    status = status ? status : sortie_query_define(world, &asker.query, NULL);
    status = status ? status : sortie_query_run(world, &asker.request, &asker.choice, NULL);
    sortie_world_destroy(world);
    return status;
}

static void a_lack_of_memory_is_survived(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[0]);
    Asker asker;
    open_field(&asker, NULL, &stage);
    test_host_fail_each_allocation(ask_afresh, &asker);
    asker_close(&asker);
    stage_close(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_npc_keeps_to_its_side_of_a_river),
        cmocka_unit_test(one_in_a_river_leaves_by_the_nearer_bank),
        cmocka_unit_test(a_sniper_keeps_its_tower_when_the_target_ducks),
        cmocka_unit_test(cover_behind_a_wall_is_not_near),
        cmocka_unit_test(four_spread_out_in_a_small_room),
        cmocka_unit_test(rays_stop_early_and_the_best_still_wins),
        cmocka_unit_test(the_weight_that_is_named_swaps_two_places),
        cmocka_unit_test(a_game_that_answers_late_gets_the_same_choice),
        cmocka_unit_test(fallbacks_run_when_nothing_passes),
        cmocka_unit_test(a_games_own_measure_outlasts_a_restore),
        cmocka_unit_test(a_lack_of_memory_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
