// What a customer would check first: paths alone, cover alone, a squad, a save game, and what the host is asked for.
#include "game.h"
#include "hero.h"
#include "hiding.h"
#include "level.h"
#include "support/check.h"

enum { SQUAD_SIZE = 6 };
static const sortie_vec3 WEST_END = {-25, 0, 0};

static double measure_way_to_stage(const Game *game) {
    sortie_path_request request;
    sortie_path_request_init(&request);
    request.from.position = WEST_END;
    request.to.position = LEVEL_ON_STAGE;
    sortie_path path;
    sortie_path_init(&path);
    sortie_search *search;
    assert_ok(sortie_search_create(game->map, &search, &error));
    assert_ok(sortie_path_find(search, &request, &path, &error));
    sortie_search_destroy(search);
    assert_int_equal(path.outcome, SORTIE_COMPLETE);
    return path.length;
}

static void a_path_goes_round_a_door_that_has_shut(void **state) {
    (void)state;
    Game game;
    game_open(&game, true);
    double open = measure_way_to_stage(&game);
    assert_between(open, physics_distance(WEST_END, LEVEL_ON_STAGE), 59);
    game_shut_door(&game, true);
    assert_ok(sortie_map_update(game.map, NULL, &error));
    assert_between(measure_way_to_stage(&game) - open, 12, 18);
    game_close(&game);
}

static void a_walker_turns_from_the_closing_door_and_jumps_to_the_stage(void **state) {
    (void)state;
    Game game;
    game_open(&game, true);
    const Npc *walker = game_add_npc(&game, WEST_END);
    game_send(&game, walker, LEVEL_ON_STAGE);
    game_play(&game, 5);
    game_shut_door(&game, true);
    game_play(&game, 22);

    const Tally *tally = &game.state.tally;
    assert_int_equal(walker->activity, SORTIE_AGENT_ARRIVED);
    assert_between(physics_distance(walker->capsule.position, LEVEL_ON_STAGE), 0, 0.5);
    assert_int_equal(tally->jumps, 1);
    assert_int_equal(tally->events[SORTIE_EVENT_REPATH], 2);
    assert_int_equal(tally->last_reasons[SORTIE_EVENT_REPATH], SORTIE_REASON_MAP_CHANGED);
    assert_int_equal(tally->events[SORTIE_EVENT_STUCK] + tally->events[SORTIE_EVENT_OFF_MESH], 0);
    game_close(&game);
}

static void cover_hides_until_the_threat_comes_round_it(void **state) {
    (void)state;
    static const sortie_vec3 before = {26, 1.6, 0}, behind = {2, 1.6, 0};
    Game game;
    game_open(&game, true);
    const Npc *hider = game_add_npc(&game, (sortie_vec3){10, 0, 0});
    hiding_fear(&game, hider, before);
    game_play(&game, 0.5);
    sortie_cover cover = hiding_find_cover(&game, hider);
    assert_int_equal(cover.outcome, SORTIE_COMPLETE);
    assert_false(physics_line_is_blocked(&game.physics, cover.verdict.muzzle, before));

    sortie_bool granted;
    assert_ok(sortie_cover_claim(game.world, hider->agent, cover.post.id, 0, &granted, &error));
    assert_true(granted);
    game_send(&game, hider, cover.post.location.position);
    game_play(&game, 5);
    assert_true(physics_line_is_blocked(&game.physics, before, physics_above(hider->capsule.position, 0.9)));
    assert_int_equal(game.state.tally.events[SORTIE_EVENT_COVER_LOST], 0);

    hiding_fear(&game, hider, behind);
    game_play(&game, 0.5);
    assert_int_equal(game.state.tally.last_reasons[SORTIE_EVENT_COVER_LOST], SORTIE_REASON_EXPOSED);
    game_close(&game);
}

static void open_fight(Game *game, bool with_jobs) {
    game_open(game, with_jobs);
    hero_add(game);
    sortie_fighter_settings settings;
    sortie_fighter_settings_init(&settings);
    settings.joins_squads = true;
    settings.facing = (sortie_vec3){1, 0, 0};
    for (int i = 0; i < SQUAD_SIZE; i++)
        game_add_fighter(game, (sortie_vec3){-12 - i % 2 * 1.5, 0, i - 2}, &settings);
}

static void a_squad_fights_on_through_its_losses(void **state) {
    (void)state;
    Game game;
    open_fight(&game, true);
    const Tally *tally = &game.state.tally;
    while (tally->deaths == 0 && game.state.time < 60)
        game_play_frame(&game);
    assert_int_equal(tally->deaths, 1);
    uint32_t shots_before = tally->shots;
    game_play(&game, 40);

    assert_true(tally->events[SORTIE_EVENT_SPOTTED] >= SQUAD_SIZE);
    assert_between(tally->shots - shots_before, 40, INFINITY);
    assert_between(tally->blocked_shots, 0, 0.05 * tally->shots);
    assert_true(tally->hits > 0 && tally->reloads > 0);
    assert_int_equal(tally->events[SORTIE_EVENT_STUCK], 0);
    game_close(&game);
}

// Enough walkers that their steering is worth jobs. Each paces to and fro on a line of its own, in the west yard.
static void add_strollers(Game *game, int count) {
    for (int i = 0; i < count; i++) {
        int row = i / 8, column = i % 8;
        sortie_routine_task tasks[2];
        for (int end = 0; end < 2; end++) {
            sortie_routine_task_init(&tasks[end]);
            tasks[end].position = (sortie_vec3){-28 + 3 * column + 2.5 * end, 0, -19 + 2.2 * row};
        }
        sortie_routine routine;
        sortie_routine_init(&routine);
        routine.tasks = tasks;
        routine.task_count = 2;
        assert_ok(
            sortie_agent_set_routine(game->world, game_add_npc(game, tasks[0].position)->agent, &routine, &error));
    }
}

// The new shape lies overhead, where the game's physics need not know of it, and has tiles rebuilt over some steps.
static uint64_t play_busy_fight(bool with_jobs) {
    Game game;
    open_fight(&game, with_jobs);
    add_strollers(&game, GAME_MAX_NPCS - SQUAD_SIZE);
    game_play(&game, 3);
    sortie_placement overhead;
    sortie_placement_init(&overhead);
    overhead.position.y = 6;
    assert_ok(
        sortie_geometry_add_box(sortie_map_get_geometry(game.map), (sortie_vec3){4, 1, 4}, &overhead, NULL, &error));
    game_shut_door(&game, true);
    game_play(&game, 3);
    assert_int_equal(game.engine.batches_submitted > 100, with_jobs);
    uint64_t hash = game_get_hash(&game);
    game_close(&game);
    return hash;
}

static void jobs_that_run_late_and_backwards_change_nothing(void **state) {
    (void)state;
    assert_int_equal(play_busy_fight(true), play_busy_fight(false));
}

static uint64_t play_on(Game *game) {
    game_play(game, 10);
    return game_get_hash(game);
}

static void a_save_game_goes_on_as_the_fight_did(void **state) {
    (void)state;
    Game game;
    open_fight(&game, true);
    game_play(&game, 12);
    game_shut_door(&game, true);
    SaveGame save = game_save(&game);
    uint64_t at_save = game_get_hash(&game), later = play_on(&game);
    assert_int_not_equal(at_save, later);

    game_load(&game, &save);
    assert_int_equal(play_on(&game), later);
    game_close(&game);

    game_open(&game, false);
    game_load(&game, &save);
    assert_int_equal(play_on(&game), later);
    game_close(&game);
    free(save.snapshot);
}

static void a_warmed_up_step_allocates_nothing(void **state) {
    (void)state;
    Game game;
    game_open(&game, true);
    add_strollers(&game, 16);
    hiding_fear(&game, game_add_npc(&game, (sortie_vec3){10, 0, 0}), (sortie_vec3){26, 1.6, 0});
    game_play(&game, 20);
    uint64_t allocations = game.engine.allocations, casts = sortie_casts_get_count(game.world);
    uint32_t repaths = game.state.tally.events[SORTIE_EVENT_REPATH];
    game_play(&game, 20);
    assert_true(sortie_casts_get_count(game.world) > casts && game.state.tally.events[SORTIE_EVENT_REPATH] > repaths);
    assert_int_equal(game.engine.allocations, allocations);
    game_close(&game);
}

// A fight never repeats itself, so now and then it reaches new ground, or needs a longer path than any before.
static void a_long_fight_allocates_in_few_steps(void **state) {
    enum { STEPS = 2000 };
    (void)state;
    Game game;
    open_fight(&game, true);
    game.state.hero.holds_fire = true;
    game_play(&game, 60);
    uint32_t shots = game.state.tally.shots, allocating = 0;
    for (int step = 0; step < STEPS; step++) {
        uint64_t before = game.engine.allocations;
        game_play_frame(&game);
        allocating += game.engine.allocations > before;
    }
    assert_true(game.state.tally.shots > shots);
    assert_in_range(allocating, 0, STEPS / 100);
    game_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_goes_round_a_door_that_has_shut),
        cmocka_unit_test(a_walker_turns_from_the_closing_door_and_jumps_to_the_stage),
        cmocka_unit_test(cover_hides_until_the_threat_comes_round_it),
        cmocka_unit_test(a_squad_fights_on_through_its_losses),
        cmocka_unit_test(jobs_that_run_late_and_backwards_change_nothing),
        cmocka_unit_test(a_save_game_goes_on_as_the_fight_did),
        cmocka_unit_test(a_warmed_up_step_allocates_nothing),
        cmocka_unit_test(a_long_fight_allocates_in_few_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
