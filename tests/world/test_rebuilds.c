// Edits that a world's steps follow, and snapshots taken in the middle of them.
#include "wilds.h"

#include <sortie/paint.h>

#include "support/check.h"
#include "support/stage.h"
#include "support/test_host.h"
#include "support/troupe.h"

static const Vec3 NEAR_BANK = {-20, 0, 0}, FAR_BANK = {60, 0, 0};

// Two banks, and a fence across the near one.
static Stage stage_river(const sortie_host *host, sortie_shape *fence) {
    Stage stage = stage_open(host, stage_poses[0]);
    stage_add_floor(&stage, -30, -8, -4, 8, 0);
    stage_add_floor(&stage, 54, -8, 70, 8, 0);
    *fence = stage_add_box(&stage, (Vec3){-10, 0, -8}, (Vec3){-9.8, 2, 8});
    return stage;
}

// It lies in eight tiles.
static sortie_shape add_bridge(Stage *stage) {
    return stage_add_box(stage, (Vec3){-5, -1, -2}, (Vec3){55, 0, 2});
}

static uint64_t hash_tiles(const sortie_map *map) {
    uint64_t hash = 0;
    for (uint32_t rank = 0; rank < map->order.count; rank++)
        hash = hash_combine(hash, map_tile_in_order(map, rank)->hash);
    return hash;
}

static uint64_t hash_fresh_bake(const Stage *stage) {
    sortie_map *fresh;
    assert_ok(sortie_map_bake(stage->geometry, &stage->settings, &fresh, &error));
    uint64_t hash = hash_tiles(fresh);
    sortie_map_destroy(fresh);
    return hash;
}

static void assert_changes_after(Troupe *troupe, int steps, uint64_t hash) {
    uint64_t before = hash_tiles(troupe->map);
    while (steps-- > 0) {
        troupe_step(troupe);
        assert_int_equal(hash_tiles(troupe->map), steps > 0 ? before : hash);
    }
}

static void edits_take_effect_whole_at_a_fixed_step(void **state) {
    (void)state;
    for (uint32_t threads = 0; threads <= 3; threads += 3) {
        TestHost test;
        test_host_init(&test, threads);
        sortie_shape fence;
        Stage stage = stage_river(&test.host, &fence);
        stage_bake(&stage);
        Troupe *troupe = troupe_open(&test.host, stage.map, NULL);
        sortie_shape bridge = add_bridge(&stage);
        uint64_t before = hash_tiles(stage.map), bridged = hash_fresh_bake(&stage);
        troupe_step(troupe);
        sortie_bool blocked;
        assert_ok(sortie_geometry_test_ray(stage.geometry, (Vec3){20, 1, 0}, (Vec3){20, -2, 0}, &blocked, &error));
        assert_true(blocked);

        // The batch has frozen the bridge, so it still appears, and goes with the next.
        assert_ok(sortie_geometry_remove(stage.geometry, bridge, &error));
        assert_changes_after(troupe, 8, bridged);
        assert_changes_after(troupe, 4, before);

        sortie_rebuild_settings pace = {sizeof pace, .delay = 2, .tiles_per_step = 8, .chunks_per_step = 1};
        assert_ok(sortie_map_configure_rebuilds(stage.map, &pace, &error));
        add_bridge(&stage);
        assert_ok(sortie_geometry_remove(stage.geometry, fence, &error));
        assert_changes_after(troupe, 3, hash_fresh_bake(&stage));
        assert_near(troupe_path_length(troupe, NEAR_BANK, FAR_BANK), 80, 0.01);

        stage_add_box(&stage, (Vec3){20, 0, -2}, (Vec3){21, 2, 2});
        troupe_step(troupe);
        troupe_close(troupe);
        stage_close(&stage);
        assert_int_equal(test.live, 0);
    }
}

static sortie_volume add_barrel(sortie_geometry *geometry, Vec3 position) {
    sortie_volume_settings barrel;
    sortie_volume volume;
    sortie_volume_settings_init(&barrel);
    barrel.pose.position = position;
    assert_ok(sortie_volume_add(geometry, &barrel, &volume, &error));
    return volume;
}

static void an_obstacle_does_not_wait_for_a_rebuild(void **state) {
    (void)state;
    sortie_shape fence;
    Stage stage = stage_river(NULL, &fence);
    stage_bake(&stage);
    Troupe *troupe = troupe_open(NULL, stage.map, NULL);
    add_bridge(&stage);
    troupe_step(troupe);
    add_barrel(stage.geometry, NEAR_BANK);
    troupe_step(troupe);
    assert_null(stage_ground(&stage, NEAR_BANK, 0.1).face.tile);
    assert_changes_after(troupe, 7, hash_fresh_bake(&stage));
    troupe_close(troupe);
    stage_close(&stage);
}

static void a_tile_that_cannot_be_built_is_reported_once(void **state) {
    (void)state;
    sortie_shape fence;
    Stage stage = stage_river(NULL, &fence);
    stage_bake(&stage);
    stage_add_box(&stage, (Vec3){60, 0, 3}, (Vec3){61, 20000, 4});
    assert_ok(sortie_geometry_remove(stage.geometry, fence, &error));
    for (int step = 0; step < 3; step++)
        assert_ok(sortie_map_step(stage.map, NULL, 0, &error));
    assert_fails(sortie_map_step(stage.map, NULL, 0, &error), SORTIE_ERROR_LIMIT, "m high");
    for (int step = 0; step < 8; step++)
        assert_ok(sortie_map_step(stage.map, NULL, 0, &error));
    assert_true(stage_is_joined(&stage, NEAR_BANK, (Vec3){-6, 0, 0}));
    stage_close(&stage);
}

typedef enum Setting { BAKED, IN_BUBBLES, SUPPLIED } Setting;

enum { PLAY_STEPS = 90, WALKERS = 3 };

// What the game itself must save.
typedef struct GameState {
    int step;
    sortie_shape fence, bridge;
    sortie_volume barrel;
    sortie_link link;
    Actor actors[WALKERS];
} GameState;

typedef struct Game {
    TestHost test;
    Stage stage;
    Wilds wilds;
    sortie_map *wide; // a second map of the same geometry
    Troupe *troupe;
    GameState state;
} Game;

static void game_open(Game *game, Setting setting, uint32_t threads) {
    *game = (Game){0};
    test_host_init(&game->test, threads);
    Stage *stage = &game->stage;
    *stage = stage_river(&game->test.host, &game->state.fence);
    add_barrel(stage->geometry, (Vec3){-15, 0, 4});
    if (setting == BAKED) {
        stage_bake(stage);
    } else {
        sortie_bubble_settings bubbles = {sizeof bubbles, .radius = 8, .slack = 1};
        bubbles.supply = setting == SUPPLIED ? wilds_supply : NULL;
        bubbles.user = &game->wilds;
        assert_ok(sortie_map_create(stage->geometry, NULL, &stage->map, &error));
        assert_ok(sortie_map_set_bubbles(stage->map, &bubbles, &error));
    }
    stage->settings.body.radius = 0.8F;
    assert_ok(sortie_map_bake(stage->geometry, &stage->settings, &game->wide, &error));
    game->troupe = troupe_open(&game->test.host, stage->map, NULL);
    assert_ok(sortie_terrain_add(game->troupe->world, game->wide, NULL, NULL, &error));
    game->troupe->step = 0.1;
    game->troupe->ignore_walls = true;
    game->troupe->settings.speed = 10;
    for (int walker = 0; walker < WALKERS; walker++) {
        game->troupe->settings.radius = walker == 0 ? 0.8F : 0.4F;
        Vec3 start = {-22, 0, 3.0 * walker - 3};
        troupe_add_walker(game->troupe, setting == SUPPLIED && walker > 0 ? wilds_point(start.x, start.z) : start,
                          FAR_BANK);
    }
}

static void game_close(Game *game) {
    troupe_close(game->troupe);
    sortie_map_destroy(game->wide);
    stage_close(&game->stage);
    assert_int_equal(game->test.live, 0);
}

static void edit(Game *game) {
    GameState *state = &game->state;
    sortie_geometry *geometry = game->stage.geometry;
    sortie_link_settings rope;
    sortie_link_settings_init(&rope);
    rope.from = (Vec3){-6, 0, 6};
    rope.to = (Vec3){56, 0, 6};
    rope.cost = 50;
    sortie_paint_rule mud;
    sortie_paint_rule_init(&mud);
    mud.areas = 1;
    if (state->step == 2)
        assert_ok(sortie_geometry_remove(geometry, state->fence, &error));
    if (state->step == 4)
        state->bridge = add_bridge(&game->stage);
    if (state->step == 9)
        assert_ok(sortie_link_add(game->stage.map, &rope, &state->link, &error));
    if (state->step == 12)
        state->barrel = add_barrel(geometry, (Vec3){10, 0, 1.5});
    if (state->step > 12 && state->step < 30)
        assert_ok(sortie_volume_move(geometry, state->barrel, (sortie_pose){{state->step, 0, 1.5}, 0}, &error));
    if (state->step == 30)
        assert_ok(sortie_volume_remove(geometry, state->barrel, &error));
    if (state->step == 33)
        assert_ok(sortie_link_remove(game->stage.map, state->link, &error));
    if (state->step == 40)
        assert_ok(sortie_geometry_add_paint_rule(geometry, &mud, &error));
    if (state->step == 80)
        assert_ok(sortie_geometry_remove(geometry, state->bridge, &error));
}

// Edits come last, so that a snapshot has some that no step has seen.
static uint64_t game_step(Game *game) {
    troupe_step(game->troupe);
    game->state.step++;
    edit(game);
    return hash_combine(sortie_world_get_hash(game->troupe->world), hash_tiles(game->stage.map));
}

typedef struct Saved {
    GameState state;
    void *bytes;
    uint64_t size;
} Saved;

static Saved game_save(const Game *game) {
    Saved saved = {.state = game->state};
    memcpy(saved.state.actors, game->troupe->actors, sizeof saved.state.actors);
    assert_ok(sortie_world_save(game->troupe->world, NULL, 0, &saved.size, &error));
    saved.bytes = malloc(saved.size);
    assert_ok(sortie_world_save(game->troupe->world, saved.bytes, saved.size, &saved.size, &error));
    return saved;
}

static void game_restore(Game *game, const Saved *saved) {
    assert_ok(sortie_world_restore(game->troupe->world, saved->bytes, saved->size, &error));
    assert_ok(srt_map_validate(game->stage.map, &error));
    game->state = saved->state;
    memcpy(game->troupe->actors, saved->state.actors, sizeof saved->state.actors);
}

// One game is sent back and forth among the snapshots of another, which has no threads.
static void play_and_restore(Setting setting) {
    enum { STEPS_COMPARED = 12, SAVES = 10 };
    int moments[SAVES] = {34, 3, 81, 13, 6, 43, 2, 21, 58, 9};
    uint64_t hashes[PLAY_STEPS + STEPS_COMPARED + 1];
    static Saved saves[PLAY_STEPS + 1];
    Game game;
    game_open(&game, setting, 0);
    for (int step = 1; step <= PLAY_STEPS + STEPS_COMPARED; step++) {
        hashes[step] = game_step(&game);
        if (step <= PLAY_STEPS)
            saves[step] = game_save(&game);
    }
    assert_between(game.troupe->actors[1].position.x, 40, FAR_BANK.x + 3); // those who share a goal settle round it
    game_close(&game);
    game_open(&game, setting, 2);
    for (int turn = 0; turn < (getenv("SORTIE_SOAK") ? PLAY_STEPS : SAVES); turn++) {
        int moment = turn < SAVES ? moments[turn] : 1 + turn * 37 % PLAY_STEPS;
        game_restore(&game, &saves[moment]);
        for (int step = moment + 1; step <= moment + STEPS_COMPARED; step++)
            require(game_step(&game) == hashes[step], "restored at step %d, the run differs at step %d", moment, step);
    }
    game_close(&game);
    for (int step = 1; step <= PLAY_STEPS; step++)
        free(saves[step].bytes);
}

static void a_restored_run_equals_an_unbroken_one(void **state) {
    (void)state;
    play_and_restore(BAKED);
}

static void so_it_does_in_bubbles(void **state) {
    (void)state;
    play_and_restore(IN_BUBBLES);
}

static void so_it_does_with_supplied_shapes(void **state) {
    (void)state;
    play_and_restore(SUPPLIED);
}

static void play_to(Game *game, int step) {
    while (game->state.step < step)
        game_step(game);
}

static void a_failed_restore_changes_nothing(void **state) {
    (void)state;
    Game game;
    game_open(&game, BAKED, 0);
    play_to(&game, 3);
    Saved early = game_save(&game);
    play_to(&game, 14);
    uint64_t hash = sortie_world_get_hash(game.troupe->world), tiles = hash_tiles(game.stage.map);
    for (long refused = 0;; refused += getenv("SORTIE_SOAK") ? 1 : 7) {
        game.test.fail_at = game.test.allocations + refused;
        sortie_status status = sortie_world_restore(game.troupe->world, early.bytes, early.size, NULL);
        if (status == SORTIE_OK)
            break;
        assert_int_equal(status, SORTIE_ERROR_MEMORY);
        require(sortie_world_get_hash(game.troupe->world) == hash, "allocation %ld left a trace", refused);
        assert_int_equal(hash_tiles(game.stage.map), tiles);
    }
    game.test.fail_at = -1;
    assert_int_not_equal(hash_tiles(game.stage.map), tiles);
    free(early.bytes);
    game_close(&game);
}

static void steps_survive_running_out_of_memory(void **state) {
    (void)state;
    Game game;
    game_open(&game, IN_BUBBLES, 0);
    int failures = 0;
    for (int step = 0; step < 200; step++) {
        game.test.fail_at = step < 150 ? game.test.allocations + step * 7 % 40 : -1;
        sortie_status status = sortie_world_step(game.troupe->world, 0.1, NULL);
        assert_true(status == SORTIE_OK || status == SORTIE_ERROR_MEMORY);
        failures += status != SORTIE_OK;
        game.test.fail_at = -1;
        game.state.step++;
        edit(&game);
    }
    assert_in_range(failures, 10, 150);
    sortie_map *fresh;
    assert_ok(sortie_map_bake(game.stage.geometry, NULL, &fresh, &error));
    assert_in_range(game.stage.map->order.count, 2, 4);
    for (uint32_t rank = 0; rank < game.stage.map->order.count; rank++) {
        const Tile *tile = map_tile_in_order(game.stage.map, rank);
        assert_int_equal(tile->hash, srt_map_tile_at(fresh, tile->x, tile->z)->hash);
    }
    sortie_map_destroy(fresh);
    game_close(&game);
}

// A map that is pruned or baked otherwise cannot take the snapshot's tiles, but follows its facts.
static void other_maps_of_the_level_take_the_edits(void **state) {
    (void)state;
    Game game;
    game_open(&game, BAKED, 0);
    play_to(&game, 14);
    Saved saved = game_save(&game);
    game_close(&game);
    for (int other_level = 0; other_level < 2; other_level++) {
        sortie_shape fence;
        Stage stage = stage_river(NULL, &fence);
        if (other_level)
            stage_add_floor(&stage, 100, 0, 110, 10, 0);
        stage.settings.cell = 0.25F;
        stage_bake(&stage);
        sortie_map *second;
        assert_ok(sortie_map_bake(stage.geometry, NULL, &second, &error));
        Troupe *troupe = troupe_open(NULL, stage.map, NULL);
        assert_ok(sortie_terrain_add(troupe->world, second, NULL, NULL, &error));
        if (other_level)
            assert_fails(sortie_world_restore(troupe->world, saved.bytes, saved.size, &error), SORTIE_ERROR_STATE,
                         "another level");
        else
            assert_ok(sortie_world_restore(troupe->world, saved.bytes, saved.size, &error));
        assert_int_equal(stage_is_joined(&stage, NEAR_BANK, FAR_BANK), !other_level);
        assert_int_equal(hash_tiles(stage.map), hash_fresh_bake(&stage));
        troupe_close(troupe);
        sortie_map_destroy(second);
        stage_close(&stage);
    }
    free(saved.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_take_effect_whole_at_a_fixed_step),
        cmocka_unit_test(an_obstacle_does_not_wait_for_a_rebuild),
        cmocka_unit_test(a_tile_that_cannot_be_built_is_reported_once),
        cmocka_unit_test(a_restored_run_equals_an_unbroken_one),
        cmocka_unit_test(so_it_does_in_bubbles),
        cmocka_unit_test(so_it_does_with_supplied_shapes),
        cmocka_unit_test(a_failed_restore_changes_nothing),
        cmocka_unit_test(steps_survive_running_out_of_memory),
        cmocka_unit_test(other_maps_of_the_level_take_the_edits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
