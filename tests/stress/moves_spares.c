// Random calls on things that are made for the occasion, and the calls that only list or look up.
#include "stress/caller.h"
#include "support/detour_tiles.h"

#define HOST (&caller->game->guard->host)

static void make_a_world(Caller *caller) {
    DECLARE(world_settings, settings);
    SPOIL(settings);
    sortie_world *world = NULL;
    if (!READ(sortie_world_create(HOST, OPTIONAL(&settings), NEEDED(&world), ERROR)))
        return;
    // It has no terrain, and the handles are another world's.
    DECLARE(caster, caster);
    READ(sortie_casts_configure(world, OPTIONAL(&caster), ERROR));
    READ(sortie_agent_add(world, NULL, caller_position(caller, 0), &(sortie_agent){0}, ERROR));
    READ(sortie_player_add(world, NULL, caller_position(caller, 0), &(sortie_player){0}, ERROR));
    assert_false(READ(sortie_fighter_add(world, ANY_AGENT, NULL, ERROR)));
    READ(sortie_world_step(world, caller_number(caller, 0, 0.01, 1), ERROR));
    assert_int_equal(sortie_casts_get_count(world), 0);
    sortie_world_destroy(world);
}

static void import_detour(Caller *caller) {
    sortie_geometry *geometry = NULL;
    if (!READ(sortie_geometry_create(HOST, NEEDED(&geometry), ERROR)))
        return;
    DECLARE(detour_settings, settings);
    SPOIL(settings);
    sortie_body body = {0.5F, 2, 0.5F, 45};
    SPOIL(body);
    DetourBytes set = sample_detour_set(true), tile = sample_detour_tile((int32_t)caller_below(caller, 4), false);
    assert_true(sortie_detour_recognise(set.data, set.size) && !sortie_map_recognise(set.data, set.size));
    sortie_map *map = NULL;
    if (caller_below(caller, 2))
        READ(sortie_detour_load(geometry, set.data, set.size, OPTIONAL(&settings), NEEDED(&map), ERROR));
    else
        READ(sortie_detour_create_map(geometry, body, NEEDED(&map), ERROR));
    READ(sortie_detour_add_tile(map, NEEDED(tile.data), tile.size, OPTIONAL(&settings), ERROR));
    READ(sortie_detour_remove_tile(map, (int32_t)caller_whole(caller, 0, 4), 0, 0, ERROR));
    READ(sortie_map_update(map, NULL, ERROR));
    READ(sortie_detour_guess_geometry(map, NULL, ERROR));
    DECLARE(copy_settings, copy);
    copy.within = (sortie_bounds[]){caller_bounds(caller)};
    READ(sortie_geometry_add_shapes(geometry, GEOMETRY, &copy, ERROR));
    sortie_geometry_destroy(geometry);
    sortie_map_destroy(map);
}

static void copy_roads(Caller *caller) {
    static unsigned char bytes[1 << 14];
    const sortie_map *map = caller->game->map;
    const sortie_graph *graph = caller_below(caller, 2) ? sortie_map_get_roads(map) : sortie_map_get_coarse_graph(map);
    sortie_graph *copy = NULL;
    uint64_t size = 0;
    if (READ(sortie_graph_save(graph, bytes, sizeof bytes, NEEDED(&size), ERROR)))
        READ(sortie_graph_load(HOST, bytes, size, NEEDED(&copy), ERROR));
    DECLARE(graph_info, info);
    READ(sortie_graph_get_info(copy, NEEDED(&info), ERROR));
    assert_int_equal(sortie_waypoint_find(copy, OPTIONAL("nowhere")).id, 0);
    if (!copy || graph != sortie_map_get_roads(map) || !CHANGE(sortie_map_attach_roads(MAP, copy, ERROR)))
        sortie_graph_destroy(copy);
}

static void cache_tiles(Caller *caller) {
    sortie_tile_cache *cache = NULL;
    READ(sortie_tile_cache_create(HOST, NEEDED(&cache), ERROR));
    unsigned char bytes[64] = {0};
    uint64_t size = 0;
    READ(sortie_tile_cache_save(cache, bytes, caller_below(caller, sizeof bytes), NEEDED(&size), ERROR));
    READ(sortie_tile_cache_load(cache, NEEDED(bytes), size, ERROR));
    DECLARE(tile_cache_info, info);
    READ(sortie_tile_cache_get_info(cache, NEEDED(&info), ERROR));
    sortie_tile_cache_destroy(cache);
}

static void describe_wildly(void *user, sortie_actor actor, uint64_t actor_user, sortie_sketch *sketch) {
    (void)user;
    Vec3 points[] = {{1, 2, 3}, {actor.id % 2 ? NAN : 1e300, 0, 0}};
    DECLARE(mark, mark);
    mark.form = (sortie_mark_form)(actor.id % (SORTIE_MARK_FORM_COUNT + 1));
    mark.points = points;
    mark.point_count = (uint32_t)actor.id % 3;
    mark.extent = actor.id % 5 ? 1 : INFINITY;
    sortie_sketch_open_layer(sketch, actor.id % 7 ? "own" : NULL, actor_user);
    sortie_sketch_add_mark(sketch, &mark);
    sortie_sketch_add_word(sketch, "mood", actor.id % 2 ? "calm" : NULL);
    sortie_sketch_add_number(sketch, "fear", points[1].x);
}

static void describe(Caller *caller) {
    DECLARE(describer, describer);
    describer.describe = describe_wildly;
    READ(sortie_world_set_describer(WORLD, OPTIONAL(&describer), ERROR));
}

static void check_link(void *user, sortie_link link, const sortie_link_settings *settings) {
    DECLARE(link_settings, found);
    assert_ok(sortie_link_get(user, link, &found, &error));
    assert_finite_vector(vec3_add(settings->from, settings->to));
}

static void check_volume(void *user, sortie_volume volume, const sortie_volume_settings *settings) {
    DECLARE(volume_settings, found);
    assert_ok(sortie_volume_get(user, volume, &found, &error));
    assert_int_equal(found.effect, settings->effect);
}

static void check_tile(void *user, int32_t x, int32_t z) {
    uint64_t size;
    assert_ok(sortie_map_save_tile(user, x, z, NULL, 0, &size, &error));
}

static void check_box(void *user, sortie_bounds box, uint32_t areas) {
    (void)user, (void)areas;
    assert_true(box.min.x <= box.max.x && box.min.y <= box.max.y && box.min.z <= box.max.z);
}

static void check_ground(void *user, uint32_t room, const Vec3 *corners, uint32_t corner_count) {
    (void)user, (void)room;
    assert_finite_vector(corners[corner_count - 1]);
}

static void list_things(Caller *caller) {
    READ(sortie_map_visit_links(MAP, check_link, caller->game->map, ERROR));
    READ(sortie_map_visit_tiles(MAP, check_tile, caller->game->map, ERROR));
    READ(sortie_geometry_visit_volumes(GEOMETRY, check_volume, caller->game->geometry, ERROR));
    READ(sortie_flight_visit_boxes(MAP, check_box, NULL, ERROR));
    READ(sortie_layout_visit_ground(WORLD, check_ground, NULL, ERROR));
}

// These have no status, and must put up with anything.
static void look_things_up(Caller *caller) {
    const sortie_geometry *geometry = OPTIONAL(caller->game->geometry);
    uint8_t kind = (uint8_t)caller_whole(caller, 0, SORTIE_LABEL_ROOT + 1);
    const sortie_label *first = sortie_label_get_next(geometry, kind, NULL);
    assert_true(!first || sortie_label_find(geometry, kind, first->name));
    assert_null(sortie_label_get(geometry, kind, sortie_label_get_free_number(geometry, kind, 0)));
    assert_non_null(sortie_geometry_get_notes(geometry));
    assert_int_not_equal(sortie_area_get_colour(geometry, caller_whole(caller, 1, SORTIE_AREA_COUNT)), 0);
    assert_non_null(sortie_link_kind_get_name(OPTIONAL(caller->game->map), (uint8_t)caller_whole(caller, 1, 32)));
    sortie_region region = caller_region(caller);
    SPOIL(region);
    Vec3 position = caller_position(caller, 2);
    assert_false(sortie_region_get_distance(OPTIONAL(&region), position) < 0);
    assert_false(sortie_map_holds(OPTIONAL(caller->game->map), position) && caller->must_fail);
}

static Move *const MOVES[] = {make_a_world, import_detour, copy_roads,    cache_tiles,
                              describe,     list_things,   look_things_up};

const Moves SPARE_MOVES = {MOVES, COUNT_OF(MOVES)};
