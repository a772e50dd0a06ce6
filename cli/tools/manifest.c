#include "tools/manifest.h"

#include "config/schema.h"
#include "tools/text.h"

#include <stdlib.h>

static const double bounds_slack = 0.01; // metres, for bounds that were rounded when they were printed

static const ConfigField bounds_fields[] = {
    {CONFIG_KEY(sortie_bounds, min), .read = config_read_position, .required = true},
    {CONFIG_KEY(sortie_bounds, max), .read = config_read_position, .required = true},
    {0},
};

static const ConfigField file_fields[] = {
    {CONFIG_KEY_AS("file", ManifestFile, path), .read = config_read_path, .required = true},
    {CONFIG_KEY(ManifestFile, at), .read = config_read_position},
    {CONFIG_KEY(ManifestFile, bounds), .read = config_read_record, .required = true,
     .schema = &(const ConfigSchema){.fields = bounds_fields}},
    {0},
};

static bool check_file(ConfigDocument *document, const ConfigNode *node, void *record) {
    ManifestFile *file = record;
    file->node = node;
    if (file->bounds.min.x > file->bounds.max.x || file->bounds.min.z > file->bounds.max.z)
        return config_fail(document, node, "the \"min\" of its bounds lies beyond the \"max\"");
    return (!level_is_manifest(file->path) && !level_is_builtin(file->path)) ||
           config_fail(document, node, "a manifest lists only meshes and heightmaps");
}

static const ConfigField manifest_fields[] = {
    {CONFIG_LIST(Manifest, files, file_count, config_read_record), .required = true,
     .schema = &(const ConfigSchema){.fields = file_fields, .check = check_file}},
    {0},
};

bool level_is_manifest(const char *path) {
    return file_has_extension(path, ".yaml") || file_has_extension(path, ".yml") || file_has_extension(path, ".json");
}

static bool read_files(Manifest *manifest) {
    ConfigDocument *document = &manifest->document;
    if (config_find(document->root, "level"))
        return config_fail(document, NULL, "this is a scenario, not a level or a map; `sortie run` plays it");
    return config_read(document, document->root, &(ConfigSchema){.fields = manifest_fields}, manifest) &&
           (manifest->file_count > 0 || config_fail(document, document->root, "the manifest lists no files"));
}

bool manifest_read(const char *path, Manifest *manifest, Failure *failure) {
    *manifest = (Manifest){0};
    FileBytes text = {0};
    bool read = text_read_yaml(path, &text, failure) &&
                ((config_parse(&manifest->document, path, text.data, text.size) && read_files(manifest)) ||
                 REFUSE(failure, "%s", manifest->document.message));
    free(text.data);
    return read;
}

void manifest_release(Manifest *manifest) {
    config_free(&manifest->document);
    *manifest = (Manifest){0};
}

static bool check_bounds(Manifest *manifest, const ManifestFile *file, const Level *part, Failure *failure) {
    sortie_geometry_info info;
    sortie_geometry_info_init(&info);
    sortie_geometry_get_info(part->geometry, &info, NULL);
    sortie_vec3 min = info.bounds.min, max = info.bounds.max;
    if (info.triangle_count == 0 ||
        (min.x >= file->bounds.min.x - bounds_slack && min.z >= file->bounds.min.z - bounds_slack &&
         max.x <= file->bounds.max.x + bounds_slack && max.z <= file->bounds.max.z + bounds_slack))
        return true;
    config_fail(&manifest->document, file->node,
                "%s passes its bounds; it needs {min: [%.2f, %.2f, %.2f], max: [%.2f, %.2f, %.2f]}", file->path, min.x,
                min.y, min.z, max.x, max.y, max.z);
    return REFUSE(failure, "%s", manifest->document.message);
}

bool manifest_load_file(const sortie_host *host, Manifest *manifest, uint32_t index, const LevelOptions *options,
                        Level *part, Failure *failure) {
    const ManifestFile *file = &manifest->files[index];
    if (!level_load_part(host, file->path, options, file->at, part, failure))
        return false;
    if (check_bounds(manifest, file, part, failure))
        return true;
    level_release(part);
    return false;
}

bool manifest_load(const sortie_host *host, const char *path, const LevelOptions *options, Level *level,
                   Failure *failure) {
    Manifest manifest;
    bool loaded = manifest_read(path, &manifest, failure) && level_create(host, level, failure);
    for (uint32_t index = 0; loaded && index < manifest.file_count; index++) {
        Level part;
        loaded = manifest_load_file(host, &manifest, index, options, &part, failure) &&
                 level_append(level, &part, NULL, failure);
        level_release(&part);
    }
    manifest_release(&manifest);
    return loaded;
}
