#include "support/check.h"

#include <sortie/sortie.h>

#include <stdio.h>

static sortie_label make_label(uint8_t kind, uint64_t number, const char *name) {
    sortie_label label;
    sortie_label_init(&label);
    label.kind = kind;
    label.number = number;
    snprintf(label.name, sizeof label.name, "%s", name);
    return label;
}

static void set(sortie_geometry *geometry, sortie_label label) {
    assert_int_equal(sortie_label_set(geometry, &label, NULL), SORTIE_OK);
}

static void labels_are_kept_in_order_and_replaced_by_number(void **state) {
    (void)state;
    sortie_geometry *geometry = NULL;
    assert_int_equal(sortie_geometry_create(NULL, &geometry, NULL), SORTIE_OK);
    for (uint64_t i = 0; i < 30; i++)
        set(geometry, make_label(i % 2 ? SORTIE_LABEL_PLACE : SORTIE_LABEL_AREA, i * 7 % 30, "old"));
    set(geometry, make_label(SORTIE_LABEL_AREA, 8, "new"));
    assert_int_equal(sortie_label_remove(geometry, SORTIE_LABEL_AREA, 28, NULL), SORTIE_OK);
    uint64_t expected = 0;
    for (const sortie_label *area = NULL; (area = sortie_label_get_next(geometry, SORTIE_LABEL_AREA, area));
         expected += 2)
        assert_int_equal(area->number, expected);
    assert_int_equal(expected, 28);
    assert_int_equal(sortie_label_find(geometry, SORTIE_LABEL_AREA, "new")->number, 8);
    assert_null(sortie_label_find(geometry, SORTIE_LABEL_PLACE, "new"));
    assert_int_equal(sortie_label_get_free_number(geometry, SORTIE_LABEL_AREA, 0), 27);
    assert_int_equal(sortie_label_get_free_number(geometry, SORTIE_LABEL_LINK, 1), 1);
    sortie_label beyond = make_label(SORTIE_LABEL_AREA, SORTIE_AREA_COUNT, "beyond");
    assert_int_equal(sortie_label_set(geometry, &beyond, NULL), SORTIE_ERROR_ARGUMENT);
    assert_int_equal(sortie_label_remove(geometry, SORTIE_LABEL_AREA, 28, NULL), SORTIE_ERROR_ARGUMENT);
    sortie_geometry_destroy(geometry);
}

static sortie_map *reload_without_shapes(const sortie_map *map) {
    sortie_map_save_settings settings;
    sortie_map_save_settings_init(&settings);
    settings.with_geometry = false;
    unsigned char bytes[2000];
    uint64_t size = 0;
    sortie_map *loaded = NULL;
    assert_int_equal(sortie_map_save(map, &settings, bytes, sizeof bytes, &size, NULL), SORTIE_OK);
    assert_int_equal(sortie_map_load(NULL, bytes, size, &loaded, NULL), SORTIE_OK);
    return loaded;
}

static void costs_and_notes_outlast_saving(void **state) {
    (void)state;
    sortie_geometry *geometry = NULL;
    sortie_map *map = NULL;
    assert_int_equal(sortie_geometry_create(NULL, &geometry, NULL), SORTIE_OK);
    sortie_label bog = make_label(SORTIE_LABEL_AREA, 31, "bog");
    sortie_label ladder = make_label(SORTIE_LABEL_LINK_KIND, SORTIE_LINK_LADDER, "ladder");
    bog.cost = 3;
    bog.entry_cost = 5;
    ladder.forbidden = true;
    set(geometry, bog);
    set(geometry, ladder);
    assert_int_equal(sortie_geometry_set_notes(geometry, "day three", NULL), SORTIE_OK);
    assert_int_equal(sortie_map_bake(geometry, NULL, &map, NULL), SORTIE_OK);
    sortie_map *loaded = reload_without_shapes(map);
    sortie_filter_settings costs;
    sortie_filter_settings_init(&costs);
    assert_int_equal(sortie_filter_settings_take_labels(&costs, loaded, NULL), SORTIE_OK);
    assert_true(costs.area_costs[31] == 3 && costs.entry_costs[31] == 5 && costs.area_costs[0] == 1);
    assert_int_equal(costs.forbidden_link_kinds, 1 << SORTIE_LINK_LADDER);
    assert_string_equal(sortie_geometry_get_notes(sortie_map_get_geometry(loaded)), "day three");
    sortie_map_destroy(loaded);
    sortie_map_destroy(map);
    sortie_geometry_destroy(geometry);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(labels_are_kept_in_order_and_replaced_by_number),
        cmocka_unit_test(costs_and_notes_outlast_saving),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
