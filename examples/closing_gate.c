// A gate closes and opens again, and the map follows without a new bake.
#include "example.h"

static sortie_outcome try_to_cross(sortie_map *map, sortie_search *search) {
    check(sortie_map_update(map, NULL, &error));
    sortie_location west = {.position = {-8, 0, 0}}, east = {.position = {8, 0, 0}};
    sortie_outcome outcome;
    check(sortie_path_exists(search, NULL, west, east, &outcome, &error));
    puts(sortie_outcome_get_name(outcome));
    return outcome;
}

int main(void) {
    sortie_map *map = bake(create_floor(20));
    sortie_geometry *level = sortie_map_get_geometry(map);
    sortie_search *search;
    check(sortie_search_create(map, &search, &error));

    sortie_volume_settings settings;
    sortie_volume_settings_init(&settings);
    settings.depth = 22;
    sortie_volume gate;
    check(sortie_volume_add(level, &settings, &gate, &error));
    sortie_outcome closed = try_to_cross(map, search);
    check(sortie_volume_set_enabled(level, gate, false, &error));
    sortie_outcome open = try_to_cross(map, search);

    sortie_search_destroy(search);
    sortie_map_destroy(map);
    return closed == SORTIE_UNREACHABLE && open == SORTIE_COMPLETE ? EXIT_SUCCESS : EXIT_FAILURE;
}
