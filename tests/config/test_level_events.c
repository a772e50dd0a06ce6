// Scenarios whose events change the level, played without the command.
#include "support/check.h"

#include "config/scenario_file.h"
#include "sandbox/sandbox.h"

#include <sortie/bake.h>

#include <stdlib.h>

static const char text[] =
    "level: floor\n"
    "player: {route: [[-12, 0, -6], [12, 0, -6]]}\n"
    "npcs: [{at: [-12, 0, 0], goal: [12, 0, 0]}, {at: [-12, 0, 5], goal: [12, 0, 5], radius: 0.8}]\n"
    "events:\n"
    "- {time: 0.5, add_obstacle: {name: crate, box: {center: [0, 1, -4], size: [2, 2, 8]}}}\n"
    "- {time: 1, move: {name: crate, by: [0, 0, -1], turn: 30, seconds: 1}}\n"
    "- {time: 2.5, add: {shapes: {name: hut, cylinder: {center: [6, 1, 4], radius: 2, height: 3}}}}\n"
    "- {time: 3, add: {vehicles: {parked: false, box: {center: [9, 1, 0], size: [1, 2, 3]}}}}\n"
    "- {time: 5, remove: hut}\n";

enum { LAST_STEP = 8 * SANDBOX_STEPS_PER_SECOND };

typedef struct Game {
    ScenarioFile file;
    sortie_map *map;
    Sandbox *sandbox;
} Game;

static void start(Game *game) {
    sortie_geometry *geometry = NULL;
    sortie_placement below;
    sortie_placement_init(&below);
    below.position.y = -0.5;
    assert_int_equal(sortie_geometry_create(NULL, &geometry, NULL), SORTIE_OK);
    assert_int_equal(sortie_geometry_add_box(geometry, (sortie_vec3){30, 1, 30}, &below, NULL, NULL), SORTIE_OK);
    assert_int_equal(sortie_map_bake(geometry, NULL, &game->map, NULL), SORTIE_OK);
    sortie_geometry_destroy(geometry);
    require(scenario_file_parse(&game->file, "a.yaml", text, sizeof text - 1) &&
                scenario_file_bind(&game->file, game->map),
            "%s", game->file.document.message);
    assert_int_equal(sandbox_create(&game->file.scenario, game->map, NULL, &game->sandbox, NULL), SORTIE_OK);
}

static void play_until(Game *game, uint32_t step) {
    while (sandbox_get_status(game->sandbox).steps < step)
        assert_int_equal(sandbox_step(game->sandbox, NULL), SORTIE_OK);
}

static uint64_t finish(Game *game) {
    play_until(game, LAST_STEP);
    uint64_t hash = sortie_world_get_hash(sandbox_get_world(game->sandbox));
    sandbox_destroy(game->sandbox);
    sortie_map_destroy(game->map);
    config_free(&game->file.document);
    return hash;
}

static void a_restored_run_equals_an_unbroken_one(void **state) {
    (void)state;
    // Before any edit, during a move, during a rebuild, while a vehicle parks, and after all.
    static const uint32_t steps[] = {5, 45, 76, 100, 170};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        Game unbroken, restored;
        start(&unbroken);
        start(&restored);
        play_until(&unbroken, steps[i]);
        void *bytes = NULL;
        uint64_t size = 0;
        assert_int_equal(sandbox_save(unbroken.sandbox, &bytes, &size, NULL), SORTIE_OK);
        assert_int_equal(sandbox_restore(restored.sandbox, bytes, size, NULL), SORTIE_OK);
        play_until(&unbroken, LAST_STEP);
        if (i == 0)
            assert_int_equal(sandbox_restore(unbroken.sandbox, bytes, size, NULL), SORTIE_ERROR_STATE);
        free(bytes);
        require(finish(&restored) == finish(&unbroken), "the runs part after step %u", steps[i]);
    }
}

static void the_player_goes_round_what_is_put_in_its_way(void **state) {
    (void)state;
    Game game;
    start(&game);
    for (uint32_t step = 0; step < LAST_STEP; step += 5) {
        play_until(&game, step);
        sortie_vec3 position = sandbox_get_body(game.sandbox, 0).position;
        require(hypot(position.x, position.z + 5) > 1.3, "it is in the crate at step %u", step);
    }
    assert_true(sandbox_get_body(game.sandbox, 0).position.x > 3);
    finish(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restored_run_equals_an_unbroken_one),
        cmocka_unit_test(the_player_goes_round_what_is_put_in_its_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
