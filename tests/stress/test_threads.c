// Jobs, and queries side by side, give the answers of one thread. `make test-threads` runs this under ThreadSanitizer.
#include "base/stream.h"
#include "stress/game.h"

enum { THREADS = 3, ASKERS = 6, QUESTIONS = 5, ROUNDS = 8 };

static const Town TOWN = {.blocks = 2, .has_air = true};

// cmocka's checks are for the main thread alone, so failures are counted.
typedef struct Asker {
    const Game *game;
    const sortie_filter *filter;
    Random random;
    Writer answers;
    uint32_t failures;
} Asker;

static void note(Asker *asker, sortie_status status, const double *answer) {
    asker->failures += status != SORTIE_OK;
    srt_write_f64(&asker->answers, status == SORTIE_OK ? *answer : 0);
}

static void ask_the_ground(Asker *asker, sortie_location from, sortie_location to) {
    const sortie_map *map = asker->game->map;
    sortie_search *search = NULL;
    asker->failures += sortie_search_create(map, &search, NULL) != SORTIE_OK;
    DECLARE(path_request, request);
    DECLARE(path, path);
    request.from = from;
    request.to = to;
    request.filter = asker->filter;
    request.nearest = true;
    note(asker, sortie_path_find(search, &request, &path, NULL), &path.length);
    note(asker, sortie_path_find_by_roads(search, &request, sortie_map_get_roads(map), NULL, &path, NULL),
         &path.length);
    request.exact = true;
    note(asker, sortie_path_find(search, &request, &path, NULL), &path.length);
    DECLARE(walk, walk);
    note(asker, sortie_walk_move(search, asker->filter, from, to.position, &walk, NULL), &walk.distance);
    DECLARE(random_request, random);
    random.centre = from;
    random.filter = asker->filter;
    note(asker, sortie_search_pick_point(search, &random, &to, NULL), &to.position.x);
    DECLARE(flood_request, flood);
    sortie_flood_answer answer = {0};
    flood.from = from;
    flood.targets = &to;
    flood.target_count = 1;
    flood.filter = asker->filter;
    asker->failures += sortie_flood_run(search, &flood, &answer, NULL) != SORTIE_OK;
    srt_write_f32(&asker->answers, answer.cost);
    sortie_search_destroy(search);
}

static void ask_the_rest(Asker *asker, Vec3 from, Vec3 to) {
    const Game *game = asker->game;
    DECLARE(hit, hit);
    note(asker, sortie_geometry_cast_ray(game->geometry, from, to, &hit, NULL), &hit.fraction);
    note(asker, sortie_geometry_sweep_body(game->geometry, from, to, 0.4, 1.8, &hit, NULL), &hit.fraction);
    DECLARE(spot, spot);
    note(asker, sortie_map_explain(game->map, from, &spot, NULL), &spot.height);

    sortie_flight_search *in_air = NULL;
    DECLARE(flight_request, request);
    DECLARE(flight_path, flight);
    request.from = from;
    request.to = to;
    asker->failures += sortie_flight_search_create(game->map, &in_air, NULL) != SORTIE_OK;
    note(asker, sortie_flight_path_find(in_air, &request, &flight, NULL), &flight.length);
    sortie_flight_search_destroy(in_air);

    sortie_graph_search *on_roads = NULL;
    DECLARE(route_request, route);
    DECLARE(path, path);
    route.from = from;
    route.to = to;
    asker->failures += sortie_graph_search_create(sortie_map_get_roads(game->map), &on_roads, NULL) != SORTIE_OK;
    note(asker, sortie_route_find(on_roads, &route, &path, NULL), &path.length);
    sortie_graph_search_destroy(on_roads);

    DECLARE(agent_state, state);
    sortie_agent agent = game->play.npcs[random_below(&asker->random, game->play.npc_count)].agent;
    note(asker, sortie_agent_get_state(game->world, agent, &state, NULL), &state.corner.x);
}

static void ask(void *context, uint32_t index, uint32_t worker) {
    (void)worker;
    Asker *asker = (Asker *)context + index;
    for (int question = 0; question < QUESTIONS; question++) {
        Vec3 from = town_pick_spot(TOWN, &asker->random), to = town_pick_spot(TOWN, &asker->random);
        ask_the_ground(asker, (sortie_location){.position = from}, (sortie_location){.position = to});
        from.y = to.y = 0.5;
        ask_the_rest(asker, from, to);
    }
}

static uint64_t ask_side_by_side(const Game *game) {
    Asker askers[ASKERS];
    for (uint32_t i = 0; i < ASKERS; i++) {
        askers[i] = (Asker){.game = game, .random = random_make(game->play.steps * ASKERS + i)};
        assert_ok(sortie_terrain_get(game->world, game->terrain, NULL, &askers[i].filter, &error));
    }
    const sortie_host *host = &game->guard->host;
    if (host->submit)
        host->wait(host->user, host->submit(host->user, ask, askers, ASKERS));
    uint64_t hash = 0;
    for (uint32_t i = 0; i < ASKERS; i++) {
        if (!host->submit)
            ask(askers, i, 0);
        assert_int_equal(askers[i].failures, 0);
        hash = hash_combine(hash, srt_writer_hash(&askers[i].answers));
    }
    return hash;
}

// Edits come so often that rebuilds are under way during most steps and questions.
static uint64_t play(Town town, uint32_t threads) {
    Guard guard;
    guard_init(&guard, threads);
    Game *game = game_open(&guard, (GameSettings){.town = town, .edit_interval = 2});
    game_populate(game, 100);
    assert_ok(sortie_recorder_start(game->world, NULL, &error));
    uint64_t hash = 0;
    for (int round = 0; round < ROUNDS; round++) {
        game_run(game, 5);
        if (town.has_air)
            hash = hash_combine(hash, ask_side_by_side(game));
        if (round % 3 > 0)
            continue;
        SavedGame saved = game_save(game, sortie_world_save);
        game_run(game, 3);
        game_load(game, &saved);
        free(saved.snapshot.data);
    }
    hash = hash_combine(hash, sortie_world_get_hash(game->world));
    game_close(game);
    assert_int_equal(guard.test.live, 0);
    return hash;
}

static void a_game_and_its_queries_are_the_same_on_threads(void **state) {
    (void)state;
    assert_int_equal(play(TOWN, THREADS), play(TOWN, 0));
}

static void bubbles_are_the_same_on_threads(void **state) {
    (void)state;
    Town town = {.blocks = 6, .streams = true};
    assert_int_equal(play(town, THREADS), play(town, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_and_its_queries_are_the_same_on_threads),
        cmocka_unit_test(bubbles_are_the_same_on_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
