// Asks each part of the library what it has to show. Whatever is listed here appears in drawings, in recordings and in
// the debugger.
#include "world/world.h"

#include "agent/sketch.h"
#include "bake/update.h"
#include "base/error.h"
#include "combat/sketch.h"
#include "map/sketch.h"
#include "tactics/sketch.h"
#include "world/watch/figure.h"

static void sketch_bubble(const sortie_world *world, const Agent *body, sortie_sketch *sketch) {
    const Terrain *terrain = body->is_player ? world->terrains.items : crowd_terrain(&world->crowd, body);
    double radius = terrain ? srt_map_bubble_radius(terrain->map) : 0;
    if (terrain && radius > 0 && srt_world_needs_bubble(&world->crowd, body, terrain->map) &&
        sortie_sketch_open_layer(sketch, "bubbles", 0))
        srt_sketch_circle(sketch, body->position, radius, colour_faded(COLOUR_CYAN, 0.7), NULL);
}

static void describe_body(const sortie_world *world, const Agent *body, sortie_sketch *sketch) {
    sketch_bubble(world, body, sketch);
    srt_packs_sketch(&world->packs, body, sketch->subject, sketch);
    if (body->is_player)
        return;
    srt_companions_sketch(&world->combat.companions, sketch->subject, sketch);
    srt_agent_sketch(&world->crowd, body, sketch);
    srt_tactics_sketch_agent(&world->tactics, body, sketch);
    srt_fighter_sketch(&world->combat, body, sketch);
}

static void describe_whole(const sortie_world *world, sortie_sketch *sketch) {
    srt_tactics_sketch_posts(&world->tactics, sketch);
    srt_encounters_sketch(&world->combat, sketch);
    srt_squads_sketch(&world->combat, sketch);
}

void srt_world_describe(const sortie_world *world, const Agent *body, sortie_sketch *sketch) {
    const sortie_describer *game = &world->watchers.describer;
    sketch->subject = body ? crowd_id(&world->crowd, body) : 0;
    if (body)
        describe_body(world, body, sketch);
    else
        describe_whole(world, sketch);
    srt_sketch_close_layer(sketch);
    if (game->describe)
        game->describe(game->user, (sortie_actor){sketch->subject}, body ? body->settings.user : 0, sketch);
    srt_sketch_close_layer(sketch);
}

void srt_world_identify(const sortie_world *world, const Agent *body, sortie_figure *figure) {
    const sortie_describer *game = &world->watchers.describer;
    const Presence *presence = roster_get(&world->tactics.roster, figure->actor);
    const char *name = game->name ? game->name(game->user, (sortie_actor){figure->actor}, body->settings.user) : NULL;
    figure->name = name ? name : "";
    figure->user = body->settings.user;
    figure->radius = body->settings.radius;
    figure->height = body->settings.height;
    figure->is_player = body->is_player;
    figure->faction = presence ? presence->faction : body->is_player ? SORTIE_FACTION_PLAYERS : SORTIE_FACTION_NPCS;
}

void sortie_describer_init(sortie_describer *describer) {
    *describer = (sortie_describer){.size = sizeof *describer};
}

sortie_status sortie_world_set_describer(sortie_world *world, const sortie_describer *describer, sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    TRY(CHECK_STRUCT(describer, error));
    world->watchers.describer = *describer;
    return SORTIE_OK;
}

static sortie_status judge_drawing(const sortie_sketch *sketch, sortie_error *error) {
    return sketch->tape->failed || sketch->player->short_of_memory ? FAIL_MEMORY(error) : SORTIE_OK;
}

sortie_status sortie_world_draw(sortie_world *world, const sortie_canvas *canvas, sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    TRY(CHECK_STRUCT(canvas, error));
    Watchers *watchers = &world->watchers;
    if (!watchers->drawn) {
        watchers->drawn = true;
        srt_watchers_attach(world);
    }
    watchers->tape.failed = watchers->player.short_of_memory = false;
    sortie_sketch sketch = {.tape = &watchers->tape, .canvas = canvas, .player = &watchers->player};
    srt_world_describe(world, NULL, &sketch);
    for (uint32_t slot = 0; slot < pool_slot_count(&world->crowd.agents); slot++) {
        const Agent *body = pool_at(&world->crowd.agents, slot);
        if (!body)
            continue;
        sortie_figure figure = {.size = sizeof figure};
        world_glimpse(world, slot, &figure);
        srt_world_identify(world, body, &figure);
        if (canvas->figure)
            canvas->figure(canvas->user, &figure);
        srt_world_describe(world, body, &sketch);
    }
    return judge_drawing(&sketch, error);
}

sortie_status sortie_map_draw(const sortie_map *map, const sortie_canvas *canvas, sortie_error *error) {
    TRY(CHECK_POINTER(map, error));
    TRY(CHECK_STRUCT(canvas, error));
    Tape tape = {.host = &map->host};
    Player player = {.host = &map->host};
    sortie_sketch sketch = {.tape = &tape, .canvas = canvas, .player = &player};
    srt_map_sketch_tiles(map, &sketch);
    srt_map_sketch_markup(map, &sketch);
    srt_sketch_close_layer(&sketch);
    ARRAY_RELEASE(&map->host, tape.bytes);
    srt_player_release(&player);
    return judge_drawing(&sketch, error);
}

uint32_t sortie_area_get_colour(const sortie_geometry *geometry, uint32_t area) {
    uint32_t colours[SORTIE_AREA_COUNT];
    srt_choose_area_colours(geometry, colours);
    return colours[area % SORTIE_AREA_COUNT];
}
