// Usage: scene WORKERS
// Bakes the outpost and plays on it: a crowd crosses the yard, an obstacle and a wall drop in its way, two squads
// fight, and chasers come on foot and by air. It prints a hash of the map's bytes, and one that adds the world's
// state in every second.
#include "jobs.h"
#include "sandbox/outpost/outpost.h"
#include "sandbox/sandbox.h"
#include "sandbox/support.h"

#include <sortie/bake.h>
#include <sortie/flight.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WALKERS = 80, FIGHTERS = 12, CHASERS = 12, NPCS = WALKERS + FIGHTERS + CHASERS };
enum { MOST_WORKERS = 8, SECONDS = 60, OBSTACLE_AT = 2, WALL_AT = 4 };

static sortie_error error;
static uint64_t hash = UINT64_C(0xcbf29ce484222325); // FNV-1a

static struct { uint32_t arrivals, replans, shots, manoeuvres; } tally;

static void require(bool holds, const char *fault) {
    if (!holds) {
        fprintf(stderr, "scene: %s\n", fault);
        exit(EXIT_FAILURE);
    }
}

static void check(sortie_status status) {
    require(status == SORTIE_OK, error.message);
}

static void add_to_hash(uint64_t value) {
    hash = (hash ^ value) * UINT64_C(0x100000001b3);
}

static void hash_map(const sortie_map *map) {
    uint64_t size = 0;
    check(sortie_map_save(map, NULL, NULL, 0, &size, &error));
    uint8_t *bytes = malloc((size_t)size);
    require(bytes, "out of memory");
    check(sortie_map_save(map, NULL, bytes, size, &size, &error));
    for (uint64_t index = 0; index < size; index++)
        add_to_hash(bytes[index]);
    free(bytes);
}

static sortie_map *bake(const sortie_host *host) {
    sortie_geometry *level;
    check(sortie_geometry_create(host, &level, &error));
    check(outpost_build(level, &error));
    sortie_bake_settings settings;
    sortie_bake_settings_init(&settings);
    settings.auto_links = true;
    sortie_map *map;
    check(sortie_map_bake(level, &settings, &map, &error));
    check(sortie_flight_bake(map, NULL, &error));
    sortie_geometry_destroy(level);
    return map;
}

static sortie_vec3 pick_ground(sortie_search *search, sortie_vec3 centre, double radius, uint64_t seed) {
    sortie_random_request request;
    sortie_random_request_init(&request);
    request.centre.position = centre;
    request.radius = radius;
    request.seed = seed;
    sortie_location location;
    check(sortie_search_pick_point(search, &request, &location, &error));
    require(location.polygon.id, "there is no ground for an NPC");
    return location.position;
}

static ScenarioNpc make_walker(sortie_search *search, uint32_t number) {
    const sortie_vec3 ends[] = {{-14, 0, 0}, {14, 0, 0}};
    ScenarioNpc npc = scenario_default_npc();
    npc.at = pick_ground(search, ends[number % 2], 8, number);
    npc.goal = pick_ground(search, ends[1 - number % 2], 8, NPCS + number);
    npc.has_goal = true;
    return npc;
}

static ScenarioNpc make_fighter(sortie_search *search, uint32_t number) {
    static const char *const types[] = {"rifleman", "grenadier", "heavy"};
    bool defends = number % 2;
    ScenarioNpc npc = scenario_default_npc();
    npc.type = SCENARIO_FIGHTER;
    npc.at = pick_ground(search, (sortie_vec3){defends ? -19 : -60, 0, 0}, 4, number);
    npc.fighter.squad = true;
    snprintf(npc.arms.faction, sizeof npc.arms.faction, "%s", defends ? "red" : "blue");
    check(sortie_type_get_built_in(types[number % COUNT_OF(types)], &npc.arms.type, &error));
    return npc;
}

static ScenarioNpc make_chaser(sortie_search *search, uint32_t number) {
    ScenarioNpc npc = scenario_default_npc();
    npc.type = SCENARIO_CHASER;
    npc.at = pick_ground(search, (sortie_vec3){-33, 0, 0}, 4, number);
    check(sortie_type_get_built_in("chaser", &npc.arms.type, &error));
    if (number % 2) {
        npc.manner.movement = SORTIE_FLIES;
        npc.at.y += 6;
    }
    return npc;
}

static Scenario make_scenario(const sortie_map *map) {
    static const sortie_vec3 route[] = {{-11, 0, -11}, {-4.5, 0, -11}, {4, 0, 4}, {11, 0, 11}};
    static ScenarioPlayer player;
    player = scenario_default_player();
    player.route = route;
    player.route_count = COUNT_OF(route);
    player.invulnerable = true;
    static ScenarioNpc npcs[NPCS];
    sortie_search *search;
    check(sortie_search_create(map, &search, &error));
    for (uint32_t number = 0; number < NPCS; number++)
        npcs[number] = (number < WALKERS              ? make_walker
                        : number < WALKERS + FIGHTERS ? make_fighter
                                                      : make_chaser)(search, number);
    sortie_search_destroy(search);
    Scenario scenario = scenario_default();
    scenario.seconds = SECONDS;
    scenario.encounter.alerted = true;
    scenario.players = &player;
    scenario.player_count = 1;
    scenario.npcs = npcs;
    scenario.npc_count = NPCS;
    return scenario;
}

// An obstacle is cut at once; a wall has its tiles rebuilt in the background.
static void change_level(sortie_geometry *level, uint32_t second) {
    if (second == OBSTACLE_AT) {
        sortie_volume_settings obstacle;
        sortie_volume_settings_init(&obstacle);
        obstacle.depth = 6;
        obstacle.pose.turn = 25;
        check(sortie_volume_add(level, &obstacle, NULL, &error));
    } else if (second == WALL_AT) {
        sortie_placement placement;
        sortie_placement_init(&placement);
        placement.position = (sortie_vec3){-8, 1, 1};
        check(sortie_geometry_add_box(level, (sortie_vec3){0.5, 2, 4}, &placement, NULL, &error));
    }
}

static void count_event(void *user, const SandboxEvent *event) {
    (void)user;
    tally.arrivals += event->number < WALKERS && strcmp(event->event, "arrived") == 0;
    tally.replans += event->reason && strcmp(event->reason, "map_changed") == 0;
    tally.shots += strcmp(event->event, "shot") == 0;
    tally.manoeuvres += strcmp(event->event, "manoeuvre_changed") == 0;
}

static void play(const sortie_host *host, sortie_map *map) {
    const Scenario scenario = make_scenario(map);
    Sandbox *sandbox;
    check(sandbox_create(&scenario, map, &(SandboxHooks){.host = host, .on_event = count_event}, &sandbox, &error));
    for (uint32_t second = 0; second < SECONDS; second++) {
        change_level(sortie_map_get_geometry(map), second);
        for (uint32_t step = 0; step < SANDBOX_STEPS_PER_SECOND; step++)
            check(sandbox_step(sandbox, &error));
        add_to_hash(sortie_world_get_hash(sandbox_get_world(sandbox)));
    }
    sandbox_destroy(sandbox);
    require(tally.arrivals > WALKERS / 2, "the crowd did not arrive");
    require(tally.replans > 0, "the obstacle was in nobody's way");
    require(tally.shots > 0 && tally.manoeuvres > 0, "the squads did not fight");
}

int main(int argument_count, char **arguments) {
    long workers = argument_count == 2 ? strtol(arguments[1], NULL, 10) : 0;
    require(workers >= 1 && workers <= MOST_WORKERS, "give the number of workers, from 1 to 8");
    const sortie_host *host = jobs_start((uint32_t)workers);
    require(host, "the workers cannot be started");
    sortie_map *map = bake(host);
    hash_map(map);
    printf("map %016" PRIx64, hash);
    play(host, map);
    hash_map(map);
    sortie_map_destroy(map);
    jobs_stop();
    printf(", state %016" PRIx64 ", %" PRIu32 " shots\n", hash, tally.shots);
    return EXIT_SUCCESS;
}
