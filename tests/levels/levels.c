#include "levels/levels.h"

#include "support/check.h"
#include "tools/level.h"
#include "tools/memory.h"

#include <stdio.h>

enum { PATH_SIZE = 1024 };

const RealLevel real_levels[] = {
    {"nav_test.obj", .is_small = true},
    {.file = "dungeon.obj"},
    {.file = "undulating.obj"},
    {.file = "tower.obj"},
    {.file = "big_city.obj"},
    {.file = "rough.obj"},
    {"ctf_inyard.obj", .is_arena = true},
    {"oa_dm4.obj", .is_arena = true, .is_small = true},
    {"oasago2.obj", .is_arena = true},
    {"oa_shouse.obj", .is_arena = true},
    {.file = "cover_arena.glb"},
    {.file = "courtyard.glb"},
    {.file = "town/town_model.gltf"},
    {.file = "bridges.glb"},
    {.file = "house.obj"},
    {.file = "lidar_1km.png"},
    {.file = "iron_harvest.obj"},
    {0},
};

bool real_level_is_due(const RealLevel *level) {
    if (!getenv("SORTIE_LEVELS"))
        skip();
    const char *only = getenv("SORTIE_ONLY_LEVEL");
    return only ? strstr(level->file, only) != NULL : level->is_small || getenv("SORTIE_SOAK");
}

const RealLevel *real_level_find(const char *file) {
    const RealLevel *level = real_levels;
    while (level->file && strcmp(level->file, file) != 0)
        level++;
    require(level->file, "there is no level %s", file);
    return level;
}

sortie_map *real_level_bake(const RealLevel *level, bool auto_links) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", getenv("SORTIE_LEVELS"), level->file);
    LevelOptions options = level_default_options();
    if (strstr(level->file, "town"))
        LIST_APPEND(options.skip, memory_copy_text("OuterGroundMesh"));
    Level loaded;
    Failure failure;
    require(level_load(NULL, path, &options, &loaded, &failure), "%s", failure.message);
    text_list_release(&options.skip);
    sortie_bake_settings settings;
    sortie_bake_settings_init(&settings);
    settings.body.climb = level->is_arena ? 0.6F : settings.body.climb;
    settings.auto_links = auto_links;
    sortie_map *map;
    assert_ok(sortie_map_bake(loaded.geometry, &settings, &map, &error));
    level_release(&loaded);
    return map;
}

Pairs real_level_read_pairs(const RealLevel *level) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%.*s.pairs.csv", getenv("SORTIE_LEVELS"), (int)strcspn(level->file, "."),
             level->file);
    Pairs pairs = {0};
    Failure failure;
    require(pairs_read(path, &pairs, &failure), "%s", failure.message);
    return pairs;
}
