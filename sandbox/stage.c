#include "sandbox/stage.h"

#include "sandbox/main_ground.h"

#include <sortie/bake.h>

#include <stdio.h>
#include <stdlib.h>

static const double longest_route = 50;  // metres, for the default body
static const double widest_clearing = 5; // more room than this round the player is no better
static const double area_per_body = 20;  // in squares of the body's radius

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
    for (int i = 0; i < STAGE_SPOT_CANDIDATES; i++) {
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

static bool has_room(const Stage *stage, sortie_vec3 position) {
    const Staged *staged = stage->staged;
    double spacing = stage->spacing * stage->body_radius;
    for (uint32_t i = 0; i < staged->scenario.npc_count; i++)
        if (distance_between(staged->npcs[i].at, position) < spacing)
            return false;
    return staged->scenario.player_count == 0 || distance_between(staged->route[0], position) >= spacing;
}

sortie_status stage_find_spot(Stage *stage, sortie_location centre, double wanted, int candidates, sortie_vec3 *spot,
                              double *length, sortie_error *error) {
    *length = INFINITY;
    for (int i = 0; i < candidates; i++) {
        sortie_location candidate;
        double walk = 0;
        SANDBOX_TRY(pick_spot(stage, centre, wanted, &candidate, &walk, error));
        if (fabs(walk - wanted) < fabs(*length - wanted) && has_room(stage, candidate.position)) {
            *length = walk;
            *spot = candidate.position;
        }
    }
    return SORTIE_OK;
}

ScenarioNpc *stage_add_npc(Stage *stage, const char *stem, sortie_vec3 position) {
    Staged *staged = stage->staged;
    uint32_t index = staged->scenario.npc_count++;
    snprintf(staged->names[index], sizeof staged->names[index], "%.12s%u", stem, index + 1);
    ScenarioNpc *npc = &staged->npcs[index];
    *npc = scenario_default_npc();
    npc->name = staged->names[index];
    npc->at = position;
    return npc;
}

static sortie_status survey(Stage *stage, const sortie_map *map, sortie_error *error) {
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
    stage->room =
        (uint32_t)fmin(ceil(ground.area / (area_per_body * stage->body_radius * stage->body_radius)), STAGING_MAX_NPCS);
    return find_clearing(stage, ground.heart, &stage->clearing, error);
}

sortie_status stage_set(const sortie_map *map, uint64_t seed, StageDirector *direct, const void *wishes,
                        Staged **staged, sortie_error *error) {
    Staged *made = calloc(1, sizeof *made);
    if (!made)
        return SANDBOX_NO_MEMORY(error);
    made->scenario = scenario_default();
    made->scenario.seed = seed;
    made->scenario.players = &made->player;
    made->scenario.npcs = made->npcs;
    made->player = scenario_default_player();
    made->player.route = made->route;
    Stage stage = {.staged = made, .random = seed};
    sortie_status status = survey(&stage, map, error);
    if (status == SORTIE_OK)
        status = direct(&stage, wishes, error);
    sortie_search_destroy(stage.search);
    sortie_filter_destroy(stage.filter);
    if (status == SORTIE_OK)
        *staged = made;
    else
        free(made);
    return status;
}
