#include "fuzz/exercise.h"
#include "fuzz/parser.h"
#include "support/check.h"
#include "support/detour_tiles.h"

#include <sortie/bake.h>
#include <sortie/detour.h>

// As a game streams tiles in, beside and in place of others.
static void add_to_set(FileBytes bytes) {
    sortie_geometry *geometry = NULL;
    sortie_map *map = NULL;
    DetourBytes set = sample_detour_set(false);
    if (sortie_geometry_create(rationed_host(), &geometry, NULL) == SORTIE_OK &&
        sortie_detour_load(geometry, set.data, set.size, NULL, &map, NULL) == SORTIE_OK &&
        sortie_detour_add_tile(map, bytes.data, bytes.size, NULL, NULL) == SORTIE_OK &&
        sortie_map_update(map, NULL, NULL) == SORTIE_OK)
        exercise_queries(map);
    sortie_map_destroy(map);
    sortie_geometry_destroy(geometry);
}

static bool attempt(FileBytes bytes, Failure *failure) {
    sortie_geometry *geometry = NULL;
    assert_ok(sortie_geometry_create(rationed_host(), &geometry, &error));
    sortie_map *map = NULL;
    sortie_error error;
    bool loaded = succeeded(sortie_detour_load(geometry, bytes.data, bytes.size, NULL, &map, &error), &error, failure);
    if (loaded) {
        sortie_detour_guess_geometry(map, NULL, NULL);
        exercise_map(map);
    }
    sortie_map_destroy(map);
    sortie_geometry_destroy(geometry);
    if (bytes.size > 0 && bytes.data[0] == 'V')
        add_to_set(bytes);
    return loaded;
}

static const char *const seeds[] = {"narrow.set", "wide.set", "humped.tile", "linked.tile", NULL};

const Parser detour_parser = {.name = "detour", .seeds = seeds, .attempt = attempt};
