#include "support/check.h"
#include "support/test_host.h"

#include "sandbox/sandbox.h"
#include "sandbox/staging.h"
#include "sandbox/support.h"

#include <sortie/sortie.h>

#include <stdio.h>

enum { MOST_NPCS = 12 };

static sortie_map *yard;

static void add_box(sortie_geometry *geometry, sortie_vec3 centre, sortie_vec3 size) {
    sortie_placement placement;
    sortie_placement_init(&placement);
    placement.position = centre;
    assert_ok(sortie_geometry_add_box(geometry, size, &placement, NULL, &error));
}

// A floor 30 m square. A wall along X = 0 runs from the north edge to Z = 8, with a door 1.6 m wide at Z = -8. A ledge
// lies across a gap to the east, and a plain lid that is larger than the floor hangs over it all.
static int bake_yard(void **state) {
    (void)state;
    sortie_geometry *geometry = NULL;
    assert_ok(sortie_geometry_create(NULL, &geometry, &error));
    add_box(geometry, (sortie_vec3){0, -0.5, 0}, (sortie_vec3){30, 1, 30});
    add_box(geometry, (sortie_vec3){0, 2, -11.9}, (sortie_vec3){0.4, 4, 6.2});
    add_box(geometry, (sortie_vec3){0, 2, 0.4}, (sortie_vec3){0.4, 4, 15.2});
    add_box(geometry, (sortie_vec3){20, -0.5, 0}, (sortie_vec3){6, 1, 6});
    for (int x = -12; x <= 12; x += 8)
        add_box(geometry, (sortie_vec3){x, 2, -12.5}, (sortie_vec3){1, 4, 1});
    add_box(geometry, (sortie_vec3){0, 20, 0}, (sortie_vec3){50, 1, 50});
    assert_ok(sortie_map_bake(geometry, NULL, &yard, &error));
    sortie_geometry_destroy(geometry);
    return 0;
}

static int release_yard(void **state) {
    (void)state;
    sortie_map_destroy(yard);
    return 0;
}

typedef struct Game {
    Scenario scenario;
    ScenarioPlayer players[2];
    sortie_vec3 routes[2][2];
    ScenarioNpc npcs[MOST_NPCS];
    char warnings[2000];
} Game;

static void begin(Game *game) {
    *game = (Game){.scenario = scenario_default()};
    game->scenario.players = game->players;
    game->scenario.npcs = game->npcs;
}

static void add_player(Game *game, sortie_vec3 from, sortie_vec3 to) {
    uint32_t index = game->scenario.player_count++;
    game->routes[index][0] = from;
    game->routes[index][1] = to;
    game->players[index] = scenario_default_player();
    game->players[index].route = game->routes[index];
    game->players[index].route_count = 2;
}

static ScenarioNpc *add_npc(Game *game, ScenarioType type, sortie_vec3 at) {
    ScenarioNpc *npc = &game->npcs[game->scenario.npc_count++];
    *npc = scenario_default_npc();
    npc->type = type;
    npc->at = at;
    return npc;
}

static ScenarioNpc *add_walker(Game *game, sortie_vec3 at, sortie_vec3 goal) {
    ScenarioNpc *npc = add_npc(game, SCENARIO_WALKER, at);
    npc->has_goal = true;
    npc->goal = goal;
    return npc;
}

static void keep_warning(void *user, const char *message) {
    Game *game = user;
    size_t length = strlen(game->warnings);
    snprintf(game->warnings + length, sizeof game->warnings - length, "%s\n", message);
}

static Sandbox *start(Game *game, const sortie_host *host) {
    Sandbox *sandbox = NULL;
    SandboxHooks hooks = {.host = host, .on_warning = keep_warning, .user = game};
    assert_ok(sandbox_create(&game->scenario, yard, &hooks, &sandbox, &error));
    return sandbox;
}

static void play_until(Sandbox *sandbox, double time) {
    while (sandbox_get_status(sandbox).time < time)
        assert_ok(sandbox_step(sandbox, &error));
}

static double distance_from(const Sandbox *sandbox, uint32_t number, sortie_vec3 position) {
    return distance_between(sandbox_get_body(sandbox, number).position, position);
}

static void the_player_walks_round_walls_at_its_speed_then_stands(void **state) {
    (void)state;
    Game game;
    begin(&game);
    add_player(&game, (sortie_vec3){-4, 0.8, 4}, (sortie_vec3){4, 0, 4});
    Sandbox *sandbox = start(&game, NULL);
    for (int step = 0; step < 6 * SANDBOX_STEPS_PER_SECOND; step++) {
        sortie_vec3 before = sandbox_get_body(sandbox, 0).position;
        assert_near(before.y, 0, 0.1);
        assert_true(fabs(before.x) > 0.5 || before.z > 8);
        assert_ok(sandbox_step(sandbox, &error));
        assert_between(distance_from(sandbox, 0, before) * SANDBOX_STEPS_PER_SECOND, step < 90 ? 2.5 : 0, 3.001);
    }
    assert_near(distance_from(sandbox, 0, game.routes[0][1]), 0, 0.1);
    assert_string_equal(game.warnings, "");
    sandbox_destroy(sandbox);
}

static void doubtful_places_are_warned_of_and_played(void **state) {
    (void)state;
    Game game;
    begin(&game);
    add_player(&game, (sortie_vec3){12, 0, 0}, (sortie_vec3){20, 0, 0});
    add_walker(&game, (sortie_vec3){5, 0, 5}, (sortie_vec3){20, 0, 1})->name = "ann";
    add_walker(&game, (sortie_vec3){5, 0, -5}, (sortie_vec3){90, 0, 0})->name = "bob";
    add_npc(&game, SCENARIO_CHASER, (sortie_vec3){0, 10, 0})->name = "cat";
    Sandbox *sandbox = start(&game, NULL);
    play_until(sandbox, 6);
    assert_non_null(strstr(game.warnings, "player goes in a straight line"));
    assert_non_null(strstr(game.warnings, "ann has a goal at 20,0,1, which is unreachable"));
    assert_non_null(strstr(game.warnings, "bob has a goal at 90,0,0, which is off the mesh"));
    assert_non_null(strstr(game.warnings, "cat is put at 0,10,0, which is off the mesh"));
    assert_near(distance_from(sandbox, 0, game.routes[0][1]), 0, 0.1);
    for (uint32_t number = 1; number <= 3; number++)
        assert_true(sandbox_get_body(sandbox, number).arrived_at < 0);
    sandbox_destroy(sandbox);
}

static void a_wide_body_gets_its_own_map_and_goes_round_the_door(void **state) {
    (void)state;
    Game game;
    begin(&game);
    add_walker(&game, (sortie_vec3){-4, 0, -8}, (sortie_vec3){4, 0, -8});
    add_walker(&game, (sortie_vec3){-8, 0, -8}, (sortie_vec3){8, 0, -8})->body.radius = 1;
    add_npc(&game, SCENARIO_WALKER, (sortie_vec3){-12, 0, 12})->body.radius = 1;
    Sandbox *sandbox = start(&game, NULL);
    play_until(sandbox, 15);
    assert_int_equal(sandbox_get_status(sandbox).map_count, 2);
    assert_between(sandbox_get_body(sandbox, 0).arrived_at, 7.8 / 3.5, 4);
    assert_between(sandbox_get_body(sandbox, 1).arrived_at, 36 / 3.5, 15);
    assert_true(sandbox_get_body(sandbox, 2).arrived_at < 0);
    sandbox_destroy(sandbox);
}

static void a_chaser_behind_a_wall_has_not_reached_the_player(void **state) {
    (void)state;
    Game game;
    begin(&game);
    add_player(&game, (sortie_vec3){-0.8, 0, 0}, (sortie_vec3){-0.8, 0, 0});
    add_npc(&game, SCENARIO_CHASER, (sortie_vec3){0.8, 0, 0});
    Sandbox *sandbox = start(&game, NULL);
    play_until(sandbox, 8);
    assert_between(sandbox_get_body(sandbox, 1).arrived_at, 3, 8);
    sandbox_destroy(sandbox);
}

static void events_redirect_move_and_remove_bodies(void **state) {
    (void)state;
    Game game;
    begin(&game);
    add_player(&game, (sortie_vec3){-10, 0, 10}, (sortie_vec3){-10, 0, 10});
    add_player(&game, (sortie_vec3){10, 0, 10}, (sortie_vec3){10, 0, 10});
    add_npc(&game, SCENARIO_CHASER, (sortie_vec3){-10, 0, 0});
    add_npc(&game, SCENARIO_WALKER, (sortie_vec3){5, 0, 0});
    add_npc(&game, SCENARIO_WALKER, (sortie_vec3){10, 0, 0});
    const ScenarioEvent events[] = {
        {.time = 5, .action = SCENARIO_REMOVE, .subject = 0},
        {.time = 1, .action = SCENARIO_SET_GOAL, .subject = 3, .position = {5, 0, -4}},
        {.time = 1, .action = SCENARIO_TELEPORT, .subject = 4, .position = {-10, 0, -5}},
        {.time = 6, .action = SCENARIO_REMOVE, .subject = 3},
        {.time = 6, .action = SCENARIO_CHASE, .subject = 4, .target = 1},
        {.time = 7, .action = SCENARIO_CHASE, .subject = 3},
    };
    game.scenario.events = events;
    game.scenario.event_count = COUNT_OF(events);
    Sandbox *sandbox = start(&game, NULL);
    play_until(sandbox, 5);
    assert_between(distance_from(sandbox, 2, game.routes[0][0]), 0.8, 2.5);
    assert_between(sandbox_get_body(sandbox, 3).arrived_at, 2, 4);
    assert_near(distance_from(sandbox, 4, events[2].position), 0, 0.1);
    play_until(sandbox, 20);
    assert_false(sandbox_get_body(sandbox, 0).alive || sandbox_get_body(sandbox, 3).alive);
    assert_between(distance_from(sandbox, 2, game.routes[1][0]), 0.8, 2.5);
    assert_between(distance_from(sandbox, 4, game.routes[1][0]), 0.8, 2.5);
    assert_non_null(strstr(game.warnings, "misses a later event"));
    sandbox_destroy(sandbox);
}

static sortie_link add_jump_to_ledge(void) {
    sortie_link_settings settings;
    sortie_link_settings_init(&settings);
    settings.kind = SORTIE_LINK_JUMP;
    settings.from = (sortie_vec3){14, 0, 0};
    settings.to = (sortie_vec3){18, 0, 0};
    sortie_link link;
    assert_ok(sortie_link_add(yard, &settings, &link, &error));
    return link;
}

// Has a little of everything that the sandbox does. Extend it with each new feature.
static void begin_busy_game(Game *game) {
    begin(game);
    add_player(game, (sortie_vec3){-10, 0, -5}, (sortie_vec3){8, 0, -3});
    add_walker(game, (sortie_vec3){9, 0, 2}, (sortie_vec3){21, 0, 0});
    add_walker(game, (sortie_vec3){12, 0, 12}, (sortie_vec3){-12, 0, 5})->body.radius = 0.8f;
    for (int i = 0; i < 8; i++)
        add_npc(game, SCENARIO_CHASER, (sortie_vec3){-13 + i, 0, 3 + i});
    static const ScenarioEvent events[] = {{.time = 3, .action = SCENARIO_REMOVE, .subject = 4},
                                           {.time = 5, .action = SCENARIO_CHASE, .subject = 2}};
    game->scenario.events = events;
    game->scenario.event_count = COUNT_OF(events);
}

static void assert_same_state(const Sandbox *first, const Sandbox *second) {
    assert_int_equal(sortie_world_get_hash(sandbox_get_world(first)), sortie_world_get_hash(sandbox_get_world(second)));
    for (uint32_t number = 0; number < sandbox_get_status(first).body_count; number++) {
        SandboxBody a = sandbox_get_body(first, number), b = sandbox_get_body(second, number);
        assert_true(distance_between(a.position, b.position) == 0 && a.arrived_at == b.arrived_at);
        assert_true(a.repaths == b.repaths && a.alive == b.alive);
    }
}

static void a_restored_run_equals_an_unbroken_one(void **state) {
    (void)state;
    sortie_link link = add_jump_to_ledge();
    Game game;
    begin_busy_game(&game);
    TestHost threaded;
    test_host_init(&threaded, 3);
    Sandbox *unbroken = start(&game, NULL), *broken = start(&game, NULL), *spare = start(&game, &threaded.host);
    double highest_jump = 0;
    for (int stop = 1; stop <= 24; stop++) {
        play_until(unbroken, stop / 2.0);
        play_until(broken, stop / 2.0);
        assert_same_state(unbroken, broken);
        highest_jump = fmax(highest_jump, sandbox_get_body(broken, 1).position.y);
        void *bytes = NULL;
        uint64_t size = 0;
        assert_ok(sandbox_save(broken, &bytes, &size, &error));
        assert_ok(sandbox_restore(spare, bytes, size, &error));
        free(bytes);
        Sandbox *restored = spare;
        spare = broken;
        broken = restored;
    }
    assert_true(highest_jump > 0.3 && sandbox_get_body(broken, 1).arrived_at > 0);
    sandbox_destroy(unbroken);
    sandbox_destroy(broken);
    sandbox_destroy(spare);
    assert_ok(sortie_link_remove(yard, link, &error));
}

static void a_damaged_snapshot_is_refused(void **state) {
    (void)state;
    Game game;
    begin(&game);
    add_walker(&game, (sortie_vec3){5, 0, 5}, (sortie_vec3){9, 0, 9});
    Sandbox *sandbox = start(&game, NULL);
    void *bytes = NULL;
    uint64_t size = 0;
    assert_ok(sandbox_save(sandbox, &bytes, &size, &error));
    for (uint64_t at = 0; at < size; at += 7) {
        assert_int_equal(sandbox_restore(sandbox, bytes, at, NULL), SORTIE_ERROR_FORMAT);
        ((unsigned char *)bytes)[at] ^= 1;
        assert_int_equal(sandbox_restore(sandbox, bytes, size, NULL), SORTIE_ERROR_FORMAT);
        ((unsigned char *)bytes)[at] ^= 1;
    }
    free(bytes);
    sandbox_destroy(sandbox);
}

static void a_staged_chase_keeps_off_the_lid_and_ends_in_a_ring(void **state) {
    (void)state;
    Staged *chase = NULL;
    assert_ok(staging_plan_chase(yard, MOST_NPCS, 1, &chase, &error));
    assert_int_equal(chase->scenario.npc_count, MOST_NPCS);
    Sandbox *sandbox = NULL;
    assert_ok(sandbox_create(&chase->scenario, yard, NULL, &sandbox, &error));
    SandboxSiege siege;
    assert_ok(sandbox_measure_siege(sandbox, 0, &siege, &error));
    assert_true(siege.reached == 0 && siege.widest_gap > 180);
    for (uint32_t number = 0; number <= MOST_NPCS; number++)
        assert_near(sandbox_get_body(sandbox, number).position.y, 0, 0.1);
    play_until(sandbox, chase->scenario.seconds);
    assert_ok(sandbox_measure_siege(sandbox, 0, &siege, &error));
    assert_true(siege.reached == MOST_NPCS && siege.around == MOST_NPCS);
    assert_between(siege.widest_gap, 360.0 / MOST_NPCS, 90);
    assert_between(siege.least_spacing, 0.75, 2.5);
    sandbox_destroy(sandbox);
    free(chase);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_player_walks_round_walls_at_its_speed_then_stands),
        cmocka_unit_test(doubtful_places_are_warned_of_and_played),
        cmocka_unit_test(a_wide_body_gets_its_own_map_and_goes_round_the_door),
        cmocka_unit_test(a_chaser_behind_a_wall_has_not_reached_the_player),
        cmocka_unit_test(events_redirect_move_and_remove_bodies),
        cmocka_unit_test(a_damaged_snapshot_is_refused),
        cmocka_unit_test(a_staged_chase_keeps_off_the_lid_and_ends_in_a_ring),
        cmocka_unit_test(a_restored_run_equals_an_unbroken_one),
    };
    return cmocka_run_group_tests(tests, bake_yard, release_yard);
}
