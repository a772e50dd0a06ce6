// One map for each size of body, all in the one world.
#include "sandbox/state.h"

#include <sortie/bake.h>

sortie_status sandbox_open_ground(Sandbox *sandbox, sortie_map *map, sortie_error *error) {
    Ground *ground = &sandbox->grounds[sandbox->ground_count++];
    ground->map = map;
    sortie_map_info info;
    sortie_map_info_init(&info);
    SANDBOX_TRY(sortie_map_get_info(map, &info, error));
    ground->body = info.body;
    SANDBOX_TRY(sortie_terrain_add(sandbox->world, map, NULL, &ground->terrain, error));
    SANDBOX_TRY(sortie_terrain_get(sandbox->world, ground->terrain, NULL, &ground->filter, error));
    return sortie_search_create(map, &ground->search, error);
}

void sandbox_close_grounds(Sandbox *sandbox) {
    for (uint32_t i = 0; i < sandbox->ground_count; i++) {
        sortie_search_destroy(sandbox->grounds[i].search);
        if (i > 0)
            sortie_map_destroy(sandbox->grounds[i].map);
    }
}

static float own_or(float own, float otherwise) {
    return own == SCENARIO_AS_MAP ? otherwise : own;
}

static bool same_body(sortie_body a, sortie_body b) {
    return a.radius == b.radius && a.height == b.height && a.climb == b.climb && a.slope == b.slope;
}

static bool goes_wherever(sortie_body body, sortie_body other) {
    return body.radius <= other.radius && body.height <= other.height && body.climb >= other.climb &&
           body.slope >= other.slope;
}

static sortie_status bake_ground(Sandbox *sandbox, const Actor *actor, const sortie_bake_settings *settings,
                                 sortie_error *error) {
    sortie_geometry *geometry = sortie_map_get_geometry(sandbox->grounds[0].map);
    if (sandbox->ground_count == SANDBOX_MAX_BODY_SIZES)
        return SANDBOX_FAIL(error, SORTIE_ERROR_LIMIT, "%.60s: a scenario may have at most %d sizes of body",
                            actor->name, SANDBOX_MAX_BODY_SIZES);
    sortie_map *map = NULL;
    sortie_error cause;
    sortie_status status = sortie_map_bake(geometry, settings, &map, &cause);
    return status == SORTIE_OK ? sandbox_open_ground(sandbox, map, error)
                               : SANDBOX_FAIL(error, status, "%.60s: %.180s", actor->name, cause.message);
}

sortie_status sandbox_fit_ground(Sandbox *sandbox, Actor *actor, sortie_error *error) {
    sortie_body own = actor->npc->body, usual = sandbox->grounds[0].body;
    sortie_body body = {own_or(own.radius, usual.radius), own_or(own.height, usual.height),
                        own_or(own.climb, usual.climb), own_or(own.slope, usual.slope)};
    actor->radius = body.radius;
    actor->height = body.height;
    for (actor->ground = sandbox->grounds; actor->ground < sandbox->grounds + sandbox->ground_count; actor->ground++)
        if (same_body(actor->ground->body, body))
            return SORTIE_OK;

    sortie_map_info info;
    sortie_map_info_init(&info);
    SANDBOX_TRY(sortie_map_get_info(sandbox->grounds[0].map, &info, error));
    if (info.as_is || (!info.has_shapes && goes_wherever(body, usual))) {
        actor->ground = &sandbox->grounds[0];
        return SORTIE_OK;
    }
    if (!info.has_shapes)
        return SANDBOX_FAIL(error, SORTIE_ERROR_STATE,
                            "%.60s needs a map for its own size, and this one was saved without its geometry",
                            actor->name);
    sortie_bake_settings settings;
    sortie_bake_settings_init(&settings);
    settings.body = body;
    settings.cell = info.cell;
    settings.cell_height = info.cell_height;
    return bake_ground(sandbox, actor, &settings, error);
}
