#include "tools/loading.h"

#include <assimp/cimport.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SUGGESTED_NAMES = 12 };

static const double default_heightmap_spacing = 1;
static const double default_heightmap_unit = 0.01;

LevelOptions level_default_options(void) {
    return (LevelOptions){.up = LEVEL_UP_AS_DECLARED,
                          .heightmap_spacing = default_heightmap_spacing,
                          .heightmap_unit = default_heightmap_unit};
}

static void remember_node(TextList *names, const char *name) {
    if (!*name || names->count > MAX_SUGGESTED_NAMES)
        return;
    for (size_t index = 0; index < names->count; index++) {
        if (strcmp(names->items[index], name) == 0)
            return;
    }
    LIST_APPEND(*names, memory_copy_text(name));
}

bool loading_skips(Loading *loading, const char *node_name) {
    remember_node(&loading->node_names, node_name);
    bool skipped = false;
    for (size_t index = 0; index < loading->options->skip.count; index++) {
        if (strcmp(loading->options->skip.items[index], node_name) == 0)
            skipped = loading->skip_used[index] = true;
    }
    return skipped;
}

static bool refuse_skip(const Loading *loading, const char *name) {
    const TextList *names = &loading->node_names;
    char list[sizeof loading->failure->message] = "none";
    size_t length = 0;
    for (size_t index = 0; index < names->count; index++)
        length += (size_t)snprintf(list + length, sizeof list - length, "%s%.60s", index ? ", " : "",
                                   index < MAX_SUGGESTED_NAMES ? names->items[index] : "...");
    return REFUSE(loading->failure, "--skip: no node is named \"%s\" (its nodes: %s)", name, list);
}

static bool check_result(const Loading *loading) {
    for (size_t index = 0; index < loading->options->skip.count; index++) {
        if (!loading->skip_used[index])
            return refuse_skip(loading, loading->options->skip.items[index]);
    }
    sortie_geometry_info info;
    sortie_geometry_info_init(&info);
    sortie_geometry_get_info(loading->level->geometry, &info, NULL);
    return info.triangle_count > 0 || REFUSE(loading->failure, "the level holds no triangles with any area%s",
                                             loading->options->skip.count ? " after --skip" : "");
}

static bool load_bytes(Loading *loading, FileBytes *bytes) {
    if (level_is_builtin(loading->path))
        return load_builtin(loading);
    if (file_has_extension(loading->path, ".png"))
        return load_heightmap(loading, bytes);
    const struct aiScene *scene = import_scene(loading, bytes);
    bool added = scene && add_scene(loading, scene);
    aiReleaseImport(scene);
    return added;
}

bool level_load(const sortie_host *host, const char *path, const LevelOptions *options, Level *level,
                Failure *failure) {
    *level = (Level){0};
    FileBytes bytes = {0};
    if (!level_is_builtin(path) && !file_read(path, &bytes, failure))
        return false;
    LevelOptions defaults = level_default_options();
    Loading loading = {.path = path, .options = options ? options : &defaults, .level = level, .failure = failure};
    loading.skip_used = memory_allocate(loading.options->skip.count, sizeof(bool));
    LIST_APPEND(level->materials, memory_copy_text(""));
    sortie_error error;
    bool loaded = succeeded(sortie_geometry_create(host, &level->geometry, &error), &error, failure) &&
                  load_bytes(&loading, &bytes) && check_result(&loading);
    free(bytes.data);
    free(loading.skip_used);
    text_list_release(&loading.node_names);
    if (loaded)
        return true;
    level_release(level);
    return REFUSE_WITHIN(failure, "%s", path);
}

void level_release(Level *level) {
    sortie_geometry_destroy(level->geometry);
    text_list_release(&level->materials);
    for (size_t index = 0; index < level->markup.count; index++) {
        free(level->markup.items[index].origin);
        free(level->markup.items[index].text);
    }
    free(level->markup.items);
    *level = (Level){0};
}
