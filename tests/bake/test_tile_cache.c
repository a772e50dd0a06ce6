#include "support/check.h"
#include "support/test_host.h"

#include <sortie/sortie.h>

static sortie_geometry *make_part(void) {
    sortie_geometry *part = NULL;
    sortie_shape shape;
    assert_ok(sortie_geometry_create(NULL, &part, &error));
    assert_ok(sortie_geometry_add_box(part, (sortie_vec3){4, 1, 4}, NULL, &shape, &error));
    sortie_label label;
    sortie_label_init(&label);
    label.kind = SORTIE_LABEL_SHAPE;
    label.number = shape.id;
    strcpy(label.name, "slab");
    assert_ok(sortie_label_set(part, &label, &error));
    return part;
}

static sortie_status bake_with(sortie_geometry *geometry, sortie_tile_cache *cache, const sortie_bounds *region) {
    sortie_bake_settings settings;
    sortie_bake_settings_init(&settings);
    settings.cache = cache;
    settings.region = region;
    sortie_map *map = NULL;
    sortie_status status = sortie_map_bake(geometry, &settings, &map, NULL);
    sortie_map_destroy(map);
    return status;
}

// The slab lies on four tiles, and the region has two of them.
static sortie_status bake_half_then_all(const sortie_host *host, void *part) {
    sortie_geometry *geometry = NULL;
    sortie_tile_cache *cache = NULL;
    sortie_status status = sortie_geometry_create(host, &geometry, NULL);
    if (status == SORTIE_OK)
        status = sortie_geometry_add_shapes(geometry, part, NULL, NULL);
    if (status == SORTIE_OK)
        status = sortie_tile_cache_create(host, &cache, NULL);
    if (status == SORTIE_OK)
        status = bake_with(geometry, cache, &(sortie_bounds){{0, 0, -99}, {99, 0, 99}});
    if (status == SORTIE_OK)
        status = bake_with(geometry, cache, NULL);
    if (status == SORTIE_OK) {
        sortie_tile_cache_info info;
        sortie_tile_cache_info_init(&info);
        assert_ok(sortie_tile_cache_get_info(cache, &info, &error));
        assert_true(info.tiles_baked == 4 && info.tiles_reused == 2);
        assert_non_null(sortie_label_find(geometry, SORTIE_LABEL_SHAPE, "slab"));
    }
    sortie_tile_cache_destroy(cache);
    sortie_geometry_destroy(geometry);
    return status;
}

static void copied_shapes_keep_their_names_and_bake_in_regions(void **state) {
    (void)state;
    sortie_geometry *part = make_part();
    test_host_fail_each_allocation(bake_half_then_all, part);
    sortie_geometry_destroy(part);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(copied_shapes_keep_their_names_and_bake_in_regions)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
