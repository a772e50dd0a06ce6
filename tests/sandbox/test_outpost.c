#include "support/check.h"

#include "sandbox/outpost/outpost.h"
#include "sandbox/support.h"

#include <sortie/sortie.h>

static sortie_map *map;
static sortie_search *search;
static const sortie_vec3 yard = {0, 0, 4};

static int bake_outpost(void **state) {
    (void)state;
    sortie_geometry *geometry = NULL;
    assert_ok(sortie_geometry_create(NULL, &geometry, &error));
    assert_ok(outpost_build(geometry, &error));
    assert_ok(sortie_map_bake(geometry, NULL, &map, &error));
    assert_ok(sortie_search_create(map, &search, &error));
    sortie_geometry_destroy(geometry);
    return 0;
}

static int release_outpost(void **state) {
    (void)state;
    sortie_search_destroy(search);
    sortie_map_destroy(map);
    return 0;
}

// Both ends must have ground within a metre above or below.
static sortie_path find_path(sortie_vec3 from, sortie_vec3 to) {
    sortie_path_request request;
    sortie_path_request_init(&request);
    request.from = location_at(from);
    request.to = location_at(to);
    request.reach = (sortie_reach){0.3f, 1, 1};
    sortie_path path;
    sortie_path_init(&path);
    assert_ok(sortie_path_find(search, &request, &path, &error));
    return path;
}

static void rooms_roof_tower_and_chasm_can_be_walked_to(void **state) {
    (void)state;
    static const struct {
        const char *name;
        sortie_vec3 position;
    } landmarks[] = {
        {"west barrack room", {-17.5, 0, -12}},
        {"middle barrack room", {-11, 0, -12}},
        {"east barrack room", {-4.5, 0, -12}},
        {"west store room", {5, 0, -12}},
        {"east store room", {10, 0, -12}},
        {"hall", {18, 0, 12}},
        {"barracks roof", {-6, 3.2, -12}},
        {"tower top", {22, 7.2, -14}},
        {"wall walk", {-20, 2.6, 18}},
        {"bridge", {-54, 0.1, 0}},
        {"west bank", {-66, 0, 0}},
        {"chasm floor", {10, -14, 78}},
    };
    for (size_t i = 0; i < COUNT_OF(landmarks); i++)
        require(find_path(yard, landmarks[i].position).outcome == SORTIE_COMPLETE, "no way to the %s",
                landmarks[i].name);
}

static void two_roofs_need_a_ladder(void **state) {
    (void)state;
    assert_int_equal(find_path(yard, (sortie_vec3){7, 3.2, -12}).outcome, SORTIE_UNREACHABLE);
    assert_int_equal(find_path(yard, (sortie_vec3){15, 3.2, 11}).outcome, SORTIE_UNREACHABLE);
}

static void the_only_way_into_the_chasm_is_long(void **state) {
    (void)state;
    sortie_reach far_down = {2, 0, 8};
    for (int x = -10; x <= 50; x += 20) {
        for (int z = 58; z <= 94; z += 36) {
            sortie_location rim;
            assert_ok(sortie_map_snap(map, (sortie_vec3){x, 6, z}, &far_down, &rim, &error));
            sortie_path path = find_path(rim.position, (sortie_vec3){10, -14, 78});
            assert_true(path.outcome == SORTIE_UNREACHABLE || path.length > 85);
        }
    }
}

static void check_material(void *user, const sortie_triangle *triangle) {
    ((uint32_t *)user)[triangle->material]++;
    if (triangle->material == OUTPOST_DEEP_WATER)
        assert_true(fmin(triangle->corners[0].y, fmin(triangle->corners[1].y, triangle->corners[2].y)) <
                    OUTPOST_WATER_LEVEL);
}

static void every_material_is_used(void **state) {
    (void)state;
    uint32_t counts[OUTPOST_MATERIAL_COUNT] = {0};
    assert_ok(sortie_geometry_visit_triangles(sortie_map_get_geometry(map), check_material, counts, &error));
    for (int material = 0; material < OUTPOST_MATERIAL_COUNT; material++)
        assert_int_equal(counts[material] > 0, outpost_material_names[material][0] != '\0');
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rooms_roof_tower_and_chasm_can_be_walked_to),
        cmocka_unit_test(two_roofs_need_a_ladder),
        cmocka_unit_test(the_only_way_into_the_chasm_is_long),
        cmocka_unit_test(every_material_is_used),
    };
    return cmocka_run_group_tests(tests, bake_outpost, release_outpost);
}
