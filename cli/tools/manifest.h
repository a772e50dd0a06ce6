// A level that is a list of files, each with its bounds, so that a shard need read only those near it.
#ifndef SORTIE_TOOLS_MANIFEST_H
#define SORTIE_TOOLS_MANIFEST_H

#include "config/document.h"
#include "tools/level.h"

typedef struct ManifestFile {
    const char *path;
    sortie_vec3 at;
    sortie_bounds bounds; // once it is placed
    const ConfigNode *node;
} ManifestFile;

typedef struct Manifest {
    ConfigDocument document;
    ManifestFile *files;
    uint32_t file_count;
} Manifest;

bool level_is_manifest(const char *path);

// Release it whether or not this succeeds.
bool manifest_read(const char *path, Manifest *manifest, Failure *failure);
void manifest_release(Manifest *manifest);

// A file that passes its bounds is refused. It need not have the nodes that are to be skipped.
bool manifest_load_file(const sortie_host *host, Manifest *manifest, uint32_t index, const LevelOptions *options,
                        Level *part, Failure *failure);

// All of its files as one level.
bool manifest_load(const sortie_host *host, const char *path, const LevelOptions *options, Level *level,
                   Failure *failure);

#endif
