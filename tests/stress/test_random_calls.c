// The API in random order, on a game in full swing. caller.c has what must hold for every call.
#include "stress/caller.h"

enum { MOVES_PER_SEED = 300 };

static void note_waypoint(void *user, sortie_waypoint waypoint, const sortie_waypoint_settings *settings) {
    (void)settings;
    caller_note(user, WAYPOINT, waypoint.id);
}

static void note_road(void *user, sortie_road road, const sortie_road_settings *settings) {
    (void)settings;
    caller_note(user, ROAD, road.id);
}

static void note_ladder(void *user, const sortie_ladder_view *view) {
    caller_note(user, LADDER, view->ladder.id);
}

// The ground comes first, so that may go too.
static void note_shape(void *user, const sortie_triangle *triangle) {
    const Handles *shapes = &((Caller *)user)->handles[SHAPE];
    if (shapes->count == 0 || (shapes->count < 12 && shapes->given[shapes->count - 1] != triangle->shape.id))
        caller_note(user, SHAPE, triangle->shape.id);
}

static void take_over(Caller *caller) {
    const Game *game = caller->game;
    for (uint32_t i = 0; i < game->play.npc_count; i++)
        caller_note(caller, AGENT, game->play.npcs[i].agent.id);
    caller_note(caller, PLAYER, game->play.player.id);
    caller_note(caller, TERRAIN, game->terrain.id);
    caller_note(caller, ENCOUNTER, game->play.encounter.id);
    assert_ok(sortie_graph_visit_waypoints(sortie_map_get_roads(game->map), note_waypoint, caller, &error));
    assert_ok(sortie_graph_visit_roads(sortie_map_get_roads(game->map), note_road, caller, &error));
    assert_ok(sortie_map_visit_ladders(game->map, note_ladder, caller, &error));
    assert_ok(sortie_geometry_visit_triangles(game->geometry, note_shape, caller, &error));
    assert_ok(sortie_search_create(game->map, &caller->search, &error));
    caller->hash = sortie_world_get_hash(game->world);
}

// Each seed has favourite kinds of move, which lets it get further with those.
static void make_moves(Caller *caller) {
    const Moves *kinds[] = {&LEVEL_MOVES,  &PATH_MOVES,  &AGENT_MOVES, &TACTICS_MOVES,
                            &COMBAT_MOVES, &WORLD_MOVES, &SPARE_MOVES};
    uint32_t favourite = caller_below(caller, COUNT_OF(kinds) - 2);
    for (int move = 0; move < MOVES_PER_SEED; move++) {
        const Moves *moves = kinds[caller_below(caller, 3) ? caller_below(caller, COUNT_OF(kinds)) : favourite];
        moves->items[caller_below(caller, moves->count)](caller);
        caller->must_fail = false;
        if (caller_below(caller, 2))
            caller_step(caller);
    }
}

static void call_at_random(uint64_t seed) {
    Guard guard;
    guard_init(&guard, 0);
    Town town = {.blocks = 2, .streams = seed % 3 == 2, .has_air = seed % 3 == 1};
    Game *game = game_open(&guard, (GameSettings){.town = town, .seed = seed});
    sortie_geometry *scenery = town_build(&guard, town); // which the moves leave alone
    physics_install(&game->physics, game->world, scenery, (Timing)(seed / 3 % TIMING_COUNT));
    game_populate(game, 14);
    Caller caller = {.game = game, .random = random_make(seed)};
    take_over(&caller);
    make_moves(&caller);
    print_message("seed %d: %u calls, %u failed, %u for memory\n", (int)seed, caller.calls, caller.failures,
                  caller.refusals);
    assert_in_range(caller.failures, caller.calls / 20, caller.calls / 2);
    sortie_search_destroy(caller.search);
    free(caller.saved.snapshot.data);
    game_close(game);
    sortie_geometry_destroy(scenery);
    assert_int_equal(guard.test.live, 0);
}

static uint64_t first_seed, seed_count;

static void any_order_of_calls_is_safe(void **state) {
    (void)state;
    for (uint64_t seed = first_seed; seed < first_seed + seed_count; seed++)
        call_at_random(seed);
}

// In this seed a companion foresees a guard's slow walk, in the first step after a restore.
static void a_guards_pace_is_saved(void **state) {
    (void)state;
    call_at_random(221);
}

// An argument picks one seed.
int main(int argc, char **argv) {
    first_seed = argc > 1 ? strtoull(argv[1], NULL, 10) : 0;
    seed_count = argc > 1 ? 1 : is_soaking() ? 300 : 3;
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_order_of_calls_is_safe),
                                       cmocka_unit_test(a_guards_pace_is_saved)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
