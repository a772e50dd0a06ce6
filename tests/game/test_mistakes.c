// A newcomer's mistakes: each is either harmless, or told by name.
#include "game.h"
#include "hero.h"
#include "level.h"
#include "support/check.h"

static const sortie_vec3 BY_THE_JUMP = {18, 0, -16};

static void a_struct_of_the_wrong_size_says_why(void **state) {
    (void)state;
    sortie_world *world;
    sortie_world_settings settings = {0};
    assert_fails(sortie_world_create(NULL, &settings, &world, &error), SORTIE_ERROR_ARGUMENT,
                 "settings was not filled by its init");
    memset(&settings, 0xCC, sizeof settings);
    assert_fails(sortie_world_create(NULL, &settings, &world, &error), SORTIE_ERROR_ARGUMENT,
                 "settings was not filled by its init");
    sortie_world_settings_init(&settings);
    settings.size += 8;
    assert_fails(sortie_world_create(NULL, &settings, &world, &error), SORTIE_ERROR_ARGUMENT,
                 "built against newer headers");
}

static void an_event_that_missed_its_init_is_filled_all_the_same(void **state) {
    (void)state;
    Game game;
    game_open(&game, true);
    const Npc *npc = game_add_npc(&game, BY_THE_JUMP);
    game_send(&game, npc, (sortie_vec3){10, 0, 0});
    assert_ok(sortie_world_step(game.world, 0.02, &error));
    sortie_event event = {0};
    assert_false(sortie_world_poll_event(game.world, NULL));
    assert_true(sortie_world_poll_event(game.world, &event));
    assert_int_equal(event.size, sizeof event);
    assert_int_equal(event.agent.id, npc->agent.id);
    game_close(&game);
}

static void a_floor_that_is_wound_the_wrong_way_is_explained(void **state) {
    (void)state;
    sortie_mesh mesh;
    sortie_mesh_init(&mesh);
    mesh.vertices = (const float[]){0, 0, 0, 20, 0, 0, 0, 0, 20};
    mesh.vertex_count = 3;
    mesh.indices = (const uint32_t[]){0, 1, 2};
    mesh.triangle_count = 1;
    sortie_geometry *geometry;
    sortie_map *map;
    assert_ok(sortie_geometry_create(NULL, &geometry, &error));
    assert_ok(sortie_geometry_add_mesh(geometry, &mesh, NULL, NULL, &error));
    assert_ok(sortie_map_bake(geometry, NULL, &map, &error));
    sortie_spot spot;
    sortie_spot_init(&spot);
    assert_ok(sortie_map_explain(map, (sortie_vec3){5, 0, 5}, &spot, &error));
    assert_string_equal(sortie_spot_reason_get_name(spot.reason), "facing_down");
    sortie_map_destroy(map);
    sortie_geometry_destroy(geometry);
}

static void a_world_goes_on_after_its_map_and_geometry_are_destroyed(void **state) {
    (void)state;
    Game game;
    game_open(&game, true);
    sortie_geometry_destroy(sortie_map_get_geometry(game.map));
    sortie_map_destroy(game.map);
    game.map = NULL;
    const Npc *npc = game_add_npc(&game, BY_THE_JUMP);
    game_send(&game, npc, (sortie_vec3){15, 0, -10});
    game_play(&game, 4);
    assert_int_equal(npc->activity, SORTIE_AGENT_ARRIVED);
    game_close(&game);
}

// Each in turn is the last to go.
static void searches_and_filters_may_outlast_their_map(void **state) {
    (void)state;
    for (int last = 0; last < 4; last++) {
        Game game;
        game_open(&game, true);
        sortie_search *search = NULL;
        sortie_filter *filter = NULL;
        sortie_flight_search *flight_search = NULL;
        sortie_graph_search *graph_search = NULL;
        if (last == 0) {
            assert_ok(sortie_search_create(game.map, &search, &error));
        } else if (last == 1) {
            assert_ok(sortie_filter_create(game.map, NULL, &filter, &error));
        } else if (last == 2) {
            assert_ok(sortie_flight_bake(game.map, NULL, &error));
            assert_ok(sortie_flight_search_create(game.map, &flight_search, &error));
        } else {
            assert_ok(sortie_map_bake_coarse_graph(game.map, &error));
            assert_ok(sortie_graph_search_create(sortie_map_get_coarse_graph(game.map), &graph_search, &error));
        }
        sortie_map_destroy(game.map);
        sortie_world_destroy(game.world);
        sortie_search_destroy(search);
        sortie_filter_destroy(filter);
        sortie_flight_search_destroy(flight_search);
        sortie_graph_search_destroy(graph_search);
        assert_int_equal(game.engine.live_blocks, 0);
    }
}

static void assert_stuck_once(const Game *game, const char *reason) {
    assert_int_equal(game->state.tally.events[SORTIE_EVENT_STUCK], 1);
    assert_string_equal(sortie_reason_get_name(game->state.tally.last_reasons[SORTIE_EVENT_STUCK]), reason);
}

static void a_body_that_is_never_reported_is_told_of(void **state) {
    (void)state;
    Game game;
    game_open(&game, true);
    Npc *npc = game_add_npc(&game, BY_THE_JUMP);
    npc->is_unreported = true;
    game_send(&game, npc, LEVEL_ON_STAGE);
    game_play(&game, 6);
    assert_stuck_once(&game, "not_moved");
    game_close(&game);
}

static void a_jump_that_is_not_accepted_is_told_of_and_stays_on_offer(void **state) {
    (void)state;
    Game game;
    game_open(&game, true);
    Npc *npc = game_add_npc(&game, BY_THE_JUMP);
    npc->ignores_actions = true;
    game_send(&game, npc, LEVEL_ON_STAGE);
    game_play(&game, 15);
    assert_stuck_once(&game, "not_accepted");
    npc->ignores_actions = false;
    game_play(&game, 5);
    assert_int_equal(npc->activity, SORTIE_AGENT_ARRIVED);
    assert_stuck_once(&game, "not_accepted");
    game_close(&game);
}

// Everyone else enlists, which moves the fighters in memory, and the one who runs the skill leaves.
static void call_up_and_desert(void *user, const sortie_skill_call *call) {
    const GameState *state = user;
    for (uint32_t i = 1; i < state->npc_count; i++)
        assert_ok(sortie_fighter_add(call->world, state->npcs[i].agent, NULL, &error));
    assert_ok(sortie_fighter_remove(call->world, call->agent, &error));
}

static void a_skill_may_add_and_remove_fighters(void **state) {
    (void)state;
    Game game;
    game_open(&game, true);
    sortie_skill skill;
    sortie_skill_init(&skill);
    strcpy(skill.name, "desert");
    skill.is_role = true;
    skill.run = call_up_and_desert;
    skill.user = &game.state;
    assert_ok(sortie_skill_register(game.world, &skill, &error));
    const Npc *deserter = game_add_fighter(&game, BY_THE_JUMP, NULL), *recruit = NULL;
    assert_ok(sortie_fighter_set_role(game.world, deserter->agent, skill.name, &error));
    for (int i = 0; i < 40; i++)
        recruit = game_add_npc(&game, (sortie_vec3){i - 28, 0, 16});
    game_play(&game, 0.5);
    assert_string_equal(game_get_fighter(&game, recruit).skill, "patrol");
    assert_fails(sortie_fighter_remove(game.world, deserter->agent, &error), SORTIE_ERROR_STATE, "no fighter");
    game_close(&game);
}

// As a game does while a door swings. The line of sight runs through the change.
static void telling_of_a_change_in_every_frame_blinds_nobody(void **state) {
    (void)state;
    Game game;
    game_open(&game, true);
    hero_add(&game)->holds_fire = true;
    game_add_fighter(&game, (sortie_vec3){18, 0, -12}, NULL);
    while (game.state.time < 5) {
        assert_ok(sortie_posts_refresh(game.world, (sortie_bounds){{17, 0, -7}, {19, 2, -5}}, &error));
        game_play_frame(&game);
    }
    assert_int_equal(game.state.tally.events[SORTIE_EVENT_SPOTTED], 1);
    assert_true(game.state.tally.shots > 0);
    game_close(&game);
}

static void what_a_log_needs_has_a_name(void **state) {
    (void)state;
    assert_string_equal(sortie_library_get_version(), SORTIE_VERSION);
    assert_string_equal(sortie_status_get_name(SORTIE_ERROR_STALE_HANDLE), "stale_handle");
    assert_string_equal(sortie_status_get_name(SORTIE_ERROR_STATE), "state");
    assert_string_equal(sortie_status_get_name(-1), "unknown");
    assert_string_equal(sortie_action_kind_get_name(SORTIE_ACTION_CROSS_LINK), "cross_link");
    assert_string_equal(sortie_action_kind_get_name(SORTIE_ACTION_GRAB), "grab");
    assert_string_equal(sortie_action_kind_get_name(INT32_MAX), "unknown");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_struct_of_the_wrong_size_says_why),
        cmocka_unit_test(an_event_that_missed_its_init_is_filled_all_the_same),
        cmocka_unit_test(a_floor_that_is_wound_the_wrong_way_is_explained),
        cmocka_unit_test(a_world_goes_on_after_its_map_and_geometry_are_destroyed),
        cmocka_unit_test(searches_and_filters_may_outlast_their_map),
        cmocka_unit_test(a_body_that_is_never_reported_is_told_of),
        cmocka_unit_test(a_jump_that_is_not_accepted_is_told_of_and_stays_on_offer),
        cmocka_unit_test(a_skill_may_add_and_remove_fighters),
        cmocka_unit_test(telling_of_a_change_in_every_frame_blinds_nobody),
        cmocka_unit_test(what_a_log_needs_has_a_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
