#include "map/map.h"
#include "support/check.h"
#include "support/detour_tiles.h"
#include "support/test_host.h"

#include <sortie/sortie.h>

#define WHOLE_AREA (4 * 144 - 16)

static sortie_status try_load(const sortie_host *host, const DetourBytes *bytes, const sortie_detour_settings *settings,
                              sortie_map **map, sortie_error *error) {
    sortie_geometry *geometry = NULL;
    sortie_status status = sortie_geometry_create(host, &geometry, error);
    if (status == SORTIE_OK)
        status = sortie_detour_load(geometry, bytes->data, bytes->size, settings, map, error);
    sortie_geometry_destroy(geometry);
    return status;
}

static sortie_map *load(bool wide, const sortie_detour_settings *settings) {
    DetourBytes bytes = sample_detour_set(wide);
    sortie_map *map = NULL;
    assert_ok(try_load(NULL, &bytes, settings, &map, &error));
    return map;
}

static sortie_map_info settle(sortie_map *map) {
    sortie_map_info info;
    sortie_map_info_init(&info);
    assert_ok(sortie_map_update(map, NULL, &error));
    assert_ok(srt_map_validate(map, &error));
    assert_ok(sortie_map_get_info(map, &info, &error));
    return info;
}

static sortie_ground ground_at(const sortie_map *map, double x, double z) {
    sortie_ground ground;
    sortie_ground_init(&ground);
    assert_ok(sortie_map_get_ground(map, (sortie_location){.position = {x, 0.5, z}}, &ground, &error));
    return ground;
}

static uint32_t area_named(const sortie_map *map, const char *name) {
    const sortie_label *label = sortie_label_find(sortie_map_get_geometry(map), SORTIE_LABEL_AREA, name);
    require(label, "there is no area %s", name);
    return 1U << label->number;
}

static void count_island(void *user, const sortie_island *island) {
    ((uint32_t *)user)[island->reached]++;
}

static void assert_islands(const sortie_map *map, uint32_t reached, uint32_t apart) {
    uint32_t counts[2] = {0};
    assert_ok(sortie_map_visit_islands(map, &(sortie_vec3){1, 0, 1}, count_island, counts, &error));
    assert_int_equal(counts[true], reached);
    assert_int_equal(counts[false], apart);
}

static void copy_link(void *user, sortie_link link, const sortie_link_settings *settings) {
    (void)link;
    *(sortie_link_settings *)user = *settings;
}

static void sets_keep_their_areas_flags_heights_and_links(void **state) {
    (void)state;
    sortie_detour_settings settings;
    sortie_detour_settings_init(&settings);
    settings.link_kinds[SAMPLE_LINK_AREA] = SORTIE_LINK_DOOR;
    for (int wide = 0; wide < 2; wide++) {
        sortie_map *map = load(wide, &settings);
        sortie_map_info info = settle(map);
        assert_near(info.area, WHOLE_AREA, 1e-3);
        assert_near(info.body.radius, 0.5, 0);
        assert_near(ground_at(map, 6, 6).height, SAMPLE_HUMP, 1e-5);
        assert_near(ground_at(map, 3, 6).height, SAMPLE_HUMP / 2, 1e-5);
        assert_false(ground_at(map, 30, 6).found);
        assert_int_equal(ground_at(map, 18, 2).areas, area_named(map, "area_0") | area_named(map, "flag_1"));
        assert_int_equal(ground_at(map, 18, 6).areas, area_named(map, "area_2") | area_named(map, "flag_2"));
        sortie_link_settings link = {0};
        assert_ok(sortie_map_visit_links(map, copy_link, &link, &error));
        assert_true(link.kind == SORTIE_LINK_DOOR && link.user == SAMPLE_LINK_USER && !link.two_way);
        assert_islands(map, 2, 0);
        sortie_map_destroy(map);
    }
}

static void excluded_flags_remove_ground_and_close_links(void **state) {
    (void)state;
    sortie_detour_settings settings;
    sortie_detour_settings_init(&settings);
    settings.exclude_flags = 2 | 8;
    sortie_map *map = load(false, &settings);
    assert_near(settle(map).area, WHOLE_AREA - 48, 1e-3);
    assert_islands(map, 1, 1);
    sortie_map_destroy(map);
}

static void add_tile(sortie_map *map, int32_t x) {
    DetourBytes tile = sample_detour_tile(x, x % 2);
    assert_ok(sortie_detour_add_tile(map, tile.data, tile.size, NULL, &error));
}

static sortie_map *save_and_load(sortie_map *map) {
    static unsigned char bytes[1 << 16];
    uint64_t size = 0;
    assert_ok(sortie_map_save(map, NULL, bytes, sizeof bytes, &size, &error));
    sortie_map_destroy(map);
    assert_ok(sortie_map_load(NULL, bytes, size, &map, &error));
    return map;
}

static void tiles_come_and_go_one_by_one(void **state) {
    (void)state;
    sortie_geometry *geometry = NULL;
    sortie_map *map = NULL;
    assert_ok(sortie_geometry_create(NULL, &geometry, &error));
    assert_ok(sortie_geometry_add_box(geometry, (sortie_vec3){200, 0.2, 200}, NULL, NULL, &error));
    assert_ok(sortie_detour_create_map(geometry, (sortie_body){0.5F, 2, 0.4F, 45}, &map, &error));
    sortie_geometry_destroy(geometry);
    add_tile(map, 2);
    add_tile(map, 0);
    add_tile(map, 3);
    assert_near(settle(map).area, WHOLE_AREA - 144, 1e-3);
    assert_islands(map, 1, 2);
    add_tile(map, 1);
    add_tile(map, 2);
    assert_int_equal(settle(map).link_count, 1);
    assert_islands(map, 2, 0);
    map = save_and_load(map);
    assert_ok(sortie_detour_remove_tile(map, 2, 0, 0, &error));
    sortie_map_info info = settle(map);
    assert_near(info.area, 3 * 144, 1e-3);
    assert_int_equal(info.link_count, 0);
    assert_int_equal(ground_at(map, 18, 6).areas, area_named(map, "area_2") | area_named(map, "flag_2"));
    sortie_map_destroy(map);
}

static bool is_blocked(const sortie_map *map, sortie_vec3 from, sortie_vec3 to) {
    sortie_bool blocked = false;
    assert_ok(sortie_geometry_prepare(sortie_map_get_geometry(map), &error));
    assert_ok(sortie_geometry_test_ray(sortie_map_get_geometry(map), from, to, &blocked, &error));
    return blocked;
}

static void guessed_walls_stand_a_radius_into_holes(void **state) {
    (void)state;
    sortie_map *map = load(false, NULL);
    assert_false(is_blocked(map, (sortie_vec3){2, 1, 2}, (sortie_vec3){2, -1, 2}));
    assert_ok(sortie_detour_guess_geometry(map, NULL, &error));
    assert_true(is_blocked(map, (sortie_vec3){2, 1, 2}, (sortie_vec3){2, -1, 2}));
    assert_true(is_blocked(map, (sortie_vec3){26, 1.8, 4.6}, (sortie_vec3){34, 1.8, 4.6}));
    assert_false(is_blocked(map, (sortie_vec3){26, 1.8, 4.4}, (sortie_vec3){34, 1.8, 4.4}));
    assert_near(settle(map).area, WHOLE_AREA, 1e-3);
    sortie_map_destroy(map);
}

static void damage_is_refused_or_harmless(void **state) {
    (void)state;
    sortie_map *map = NULL;
    DetourBytes set = sample_detour_set(true), tile = sample_detour_tile(2, false);
    while (set.size-- > 0)
        assert_int_equal(try_load(NULL, &set, NULL, &map, NULL), SORTIE_ERROR_FORMAT);
    for (size_t index = 0; index < tile.size; index++) {
        DetourBytes damaged = tile;
        damaged.data[index] ^= 0x81;
        if (try_load(NULL, &damaged, NULL, &map, NULL) != SORTIE_OK)
            continue;
        settle(map);
        sortie_map_destroy(map);
    }
    tile.data[4] = 6;
    assert_fails(try_load(NULL, &tile, NULL, &map, &error), SORTIE_ERROR_FORMAT, "version 6");
    memcpy(tile.data, "TEST", 4);
    assert_fails(try_load(NULL, &tile, NULL, &map, &error), SORTIE_ERROR_FORMAT, "tile cache");
}

static sortie_status load_and_change(const sortie_host *host, void *context) {
    (void)context;
    sortie_map *map = NULL;
    DetourBytes first = sample_detour_tile(1, false), second = sample_detour_tile(2, false);
    sortie_status status = try_load(host, &first, NULL, &map, NULL);
    if (status == SORTIE_OK)
        status = sortie_detour_add_tile(map, second.data, second.size, NULL, NULL);
    if (status == SORTIE_OK)
        status = sortie_map_update(map, NULL, NULL);
    if (status == SORTIE_OK)
        status = sortie_detour_guess_geometry(map, NULL, NULL);
    sortie_map_destroy(map);
    return status;
}

static void every_allocation_may_fail(void **state) {
    (void)state;
    test_host_fail_each_allocation(load_and_change, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sets_keep_their_areas_flags_heights_and_links),
        cmocka_unit_test(excluded_flags_remove_ground_and_close_links),
        cmocka_unit_test(tiles_come_and_go_one_by_one),
        cmocka_unit_test(guessed_walls_stand_a_radius_into_holes),
        cmocka_unit_test(damage_is_refused_or_harmless),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
