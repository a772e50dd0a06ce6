// Calls that change or take away, in the middle of play, what the game had set up.
#include "game.h"
#include "hero.h"
#include "hiding.h"
#include "support/check.h"

static int open_game(void **state) {
    static Game game;
    game_open(&game, true);
    *state = &game;
    return 0;
}

static int close_game(void **state) {
    game_close(*state);
    return 0;
}

static sortie_region make_square(sortie_vec3 centre, double side) {
    return (sortie_region){.form = SORTIE_REGION_BOX, .centre = centre, .size = {side, 4, side}};
}

static Hero *add_harmless_hero(Game *game) {
    Hero *hero = hero_add(game);
    hero->holds_fire = hero->stands_still = true;
    return hero;
}

static void an_agent_takes_new_settings_in_its_stride(void **state) {
    Game *game = *state;
    const Npc *npc = game_add_npc(game, (sortie_vec3){-28, 0, -17});
    game_send(game, npc, (sortie_vec3){-2, 0, -17});
    game_play(game, 2);
    sortie_agent_settings settings;
    sortie_agent_settings_init(&settings);
    assert_ok(sortie_agent_get_settings(game->world, npc->agent, &settings, &error));
    assert_int_equal(settings.terrain.id, game->terrain.id);
    assert_near(npc->capsule.velocity.x, (double)settings.speed, 0.05);

    settings.speed = 1;
    assert_ok(sortie_agent_set_settings(game->world, npc->agent, &settings, &error));
    settings.speed = -1;
    assert_fails(sortie_agent_set_settings(game->world, npc->agent, &settings, &error), SORTIE_ERROR_ARGUMENT, "speed");
    assert_ok(sortie_agent_get_settings(game->world, npc->agent, &settings, &error));
    assert_true(settings.speed == 1);
    game_play(game, 2);
    assert_near(npc->capsule.velocity.x, 1, 0.05);
    assert_int_equal(game->state.tally.events[SORTIE_EVENT_REPATH], 1);
}

static void a_fighter_that_is_removed_stops_shooting_and_takes_goals(void **state) {
    static const sortie_vec3 away = {4, 0, 10};
    Game *game = *state;
    add_harmless_hero(game);
    const Npc *npc = game_add_fighter(game, (sortie_vec3){18, 0, -12}, NULL);
    while (game->state.tally.shots == 0 && game->state.time < 10)
        game_play_frame(game);
    assert_ok(sortie_fighter_remove(game->world, npc->agent, &error));
    assert_fails(sortie_fighter_remove(game->world, npc->agent, &error), SORTIE_ERROR_STATE, "no fighter");
    game_send(game, npc, away);
    game_play(game, 12);
    assert_int_equal(game->state.tally.shots, 1);
    assert_between(physics_distance(npc->capsule.position, away), 0, 0.5);
}

static sortie_hard_point add_hard_point(Game *game, sortie_encounter encounter) {
    sortie_hard_point_settings settings;
    sortie_hard_point_settings_init(&settings);
    settings.least = 1;
    settings.encounter = encounter;
    settings.region = make_square((sortie_vec3){17, 0, -14}, 8);
    sortie_hard_point point;
    assert_ok(sortie_hard_point_add(game->world, &settings, &point, &error));
    return point;
}

static const Npc *add_defender(Game *game, sortie_encounter encounter, sortie_hard_point point) {
    sortie_fighter_settings settings;
    sortie_fighter_settings_init(&settings);
    settings.encounter = encounter;
    const Npc *npc = game_add_fighter(game, (sortie_vec3){18, 0, -12}, &settings);
    game_play(game, 3);
    assert_int_equal(game_get_fighter(game, npc).hard_point.id, point.id);
    return npc;
}

static void assert_comes_to_engage(Game *game, const Npc *npc) {
    game_play(game, 4);
    sortie_fighter_state fighter = game_get_fighter(game, npc);
    assert_int_equal(fighter.role, SORTIE_ROLE_ENGAGER);
    assert_int_equal(fighter.hard_point.id, 0);
}

static void a_hard_point_that_is_removed_frees_its_defender(void **state) {
    Game *game = *state;
    add_harmless_hero(game);
    sortie_hard_point point = add_hard_point(game, (sortie_encounter){0});
    const Npc *npc = add_defender(game, (sortie_encounter){0}, point);
    assert_ok(sortie_hard_point_remove(game->world, point, &error));
    assert_fails(sortie_hard_point_remove(game->world, point, &error), SORTIE_ERROR_STALE_HANDLE, "hard point");
    assert_comes_to_engage(game, npc);
}

static sortie_loop add_loop(Game *game, sortie_encounter encounter) {
    static const sortie_vec3 points[] = {{-26, 0, -16}, {-26, 0, 16}, {-4, 0, 16}, {-4, 0, -16}};
    sortie_loop_settings settings;
    sortie_loop_settings_init(&settings);
    settings.points = points;
    settings.point_count = 4;
    settings.encounter = encounter;
    sortie_loop loop;
    assert_ok(sortie_loop_add(game->world, &settings, &loop, &error));
    return loop;
}

static void an_encounter_takes_its_markup_with_it_and_leaves_its_fighters(void **state) {
    Game *game = *state;
    add_harmless_hero(game);
    sortie_encounter encounter;
    assert_ok(sortie_encounter_add(game->world, NULL, &encounter, &error));
    sortie_hard_point point = add_hard_point(game, encounter);
    sortie_loop loop = add_loop(game, encounter);
    const Npc *npc = add_defender(game, encounter, point);

    assert_ok(sortie_encounter_remove(game->world, encounter, &error));
    assert_fails(sortie_encounter_remove(game->world, encounter, &error), SORTIE_ERROR_STALE_HANDLE, "encounter");
    assert_fails(sortie_encounter_remove(game->world, (sortie_encounter){0}, &error), SORTIE_ERROR_ARGUMENT, "own");
    assert_fails(sortie_hard_point_remove(game->world, point, &error), SORTIE_ERROR_STALE_HANDLE, "hard point");
    assert_fails(sortie_loop_remove(game->world, loop, &error), SORTIE_ERROR_STALE_HANDLE, "loop");
    assert_comes_to_engage(game, npc);
}

static void a_search_goes_on_when_its_loop_is_removed(void **state) {
    Game *game = *state;
    Hero *hero = add_harmless_hero(game);
    sortie_loop loop = add_loop(game, (sortie_encounter){0});
    const Npc *npc = game_add_fighter(game, (sortie_vec3){18, 0, -12}, NULL);
    game_play(game, 3);
    hero->capsule.position = (sortie_vec3){-11, 0, 10}; // inside a pillar, where nobody finds him
    while (game_get_fighter(game, npc).role != SORTIE_ROLE_SEARCHER && game->state.time < 30)
        game_play_frame(game);
    game_play(game, 3);

    assert_ok(sortie_loop_remove(game->world, loop, &error));
    assert_fails(sortie_loop_remove(game->world, loop, &error), SORTIE_ERROR_STALE_HANDLE, "loop");
    double walked = 0;
    for (int second = 0; second < 20; second++) {
        sortie_vec3 before = npc->capsule.position;
        game_play(game, 1);
        walked += physics_distance(before, npc->capsule.position);
    }
    assert_int_equal(game_get_fighter(game, npc).role, SORTIE_ROLE_SEARCHER);
    assert_between(walked, 10, INFINITY);
}

static double find_foremost(const Game *game) {
    double foremost = -INFINITY;
    for (uint32_t i = 0; i < game->state.npc_count; i++)
        foremost = fmax(foremost, game->state.npcs[i].capsule.position.x);
    return foremost;
}

static void a_squad_leaves_its_zone_once_that_is_removed(void **state) {
    Game *game = *state;
    add_harmless_hero(game);
    sortie_holding_settings zone;
    sortie_holding_settings_init(&zone);
    zone.binding = 1;
    zone.region = make_square((sortie_vec3){-14, 0, 0}, 20);
    sortie_holding holding;
    assert_ok(sortie_holding_add(game->world, &zone, &holding, &error));
    sortie_fighter_settings settings;
    sortie_fighter_settings_init(&settings);
    settings.joins_squads = true;
    settings.facing.x = 1;
    for (int i = 0; i < 6; i++)
        game_add_fighter(game, (sortie_vec3){-12, 0, i - 2}, &settings);
    game_play(game, 25);
    assert_between(find_foremost(game), -24, -3);

    assert_ok(sortie_holding_remove(game->world, holding, &error));
    assert_fails(sortie_holding_remove(game->world, holding, &error), SORTIE_ERROR_STALE_HANDLE, "holding");
    game_play(game, 25);
    assert_between(find_foremost(game), 0, 30);
}

static sortie_agent get_captor(const Game *game, const Npc *npc) {
    sortie_companion_state companion;
    sortie_companion_state_init(&companion);
    assert_ok(sortie_companion_get_state(game->world, npc->agent, &companion, &error));
    return companion.captor;
}

static void a_companion_who_is_rescued_has_her_respite(void **state) {
    Game *game = *state;
    sortie_companion_settings settings;
    sortie_companion_settings_init(&settings);
    settings.player = add_harmless_hero(game)->player;
    settings.mode = SORTIE_COMPANION_FOLLOWS;
    settings.is_discreet = false;
    const Npc *cargo = game_add_npc(game, (sortie_vec3){18, 0, -2});
    assert_ok(sortie_companion_add(game->world, cargo->agent, &settings, &error));
    sortie_fighter_settings chaser;
    sortie_fighter_settings_init(&chaser);
    assert_ok(sortie_type_get_built_in("chaser", &chaser.type, &error));
    const Npc *hunter = game_add_fighter(game, (sortie_vec3){18, 0, -14}, &chaser);
    while (!get_captor(game, cargo).id && game->state.time < 20)
        game_play_frame(game);
    assert_int_equal(get_captor(game, cargo).id, hunter->agent.id);

    assert_fails(sortie_companion_rescue(game->world, hunter->agent, &error), SORTIE_ERROR_STATE, "companion");
    assert_ok(sortie_companion_rescue(game->world, cargo->agent, &error));
    assert_int_equal(get_captor(game, cargo).id, 0);
    game_play(game, (double)settings.respite - 0.5);
    assert_int_equal(game->state.tally.events[SORTIE_EVENT_SEIZED], 1);
}

// Each NPC gets a threat that is new, and unlike the others'.
static uint64_t count_casts_after_a_scare(Game *game, double x) {
    for (uint32_t i = 0; i < game->state.npc_count; i++)
        hiding_fear(game, &game->state.npcs[i], (sortie_vec3){x, 1.6, 2.0 * i});
    uint64_t before = sortie_casts_get_count(game->world);
    game_play_frame(game);
    uint64_t casts = sortie_casts_get_count(game->world) - before;
    game_play(game, 1);
    return casts;
}

static void a_smaller_budget_for_cover_casts_fewer_rays(void **state) {
    Game *game = *state;
    for (int i = 0; i < 8; i++)
        game_add_npc(game, (sortie_vec3){10, 0, i});
    count_casts_after_a_scare(game, 28); // which generates the posts
    uint64_t by_default = count_casts_after_a_scare(game, 2);
    sortie_cover_settings settings;
    sortie_cover_settings_init(&settings);
    settings.check_budget = settings.checks_per_agent = 1;
    assert_ok(sortie_cover_configure(game->world, &settings, &error));
    settings.threat_drift = -1;
    assert_fails(sortie_cover_configure(game->world, &settings, &error), SORTIE_ERROR_ARGUMENT, "threat_drift");
    assert_in_range(count_casts_after_a_scare(game, 28), 1, by_default / 2);
}

static void count_post(void *user, const sortie_post *post) {
    ((uint32_t *)user)[post->kind]++;
}

static uint32_t count_posts(Game *game, sortie_bounds bounds, sortie_post_kind kind) {
    sortie_outcome outcome = SORTIE_PENDING;
    for (int frame = 0; frame < 100 && outcome == SORTIE_PENDING; frame++) {
        game_play_frame(game);
        assert_ok(sortie_posts_generate(game->world, game->terrain, &bounds, &outcome, &error));
    }
    assert_int_equal(outcome, SORTIE_COMPLETE);
    uint32_t counts[SORTIE_POST_KIND_COUNT] = {0};
    assert_ok(sortie_posts_visit(game->world, game->terrain, &bounds, count_post, counts, &error));
    return counts[kind];
}

static void posts_are_made_anew_at_another_spacing(void **state) {
    static const sortie_bounds yard = {{1, -1, 1}, {25, 1, 19}};
    Game *game = *state;
    double sparse = count_posts(game, yard, SORTIE_POST_OPEN);
    sortie_post_settings settings;
    sortie_post_settings_init(&settings);
    settings.open_spacing /= 2;
    assert_ok(sortie_posts_configure(game->world, &settings, &error));
    settings.open_spacing = 0;
    assert_fails(sortie_posts_configure(game->world, &settings, &error), SORTIE_ERROR_ARGUMENT, "open_spacing");
    assert_between(count_posts(game, yard, SORTIE_POST_OPEN) / sparse, 3, 5);
}

// The map has the door shut all along, as for a force field that later turns opaque.
static void posts_follow_the_physics_when_told_to(void **state) {
    static const sortie_bounds by_the_door = {{-2, -1, -1}, {2, 1, 1}};
    Game *game = *state;
    game_shut_door(game, true);
    game->physics.door_shut = false;
    assert_int_equal(count_posts(game, by_the_door, SORTIE_POST_COVER), 0);
    game->physics.door_shut = true;
    assert_int_equal(count_posts(game, by_the_door, SORTIE_POST_COVER), 0);
    assert_ok(sortie_posts_refresh(game->world, by_the_door, &error));
    assert_true(count_posts(game, by_the_door, SORTIE_POST_COVER) >= 2);
}

static sortie_frame profile_a_frame(Game *game) {
    game_play_frame(game);
    sortie_frame frame;
    sortie_frame_init(&frame);
    assert_ok(sortie_profile_get_frame(game->world, &frame, &error));
    return frame;
}

static void the_games_own_request_counts_with_the_next_step(void **state) {
    Game *game = *state;
    sortie_request request;
    sortie_request_init(&request);
    request.kind = SORTIE_REQUEST_PATH;
    request.nodes = 42;
    assert_ok(sortie_profile_add_request(game->world, &request, &error)); // lost, as nobody is counting yet
    sortie_profile_settings settings;
    sortie_profile_settings_init(&settings);
    assert_ok(sortie_profile_configure(game->world, &settings, &error));
    assert_ok(sortie_profile_add_request(game->world, &request, &error));
    request.kind = SORTIE_REQUEST_KIND_COUNT;
    assert_fails(sortie_profile_add_request(game->world, &request, &error), SORTIE_ERROR_ARGUMENT, "request.kind");

    sortie_frame frame = profile_a_frame(game);
    assert_int_equal(frame.request_count, 1);
    assert_int_equal(frame.kind_counts[SORTIE_REQUEST_PATH], 1);
    assert_int_equal(frame.requests[0].nodes, 42);
    assert_int_equal(profile_a_frame(game).request_count, 0);
}

#define GAME_TEST(name) cmocka_unit_test_setup_teardown(name, open_game, close_game)

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(an_agent_takes_new_settings_in_its_stride),
        GAME_TEST(a_fighter_that_is_removed_stops_shooting_and_takes_goals),
        GAME_TEST(a_hard_point_that_is_removed_frees_its_defender),
        GAME_TEST(an_encounter_takes_its_markup_with_it_and_leaves_its_fighters),
        GAME_TEST(a_search_goes_on_when_its_loop_is_removed),
        GAME_TEST(a_squad_leaves_its_zone_once_that_is_removed),
        GAME_TEST(a_companion_who_is_rescued_has_her_respite),
        GAME_TEST(a_smaller_budget_for_cover_casts_fewer_rays),
        GAME_TEST(posts_are_made_anew_at_another_spacing),
        GAME_TEST(posts_follow_the_physics_when_told_to),
        GAME_TEST(the_games_own_request_counts_with_the_next_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
