#include "path/flood.h"
#include "shards.h"
#include "support/check.h"
#include "support/test_host.h"

enum { TARGETS = 60, AREA = 2 };

typedef struct Survey {
    Spot from, spots[TARGETS];
    sortie_location targets[TARGETS];
    sortie_flood_request request;
    sortie_flood_answer answers[TARGETS];
} Survey;

static void run(Shards *shards, Survey *survey) {
    assert_ok(sortie_flood_run(shards->search, &survey->request, survey->answers, &error));
}

static void survey_from_anywhere(Shards *shards, const sortie_filter *filter, Survey *survey) {
    survey->from = shards_spot(shards);
    for (int target = 0; target < TARGETS; target++) {
        survey->spots[target] = shards_spot(shards);
        survey->targets[target] = survey->spots[target].location;
    }
    sortie_flood_request_init(&survey->request);
    survey->request.from = survey->from.location;
    survey->request.targets = survey->targets;
    survey->request.target_count = TARGETS;
    survey->request.filter = filter;
    run(shards, survey);
}

static void lengths_are_close_to_the_shortest(void **state) {
    (void)state;
    double total = 0, shortest_total = 0;
    for (uint32_t seed = 0; seed < (getenv("SORTIE_SOAK") ? 2000U : 24U); seed++) {
        Shards *shards = shards_open(NULL, seed);
        if (seed % 3 == 0)
            shards_add_links(shards);
        Survey survey;
        survey_from_anywhere(shards, NULL, &survey);
        shards_solve_from(shards, survey.from);
        for (int target = 0; target < TARGETS; target++) {
            double shortest = shards_distance_to(shards, survey.spots[target]);
            sortie_flood_answer answer = survey.answers[target];
            assert_int_equal(answer.outcome, isinf(shortest) ? SORTIE_UNREACHABLE : SORTIE_COMPLETE);
            if (isinf(shortest))
                continue;
            bool clear = shards_line_is_clear(shards, survey.from.inner, survey.spots[target].inner);
            assert_between(answer.length, shortest - 0.01, shortest * (clear ? 1 : 1.03) + 0.01);
            assert_near(answer.cost, answer.length, 0.001);
            total += answer.length;
            shortest_total += shortest;
        }
        shards_close(shards);
    }
    assert_between(total / shortest_total, 0.9999, 1.002);
}

static sortie_filter *make_filter(const sortie_map *map, float area_cost, float entry_cost) {
    sortie_filter_settings settings;
    sortie_filter_settings_init(&settings);
    settings.area_costs[AREA] = area_cost;
    settings.entry_costs[AREA] = entry_cost;
    sortie_filter *filter;
    assert_ok(sortie_filter_create(map, &settings, &filter, &error));
    return filter;
}

// A strip three tiles long, whose middle tile is a river.
static void pays_for_each_metre_and_once_for_entering(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[0]);
    stage.settings.as_is = true;
    stage_add_floor(&stage, 1, 1, 70, 20, 0);
    stage_bake(&stage);
    TileDraft river = {0};
    assert_true(srt_tile_to_draft(&stage.map->host, srt_map_tile_at(stage.map, 1, 0), &river));
    for (uint32_t index = 0; index < river.polygons.count; index++)
        river.polygons.items[index].areas = 1U << AREA;
    assert_ok(srt_map_commit(stage.map, &river, 1, &error));
    srt_tile_draft_release(&stage.map->host, &river);
    sortie_filter *filter = make_filter(stage.map, 3, 7);
    sortie_search *search;
    assert_ok(sortie_search_create(stage.map, &search, &error));
    FloodQuery query = {stage_ground(&stage, (Vec3){5, 0, 5}, 1), filter, INFINITY};
    assert_true(srt_flood_cover(search, &query));
    sortie_flood_answer across = srt_flood_measure(search, stage_ground(&stage, (Vec3){65, 0, 16}, 1));
    assert_near(across.length, 61, 0.001);
    assert_near(across.cost, 61 + 2 * 25.6 * 61 / 60 + 7, 0.001);
    assert_near(srt_flood_measure(search, stage_ground(&stage, (Vec3){30.6, 0, 5}, 1)).cost, 20.6 + 3 * 5 + 7, 0.001);
    query.max_cost = 10;
    assert_true(srt_flood_cover(search, &query));
    assert_true(srt_flood_face_count(search) > 0);
    for (uint32_t index = 0; index < srt_flood_face_count(search); index++)
        assert_int_equal(srt_flood_face(search, index).tile->x, 0);
    sortie_search_destroy(search);
    sortie_filter_destroy(filter);
    stage_close(&stage);
}

static void costs_agree_with_those_of_paths(void **state) {
    (void)state;
    double flooded = 0, walked = 0;
    for (uint32_t seed = 0; seed < 24; seed++) {
        Shards *shards = shards_open(NULL, seed);
        shards_add_links(shards);
        shards_paint(shards, AREA, false);
        sortie_filter *filter = make_filter(shards->stage.map, 4, 3);
        Survey survey;
        survey_from_anywhere(shards, filter, &survey);
        for (int target = 0; target < TARGETS; target++) {
            PathQuery query = {.from = srt_map_locate(shards->stage.map, survey.from.location, NULL),
                               .to = srt_map_locate(shards->stage.map, survey.targets[target], NULL),
                               .filter = filter,
                               .node_budget = UINT32_MAX};
            assert_true(srt_path_find(shards->search, &query));
            assert_int_equal(survey.answers[target].outcome, shards->search->path.outcome);
            flooded += survey.answers[target].outcome == SORTIE_COMPLETE ? survey.answers[target].cost : 0;
            walked += shards->search->path.cost;
        }
        sortie_filter_destroy(filter);
        shards_close(shards);
    }
    assert_between(flooded / walked, 0.95, 1.01);
}

static void targets_beyond_the_greatest_cost_are_out_of_budget(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 12; seed++) {
        Shards *shards = shards_open(NULL, seed);
        Survey survey;
        survey_from_anywhere(shards, NULL, &survey);
        Survey whole = survey;
        survey.request.max_cost = 20;
        run(shards, &survey);
        for (int target = 0; target < TARGETS; target++)
            if (whole.answers[target].cost <= 20)
                assert_near(survey.answers[target].cost, whole.answers[target].cost, 0.001);
            else if (whole.answers[target].outcome == SORTIE_COMPLETE)
                assert_int_equal(survey.answers[target].outcome, SORTIE_OUT_OF_BUDGET);
        shards_close(shards);
    }
}

static void stops_once_its_targets_are_settled(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[2]);
    stage.settings.as_is = true;
    stage_add_floor(&stage, -200, -200, 200, 200, 0);
    stage_add_floor(&stage, -2, -2, 2, 2, 10);
    stage_bake(&stage);
    sortie_filter *filter = make_filter(stage.map, 1, 0);
    sortie_search *search;
    assert_ok(sortie_search_create(stage.map, &search, &error));
    FloodQuery query = {stage_ground(&stage, (Vec3){0, 0, 0}, 1), filter, INFINITY};
    const Place targets[3] = {stage_ground(&stage, (Vec3){20, 0, 0}, 1), stage_ground(&stage, (Vec3){0, 10, 0}, 1)};
    sortie_flood_answer answers[3];
    assert_true(srt_flood_targets(search, &query, targets, 3, answers));
    assert_near(answers[0].length, 20, 0.001);
    assert_int_equal(answers[1].outcome, SORTIE_UNREACHABLE);
    assert_int_equal(answers[2].outcome, SORTIE_OFF_MESH);
    assert_in_range(srt_flood_face_count(search), 1, 20);
    sortie_search_destroy(search);
    sortie_filter_destroy(filter);
    stage_close(&stage);
}

static void refuses_bad_requests(void **state) {
    (void)state;
    Shards *shards = shards_open(NULL, 1);
    Survey survey;
    survey_from_anywhere(shards, NULL, &survey);
    sortie_flood_request *request = &survey.request;
    assert_fails(sortie_flood_run(shards->search, request, NULL, &error), SORTIE_ERROR_ARGUMENT, "answers");
    request->from = (sortie_location){.position = {900, 0, 0}};
    run(shards, &survey);
    assert_int_equal(survey.answers[0].outcome, SORTIE_OFF_MESH);
    survey.targets[5].position.x = NAN;
    assert_fails(sortie_flood_run(shards->search, request, survey.answers, &error), SORTIE_ERROR_ARGUMENT, "targets");
    request->max_cost = -1;
    assert_fails(sortie_flood_run(shards->search, request, survey.answers, &error), SORTIE_ERROR_ARGUMENT, "max_cost");
    shards_close(shards);
}

static sortie_status ask_everything(sortie_search *search, Survey *survey) {
    sortie_random_request pick;
    sortie_random_request_init(&pick);
    pick.centre = survey->from.location;
    sortie_location picked;
    sortie_path_request request;
    sortie_path_request_init(&request);
    request.from = survey->from.location;
    request.exact = true;
    sortie_path path;
    sortie_path_init(&path);
    sortie_status status = sortie_flood_run(search, &survey->request, survey->answers, NULL);
    for (int target = 0; status == SORTIE_OK && target < 8; target++) {
        request.to = survey->targets[target];
        status = sortie_path_find(search, &request, &path, NULL);
    }
    return status == SORTIE_OK ? sortie_search_pick_point(search, &pick, &picked, NULL) : status;
}

static void floods_picks_and_exact_paths_survive_each_failed_allocation(void **state) {
    (void)state;
    TestHost host;
    test_host_init(&host, 0);
    Shards *shards = shards_open(&host.host, 3);
    shards_add_links(shards);
    shards_paint(shards, AREA, false);
    Survey survey;
    survey_from_anywhere(shards, NULL, &survey);
    sortie_status status = SORTIE_ERROR_MEMORY;
    for (long spared = 0; status != SORTIE_OK; spared++) {
        sortie_search *search;
        assert_ok(sortie_search_create(shards->stage.map, &search, &error));
        host.fail_at = host.allocations + spared;
        status = ask_everything(search, &survey);
        assert_int_equal(status, host.allocations > host.fail_at ? SORTIE_ERROR_MEMORY : SORTIE_OK);
        host.fail_at = -1;
        assert_int_equal(ask_everything(search, &survey), SORTIE_OK);
        sortie_search_destroy(search);
    }
    shards_close(shards);
    assert_int_equal(host.live, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lengths_are_close_to_the_shortest),
        cmocka_unit_test(pays_for_each_metre_and_once_for_entering),
        cmocka_unit_test(costs_agree_with_those_of_paths),
        cmocka_unit_test(targets_beyond_the_greatest_cost_are_out_of_budget),
        cmocka_unit_test(stops_once_its_targets_are_settled),
        cmocka_unit_test(refuses_bad_requests),
        cmocka_unit_test(floods_picks_and_exact_paths_survive_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
