// Snapping, links and files.
#include "collision/geometry.h"
#include "slabs.h"

#include "support/check.h"
#include "support/stage.h"
#include "support/test_host.h"

#include <sortie/path.h>

static sortie_location snap(const sortie_map *map, Vec3 position, const sortie_reach *reach) {
    sortie_location location;
    assert_ok(sortie_map_snap(map, position, reach, &location, &error));
    return location;
}

static void snapping_prefers_the_ground_one_stands_on(void **state) {
    (void)state;
    sortie_map *map = grid_empty_map(NULL);
    slabs_commit(map, 0, 0, (Slab[]){{0, 0, 8, 8, 0, 0}, {0, 0, 4, 8, 3, 3}}, 2);
    const struct {
        Vec3 position, ground;
    } cases[] = {
        {{2, 1.9, 2}, {2, 0, 2}},   {{2, 2.8, 2}, {2, 3, 2}}, {{2, 6, 2}, {2, 3, 2}}, // under and over the balcony
        {{4.4, 3, 2}, {4, 3, 2}},                                                     // on its rim
        {{5.5, 3, 2}, {5.5, 0, 2}},                                                   // jumping off it
        {{9, 0.2, 9}, {8, 0, 8}},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++)
        assert_near(vec3_distance(snap(map, cases[index].position, NULL).position, cases[index].ground), 0, 1e-9);
    assert_int_equal(snap(map, (Vec3){6, -1.1, 2}, NULL).polygon.id, 0);
    assert_int_equal(snap(map, (Vec3){7, 4.1, 2}, NULL).polygon.id, 0);
    assert_int_equal(snap(map, (Vec3){9.5, 0, 9.5}, NULL).polygon.id, 0);
    assert_near(snap(map, (Vec3){2, 1, 2}, &(sortie_reach){0, 5, 0.5f}).position.y, 3, 0);
    assert_near(snap(map, (Vec3){9e6, 0, 3}, &(sortie_reach){1e7f, 1, 1}).position.x, 8, 0);
    sortie_map_destroy(map);
}

static void the_ground_is_straight_below_whatever_polygon_is_given(void **state) {
    (void)state;
    sortie_map *map = grid_empty_map(NULL);
    slabs_commit(map, 0, 0, (Slab[]){{0, 0, 8, 8, 0, 2}, {0, 0, 4, 8, 5, 5}}, 2);
    sortie_location location = {{2, 1.5, 2}, snap(map, (Vec3){2, 5, 2}, NULL).polygon};
    sortie_ground ground;
    sortie_ground_init(&ground);
    assert_ok(sortie_map_get_ground(map, location, &ground, &error));
    assert_near(ground.height, 0.5, 1e-9);
    location.position.x = 8.01;
    assert_ok(sortie_map_get_ground(map, location, &ground, &error));
    assert_false(ground.found);
    assert_fails(sortie_map_snap(map, (Vec3){NAN, 0, 0}, NULL, &location, &error), SORTIE_ERROR_ARGUMENT, "position");
    assert_fails(sortie_map_snap(map, (Vec3){0, 0, 0}, &(sortie_reach){1, -1, 1}, &location, &error),
                 SORTIE_ERROR_ARGUMENT, "reach.up");
    sortie_map_destroy(map);
}

static double waves(double x, double z) {
    return 0.5 * sin(x * 0.6) + 0.3 * cos(z * 0.5);
}

static Stage wavy_yard(Pose pose, double side) {
    Stage stage = stage_open(NULL, pose);
    stage_add_terrain(&stage, side, 2, waves);
    stage_add_box(&stage, (Vec3){-1, -2, -1}, (Vec3){1, 3, 1});
    stage_bake(&stage);
    return stage;
}

static void assert_searches_accept(sortie_search *search, sortie_location location) {
    sortie_location bare = {.position = location.position};
    sortie_outcome outcome;
    assert_ok(sortie_path_exists(search, NULL, location, bare, &outcome, &error));
    assert_int_equal(outcome, SORTIE_COMPLETE);
    sortie_flood_request flood;
    sortie_flood_request_init(&flood);
    flood.from = location;
    flood.targets = &bare;
    flood.target_count = 1;
    sortie_flood_answer answer;
    assert_ok(sortie_flood_run(search, &flood, &answer, &error));
    assert_int_equal(answer.outcome, SORTIE_COMPLETE);
    sortie_random_request random;
    sortie_random_request_init(&random);
    random.centre = location;
    random.radius = 1;
    sortie_location picked;
    assert_ok(sortie_search_pick_point(search, &random, &picked, &error));
    assert_int_not_equal(picked.polygon.id, 0);
}

static void assert_accepted(const sortie_map *map, sortie_search *search, sortie_location location) {
    require(location.polygon.id, "no ground at %g, %g", location.position.x, location.position.z);
    assert_near(vec3_distance(snap(map, location.position, &(sortie_reach){0}).position, location.position), 0, 0);
    assert_int_not_equal(snap(map, location.position, &(sortie_reach){0}).polygon.id, 0);
    assert_int_equal(face_id(srt_map_locate(map, location, NULL).face).id, location.polygon.id);
    assert_searches_accept(search, location);
    sortie_walk walk;
    sortie_walk_init(&walk);
    assert_ok(sortie_walk_move(search, NULL, location, location.position, &walk, &error));
    assert_int_equal(walk.outcome, SORTIE_COMPLETE);
    assert_ok(sortie_walk_find_wall(search, NULL, location, 1, &walk, &error));
    assert_int_not_equal(walk.outcome, SORTIE_OFF_MESH);
    Face face = srt_map_face(map, location.polygon);
    for (uint32_t corner = 0; corner < face_polygon(face)->edge_count; corner++) {
        assert_ok(sortie_walk_ray(search, NULL, location, edge_start_3d(face.tile, face_edges(face) + corner), &walk,
                                  &error));
        assert_int_equal(walk.outcome, SORTIE_COMPLETE);
    }
}

typedef struct Probe {
    const sortie_map *map;
    sortie_search *search;
} Probe;

static void snap_from_beyond(void *user, const sortie_polygon_view *polygon) {
    const Probe *probe = user;
    for (uint32_t corner = 0; corner < polygon->corner_count; corner++) {
        Vec3 start = polygon->corners[corner], end = polygon->corners[corner_after(corner, polygon->corner_count)];
        Vec3 along = vec3_normalise(vec3_subtract(end, start)), out = vec3_of(vec2_left(vec2_of(along)), 0);
        const Vec3 points[] = {start, vec3_subtract(start, vec3_scale(vec3_add(along, out), 0.3)),
                               vec3_subtract(vec3_lerp(start, end, 0.37), vec3_scale(out, 0.3))};
        for (size_t index = 0; index < COUNT_OF(points); index++)
            assert_accepted(probe->map, probe->search, snap(probe->map, points[index], NULL));
    }
}

static void points_snapped_from_beyond_every_edge_and_corner_are_accepted(void **state) {
    (void)state;
    for (int pose = 0; pose < POSE_COUNT; pose++) {
        Stage stage = wavy_yard(stage_poses[pose], 30);
        Probe probe = {stage.map, NULL};
        assert_ok(sortie_search_create(stage.map, &probe.search, &error));
        assert_ok(sortie_map_visit_polygons(stage.map, snap_from_beyond, &probe, &error));
        sortie_search_destroy(probe.search);
        stage_close(&stage);
    }
}

static void note_polygon(void *user, Face face) {
    ((bool *)user)[face.index] = true;
}

static void a_box_visit_misses_nothing_among_many_floors(void **state) {
    (void)state;
    enum { SLABS = 300 };
    Slab slabs[SLABS];
    Random random = random_make(3);
    for (int index = 0; index < SLABS; index++) {
        float x = (float)random_between(&random, 0, 6), z = (float)random_between(&random, 0, 6), y = 3.0f * index;
        slabs[index] = (Slab){x, z, x + 2, z + 1, y, y + 1};
    }
    sortie_map *map = grid_empty_map(NULL);
    slabs_commit(map, 0, 0, slabs, SLABS);
    for (int round = 0; round < 300; round++) {
        Vec3 least = {random_between(&random, -2, 8), random_between(&random, -9, 900), random_between(&random, -2, 8)};
        sortie_bounds box = {least, vec3_add(least, (Vec3){2, 30, 2})};
        sortie_bounds near = {vec3_subtract(box.min, (Vec3){0.2, 0.2, 0.2}), vec3_add(box.max, (Vec3){0.2, 0.2, 0.2})};
        bool visited[SLABS] = {0};
        srt_map_visit_box(map, box, note_polygon, visited);
        for (int index = 0; index < SLABS; index++) {
            const Slab *slab = &slabs[index];
            sortie_bounds bounds = {{slab->west, slab->north_height, slab->north},
                                    {slab->east, slab->south_height, slab->south}};
            assert_true(visited[index] ? bounds_overlap(bounds, near) : !bounds_overlap(bounds, box));
        }
    }
    sortie_map_destroy(map);
}

static sortie_link_settings link_between(Vec3 from, Vec3 to) {
    sortie_link_settings settings;
    sortie_link_settings_init(&settings);
    settings.from = from;
    settings.to = to;
    return settings;
}

static bool way_exists(const sortie_map *map, Vec3 from, Vec3 to) {
    sortie_search *search;
    sortie_outcome outcome;
    assert_ok(srt_map_validate(map, &error));
    assert_ok(sortie_search_create(map, &search, &error));
    assert_ok(sortie_path_exists(search, NULL, (sortie_location){.position = from}, (sortie_location){.position = to},
                                 &outcome, &error));
    sortie_search_destroy(search);
    return outcome == SORTIE_COMPLETE;
}

static void a_link_is_usable_exactly_when_both_ends_exist(void **state) {
    (void)state;
    sortie_map *map = grid_empty_map(NULL);
    sortie_link_settings settings = link_between((Vec3){-20, 0, 4}, (Vec3){20, 0, 4});
    sortie_link link;
    assert_ok(sortie_link_add(map, &settings, &link, &error));
    Random random = random_make(2);
    bool loaded[2] = {false, false}, enabled = true;
    for (int round = 0; round < 100; round++) {
        uint32_t end = random_below(&random, 2);
        loaded[end] = random_below(&random, 4);
        slabs_commit(map, end ? 2 : -3, 0, &(Slab){(float)random_unit(&random), 1, 7, 7, 0, 0}, loaded[end]);
        if (round % 3 == 0) {
            enabled = random_below(&random, 4);
            assert_ok(sortie_link_set_enabled(map, link, enabled, &error));
        }
        assert_int_equal(way_exists(map, settings.from, settings.to), loaded[0] && loaded[1] && enabled);
        assert_false(way_exists(map, settings.to, settings.from));
    }
    assert_ok(sortie_link_remove(map, link, &error));
    assert_false(way_exists(map, settings.from, settings.to));
    assert_int_equal(map->anchors.live_count + map->first_anchor.count, 0);
    assert_fails(sortie_link_get(map, link, &settings, &error), SORTIE_ERROR_STALE_HANDLE, "link");
    settings.kind = SORTIE_LINK_KIND_COUNT;
    assert_fails(sortie_link_add(map, &settings, &link, &error), SORTIE_ERROR_ARGUMENT, "kind");
    sortie_map_destroy(map);
}

static const Grid banks = {"......\n\n\n\n......", 5, 0, 0};

static sortie_link_settings bank_to_bank(void) {
    sortie_link_settings settings = link_between((Vec3){8, 0, 1.3}, (Vec3){8, 0, 3.7});
    settings.from_half_edge.x = 3;
    settings.to_half_edge.x = -3;
    settings.two_way = true;
    settings.user = 77;
    return settings;
}

static void an_edge_link_joins_every_pair_of_polygons_straight_across(void **state) {
    (void)state;
    sortie_map *map = grid_map(NULL, &banks);
    sortie_link_settings settings = bank_to_bank();
    sortie_link link;
    assert_ok(sortie_link_add(map, &settings, &link, &error));
    assert_ok(srt_map_validate(map, &error));
    for (int32_t x = 0; x < 2; x++) {
        const Tile *tile = srt_map_tile_at(map, x, 0);
        assert_int_equal(tile->exits.count, tile->polygon_count);
        for (uint32_t index = 0; index < tile->exits.count; index++) {
            assert_int_equal(tile->exits.items[index].from_polygon, index);
            assert_near(tile->exits.items[index].length, 3, 1e-6);
        }
    }
    sortie_map_destroy(map);
}

static void a_link_that_runs_out_of_memory_leaves_no_trace(void **state) {
    (void)state;
    TestHost test;
    test_host_init(&test, 0);
    sortie_link_settings settings = bank_to_bank();
    sortie_status status = SORTIE_ERROR_MEMORY;
    for (long refused = 0; status == SORTIE_ERROR_MEMORY; refused++) {
        sortie_map *map = grid_map(&test.host, &banks);
        uint64_t before = map_fingerprint(map);
        sortie_link link;
        test.fail_at = test.allocations + refused;
        status = sortie_link_add(map, &settings, &link, NULL);
        test.fail_at = -1;
        assert_int_equal(map_fingerprint(map) == before, status != SORTIE_OK);
        assert_int_equal(pool_slot_count(&map->links) + map->anchors.live_count == 0, status != SORTIE_OK);
        sortie_map_destroy(map);
        assert_int_equal(test.live, 0);
    }
}

typedef struct Saved {
    unsigned char bytes[1 << 15];
    uint64_t size;
    Stage stage;
    sortie_link link;
} Saved;

static int save_yard(void **state) {
    static Saved saved;
    saved.stage = wavy_yard(stage_poses[0], 6);
    sortie_link_settings settings = link_between((Vec3){2, 0.5, 2}, (Vec3){0, 3, 0});
    settings.user = 77;
    assert_ok(sortie_link_add(saved.stage.map, &settings, &saved.link, &error));
    assert_ok(sortie_link_remove(saved.stage.map, saved.link, &error));
    assert_ok(sortie_link_add(saved.stage.map, &settings, &saved.link, &error));
    assert_ok(sortie_map_save(saved.stage.map, NULL, saved.bytes, sizeof saved.bytes, &saved.size, &error));
    *state = &saved;
    return 0;
}

static int close_yard(void **state) {
    stage_close(&((Saved *)*state)->stage);
    return 0;
}

static void a_loaded_map_is_the_map_that_was_saved(void **state) {
    const Saved *saved = *state;
    static unsigned char again[sizeof saved->bytes];
    sortie_map *map;
    uint64_t size;
    assert_true(sortie_map_recognise(saved->bytes, 8) && !sortie_map_recognise(saved->bytes + 1, 8));
    assert_ok(sortie_map_load(NULL, saved->bytes, saved->size, &map, &error));
    assert_int_equal(map_fingerprint(map), map_fingerprint(saved->stage.map));
    sortie_link_settings link = link_between((Vec3){0}, (Vec3){0});
    assert_ok(sortie_link_get(map, saved->link, &link, &error));
    assert_true(link.user == 77 && way_exists(map, link.from, link.to));
    assert_fails(sortie_map_save(map, NULL, again, saved->size - 1, &size, &error), SORTIE_ERROR_BUFFER_TOO_SMALL,
                 "capacity");
    assert_ok(sortie_map_save(map, NULL, again, size, &size, &error));
    assert_memory_equal(again, saved->bytes, saved->size);
    assert_ok(sortie_map_save(map, &(sortie_map_save_settings){.size = sizeof(sortie_map_save_settings)}, again, size,
                              &size, &error));
    assert_non_null(sortie_map_get_geometry(map));
    sortie_map_destroy(map);
    assert_ok(sortie_map_load(NULL, again, size, &map, &error));
    assert_false(map->has_shapes);
    assert_int_equal(srt_geometry_slot_count(sortie_map_get_geometry(map)), 0);
    sortie_map_destroy(map);
}

// Loads the content under a checksum that is right for it, from a block of its exact size.
static sortie_status load_forged(const unsigned char *content, uint64_t size, sortie_map **map) {
    Writer writer = writer_make(malloc(size + 8), size + 8);
    srt_write_bytes(&writer, content, size);
    srt_writer_close(&writer, &size, NULL);
    sortie_status status = sortie_map_load(NULL, writer.bytes, size, map, NULL);
    free(writer.bytes);
    return status;
}

static void a_file_cut_at_any_length_is_refused(void **state) {
    const Saved *saved = *state;
    sortie_map *map = NULL;
    for (uint64_t size = 0; size < saved->size; size++) {
        assert_fails(sortie_map_load(NULL, saved->bytes, size, &map, &error), SORTIE_ERROR_FORMAT, "map");
        if (size < saved->size - 8)
            assert_int_equal(load_forged(saved->bytes, size, &map), SORTIE_ERROR_FORMAT);
    }
    assert_null(map);
}

static void question(const sortie_map *map, Random *random) {
    assert_ok(srt_map_validate(map, &error));
    Vec3 from = {random_between(random, -3, 3), 0.5, random_between(random, -3, 3)}, to = {-from.z, 0.5, -from.x};
    sortie_search *search;
    sortie_walk walk;
    sortie_walk_init(&walk);
    assert_ok(sortie_search_create(map, &search, &error));
    assert_ok(sortie_walk_move(search, NULL, (sortie_location){.position = from}, to, &walk, &error));
    assert_ok(sortie_walk_find_wall(search, NULL, walk.end, 10, &walk, &error));
    assert_true(isfinite(walk.distance + walk.end.position.y));
    sortie_search_destroy(search);
    way_exists(map, from, to);
}

static void a_forged_file_is_refused_or_safe_to_query(void **state) {
    Saved *saved = *state;
    Random random = random_make(4);
    int refused = 0, accepted = 0;
    for (uint64_t round = 0; round < (saved->size - 8) * (getenv("SORTIE_SOAK") ? 100 : 2); round++) {
        unsigned char *byte = &saved->bytes[round % (saved->size - 8)], original = *byte;
        *byte ^= (unsigned char)(random_below(&random, 2) ? random_next(&random) : 1U << random_below(&random, 8));
        sortie_map *map = NULL;
        sortie_status status = load_forged(saved->bytes, saved->size - 8, &map);
        *byte = original;
        refused += status == SORTIE_ERROR_FORMAT;
        accepted += status == SORTIE_OK;
        assert_true(status == SORTIE_OK || status == SORTIE_ERROR_FORMAT);
        if (map)
            question(map, &random);
        sortie_map_destroy(map);
    }
    assert_true(refused > 0 && accepted > 0);
}

static sortie_status try_load(const sortie_host *host, void *context) {
    const Saved *saved = context;
    sortie_map *map = NULL;
    sortie_status status = sortie_map_load(host, saved->bytes, saved->size, &map, NULL);
    sortie_map_destroy(map);
    return status;
}

static void loading_survives_every_failed_allocation(void **state) {
    test_host_fail_each_allocation(try_load, *state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(snapping_prefers_the_ground_one_stands_on),
        cmocka_unit_test(the_ground_is_straight_below_whatever_polygon_is_given),
        cmocka_unit_test(points_snapped_from_beyond_every_edge_and_corner_are_accepted),
        cmocka_unit_test(a_box_visit_misses_nothing_among_many_floors),
        cmocka_unit_test(a_link_is_usable_exactly_when_both_ends_exist),
        cmocka_unit_test(an_edge_link_joins_every_pair_of_polygons_straight_across),
        cmocka_unit_test(a_link_that_runs_out_of_memory_leaves_no_trace),
        cmocka_unit_test(a_loaded_map_is_the_map_that_was_saved),
        cmocka_unit_test(a_file_cut_at_any_length_is_refused),
        cmocka_unit_test(a_forged_file_is_refused_or_safe_to_query),
        cmocka_unit_test(loading_survives_every_failed_allocation),
    };
    return cmocka_run_group_tests(tests, save_yard, close_yard);
}
