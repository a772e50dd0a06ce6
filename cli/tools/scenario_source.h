// Reads a scenario together with the flags of `sortie bake` that it holds.
#ifndef SORTIE_TOOLS_SCENARIO_SOURCE_H
#define SORTIE_TOOLS_SCENARIO_SOURCE_H

#include "config/scenario_file.h"
#include "tools/map_source.h"

// Its `bake` and `markup` keys go into `map_options`. Call config_free on the document even if this fails.
bool scenario_source_read(const char *path, FileBytes text, ScenarioFile *file, MapOptions *map_options,
                          Failure *failure);

#endif
