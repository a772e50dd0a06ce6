// One map for each size of body, all in the one world.
#include "sandbox/state.h"

#include <sortie/label.h>
#include <sortie/links.h>
#include <sortie/stream.h>
#include <sortie/waypoints.h>

#include <stdlib.h>

static sortie_status add_terrain(const Sandbox *sandbox, sortie_map *map, Prices prices, sortie_terrain *terrain,
                                 const sortie_filter **filter, sortie_error *error) {
    sortie_filter_settings costs;
    sortie_filter_settings_init(&costs);
    SANDBOX_TRY(sortie_filter_settings_take_labels(&costs, map, error));
    for (uint32_t i = 0; i < prices.count; i++)
        price_apply(prices.items[i], &costs);
    SANDBOX_TRY(sortie_terrain_add(sandbox->world, map, &costs, terrain, error));
    return sortie_terrain_get(sandbox->world, *terrain, NULL, filter, error);
}

sortie_status sandbox_open_ground(Sandbox *sandbox, sortie_map *map, sortie_error *error) {
    Ground *ground = &sandbox->grounds[sandbox->ground_count++];
    ground->map = map;
    sortie_map_info info;
    sortie_map_info_init(&info);
    SANDBOX_TRY(sortie_map_get_info(map, &info, error));
    ground->body = info.body;
    sandbox_note_air(ground);
    SANDBOX_TRY(sandbox_open_bubbles(sandbox, ground, &info, error));
    SANDBOX_TRY(add_terrain(sandbox, map, (Prices){0}, &ground->terrain, &ground->filter, error));
    return sortie_search_create(map, &ground->search, error);
}

void sandbox_close_grounds(Sandbox *sandbox) {
    for (uint32_t i = 0; i < sandbox->ground_count; i++) {
        sortie_search_destroy(sandbox->grounds[i].search);
        sandbox_close_bubbles(sandbox, &sandbox->grounds[i]);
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

typedef struct LinkCopy {
    sortie_map *map;
    sortie_status status;
    sortie_error *error;
} LinkCopy;

static void copy_link(void *user, sortie_link link, const sortie_link_settings *settings) {
    LinkCopy *copy = user;
    if (copy->status == SORTIE_OK && settings->origin == SORTIE_LINK_PLACED)
        copy->status = sortie_link_add(copy->map, settings, &link, copy->error);
}

static void copy_ladder(void *user, const sortie_ladder_view *view) {
    LinkCopy *copy = user;
    if (copy->status == SORTIE_OK)
        copy->status = sortie_ladder_add(copy->map, view->settings, &(sortie_ladder){0}, copy->error);
}

static sortie_status copy_roads(const Sandbox *sandbox, sortie_map *map, sortie_error *error) {
    const sortie_graph *roads = sortie_map_get_roads(sandbox->grounds[0].map);
    if (!roads)
        return SORTIE_OK;
    uint64_t size = 0;
    SANDBOX_TRY(sortie_graph_save(roads, NULL, 0, &size, error));
    void *bytes = malloc(size);
    sortie_graph *copy = NULL;
    sortie_status status = bytes ? sortie_graph_save(roads, bytes, size, &size, error) : SANDBOX_NO_MEMORY(error);
    if (status == SORTIE_OK)
        status = sortie_graph_load(sandbox->hooks.host, bytes, size, &copy, error);
    free(bytes);
    return status == SORTIE_OK ? sortie_map_attach_roads(map, copy, error) : status;
}

// From the points that the first map was pruned from, leaving out those where this body cannot stand.
static sortie_status prune_alike(sortie_map *map, sortie_error *error) {
    const sortie_geometry *geometry = sortie_map_get_geometry(map);
    sortie_vec3 *points = NULL;
    uint32_t count = 0;
    for (const sortie_label *root = NULL; (root = sortie_label_get_next(geometry, SORTIE_LABEL_ROOT, root));) {
        sortie_location location;
        if (sortie_map_snap(map, root->position, NULL, &location, NULL) != SORTIE_OK || !location.polygon.id)
            continue;
        sortie_vec3 *grown = realloc(points, (count + 1) * sizeof *points);
        if (!grown) {
            free(points);
            return SANDBOX_NO_MEMORY(error);
        }
        points = grown;
        points[count++] = root->position;
    }
    sortie_status status = count > 0 ? sortie_map_prune(map, points, count, NULL, error) : SORTIE_OK;
    free(points);
    return status;
}

// Gives a new map what was done to the first one after its bake.
static sortie_status furnish_alike(const Sandbox *sandbox, sortie_map *map, sortie_error *error) {
    LinkCopy copy = {map, SORTIE_OK, error};
    SANDBOX_TRY(sortie_map_visit_links(sandbox->grounds[0].map, copy_link, &copy, error));
    SANDBOX_TRY(sortie_map_visit_ladders(sandbox->grounds[0].map, copy_ladder, &copy, error));
    SANDBOX_TRY(copy.status);
    SANDBOX_TRY(copy_roads(sandbox, map, error));
    return prune_alike(map, error);
}

static sortie_status bake_ground(Sandbox *sandbox, const Actor *actor, const sortie_bake_settings *settings,
                                 sortie_error *error) {
    sortie_geometry *geometry = sortie_map_get_geometry(sandbox->grounds[0].map);
    if (sandbox->ground_count == SANDBOX_MAX_BODY_SIZES)
        return SANDBOX_FAIL(error, SORTIE_ERROR_LIMIT, "%.60s: a scenario may have at most %d sizes of body",
                            actor->name, SANDBOX_MAX_BODY_SIZES);
    sortie_map *map = NULL;
    sortie_error cause;
    bool ahead = scenario_bakes_ahead(sandbox->scenario);
    sortie_status status = (ahead ? sortie_map_bake : sortie_map_create)(geometry, settings, &map, &cause);
    if (status == SORTIE_OK)
        status = furnish_alike(sandbox, map, &cause);
    if (status == SORTIE_OK)
        return sandbox_open_ground(sandbox, map, error);
    sortie_map_destroy(map);
    return SANDBOX_FAIL(error, status, "%.60s: %.180s", actor->name, cause.message);
}

// A body that is twice as tall jumps twice as far.
static sortie_abilities scaled_abilities(sortie_abilities usual, float factor) {
    const float widest_gap = 100;
    usual.drop *= factor;
    usual.gap = fminf(usual.gap * factor, widest_gap);
    usual.ledge *= factor;
    usual.vault *= factor;
    usual.least_saving *= factor;
    return usual;
}

sortie_status sandbox_fit_ground(Sandbox *sandbox, Actor *actor, sortie_error *error) {
    sortie_body own = actor->npc->body, usual = sandbox->grounds[0].body;
    sortie_body body = {own_or(own.radius, usual.radius), own_or(own.height, usual.height),
                        own_or(own.climb, usual.climb), own_or(own.slope, usual.slope)};
    bool only_flies = actor->npc->manner.movement == SORTIE_FLIES;
    if (only_flies)
        body.radius = own_or(own.radius, own_or(sandbox->grounds[0].air_radius, usual.radius));
    actor->radius = body.radius;
    actor->height = body.height;
    for (actor->ground = sandbox->grounds; actor->ground < sandbox->grounds + sandbox->ground_count; actor->ground++)
        if ((only_flies || same_body(actor->ground->body, body)) && sandbox_air_suits(actor->ground, actor))
            return SORTIE_OK;

    sortie_map_info info;
    sortie_map_info_init(&info);
    SANDBOX_TRY(sortie_map_get_info(sandbox->grounds[0].map, &info, error));
    if (info.as_is || (!info.has_shapes && (only_flies || goes_wherever(body, usual)))) {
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
    settings.auto_links = info.auto_links;
    settings.abilities = scaled_abilities(info.abilities, body.height / usual.height);
    settings.cell = info.cell;
    settings.cell_height = info.cell_height;
    return bake_ground(sandbox, actor, &settings, error);
}

// Each terrain has search tables of its own, so NPCs that pay alike share one.
sortie_status sandbox_fit_terrain(Sandbox *sandbox, Actor *actor, sortie_error *error) {
    Prices prices = actor->npc->prices;
    actor->terrain = actor->ground->terrain;
    actor->filter = actor->ground->filter;
    if (prices.count == 0)
        return SORTIE_OK;
    for (const Actor *other = sandbox->actors; other < actor; other++)
        if (other->npc && other->ground == actor->ground && prices_are_equal(other->npc->prices, prices)) {
            actor->terrain = other->terrain;
            actor->filter = other->filter;
            return SORTIE_OK;
        }
    return add_terrain(sandbox, actor->ground->map, prices, &actor->terrain, &actor->filter, error);
}
