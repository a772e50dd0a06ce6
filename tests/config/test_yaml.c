#include "support/check.h"

#include <sortie/sortie.h>
#include <sortie/yaml.h>

#include <string.h>

static sortie_yaml yaml_of(const char *text) {
    return (sortie_yaml){"game.yaml", text, strlen(text)};
}

static void types_are_found_by_name(void **state) {
    (void)state;
    const sortie_yaml yaml = yaml_of("seconds: 5\ntypes: [{name: veteran, from: sniper, grenades: 5}]");
    sortie_type type;
    sortie_type_init(&type);
    assert_int_equal(sortie_yaml_get_type(&yaml, "veteran", &type, NULL), SORTIE_OK);
    assert_true(type.grenades == 5 && type.role == SORTIE_ROLE_DEFENDER);
    assert_int_equal(sortie_yaml_get_type(&yaml, "pistol", &type, NULL), SORTIE_OK);
    assert_int_equal(type.magazine, 8);
    assert_fails(sortie_yaml_get_type(&yaml, "vetran", &type, &error), SORTIE_ERROR_ARGUMENT, "veteran");
    assert_string_equal(type.name, "pistol");
}

static void faults_are_named(void **state) {
    (void)state;
    const sortie_yaml mistyped = yaml_of("types:\n  - {name: bold, grenads: 1}"), broken = yaml_of("types: [");
    sortie_type type = {0};
    assert_fails(sortie_yaml_get_type(&mistyped, "bold", &type, &error), SORTIE_ERROR_ARGUMENT, "sortie_type_init");
    sortie_type_init(&type);
    assert_fails(sortie_yaml_get_type(&mistyped, "bold", &type, &error), SORTIE_ERROR_FORMAT, "game.yaml:2");
    assert_fails(sortie_yaml_get_type(&broken, "bold", &type, &error), SORTIE_ERROR_FORMAT, "game.yaml:");
    assert_fails(sortie_yaml_get_type(NULL, "bold", &type, &error), SORTIE_ERROR_ARGUMENT, "yaml is null");
    assert_fails(sortie_yaml_mark_map(&broken, NULL, &error), SORTIE_ERROR_ARGUMENT, "map is null");
}

static void markup_reaches_geometry_map_and_world(void **state) {
    (void)state;
    const sortie_yaml markup = yaml_of("areas: {name: mud, cost: 3}\n"
                                       "volumes: {areas: mud, box: {center: [5, 0, 0], size: [4, 2, 4]}}\n"
                                       "links: {kind: jump, from: [-8, 0, 0], to: [-4, 0, 0]}\n"
                                       "queries: {name: anywhere, sources: {kind: grid}}\n");
    const sortie_yaml queries =
        yaml_of("queries: {name: muddy, sources: {kind: grid}, tests: {measure: area, areas: mud, least: 1}}");
    sortie_geometry *level;
    sortie_map *map;
    sortie_world *world;
    assert_int_equal(sortie_geometry_create(NULL, &level, NULL), SORTIE_OK);
    assert_int_equal(sortie_geometry_add_box(level, (sortie_vec3){20, 0.2, 20}, NULL, NULL, NULL), SORTIE_OK);
    assert_int_equal(sortie_yaml_mark_geometry(&markup, level, NULL), SORTIE_OK);
    assert_int_equal(sortie_map_bake(level, NULL, &map, NULL), SORTIE_OK);
    assert_int_equal(sortie_yaml_mark_map(&markup, map, NULL), SORTIE_OK);
    assert_int_equal(sortie_world_create(NULL, NULL, &world, NULL), SORTIE_OK);
    assert_int_equal(sortie_yaml_mark_world(&markup, level, world, NULL), SORTIE_OK);

    sortie_ground ground;
    sortie_ground_init(&ground);
    assert_int_equal(sortie_map_get_ground(map, (sortie_location){{5, 0, 0}, {0}}, &ground, NULL), SORTIE_OK);
    assert_int_equal(ground.areas, 1u << sortie_label_find(level, SORTIE_LABEL_AREA, "mud")->number);
    sortie_map_info info;
    sortie_map_info_init(&info);
    assert_int_equal(sortie_map_get_info(map, &info, NULL), SORTIE_OK);
    assert_int_equal(info.link_count, 1);
    sortie_query query;
    sortie_query_init(&query);
    assert_int_equal(sortie_query_get(world, "anywhere", &query, NULL), SORTIE_OK);
    assert_fails(sortie_yaml_define_queries(&queries, NULL, world, &error), SORTIE_ERROR_FORMAT, "mud");
    assert_int_equal(sortie_yaml_define_queries(&queries, level, world, NULL), SORTIE_OK);
    assert_int_equal(sortie_query_get(world, "muddy", &query, NULL), SORTIE_OK);

    const sortie_yaml no_notes = yaml_of(sortie_geometry_get_notes(level));
    assert_int_equal(sortie_yaml_mark_world(&no_notes, level, world, NULL), SORTIE_OK);
    sortie_world_destroy(world);
    sortie_map_destroy(map);
    sortie_geometry_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(types_are_found_by_name),
        cmocka_unit_test(faults_are_named),
        cmocka_unit_test(markup_reaches_geometry_map_and_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
