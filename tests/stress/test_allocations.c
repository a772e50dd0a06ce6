// Each scene is played again and again, with another of its allocations refused. Unless that made a step fail, it must
// end as if none had been; either way nothing may leak, and the world must work.
#include "map/map.h"
#include "stress/game.h"
#include "support/detour_tiles.h"

#include <stdio.h>

enum { SAMPLE = 6, FAMINE_STRIDE = 5, MOST_CALLS = 1 << 14, RECOVERY_STEPS = 12 };

// Returns a digest of what it found out. `game` is null for a scene without settings.
typedef uint64_t Script(Guard *guard, Game *game);

typedef struct Scene {
    Script *script;
    GameSettings settings;
    uint32_t npc_count, steps; // before it starts
} Scene;

static const Town SMALL = {.blocks = 2}, AIRY = {.blocks = 2, .has_air = true},
                  STREAMED = {.blocks = 4, .streams = true};

static uint64_t digest_bytes(Bytes bytes) {
    Writer writer = writer_make(NULL, 0);
    srt_write_bytes(&writer, bytes.data, bytes.size);
    free(bytes.data);
    return srt_writer_hash(&writer);
}

static uint64_t digest_number(uint64_t digest, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return hash_combine(digest, bits);
}

// The call passes `bytes.data`, `bytes.size` and `&bytes.size`.
#define SAVE(guard, bytes, call)                                                                                       \
    do {                                                                                                               \
        ATTEMPT(guard, call);                                                                                          \
        (bytes).data = malloc((bytes).size);                                                                           \
        ATTEMPT(guard, call);                                                                                          \
    } while (0)

static uint64_t digest_map(Guard *guard, sortie_map *map) {
    Bytes bytes = {0};
    assert_ok(srt_map_validate(map, &error));
    SAVE(guard, bytes, sortie_map_save(map, NULL, bytes.data, bytes.size, &bytes.size, &error));
    sortie_map_destroy(map);
    return digest_bytes(bytes);
}

static uint64_t bake(Guard *guard, Game *game) {
    (void)game;
    sortie_tile_cache *cache = NULL;
    ATTEMPT(guard, sortie_tile_cache_create(&guard->host, &cache, &error));
    sortie_map *map = town_bake(guard, AIRY, cache);
    Bytes bytes = {0};
    SAVE(guard, bytes, sortie_tile_cache_save(cache, bytes.data, bytes.size, &bytes.size, &error));
    ATTEMPT(guard, sortie_tile_cache_load(cache, bytes.data, bytes.size, &error));
    sortie_tile_cache_destroy(cache);
    ATTEMPT_IN_PARTS(guard, sortie_map_prune(map, &(Vec3){-3, 0, 1}, 1, NULL, &error));
    free(bytes.data);
    return hash_combine(bytes.size, digest_map(guard, map));
}

static uint64_t load(Guard *guard, Game *game) {
    (void)game;
    uint64_t digest = digest_map(guard, town_load(guard, AIRY));
    DetourBytes set = sample_detour_set(false), tile = sample_detour_tile(1, false);
    sortie_geometry *geometry = NULL;
    sortie_map *map = NULL;
    ATTEMPT(guard, sortie_geometry_create(&guard->host, &geometry, &error));
    ATTEMPT(guard, sortie_detour_load(geometry, set.data, set.size, NULL, &map, &error));
    ATTEMPT(guard, sortie_detour_remove_tile(map, 2, 0, 0, &error));
    ATTEMPT(guard, sortie_detour_add_tile(map, tile.data, tile.size, NULL, &error));
    ATTEMPT_IN_PARTS(guard, sortie_map_update(map, NULL, &error));
    ATTEMPT(guard, sortie_detour_guess_geometry(map, NULL, &error));
    sortie_geometry_destroy(geometry);
    DECLARE(map_info, info);
    assert_ok(sortie_map_get_info(map, &info, &error));
    digest_map(guard, map);
    return digest_number(hash_combine(digest, info.link_count), info.area);
}

static const sortie_location WEST = {.position = {-19, 0, 14}}, ROOF = {.position = {6, 3, -17}};

static uint64_t search_the_ground(Guard *guard, const sortie_map *map, const sortie_filter *filter) {
    uint64_t digest = 0;
    sortie_search *search = NULL;
    ATTEMPT(guard, sortie_search_create(map, &search, &error));
    DECLARE(path, path);
    DECLARE(path_request, request);
    request.from = WEST;
    request.to = ROOF;
    request.filter = filter;
    ATTEMPT(guard, sortie_path_find_by_roads(search, &request, sortie_map_get_roads(map), NULL, &path, &error));
    for (int way = 0; way < 3; way++) {
        assert_int_equal(path.outcome, SORTIE_COMPLETE);
        digest = digest_number(digest, path.length);
        request.exact = way == 0;
        request.follow_ground = request.bidirectional = way == 1;
        ATTEMPT(guard, sortie_path_find(search, &request, &path, &error));
    }
    DECLARE(flood_request, flood);
    sortie_flood_answer answer;
    flood.from = WEST;
    flood.targets = &ROOF;
    flood.target_count = 1;
    flood.filter = filter;
    ATTEMPT(guard, sortie_flood_run(search, &flood, &answer, &error));
    DECLARE(walk, walk);
    ATTEMPT(guard, sortie_walk_move(search, filter, WEST, ROOF.position, &walk, &error));
    ATTEMPT(guard, sortie_walk_find_wall(search, filter, walk.end, 5, &walk, &error));
    DECLARE(random_request, random);
    random.centre = WEST;
    random.filter = filter;
    ATTEMPT(guard, sortie_search_pick_point(search, &random, &walk.end, &error));
    sortie_search_destroy(search);
    return digest_number(digest_number(digest, answer.length), walk.end.position.x + walk.distance);
}

static uint64_t find_paths(Guard *guard, Game *game) {
    DECLARE(filter_settings, costs);
    costs.link_costs[SORTIE_LINK_JUMP] = 3;
    sortie_filter *filter = NULL;
    ATTEMPT(guard, sortie_filter_create(game->map, &costs, &filter, &error));
    game_edit(game);
    ATTEMPT_IN_PARTS(guard, sortie_map_update(game->map, NULL, &error));
    ATTEMPT(guard, sortie_filter_update(filter, &error));
    uint64_t digest = search_the_ground(guard, game->map, filter);
    digest = hash_combine(digest, search_the_ground(guard, game->map, NULL));
    sortie_filter_destroy(filter);

    sortie_graph_search *on_roads = NULL;
    DECLARE(route_request, route);
    DECLARE(path, path);
    route.from = WEST.position;
    ATTEMPT(guard, sortie_graph_search_create(sortie_map_get_roads(game->map), &on_roads, &error));
    ATTEMPT(guard, sortie_route_find(on_roads, &route, &path, &error));
    sortie_graph_search_destroy(on_roads);

    sortie_flight_search *in_air = NULL;
    DECLARE(flight_request, request);
    DECLARE(flight_path, flight);
    request.from = WEST.position;
    request.to = ROOF.position;
    request.turn_radius = 2;
    ATTEMPT(guard, sortie_flight_search_create(game->map, &in_air, &error));
    ATTEMPT(guard, sortie_flight_path_find(in_air, &request, &flight, &error));
    sortie_flight_search_destroy(in_air);
    return digest_number(digest_number(digest, path.length), flight.length);
}

static uint64_t change_the_level(Guard *guard, Game *game) {
    DECLARE(structure_settings, tower);
    tower.pose.position = (Vec3){14, 0, -3};
    tower.width = tower.height = tower.depth = 3;
    ATTEMPT(guard, sortie_structure_add(game->geometry, &tower, NULL, &error));
    for (int edit = 0; edit < 4; edit++) {
        game_edit(game);
        game_run(game, 3);
    }
    return 0;
}

static uint64_t stream(Guard *guard, Game *game) {
    Vec3 far = {30, 0, 30};
    game_run(game, 10);
    ATTEMPT_IN_PARTS(guard, sortie_map_fill_bubbles(game->map, &far, 1, &error));
    Bytes tile = {0};
    SAVE(guard, tile, sortie_map_save_tile(game->map, 1, 1, tile.data, tile.size, &tile.size, &error));
    ATTEMPT_IN_PARTS(guard, sortie_map_unload_tile(game->map, 1, 1, &error));
    ATTEMPT_IN_PARTS(guard, sortie_map_load_tile(game->map, tile.data, tile.size, &error));
    game_spawn(game, WALKER);
    game_spawn(game, WORKER);
    game_run(game, 20);
    return digest_bytes(tile);
}

static uint64_t walk_about(Guard *guard, Game *game) {
    static const Part parts[] = {WALKER, WALKER, WALKER, WORKER, FLYER, FLYER, CHASER, CHASER, CHASER};
    game_start(game);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        game_spawn(game, parts[i]);
    game_run(game, 40);
    ATTEMPT_STEP(guard, sortie_world_fast_forward(game->world, 20, &error));
    game_run(game, 3);
    return 0;
}

static uint64_t seek_cover(Guard *guard, Game *game) {
    sortie_agent agent = game_spawn(game, WALKER)->agent;
    sortie_outcome outcome;
    sortie_bounds west = bounds_around(WEST.position, 3);
    ATTEMPT(guard, sortie_posts_generate(game->world, game->terrain, &west, &outcome, &error));
    DECLARE(cover_request, request);
    request.threats = &(Vec3){0, 1.6, 0};
    request.threat_count = 1;
    ATTEMPT(guard, sortie_cover_register(game->world, agent, &request, &error));
    game_run(game, 8);
    DECLARE(cover, cover);
    DECLARE(verdict, verdict);
    sortie_bool granted;
    ATTEMPT(guard, sortie_cover_find(game->world, agent, &cover, &error));
    assert_true(cover.post.id.id || guard->errors);
    ATTEMPT(guard, sortie_cover_claim(game->world, agent, cover.post.id, 1, &granted, &error));
    if (cover.post.id.id)
        ATTEMPT(guard,
                sortie_post_judge(game->world, game->terrain, cover.post.id, *request.threats, &verdict, &error));
    return hash_combine(cover.post.id.id, verdict.is_protected);
}

static uint64_t run_a_query(Guard *guard, Game *game, sortie_agent agent) {
    sortie_source sources[2];
    sortie_test tests[SORTIE_QUERY_MAX_TESTS];
    DECLARE(query, query);
    strcpy(query.name, "all");
    query.sources = sources;
    query.tests = tests;
    for (; query.source_count < COUNT_OF(sources); query.source_count++)
        sortie_source_init(&sources[query.source_count]);
    sources[1].kind = SORTIE_SOURCE_FLOOD;
    sources[0].radius = sources[1].radius = 6;
    for (sortie_measure measure = SORTIE_MEASURE_SPACING; measure < SORTIE_MEASURE_CUSTOM; measure++)
        sortie_test_init(&tests[query.test_count++], measure);
    ATTEMPT(guard, sortie_query_define(game->world, &query, &error));
    DECLARE(query_request, request);
    DECLARE(choice, choice);
    request.query = query.name;
    request.agent = agent;
    request.target_given = request.explain = true;
    request.target_position = WEST.position;
    ATTEMPT(guard, sortie_query_run(game->world, &request, &choice, &error));
    assert_true(choice.candidate_count > 0 && choice.rays > 0);
    return digest_number(choice.candidate_count, choice.location.position.x);
}

static uint64_t ask_questions(Guard *guard, Game *game) {
    sortie_agent agent = game_spawn(game, SOLDIER)->agent;
    sortie_outcome outcome;
    ATTEMPT(guard, sortie_posts_generate(game->world, game->terrain, NULL, &outcome, &error));
    uint64_t digest = run_a_query(guard, game, agent);
    DECLARE(layout, layout);
    ATTEMPT(guard, sortie_layout_survey(game->world, game->terrain, NULL, NULL, &layout, &error));
    sortie_passage exits[32];
    uint32_t exit_count;
    sortie_passage_init(exits);
    ATTEMPT(guard, sortie_layout_get_exits(game->world, WEST.position, 15, exits, sizeof *exits, COUNT_OF(exits),
                                           &exit_count, &error));
    DECLARE(exposure_settings, exposure);
    DECLARE(byway_request, request);
    DECLARE(byway, byway);
    exposure.agent = agent;
    exposure.all_knowing = true;
    request.from = WEST.position;
    request.to = ROOF.position;
    request.exposure = &exposure;
    ATTEMPT(guard, sortie_byway_find(game->world, &request, &byway, &error));
    return digest_number(hash_combine(digest, layout.passage_count << 8 | exit_count), byway.cost);
}

static void fight_with(Game *game, const Part *parts, size_t count) {
    game_start(game);
    for (size_t i = 0; i < count; i++) {
        DECLARE(harm, harm);
        harm.victim.id = game_spawn(game, parts[i])->agent.id;
        harm.attacker.id = game->play.player.id;
        ATTEMPT(game->guard, sortie_harm_report(game->world, &harm, &error));
    }
    game_run(game, 50);
    game->play.npcs[0].health = 0;
    game_run(game, 10);
}

static uint64_t fight(Guard *guard, Game *game) {
    static const Part parts[] = {SOLDIER, SOLDIER, SOLDIER, SOLDIER, SENTRY, COMPANION};
    fight_with(game, parts, COUNT_OF(parts));
    assert_true(game->play.shots > 0 || guard->errors);
    return 0;
}

static uint64_t fight_in_a_squad(Guard *guard, Game *game) {
    static const Part parts[] = {RAIDER, RAIDER, RAIDER, RAIDER, SOLDIER};
    fight_with(game, parts, COUNT_OF(parts));
    DECLARE(squad_state, squad);
    assert_ok(sortie_squad_get_state(game->world, game->play.npcs[1].agent, &squad, &error));
    assert_true(squad.has_line || guard->errors);
    return 0;
}

static uint64_t go_back(Game *game, Saver *saver) {
    SavedGame saved = game_save(game, saver);
    for (int edit = 0; edit < 3; edit++)
        game_edit(game);
    ATTEMPT_IN_PARTS(game->guard, sortie_map_update(game->map, NULL, &error));
    game_load(game, &saved);
    free(saved.snapshot.data);
    return 0;
}

static uint64_t restore(Guard *guard, Game *game) {
    (void)guard;
    return go_back(game, sortie_world_save);
}

static uint64_t restore_facts(Guard *guard, Game *game) {
    (void)guard;
    return go_back(game, sortie_world_save_facts);
}

static uint64_t record(Guard *guard, Game *game) {
    DECLARE(profile_settings, profile);
    DECLARE(incident, incident);
    DECLARE(canvas, canvas);
    incident.name = "shot";
    ATTEMPT(guard, sortie_profile_configure(game->world, &profile, &error));
    ATTEMPT(guard, sortie_recorder_start(game->world, NULL, &error));
    game_run(game, 8);
    ATTEMPT(guard, sortie_recorder_add_incident(game->world, &incident, &error));
    ATTEMPT(guard, sortie_world_draw(game->world, &canvas, &error));
    ATTEMPT(guard, sortie_map_draw(game->map, &canvas, &error));
    Bytes bytes = {0};
    SAVE(guard, bytes, sortie_recorder_save(game->world, bytes.data, bytes.size, &bytes.size, &error));
    sortie_recording *recording = NULL;
    ATTEMPT(guard, sortie_recording_load(&guard->host, bytes.data, bytes.size, &recording, &error));
    DECLARE(recording_info, info);
    DECLARE(frame, frame);
    const sortie_map *map = NULL;
    ATTEMPT(guard, sortie_recording_get_info(recording, &info, &error));
    ATTEMPT(guard, sortie_recording_draw(recording, info.end, &canvas, &error));
    ATTEMPT(guard, sortie_recording_get_frame(recording, 0, &frame, &error));
    ATTEMPT(guard, sortie_recording_get_map(recording, game->terrain, info.end, &map, &error));
    assert_ok(srt_map_validate(map, &error));
    sortie_recording_destroy(recording);
    return digest_bytes(bytes);
}

// In any order, for handles depend on history.
static void add_up_link(void *user, sortie_link link, const sortie_link_settings *settings) {
    (void)link;
    if (settings->origin == SORTIE_LINK_GENERATED)
        *(uint64_t *)user += digest_number(digest_number(0, settings->from.x), settings->to.z);
}

static uint64_t digest_ground(const sortie_map *map) {
    DECLARE(map_info, info);
    assert_ok(sortie_map_get_info(map, &info, &error));
    uint64_t digest = digest_number(info.polygon_count, info.area);
    assert_ok(sortie_map_visit_links(map, add_up_link, &digest, &error));
    return digest;
}

static void assert_map_is_current(Game *game) {
    sortie_map *fresh = NULL;
    DECLARE(bake_settings, settings);
    settings.auto_links = true;
    assert_ok(sortie_map_update(game->map, NULL, &error));
    assert_ok(sortie_map_bake(game->geometry, &settings, &fresh, &error));
    require(digest_ground(game->map) == digest_ground(fresh), "the map differs from a fresh bake");
    sortie_map_destroy(fresh);
}

static void assert_works(Game *game) {
    game->settings.edit_interval = 0;
    game_run(game, RECOVERY_STEPS);
    assert_ok(sortie_world_step(game->world, 0.01, &error));
    physics_answer(&game->physics);
    assert_ok(srt_map_validate(game->map, &error));
    SavedGame saved = game_save(game, sortie_world_save);
    uint64_t hash = sortie_world_get_hash(game->world);
    game_load(game, &saved);
    assert_int_equal(sortie_world_get_hash(game->world), hash);
    free(saved.snapshot.data);
    if (!game->settings.town.streams && game->play.edits > 0)
        assert_map_is_current(game);
}

typedef struct Take {
    long first, end; // the scene's allocations
    uint64_t digest;
} Take;

static Take play(const Scene *scene, Guard *guard) {
    Game *game = scene->settings.town.blocks ? game_open(guard, scene->settings) : NULL;
    if (game && scene->npc_count > 0) {
        game_populate(game, scene->npc_count);
        game_run(game, scene->steps);
    }
    Take take = {.first = guard->test.allocations};
    take.digest = scene->script(guard, game);
    take.end = guard->test.allocations;
    if (game) {
        take.digest = hash_combine(take.digest, sortie_world_get_hash(game->world));
        assert_works(game);
        game_close(game);
    }
    require(guard->test.live == 0, "%ld blocks leaked", (long)guard->test.live);
    return take;
}

// Whether an error was reported.
static bool refuse(const Scene *scene, Take unhindered, const long *ends, long allocation, bool is_famine) {
    Guard guard;
    guard_init(&guard, 0);
    guard.test.fail_at = allocation;
    guard.is_famine = is_famine;
    for (guard.suspect = 0; ends[guard.suspect] <= allocation;)
        guard.suspect++;
    Take take = play(scene, &guard);
    require(guard.half_done > 0 || take.digest == unhindered.digest, "refusing allocation %ld changed the outcome",
            allocation);
    return guard.errors > 0;
}

static void sweep(Scene scene) {
    static long ends[MOST_CALLS];
    Guard guard;
    guard_init(&guard, 0);
    guard.ends = ends;
    guard.ends_capacity = MOST_CALLS;
    Take take = play(&scene, &guard);
    long count = take.end - take.first, rounds = is_soaking() ? count + count / FAMINE_STRIDE : SAMPLE, errors = 0;
    Random random = random_make((uint64_t)count);
    for (long round = 0; round < rounds; round++) {
        bool is_famine = is_soaking() ? round >= count : round % 2;
        long allocation = !is_soaking() ? (long)random_below(&random, (uint32_t)count)
                          : is_famine   ? (round - count) * FAMINE_STRIDE
                                        : round;
        errors += refuse(&scene, take, ends, take.first + allocation, is_famine);
    }
    print_message("%ld allocations; %ld refusals, of which %ld gave errors\n", count, rounds, errors);
    assert_true(errors > rounds / 2);
}

#define SWEEP(name, ...)                                                                                               \
    static void name(void **state) {                                                                                   \
        (void)state;                                                                                                   \
        sweep((Scene){__VA_ARGS__});                                                                                   \
    }

SWEEP(baking, .script = bake)
SWEEP(loading, .script = load)
SWEEP(paths, .script = find_paths, .settings.town = AIRY)
SWEEP(obstacles, .script = change_the_level, .settings.town = AIRY)
SWEEP(streaming, .script = stream, .settings = {.town = STREAMED, .edit_interval = 10}, .npc_count = 2)
SWEEP(agents, .script = walk_about, .settings.town = AIRY)
SWEEP(posts, .script = seek_cover, .settings.town = SMALL)
SWEEP(queries, .script = ask_questions, .settings.town = SMALL, .npc_count = 4, .steps = 1)
SWEEP(fights, .script = fight, .settings = {.town = SMALL, .timing = DEFERRED})
SWEEP(squads, .script = fight_in_a_squad, .settings.town = SMALL)
SWEEP(snapshots, .script = restore, .settings = {.town = SMALL, .edit_interval = 3}, .npc_count = 8, .steps = 14)
SWEEP(snapshots_of_facts, .script = restore_facts, .settings = {.town = AIRY, .edit_interval = 1}, .npc_count = 11,
      .steps = 3)
SWEEP(recordings, .script = record, .settings = {.town = SMALL, .edit_interval = 2}, .npc_count = 5)

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(baking),     cmocka_unit_test(loading),   cmocka_unit_test(paths),
        cmocka_unit_test(obstacles),  cmocka_unit_test(streaming), cmocka_unit_test(agents),
        cmocka_unit_test(posts),      cmocka_unit_test(queries),   cmocka_unit_test(fights),
        cmocka_unit_test(squads),     cmocka_unit_test(snapshots), cmocka_unit_test(snapshots_of_facts),
        cmocka_unit_test(recordings),
    };
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
