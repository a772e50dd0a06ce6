// Rare turns of events, which random calls reach only on some seeds.
#include "stress/game.h"

static Guard guard;

static int open_game(void **state) {
    guard_init(&guard, 0);
    *state = game_open(&guard, (GameSettings){.town.blocks = 2});
    return 0;
}

static int close_game(void **state) {
    game_close(*state);
    return guard.test.live != 0;
}

static void no_path_leads_from_a_target_off_the_mesh(void **state) {
    Game *game = *state;
    DECLARE(source, source);
    source.kind = SORTIE_SOURCE_GRID;
    sortie_test test;
    sortie_test_init(&test, SORTIE_MEASURE_PATH_LENGTH);
    test.anchor = SORTIE_ANCHOR_TARGET;
    DECLARE(query, query);
    strcpy(query.name, "near");
    query.sources = &source;
    query.tests = &test;
    query.source_count = query.test_count = 1;
    assert_ok(sortie_query_define(game->world, &query, &error));
    DECLARE(query_request, request);
    DECLARE(choice, choice);
    request.query = query.name;
    request.target_given = true;
    request.target_position = (Vec3){500, 0, 0};
    assert_ok(sortie_agent_add(game->world, NULL, (Vec3){-3, 0, 1}, &request.agent, &error));
    assert_ok(sortie_query_run(game->world, &request, &choice, &error));
    assert_true(choice.candidate_count > 0);
    assert_int_equal(choice.outcome, SORTIE_UNREACHABLE);
}

static void a_paused_search_keeps_its_filter(void **state) {
    Game *game = *state;
    DECLARE(filter_settings, costs);
    costs.forbidden_link_kinds = UINT32_MAX;
    sortie_filter *filter;
    sortie_search *search;
    assert_ok(sortie_filter_create(game->map, &costs, &filter, &error));
    assert_ok(sortie_search_create(game->map, &search, &error));
    DECLARE(path_request, request);
    DECLARE(path, path);
    request.from.position = (Vec3){-2, 0, 20};
    request.to.position = (Vec3){2, 0, 20};
    request.filter = filter;
    request.node_budget = 1;
    assert_ok(sortie_path_find(search, &request, &path, &error));
    assert_int_equal(path.outcome, SORTIE_OUT_OF_BUDGET);
    long blocks = guard.test.live;
    sortie_filter_destroy(filter);
    assert_int_equal(guard.test.live, blocks);
    assert_ok(sortie_path_resume(search, UINT32_MAX, &path, &error));
    assert_between(path.length, 80, 90); // by the bridge
    sortie_search_destroy(search);
}

static sortie_shape add_block(Game *game, double height) {
    DECLARE(placement, placement);
    placement.position = (Vec3){-16, height / 2, 18};
    sortie_shape shape;
    assert_ok(sortie_geometry_add_box(game->geometry, (Vec3){3, height, 3}, &placement, &shape, &error));
    return shape;
}

static uint32_t count_links(const Game *game) {
    DECLARE(map_info, info);
    assert_ok(sortie_map_get_info(game->map, &info, &error));
    return info.link_count;
}

static Game *load_facts_elsewhere(const Game *game) {
    SavedGame saved = game_save(game, sortie_world_save_facts);
    Game *restored = game_open(&guard, game->settings);
    game_load(restored, &saved);
    free(saved.snapshot.data);
    return restored;
}

static void facts_do_not_bring_back_the_links_of_what_has_just_gone(void **state) {
    Game *game = *state;
    uint32_t without = count_links(game);
    sortie_shape block = add_block(game, 1.4);
    assert_ok(sortie_map_update(game->map, NULL, &error));
    assert_true(count_links(game) > without);
    assert_ok(sortie_geometry_remove(game->geometry, block, &error));
    Game *restored = load_facts_elsewhere(game);
    assert_int_equal(count_links(restored), without);
    game_close(restored);
}

static void facts_load_though_a_tile_cannot_be_built(void **state) {
    Game *game = *state;
    add_block(game, 1e5);
    Game *restored = load_facts_elsewhere(game);
    uint32_t faults = 0;
    for (int step = 0; step < 20; step++)
        faults += sortie_world_step(restored->world, 0.1, NULL) == SORTIE_ERROR_LIMIT;
    assert_int_equal(faults, 1);
    game_close(restored);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, open_game, close_game)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(no_path_leads_from_a_target_off_the_mesh),
        TEST(a_paused_search_keeps_its_filter),
        TEST(facts_do_not_bring_back_the_links_of_what_has_just_gone),
        TEST(facts_load_though_a_tile_cannot_be_built),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
