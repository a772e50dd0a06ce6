#include "sandbox/staging.h"

#include "sandbox/main_ground.h"
#include "sandbox/support.h"

#include <sortie/bake.h>
#include <sortie/path.h>

#include <stdio.h>
#include <stdlib.h>

enum { SPOT_CANDIDATES = 96, CANDIDATES_PER_CHASER = 6 };
static const double longest_route = 50;     // metres, for the default body
static const double widest_clearing = 5;    // more room than this round the player is no better
static const double area_per_chaser = 20;   // in squares of the body's radius
static const double chaser_speed = 4;       // against the player's 3
static const double seconds_to_settle = 15; // after the last chaser could have arrived

typedef struct Stage {
    sortie_search *search;
    sortie_filter *filter;
    uint64_t random;
    double body_radius;
    double span; // the length to aim at for the player's route
} Stage;

// A place that can be reached from `centre` and back, and how far it is on foot: infinite if none was found.
static sortie_status pick_spot(Stage *stage, sortie_location centre, double radius, sortie_location *spot,
                               double *length, sortie_error *error) {
    sortie_random_request pick;
    sortie_random_request_init(&pick);
    pick.centre = centre;
    pick.radius = radius;
    pick.seed = (uint64_t)random_draw(&stage->random, 0, UINT32_MAX);
    pick.filter = stage->filter;
    SANDBOX_TRY(sortie_search_pick_point(stage->search, &pick, spot, error));
    sortie_path_request request;
    sortie_path_request_init(&request);
    request.from = *spot;
    request.to = centre;
    request.filter = stage->filter;
    sortie_path path;
    sortie_path_init(&path);
    SANDBOX_TRY(sortie_path_find(stage->search, &request, &path, error));
    *length = spot->polygon.id && path.outcome == SORTIE_COMPLETE ? path.length : INFINITY;
    return SORTIE_OK;
}

// The most open spot near the heart of the level, where there is room to be surrounded.
static sortie_status find_clearing(Stage *stage, sortie_location heart, sortie_location *clearing,
                                   sortie_error *error) {
    double best = -INFINITY;
    *clearing = heart;
    for (int i = 0; i < SPOT_CANDIDATES; i++) {
        sortie_location spot;
        double length = 0;
        SANDBOX_TRY(pick_spot(stage, heart, stage->span, &spot, &length, error));
        sortie_walk wall;
        sortie_walk_init(&wall);
        SANDBOX_TRY(sortie_walk_find_wall(stage->search, stage->filter, spot, widest_clearing, &wall, error));
        double room = wall.outcome == SORTIE_BLOCKED ? wall.distance : widest_clearing;
        double merit = room / widest_clearing - length / (10 * stage->span);
        if (merit > best) {
            best = merit;
            *clearing = spot;
        }
    }
    return SORTIE_OK;
}

static bool has_room(const Stage *stage, const StagedChase *chase, sortie_vec3 position) {
    double spacing = 3 * stage->body_radius;
    for (uint32_t i = 0; i < chase->scenario.npc_count; i++)
        if (distance_between(chase->npcs[i].at, position) < spacing)
            return false;
    return chase->scenario.player_count == 0 || distance_between(chase->route[0], position) >= spacing;
}

// Of some free spots, the one whose walk to the clearing is nearest to the span. `length` is infinite if none is free.
static sortie_status find_start(Stage *stage, const StagedChase *chase, sortie_location clearing, int candidates,
                                sortie_vec3 *start, double *length, sortie_error *error) {
    *length = INFINITY;
    for (int i = 0; i < candidates; i++) {
        sortie_location spot;
        double walk = 0;
        SANDBOX_TRY(pick_spot(stage, clearing, stage->span, &spot, &walk, error));
        if (fabs(walk - stage->span) < fabs(*length - stage->span) && has_room(stage, chase, spot.position)) {
            *length = walk;
            *start = spot.position;
        }
    }
    return SORTIE_OK;
}

static void add_chaser(StagedChase *chase, sortie_vec3 position) {
    uint32_t index = chase->scenario.npc_count++;
    snprintf(chase->names[index], sizeof chase->names[index], "chaser%u", index + 1);
    ScenarioNpc *npc = &chase->npcs[index];
    *npc = scenario_default_npc();
    npc->name = chase->names[index];
    npc->type = SCENARIO_CHASER;
    npc->at = position;
    npc->speed = (float)chaser_speed;
}

static sortie_status place_bodies(Stage *stage, sortie_location clearing, uint32_t chasers, StagedChase *chase,
                                  sortie_error *error) {
    double length = 0, longest = 0;
    chase->route[0] = chase->route[1] = clearing.position;
    SANDBOX_TRY(find_start(stage, chase, clearing, SPOT_CANDIDATES, &chase->route[0], &length, error));
    chase->player = scenario_default_player();
    chase->player.route = chase->route;
    chase->player.route_count = COUNT_OF(chase->route);
    chase->scenario.player_count = 1;
    double route_seconds = isinf(length) ? 0 : length / chase->player.speed;
    for (uint32_t attempt = 0; attempt < 2 * chasers && chase->scenario.npc_count < chasers; attempt++) {
        sortie_vec3 start = clearing.position;
        SANDBOX_TRY(find_start(stage, chase, clearing, CANDIDATES_PER_CHASER, &start, &length, error));
        if (isinf(length))
            continue;
        add_chaser(chase, start);
        longest = fmax(longest, length);
    }
    chase->scenario.seconds = ceil(route_seconds + longest / chaser_speed + seconds_to_settle);
    return SORTIE_OK;
}

static sortie_status stage_chase(Stage *stage, const sortie_map *map, uint32_t chasers, StagedChase *chase,
                                 sortie_error *error) {
    MainGround ground;
    SANDBOX_TRY(main_ground_find(map, &ground, error));
    SANDBOX_TRY(sortie_search_create(map, &stage->search, error));
    SANDBOX_TRY(sortie_filter_create(map, NULL, &stage->filter, error));
    sortie_map_info info;
    sortie_map_info_init(&info);
    SANDBOX_TRY(sortie_map_get_info(map, &info, error));
    sortie_bake_settings usual;
    sortie_bake_settings_init(&usual);
    stage->body_radius = info.body.radius > 0 ? info.body.radius : usual.body.radius;
    stage->span = fmin(sqrt(ground.area), longest_route * stage->body_radius / usual.body.radius);
    double room = ground.area / (area_per_chaser * stage->body_radius * stage->body_radius);
    sortie_location clearing;
    SANDBOX_TRY(find_clearing(stage, ground.heart, &clearing, error));
    return place_bodies(stage, clearing, (uint32_t)fmin(chasers, ceil(room)), chase, error);
}

sortie_status staging_plan_chase(const sortie_map *map, uint32_t chasers, uint64_t seed, StagedChase **chase,
                                 sortie_error *error) {
    if (chasers > STAGING_MAX_CHASERS)
        return SANDBOX_FAIL(error, SORTIE_ERROR_LIMIT, "chasers must be at most %d", STAGING_MAX_CHASERS);
    StagedChase *made = calloc(1, sizeof *made);
    if (!made)
        return SANDBOX_NO_MEMORY(error);
    made->scenario = scenario_default();
    made->scenario.seed = seed;
    made->scenario.players = &made->player;
    made->scenario.npcs = made->npcs;
    Stage stage = {.random = seed};
    sortie_status status = stage_chase(&stage, map, chasers, made, error);
    sortie_search_destroy(stage.search);
    sortie_filter_destroy(stage.filter);
    if (status == SORTIE_OK)
        *chase = made;
    else
        free(made);
    return status;
}
