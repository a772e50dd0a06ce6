#include "tools/loading.h"

#include "tools/manifest.h"

#include <assimp/cimport.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SUGGESTED_NAMES = 12 };

static const double default_heightmap_spacing = 1;
static const double default_heightmap_unit = 0.01;

LevelOptions level_default_options(void) {
    return (LevelOptions){.up = LEVEL_UP_AS_DECLARED,
                          .heightmap_spacing = default_heightmap_spacing,
                          .heightmap_unit = default_heightmap_unit,
                          .most_heightmap_area = INFINITY};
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

bool level_create(const sortie_host *host, Level *level, Failure *failure) {
    *level = (Level){0};
    LIST_APPEND(level->materials, memory_copy_text(""));
    sortie_error error;
    return succeeded(sortie_geometry_create(host, &level->geometry, &error), &error, failure);
}

static bool load_file(const sortie_host *host, Loading *loading) {
    *loading->level = (Level){0};
    FileBytes bytes = {0};
    if (!level_is_builtin(loading->path) && !file_read(loading->path, &bytes, loading->failure))
        return false;
    loading->skip_used = memory_allocate(loading->options->skip.count, sizeof(bool));
    bool loaded = level_create(host, loading->level, loading->failure) && load_bytes(loading, &bytes) &&
                  (loading->is_part || check_result(loading));
    free(bytes.data);
    free(loading->skip_used);
    text_list_release(&loading->node_names);
    if (loaded)
        return true;
    level_release(loading->level);
    return REFUSE_WITHIN(loading->failure, "%s", loading->path);
}

bool level_load(const sortie_host *host, const char *path, const LevelOptions *options, Level *level,
                Failure *failure) {
    LevelOptions defaults = level_default_options();
    options = options ? options : &defaults;
    if (!level_is_manifest(path))
        return load_file(host, &(Loading){.path = path, .options = options, .level = level, .failure = failure});
    *level = (Level){0};
    bool loaded = manifest_load(host, path, options, level, failure);
    if (!loaded)
        level_release(level);
    return loaded;
}

bool level_load_part(const sortie_host *host, const char *path, const LevelOptions *options, sortie_vec3 at,
                     Level *part, Failure *failure) {
    return load_file(host, &(Loading){path, options, part, failure, .at = at, .is_part = true});
}

uint16_t level_number_material(Level *level, const char *name) {
    TextList *names = &level->materials;
    size_t number = 0;
    while (number < names->count && strcmp(names->items[number], name) != 0)
        number++;
    if (number > UINT16_MAX) {
        print_warning("material \"%s\" is past the limit of %u, and counts as none", name, UINT16_MAX);
        return 0;
    }
    if (number == names->count)
        LIST_APPEND(*names, memory_copy_text(name));
    return (uint16_t)number;
}

static void add_markup(Level *level, const char *origin, const char *text) {
    LIST_APPEND(level->markup, (LevelMarkup){memory_copy_text(origin), memory_copy_text(text)});
}

void level_add_markup(Level *level, const TextList *markup) {
    for (size_t index = 0; index + 1 < markup->count; index += 2)
        add_markup(level, markup->items[index], markup->items[index + 1]);
}

bool level_append(Level *level, const Level *part, const sortie_bounds *within, Failure *failure) {
    uint16_t *numbers = memory_allocate(part->materials.count, sizeof *numbers);
    for (size_t index = 0; index < part->materials.count; index++)
        numbers[index] = level_number_material(level, part->materials.items[index]);
    for (size_t index = 0; index < part->markup.count; index++)
        add_markup(level, part->markup.items[index].origin, part->markup.items[index].text);
    sortie_copy_settings settings;
    sortie_copy_settings_init(&settings);
    settings.materials = numbers;
    settings.material_count = (uint32_t)part->materials.count;
    settings.within = within;
    sortie_error error;
    sortie_status status = sortie_geometry_add_shapes(level->geometry, part->geometry, &settings, &error);
    free(numbers);
    return succeeded(status, &error, failure);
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
