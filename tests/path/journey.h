// Finding paths in tests, with the checks that every path must pass.
#ifndef SORTIE_TESTS_JOURNEY_H
#define SORTIE_TESTS_JOURNEY_H

#include "path/search.h"
#include "support/grid.h"

typedef struct Journey {
    sortie_map *map;
    sortie_filter *filter;
    sortie_search *search;
    sortie_path_request request;
    sortie_path path;
} Journey;

// Takes the map over. `settings` may be null.
Journey journey_open(sortie_map *map, const sortie_filter_settings *settings);
void journey_close(Journey *journey);

// Checks that the corridor is unbroken and allowed, and that every stretch between the points can be walked.
void journey_check(const Journey *journey);
sortie_outcome journey_find(Journey *journey, sortie_location from, sortie_location to);
Vec3 journey_point(const Journey *journey, uint32_t index);

sortie_link journey_add_link(const Journey *journey, sortie_location from, sortie_location to, uint8_t kind,
                             bool two_way);

// The least cost from stop to stop, or infinity. It shares the stops with the library's searches, and nothing else.
double journey_dijkstra(const Journey *journey, Place from, Place to);

#endif
