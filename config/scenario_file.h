// Reads a scenario from YAML. docs/scenarios.md describes the keys.
#ifndef SORTIE_CONFIG_SCENARIO_FILE_H
#define SORTIE_CONFIG_SCENARIO_FILE_H

#include "config/markup/markup.h"
#include "sandbox/scenario.h"

typedef struct ScenarioFile {
    ConfigDocument document; // owns all the rest, and holds the message after a failure
    const char *level;       // relative to the working directory
    const ConfigNode *bake;  // left for whoever bakes the level to read; may be null
    MarkupSource markup;     // likewise; its node may be null
    Scenario scenario;
} ScenarioFile;

// `path` must outlive the file. Call config_free on its document whether or not this succeeds.
bool scenario_file_parse(ScenarioFile *file, const char *path, const void *bytes, size_t size);

// Reads the scenario again, now that its level is open. Until then the names of places, areas and things mean nothing.
bool scenario_file_bind(ScenarioFile *file, sortie_map *map);

#endif
